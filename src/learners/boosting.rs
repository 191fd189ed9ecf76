//! Gradient boosting with XGBoost's objective: second-order gain with λ and γ, and leaf weights −G/(H + λ).

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;
use wide::f32x4;

use super::trees::{Ensemble, Grower, Limits, Link, Node, RowSet, Sums, Usage};
use super::watch::Watch;
use super::{Additive, Capabilities, Fit, Fitted, Learn, Predict, Size, Training};
use crate::base::jobs::Step;
use crate::base::limits;
use crate::base::math::{self, to_lanes};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{BLOCK, Frame};
use crate::loss::Targets;

const MOST_TREES: usize = 3000;
const USUAL_PATIENCE: usize = 30;

/// Boosted trees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Boosting {
    /// The number of trees. If it is left out, trees are added until they stop helping.
    pub trees: Option<usize>,
    /// The depth of each tree. Default 5.
    pub depth: usize,
    /// The share of each tree's step that is taken. Default 0.1.
    pub learning_rate: f64,
    /// The L2 penalty on leaf weights. Default 1.
    pub lambda: f64,
    /// The least gain that justifies a split. Default 0.
    pub gamma: f64,
    /// The least sum of hessians in a leaf. Default 1.
    pub min_child_weight: f64,
    /// The share of rows drawn for each tree. Default 1.
    pub row_sample: f64,
    /// The share of columns drawn for each tree. Default 1.
    pub column_sample: f64,
    /// Whether each number is offered one random threshold at a node rather than all, which gives smoother trees. Default false.
    pub random_cuts: bool,
    /// Whether all nodes of a level ask the same question, which suits effects that hold throughout. Default false.
    pub symmetric: bool,
    /// Whether the trees start from an additive model, and so need learn only what it cannot. Default false.
    pub from_additive: bool,
    /// Stop once this many trees in a row have not helped on held-out rows; `trees` is then the most.
    pub early_stopping: Option<usize>,
    /// With early stopping, the share of trees to add beyond the best number: a mean of fold models bears more than one alone. Default 0.
    pub overrun: f64,
    /// How much a hit counts against a non-hit. The probabilities are corrected for it. Default 1.
    pub positive_weight: f64,
}

impl Default for Boosting {
    fn default() -> Self {
        Self {
            trees: None,
            depth: 5,
            learning_rate: 0.1,
            lambda: 1.0,
            gamma: 0.0,
            min_child_weight: 1.0,
            row_sample: 1.0,
            column_sample: 1.0,
            random_cuts: false,
            symmetric: false,
            from_additive: false,
            early_stopping: None,
            overrun: 0.0,
            positive_weight: 1.0,
        }
    }
}

impl Learn for Boosting {
    fn capabilities(&self) -> Capabilities {
        let stops_early = self.patience().is_some();
        Capabilities {
            bagged: stops_early,
            stops_early,
            positive_weight: self.positive_weight,
            ..Capabilities::FITS_ANY_LOSS
        }
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("trees", self.trees.unwrap_or(1), 1..=20_000)?;
        // A symmetric tree holds a histogram for every node of a level.
        in_range("depth", self.depth, 1..=if self.symmetric { 8 } else { 16 })?;
        in_range("learningRate", self.learning_rate, 0.0001..=1.0)?;
        in_range("lambda", self.lambda, 0.0..=1e6)?;
        in_range("gamma", self.gamma, 0.0..=1e6)?;
        in_range("minChildWeight", self.min_child_weight, 0.0..=1e6)?;
        in_range("rowSample", self.row_sample, 0.01..=1.0)?;
        in_range("columnSample", self.column_sample, 0.01..=1.0)?;
        in_range("earlyStopping", self.early_stopping.unwrap_or(1), 1..=20_000)?;
        in_range("overrun", self.overrun, 0.0..=1.0)?;
        in_range("positiveWeight", self.positive_weight, 0.001..=1000.0)
    }

    fn cost(&self, Size { rows, columns, .. }: Size) -> f64 {
        let trees = self.trees.map_or(15.0 / self.learning_rate, |trees| trees as f64);
        trees * (rows + 2000.0) * (8.0 + columns * self.column_sample * self.row_sample) * self.depth as f64
            / 6.0
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let Some(patience) = self.patience() else { return self.boost(training, None) };
        let watch = |frame, targets: &Targets| {
            Watch::new(frame, targets.lanes(self.positive_weight), patience, self.overrun)
        };
        if let Some((frame, targets)) = training.watched {
            return self.boost(training, Some(watch(frame, targets)));
        }
        // The number of trees is found on a fifth of the rows, and then all of them are learnt from.
        let split =
            training.population().holdout(&training.frame.all_rows(), 0.2, training.seed.of("stopping"));
        let held_out = training.frame.take(&split.test);
        let trial = training.on_rows(&split.train, 0.0..0.5, |part| {
            self.boost(part, Some(watch(&held_out, &training.targets.take(&split.test))))
        })?;
        let trees = Some(self.trees_for(&trial.curve));
        training.during(0.5..1.0, |all| Self { trees, ..self.clone() }.boost(all, None))
    }
}

impl Boosting {
    /// How many fruitless trees end the fit; none if the number of trees is fixed.
    pub fn patience(&self) -> Option<usize> {
        self.early_stopping.or(self.trees.is_none().then_some(USUAL_PATIENCE))
    }

    /// The number of trees to keep, given the held-out loss after each.
    pub fn trees_for(&self, losses: &[f64]) -> usize {
        let best = math::position_of_least(losses.iter().copied()) + 1;
        (best + (best as f64 * self.overrun) as usize).min(losses.len())
    }

    /// The model before the first tree.
    fn start(&self, training: &Training) -> Ensemble {
        let start =
            self.from_additive.then(|| training.during(0.0..0.0, |all| Additive::default().curves(all)));
        let level = if start.is_some() { 0.0 } else { training.targets.start() };
        Ensemble {
            base: (level + self.positive_weight.ln()) as f32,
            start,
            trees: Vec::new(),
            link: Link::LogOdds,
        }
    }

    fn limits(&self) -> Limits {
        Limits {
            depth: self.depth,
            lambda: self.lambda,
            // XGBoost also passes over gains too small to be told from rounding.
            gamma: self.gamma.max(1e-6),
            min_child_weight: self.min_child_weight,
            columns_per_node: None,
            random_cuts: self.random_cuts,
            symmetric: self.symmetric,
        }
    }

    fn boost(&self, training: &Training, mut watch: Option<Watch>) -> Result<Fit> {
        let frame = training.frame;
        let targets = training.targets.lanes(self.positive_weight);
        let mut ensemble = self.start(training);
        let mut margins = margins_in_blocks(&ensemble, frame);
        if let Some(watch) = &mut watch {
            watch.margins = margins_in_blocks(&ensemble, watch.frame);
        }
        let mut gradients = vec![f32x4::ZERO; targets.values.len()];
        let mut hessians = gradients.clone();
        let (mut grower, mut sums, mut random) =
            (Grower::new(frame), Sums::default(), training.seed.random());
        let mut all_columns: Vec<_> = (0..frame.inputs.len()).collect();
        let (mut trees, mut splits) = (Vec::new(), Vec::new());
        let most = self.trees.unwrap_or(MOST_TREES);
        while trees.len() < most {
            targets.write_derivatives(&margins, &mut gradients, &mut hessians);
            sums.quantise(&gradients, &hessians);
            let rows = RowSet::drawn(frame.rows, self.row_sample, &mut random);
            let wanted = ((frame.inputs.len() as f64 * self.column_sample).round() as usize).max(1);
            let mut columns = all_columns.partial_shuffle(&mut random, wanted).0.to_vec();
            columns.sort_unstable();

            let mut tree = grower.grow(rows, &columns, &sums, self.limits(), &mut random, &mut splits);
            // With no λ, a leaf of nearly certain rows could otherwise leap without bound.
            tree.map_values(|value| value.clamp(-1000.0, 1000.0) * self.learning_rate as f32);
            tree.add_to(&grower.bins, 0, bytemuck::cast_slice_mut(&mut margins));
            let done = watch.as_mut().is_some_and(|watch| watch.has_seen_enough(&tree));
            trees.push(tree);
            // A fixed number of trees is judged by those so far, so that too many are refused at the start.
            let planned = if watch.is_some() { trees.len() } else { most };
            limits::TREE_NODES.check((2 * splits.len() / trees.len() + 1).saturating_mul(planned))?;
            if done {
                break;
            }
            // With no known end, the fraction nears one without reaching it.
            let expected = if watch.is_some() {
                most.min(trees.len() + (10.0 / self.learning_rate) as usize)
            } else {
                most
            };
            (training.progress)(Step::of(trees.len(), expected));
        }
        let (curve, watched) = watch.map(Watch::finish).unwrap_or_default();
        let useful = if curve.is_empty() { trees.len() } else { self.trees_for(&curve) };
        let useful_splits = trees[..useful]
            .iter()
            .flat_map(|tree| &tree.nodes)
            .filter(|node| matches!(node, Node::Split { .. }))
            .count();
        let usage = Usage::by_input(splits.into_iter().take(useful_splits), frame.inputs.len());
        ensemble.trees = trees;
        Ok(Fit { usage, curve, watched, ..Fitted::Trees(ensemble).into() })
    }
}

/// The margins of `frame`, filled out with zeros to whole blocks.
fn margins_in_blocks(ensemble: &Ensemble, frame: &Frame) -> Vec<f32x4> {
    let margins = ensemble.margins(frame).into_iter().map(|margin| margin as f32);
    to_lanes(margins.chain(std::iter::repeat(0.0)).take(frame.rows.next_multiple_of(BLOCK)))
}
