//! What a learner becomes. These are stored in model files, so variants are only ever added, at the end.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::linear::Linear;
use super::trees::Ensemble;
use crate::features::{Frame, Scale};

/// An immutable model of one learner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Fitted {
    /// A weighted sum.
    Linear(Linear),
    /// A sum of trees.
    Trees(Ensemble),
}

impl Fitted {
    /// Each row's margin: log-odds, or something that rises with them.
    pub fn margins(&self, frame: &Frame) -> Vec<f64> {
        match self {
            Self::Linear(model) => model.margins(frame),
            Self::Trees(model) => model.margins(frame),
        }
    }

    /// Rows by inputs: parts that add up to each row's margin less the average customer's.
    pub fn effects(&self, frame: &Frame) -> Array2<f32> {
        match self {
            Self::Linear(model) => model.effects(frame),
            Self::Trees(model) => model.effects(frame),
        }
    }

    /// Roughly the nanoseconds that scoring one row takes.
    pub fn cost_per_row(&self) -> f64 {
        match self {
            Self::Linear(model) => 5.0 * model.weights.len() as f64,
            Self::Trees(model) => {
                model.trees.iter().map(|tree| 1.0 + (tree.nodes.len() as f64 / 30.0).min(30.0)).sum()
            }
        }
    }

    /// Whether a model from a file can score inputs of these scales without going astray.
    pub fn is_valid(&self, scales: &[&Scale]) -> bool {
        match self {
            Self::Linear(model) => model.is_valid(scales),
            Self::Trees(model) => model.is_valid(scales),
        }
    }
}
