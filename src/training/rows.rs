//! The rows of a training run, and the ways to divide them.

use serde::{Deserialize, Serialize};

use crate::base::{math::pick, packed};
use crate::features::Frame;
use crate::sampling::Population;

/// Inputs with their outcomes.
#[derive(Serialize, Deserialize)]
pub struct Rows {
    /// The inputs.
    pub frame: Frame,
    /// Whether each row is a hit.
    pub labels: Vec<bool>,
    /// Each row's group.
    #[serde(with = "packed")]
    pub groups: Vec<u32>,
}

impl Rows {
    /// Rows with a yes-or-no outcome.
    pub fn of_hits(frame: Frame, labels: Vec<bool>, groups: Vec<u32>) -> Self {
        Self { frame, labels, groups }
    }

    /// The rows, for splitting.
    pub fn population(&self) -> Population<'_> {
        Population { labels: &self.labels, groups: &self.groups }
    }

    /// Some of the rows.
    pub fn take(&self, rows: &[u32]) -> Self {
        Self {
            frame: self.frame.take(rows),
            labels: pick(&self.labels, rows),
            groups: pick(&self.groups, rows),
        }
    }
}
