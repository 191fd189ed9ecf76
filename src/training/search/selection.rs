//! Chooses columns: by XGB-BFS, by recursive elimination, or by a threshold on importance.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::trial::Search;
use crate::base::jobs::Budget;
use crate::base::options::{self, in_range};
use crate::base::problem::Result;
use crate::learners::{AdaBoost, Boosting, Forest, Learner, Logistic, Size};
use crate::sampling::Split;
use crate::training::Dataset;
use crate::training::jobs::Recipe;

/// The most fits that XGB-BFS makes. A wider table has its columns tried several at a time.
const MOST_STEPS: usize = 120;

/// A way of choosing columns.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Selection {
    /// Backward selection in order of boosting's split counts.
    XgbBfs(XgbBfs),
    /// Recursive elimination by logistic regression's weights.
    Rfe(Rfe),
    /// The columns of above-average importance to a tree learner.
    Embedded(Embedded),
}

/// The parameters of XGB-BFS.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct XgbBfs {
    /// The validation AUC that dropping one column may cost. Default 0.002.
    pub tolerance: f64,
    /// The AUC that all drops together may cost; 1 for no cap. Default 0.005.
    pub max_loss: f64,
}

/// The parameters of recursive elimination.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Rfe {
    /// How many columns to keep. Default: half.
    pub columns: Option<usize>,
}

/// The parameters of embedded selection.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Embedded {
    /// Whose importances decide. Default `"forest"`.
    pub by: Judge,
    /// The least importance that is kept, as a multiple of the mean. Default 1.
    pub threshold: f64,
}

/// The learner whose importances choose columns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    Forest,
    Adaboost,
}

/// One step of XGB-BFS.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PathStep {
    /// The column that was tried.
    pub column: String,
    /// The validation AUC without it.
    pub auc: f64,
    /// The AUC lost by all drops so far, this step included.
    pub total_loss: f64,
    /// Whether it stayed out.
    pub dropped: bool,
}

impl Default for XgbBfs {
    fn default() -> Self {
        Self { tolerance: 0.002, max_loss: 0.005 }
    }
}

impl Default for Embedded {
    fn default() -> Self {
        Self { by: Judge::Forest, threshold: 1.0 }
    }
}

impl Selection {
    /// Every kind, with its default parameters.
    pub fn defaults() -> [Self; 3] {
        [Self::XgbBfs(XgbBfs::default()), Self::Rfe(Rfe::default()), Self::Embedded(Embedded::default())]
    }

    /// For each parameter that is one of some words, those words.
    pub fn choices(&self) -> Value {
        match self {
            Self::XgbBfs(_) | Self::Rfe(_) => json!({}),
            Self::Embedded(_) => json!({ "by": [Judge::Forest, Judge::Adaboost] }),
        }
    }

    /// Reads a kind with its `parameters`.
    pub fn parse(kind: &str, parameters: Value, within: &str) -> Result<Self> {
        let selection = options::parse(&json!({ kind: parameters }), within)?;
        match selection {
            Self::XgbBfs(XgbBfs { tolerance, max_loss }) => {
                in_range("tolerance", tolerance, 0.0..=1.0).and(in_range("maxLoss", max_loss, 0.0..=1.0))
            }
            Self::Rfe(Rfe { columns }) => {
                in_range("columns", columns.unwrap_or(1), 1..=crate::base::limits::COLUMNS.most)
            }
            Self::Embedded(Embedded { threshold, .. }) => in_range("threshold", threshold, 0.0..=100.0),
        }?;
        Ok(selection)
    }

    /// The learner that it fits, in choosing columns for `own`.
    fn learner(&self, own: &Learner) -> Learner {
        match self {
            Self::XgbBfs(_) if matches!(own, Learner::Boosting(_)) => own.clone(),
            Self::XgbBfs(_) => Learner::Boosting(Boosting::default()),
            Self::Rfe(_) => Learner::Logistic(Logistic::default()),
            Self::Embedded(Embedded { by: Judge::Forest, .. }) => {
                Learner::Forest(Forest { trees: 100, ..Forest::default() })
            }
            Self::Embedded(Embedded { by: Judge::Adaboost, .. }) => Learner::AdaBoost(AdaBoost::default()),
        }
    }

    /// Roughly the nanoseconds that it takes.
    pub fn cost(&self, own: &Learner, size: Size) -> f64 {
        let fits = if let Self::Embedded(_) = self { 1.0 } else { size.columns.min(MOST_STEPS as f64) / 2.0 };
        fits * self.learner(own).cost(size)
    }
}

impl Search<'_> {
    /// The inputs of `recipe` that `selection` keeps, and XGB-BFS's path. Sequences are always kept.
    pub(super) async fn select(
        &self,
        selection: &Selection,
        recipe: &Recipe,
        mut budget: Budget<Dataset>,
    ) -> Result<(Vec<usize>, Vec<PathStep>)> {
        let (inputs, sequences) = recipe
            .inputs
            .iter()
            .partition::<Vec<usize>, _>(|&&input| input < self.trainer.data.frame.inputs.len());
        let mut judge = Recipe { learner: selection.learner(&recipe.learner), inputs, ..recipe.clone() };
        let whole = Split { test: Rc::new([]), ..self.outer.clone() };
        let mut path = Vec::new();
        match selection {
            _ if judge.inputs.len() <= 1 => {}
            Selection::XgbBfs(rule) => path = self.backward(rule, &mut judge, budget).await?,
            Selection::Rfe(Rfe { columns }) => {
                let wanted = columns.unwrap_or(judge.inputs.len().div_ceil(2));
                while judge.inputs.len() > wanted {
                    let surplus = judge.inputs.len() - wanted;
                    let step = surplus.div_ceil(30);
                    let trial =
                        self.trial(&judge, &whole, 1.0, budget.take(step as f64 / surplus as f64)).await?;
                    judge.inputs.sort_by(|&a, &b| trial.usage[b].gain.total_cmp(&trial.usage[a].gain));
                    judge.inputs.truncate(judge.inputs.len() - step);
                    judge.inputs.sort_unstable();
                }
            }
            Selection::Embedded(Embedded { threshold, .. }) => {
                let trial = self.trial(&judge, &whole, 1.0, budget).await?;
                let gains = || trial.usage.iter().map(|usage| usage.gain);
                let least = (threshold * gains().sum::<f64>() / judge.inputs.len() as f64)
                    .min(gains().fold(0.0, f64::max));
                judge.inputs.retain(|&input| trial.usage[input].gain >= least);
            }
        }
        Ok(([judge.inputs, sequences].concat(), path))
    }

    /// From the least used column up, drops each unless that costs too much validation AUC.
    async fn backward(
        &self,
        rule: &XgbBfs,
        judge: &mut Recipe,
        mut budget: Budget<Dataset>,
    ) -> Result<Vec<PathStep>> {
        let split =
            self.trainer.data.population().holdout(&self.outer.train, 0.25, self.outer.seed.of("validation"));
        let share = 1.0 / judge.inputs.len().min(MOST_STEPS) as f64;
        let mut first = self.trial(judge, &split, 1.0, budget.take(share)).await?;
        // With one number of trees throughout, a change in AUC is down to the column.
        if let (Learner::Boosting(boosting), Some(trees)) = (&mut judge.learner, first.trees) {
            (boosting.trees, boosting.early_stopping) = (Some(trees), None);
            first = self.trial(judge, &split, 1.0, budget.take(share)).await?;
        }
        let mut order = judge.inputs.clone();
        order.sort_by(|&a, &b| first.usage[a].splits.total_cmp(&first.usage[b].splits));
        let steps = order.chunks(order.len().div_ceil(MOST_STEPS));
        let (mut path, mut baseline) = (Vec::new(), first.auc);
        for (budget, tried) in budget.evenly(steps.len()).into_iter().zip(steps) {
            let without = Recipe {
                inputs: judge.inputs.iter().copied().filter(|input| !tried.contains(input)).collect(),
                ..judge.clone()
            };
            let auc = if without.inputs.is_empty() {
                0.5
            } else {
                self.trial(&without, &split, 1.0, budget).await?.auc
            };
            let dropped = !without.inputs.is_empty()
                && baseline - auc <= rule.tolerance
                && first.auc - auc <= rule.max_loss;
            if dropped {
                (*judge, baseline) = (without, auc);
            }
            path.extend(tried.iter().map(|&input| PathStep {
                column: self.trainer.names[input].clone(),
                auc,
                total_loss: first.auc - baseline,
                dropped,
            }));
        }
        Ok(path)
    }
}
