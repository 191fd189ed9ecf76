//! What a model computes with: one head, or several that together answer its question.

use serde::{Deserialize, Serialize};

use super::Blend;
use crate::base::math::{sigmoid, tame};
use crate::calibration::Calibrator;

/// The heads of one task.
#[derive(Clone, Debug)]
pub enum Predictor {
    /// The chance of a yes-or-no outcome.
    Propensity(Head),
}

/// Blended learners of one target.
#[derive(Clone, Debug)]
pub struct Head {
    /// Its learners.
    pub blend: Blend,
    /// From their margins to predictions.
    pub output: Output,
}

/// How a blend's margin becomes probabilities.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    /// Fitted at the training file's share of hits.
    pub calibrator: Calibrator,
    /// The log-odds from that share to the real one.
    pub shift: f64,
}

impl Output {
    /// The probability before calibration.
    pub fn raw(&self, margin: f64) -> f64 {
        sigmoid(tame(margin + self.shift))
    }

    /// The calibrated probability.
    pub fn probability(&self, margin: f64) -> f64 {
        match self.calibrator {
            Calibrator::None => self.raw(margin),
            _ => sigmoid(tame(self.calibrator.apply(margin) + self.shift)),
        }
    }
}
