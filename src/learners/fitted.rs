//! What a learner becomes. These are stored in model files, so variants are only ever added, at the end.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::additive::Curves;
use super::linear::Linear;
use super::naive_bayes::Likelihoods;
use super::neighbours::{Kernel, Neighbours};
use super::neural::{Networks, Stack};
use super::trees::Ensemble;
use crate::features::{Design, Frame, Scale};

/// An immutable model of one learner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Fitted {
    /// A weighted sum.
    Linear(Linear),
    /// A sum of trees.
    Trees(Ensemble),
    /// A sum of curves.
    Curves(Curves),
    /// Naive Bayes.
    Likelihoods(Likelihoods),
    /// Training rows that vote.
    Neighbours(Neighbours),
    /// A radial SVM.
    Kernel(Kernel),
    /// Neural networks.
    Networks(Networks),
    /// Several learners under a network.
    Stack(Stack),
}

/// What every fitted model can do.
pub trait Predict {
    /// Each row's margin: log-odds, or something that rises with them.
    fn margins(&self, frame: &Frame) -> Vec<f64>;
    /// Rows by inputs, then sequences: parts that add up to each row's margin less the average customer's.
    fn effects(&self, frame: &Frame) -> Array2<f32>;
    /// Roughly the nanoseconds that scoring one row takes.
    fn cost_per_row(&self) -> f64;
    /// Whether a model from a file can score frames of this shape without going astray.
    fn is_valid(&self, shape: &Shape) -> bool;
}

/// The scales of a frame's inputs, and of each sequence's channels.
pub struct Shape<'a> {
    /// By input.
    pub scales: Vec<&'a Scale>,
    /// By sequence and channel.
    pub sequences: Vec<Vec<&'a Scale>>,
}

impl Shape<'_> {
    /// Whether `design` encodes the whole of such a frame.
    pub fn is_flat(&self, design: &Design) -> bool {
        self.sequences.is_empty() && design.is_valid(&self.scales)
    }
}

impl std::ops::Deref for Fitted {
    type Target = dyn Predict;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Linear(model) => model,
            Self::Trees(model) => model,
            Self::Curves(model) => model,
            Self::Likelihoods(model) => model,
            Self::Neighbours(model) => model,
            Self::Kernel(model) => model,
            Self::Networks(model) => model,
            Self::Stack(model) => model,
        }
    }
}

impl Fitted {
    /// Whether it is made of training rows, and so must be guarded like the customer file.
    pub fn holds_rows(&self) -> bool {
        matches!(self, Self::Neighbours(_) | Self::Kernel(_))
    }
}
