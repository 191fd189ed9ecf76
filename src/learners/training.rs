//! What a learner is given, and what it gives back.

use std::ops::Range;

use super::Fitted;
use super::trees::Usage;
use crate::features::Frame;
use crate::jobs::Step;
use crate::math::pick;
use crate::sampling::{Population, Seed};

/// The rows to learn from.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// The inputs, with many-valued categories already replaced.
    pub frame: &'a Frame,
    /// Whether each row is a hit.
    pub labels: &'a [bool],
    /// Each row's group, for learners that hold rows out.
    pub groups: &'a [u32],
    /// Other rows whose loss boosting records after each tree.
    pub watched: Option<(&'a Frame, &'a [bool])>,
    /// The source of all its randomness.
    pub seed: Seed,
    /// Told how far the fit is.
    pub progress: &'a dyn Fn(Step),
}

/// A fitted learner, and what was seen in fitting it.
pub struct Fit {
    /// The model.
    pub fitted: Fitted,
    /// For tree learners, how each input was used.
    pub usage: Vec<Usage>,
    /// The loss on the watched rows after each tree.
    pub curve: Vec<f64>,
}

impl From<Fitted> for Fit {
    fn from(fitted: Fitted) -> Self {
        Self { fitted, usage: Vec::new(), curve: Vec::new() }
    }
}

impl Training<'_> {
    /// The rows, for splitting.
    pub fn population(&self) -> Population<'_> {
        Population { labels: self.labels, groups: self.groups }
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
        let (frame, labels, groups) =
            (self.frame.take(rows), pick(self.labels, rows), pick(self.groups, rows));
        Training { frame: &frame, labels: &labels, groups: &groups, ..*self }.during(span, work)
    }
}
