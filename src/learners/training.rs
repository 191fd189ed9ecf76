//! What a learner is given, and what it gives back.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Fitted;
use super::neighbours::DistanceCurve;
use super::trees::Usage;
use crate::base::jobs::{Epoch, Step};
use crate::base::math::pick;
use crate::features::Frame;
use crate::loss::Targets;
use crate::sampling::{Population, Seed};

/// The rows to learn from.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// The inputs, with many-valued categories already replaced.
    pub frame: &'a Frame,
    /// Their targets, which are plain hits unless the learner fits any loss.
    pub targets: &'a Targets,
    /// Each row's group, for learners that hold rows out.
    pub groups: &'a [u32],
    /// Other rows whose loss boosting records after each tree.
    pub watched: Option<(&'a Frame, &'a Targets)>,
    /// The source of all its randomness.
    pub seed: Seed,
    /// Told how far the fit is.
    pub progress: &'a dyn Fn(Step),
}

/// A fitted learner, and what was seen in fitting it.
pub struct Fit {
    /// The model.
    pub fitted: Fitted,
    /// How each input was used in splits; for logistic regression, the gain alone, as its squared weights.
    pub usage: Vec<Usage>,
    /// The loss on the watched rows after each tree.
    pub curve: Vec<f64>,
    /// Their margins after the last tree.
    pub watched: Vec<f64>,
    /// What is worth showing of the fit.
    pub details: Details,
}

/// What some learners can show of a fit.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    /// For a neural network, each epoch.
    pub epochs: Vec<Epoch>,
    /// For snapshots, the mean maximal information coefficient between their outputs; lower is more diverse.
    pub mic: Option<f64>,
    /// For improved kNN, a typical customer's distances.
    pub distance_curve: Option<DistanceCurve>,
}

/// The size of a fit.
#[derive(Clone, Copy)]
pub struct Size {
    /// The rows.
    pub rows: f64,
    /// The columns.
    pub columns: f64,
    /// The mean steps of a row, over all its sequences.
    pub steps: f64,
}

impl Size {
    /// The size of a fit on `rows` rows of `frame`.
    pub fn of(frame: &Frame, rows: usize) -> Self {
        let steps = frame.sequences.iter().map(|sequence| sequence.steps.rows as f64).sum::<f64>()
            / frame.rows.max(1) as f64;
        Self { rows: rows as f64, columns: frame.inputs.len() as f64, steps }
    }
}

impl From<Fitted> for Fit {
    fn from(fitted: Fitted) -> Self {
        Self {
            fitted,
            usage: Vec::new(),
            curve: Vec::new(),
            watched: Vec::new(),
            details: Details::default(),
        }
    }
}

impl<'a> Training<'a> {
    /// Whether each row is a hit.
    pub fn labels(&self) -> &'a [bool] {
        &self.targets.labels
    }

    /// The rows, for splitting.
    pub fn population(&self) -> Population<'_> {
        Population { strata: self.targets.strata(), groups: self.groups }
    }

    /// Runs `work` as the given `span` of this fit's progress.
    pub fn during<T>(&self, span: Range<f64>, work: impl FnOnce(&Training) -> T) -> T {
        let progress = |step: Step| {
            (self.progress)(Step { fraction: span.start + step.fraction * (span.end - span.start), ..step })
        };
        work(&Training { progress: &progress, ..*self })
    }

    /// As [`Training::during`], on some of the rows.
    pub fn on_rows<T>(&self, rows: &[u32], span: Range<f64>, work: impl FnOnce(&Training) -> T) -> T {
        let frame = self.frame.take(rows);
        let targets = self.targets.take(rows);
        let groups = pick(self.groups, rows);
        Training { frame: &frame, targets: &targets, groups: &groups, ..*self }.during(span, work)
    }
}
