//! k nearest neighbours.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::{Neighbours, Vote};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::Scaling;
use crate::learners::{Capabilities, Fit, Fitted, Learn, Size, Training};

/// k nearest neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Knn {
    /// The number of neighbours, whose votes are equal. Default 5.
    pub k: usize,
    /// How numbers are scaled before distances are taken. Default `"standard"`.
    pub scaling: Scaling,
}

impl Default for Knn {
    fn default() -> Self {
        Self { k: 5, scaling: Scaling::Standard }
    }
}

impl Learn for Knn {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({ "scaling": Scaling::ALL })
    }

    fn check(&self) -> Result<()> {
        in_range("k", self.k, 1..=1000)
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * size.rows / 4.0 * (0.3 + size.columns / 12.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let model =
            Neighbours::new("knn", training.frame, training.labels(), self.scaling, Vote::Nearest(self.k))?;
        Ok(Fitted::Neighbours(model).into())
    }
}
