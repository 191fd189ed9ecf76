//! What a learner becomes.

use serde::{Deserialize, Serialize};

use super::linear::Linear;
use super::neighbours::{Kernel, Neighbours};
use super::neural::{Networks, Stack};
use super::trees::Ensemble;
use super::{Curves, Likelihoods, Predict};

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
