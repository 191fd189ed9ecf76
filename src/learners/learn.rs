//! What every learner must say of itself.

use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::{Fit, Size, Training};
use crate::base::problem::{Problem, Result};

/// What every learner's parameters can do. No method has a default, so a learner that leaves one out does not compile.
pub trait Learn {
    /// What it can do with these parameters.
    fn capabilities(&self) -> Capabilities;
    /// For each parameter that is one of some words, those words.
    fn choices(&self) -> Value;
    /// Checks their ranges.
    fn check(&self) -> Result<()>;
    /// Roughly the nanoseconds of a fit and its scoring, for ordering jobs and sharing out the progress bar.
    fn cost(&self, size: Size) -> f64;
    /// What the user should know of a fit of this size.
    fn notice(&self, size: Size) -> Option<Problem>;
    /// Learns.
    fn fit(&self, training: &Training) -> Result<Fit>;
}

/// What a learner can do.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    /// Whether it fits any loss, with row weights. If not, it is for yes-or-no outcomes only.
    pub any_loss: bool,
    /// Whether it is fitted by the loss, so that its margins for a yes-or-no outcome are log-odds. If not, they only rank.
    pub log_odds: bool,
    /// Whether it learns from plain columns.
    pub columns: bool,
    /// Whether it learns from sequences, and so needs one.
    pub sequences: bool,
    /// Whether the mean of its fold models serves better than one model of all rows.
    pub bagged: bool,
    /// Whether it finds its number of trees by watching held-out rows.
    pub stops_early: bool,
    /// How much it counts a hit against a non-hit.
    pub positive_weight: f64,
}

impl Capabilities {
    /// A learner that ranks a yes-or-no outcome by plain columns, and no more.
    pub const RANKS_HITS: Self = Self {
        any_loss: false,
        log_odds: false,
        columns: true,
        sequences: false,
        bagged: false,
        stops_early: false,
        positive_weight: 1.0,
    };
    /// One that gives the log-odds of a yes-or-no outcome.
    pub const FITS_HITS: Self = Self { log_odds: true, ..Self::RANKS_HITS };
    /// One that fits any loss.
    pub const FITS_ANY_LOSS: Self = Self { any_loss: true, ..Self::FITS_HITS };
}
