//! What training tells the user.

pub(crate) mod baseline;
pub(crate) mod drivers;
pub(crate) mod segments;
pub(crate) mod test;

use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use crate::base::problem::Problem;
use crate::base::sorting::Sorting;
use crate::calibration::Method;
use crate::features::Schema;
use crate::learners::Details;
use crate::learners::trees::Usage;
use crate::metrics::Evaluation;
use crate::model::Model;
use crate::question::Target;
use crate::report::baseline::Baseline;
use crate::report::drivers::Driver;
use crate::report::segments::{Segment, segments};
use crate::report::test::Findings;
use crate::screening::{Excluded, Exclusion};
use crate::tasks::plan::Plan;
use crate::tasks::study::Study;
use crate::tasks::validation::Described;
use crate::training::dataset::Rows;
use crate::training::search::Searched;

/// The findings of `train`, as plain JSON. It holds no customer's row.
#[derive(Debug, Serialize, Tsify)]
pub struct Report {
    /// What is predicted.
    pub target: Target,
    /// The protocol that was followed, if any.
    pub study: Option<Study>,
    /// How the figures were obtained.
    pub validation: Described,
    /// The figures of the whole procedure: blend and calibration included.
    pub evaluation: Evaluation,
    /// The chosen calibration, beside the others.
    pub calibration: CalibrationReport,
    /// The best one-column rule; null if the table has only sequences.
    pub baseline: Option<Baseline>,
    /// The leaderboard, in the order given.
    pub candidates: Vec<CandidateReport>,
    /// The default candidates that were plainly losing after the first fold, and were not finished.
    pub dropped: Vec<String>,
    /// The columns that the model uses.
    pub used: Vec<String>,
    /// The others, with the reason.
    pub excluded: Vec<Excluded>,
    /// The used columns, the most influential first.
    pub importance: Vec<Importance>,
    /// How the outcome moves with each of the first twelve of those.
    pub drivers: Vec<Driver>,
    /// Groups of customers whose hit rate stands out: the highest first, and last the lowest.
    pub segments: Vec<Segment>,
    /// What the user should know before trusting the model.
    pub notices: Vec<Problem>,
    /// The seed that repeats this run.
    pub seed: f64,
}

/// The part of a report that a model file keeps.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Summary {
    /// How the figures were obtained; null for a model from `fit`.
    pub validation: Option<Described>,
    /// The figures; null for a model from `fit`.
    pub evaluation: Option<Evaluation>,
    /// The used columns, the most influential first. From `fit`: by total gain for trees, by squared weight for logistic regression, and otherwise empty.
    pub importance: Vec<Importance>,
    /// What training had to say.
    pub notices: Vec<Problem>,
}

/// The calibration methods side by side.
#[derive(Debug, Serialize, Tsify)]
pub struct CalibrationReport {
    /// The one that the model uses.
    pub method: Method,
    /// The figures under each; `none` is before calibration.
    pub compared: Vec<ComparedCalibration>,
}

/// The figures under one calibration method.
#[derive(Debug, Serialize, Tsify)]
pub struct ComparedCalibration {
    /// The method.
    pub method: Method,
    /// Its figures.
    pub evaluation: Evaluation,
}

/// One row of the leaderboard.
#[derive(Debug, Serialize, Tsify)]
pub struct CandidateReport {
    /// Unique in the report.
    pub name: String,
    /// Its kind of learner.
    pub kind: String,
    /// Pass this in `learners` to train it alone.
    #[tsify(type = "LearnerChoice")]
    pub learner: Value,
    /// Its figures, uncalibrated.
    pub evaluation: Evaluation,
    /// Its figures in each fold.
    pub folds: Vec<FoldFigures>,
    /// What its fit on the first split can show.
    pub details: Details,
    /// What its searches found on the first split.
    pub searched: Searched,
    /// Its share of the blend.
    pub weight: f64,
    /// The time of its folds, summed over the workers.
    pub seconds: f64,
}

/// A candidate's main figures in one fold.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FoldFigures {
    pub accuracy: f64,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    pub auc: f64,
    pub pr_auc: f64,
    pub brier: f64,
    pub log_loss: f64,
}

/// How much one column matters.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Importance {
    /// Its name.
    pub column: String,
    /// Its share of all the movement in the scores; the shares add up to one.
    pub importance: f64,
    /// How many splits the best tree learner made on it; null if there is none.
    pub splits: Option<f64>,
    /// The mean gain of those splits.
    pub gain: Option<f64>,
    /// Their mean cover: the hessian of the rows divided.
    pub cover: Option<f64>,
}

impl Importance {
    /// The features that are `needed`, by descending `shares`.
    pub fn list(schema: &Schema, needed: &[bool], shares: &[f64], usage: &[Usage]) -> Vec<Self> {
        let (names, usage) =
            (schema.names(), if usage.iter().any(|usage| usage.splits > 0.0) { usage } else { &[] });
        let of = |at: usize| {
            let per_split = |total: fn(&Usage) -> f64| {
                usage.get(at).map(|usage| if usage.splits > 0.0 { total(usage) / usage.splits } else { 0.0 })
            };
            let column = names[at].clone();
            Self {
                column,
                importance: shares[at],
                splits: usage.get(at).map(|usage| usage.splits),
                gain: per_split(|usage| usage.gain),
                cover: per_split(|usage| usage.cover),
            }
        };
        let mut list: Vec<_> = (0..shares.len()).filter(|&at| needed[at]).map(of).collect();
        list.order_by_number(|entry| -entry.importance);
        list
    }
}

impl Report {
    pub fn new(plan: &Plan, data: &Rows, findings: Findings, model: &Model, shares: &[f64]) -> Self {
        let Findings { evaluation, calibration, baseline, candidates, dropped, usage, folds, notices } =
            findings;
        let needed: rustc_hash::FxHashSet<_> = model.info().columns.into_iter().collect();
        let (used, unused): (Vec<_>, Vec<_>) =
            plan.inputs.used.iter().cloned().partition(|name| needed.contains(name));
        let (schema, known, shift) = (&model.schema, &plan.inputs.known, model.head().output.shift);
        let importance = Importance::list(schema, &model.needed(), shares, &usage);
        let leading = importance
            .iter()
            .filter_map(|entry| schema.features.iter().position(|feature| feature.name == entry.column))
            .take(12);
        Self {
            drivers: leading
                .map(|at| Driver::new(&schema.features[at], &data.frame.inputs[at], data, known, shift))
                .collect(),
            segments: segments(schema, &model.needed(), data, known, shift),
            target: model.question.target.clone(),
            validation: Described { folds, ..plan.validation.clone() },
            evaluation,
            study: plan.study,
            calibration,
            baseline,
            candidates,
            dropped,
            used,
            excluded: plan
                .inputs
                .excluded
                .iter()
                .cloned()
                .chain(unused.into_iter().map(|column| Excluded { column, code: Exclusion::Unselected }))
                .collect(),
            importance,
            notices: plan
                .inputs
                .notices
                .iter()
                .cloned()
                .chain(notices)
                .chain(model.privacy_notice())
                .collect(),
            seed: plan.seed.0 as f64,
        }
    }

    /// What the model file keeps of it. Notices that quote a cell stay behind.
    pub fn summary(&self) -> Summary {
        Summary {
            validation: Some(self.validation.clone()),
            evaluation: Some(self.evaluation.clone()),
            importance: self.importance.clone(),
            notices: self
                .notices
                .iter()
                .filter(|notice| !notice.fields.contains_key("value"))
                .cloned()
                .collect(),
        }
    }
}
