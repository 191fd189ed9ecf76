//! Weighted sums of the design matrix: the fitted form of logistic regression and its kin.

mod newton;

use ndarray::Array2;
use newton::products;
pub use newton::{Cost, Objective, gram, weighted_row_sum};
use serde::{Deserialize, Serialize};

use super::{Predict, Shape};
use crate::features::{Design, Frame};

/// `intercept + weights · design row`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Linear {
    /// How inputs become matrix columns.
    pub design: Design,
    /// One for each matrix column.
    pub weights: Vec<f32>,
    /// The margin of a row of zeros, which is the average customer.
    pub intercept: f64,
}

impl Predict for Linear {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        products(&self.design.matrix(frame), &self.weights)
            .into_iter()
            .map(|sum| self.intercept + f64::from(sum))
            .collect()
    }

    fn effects(&self, frame: &Frame) -> Array2<f32> {
        let mut parts = self.design.matrix(frame);
        let stride = parts.stride();
        parts
            .cells_mut()
            .chunks_exact_mut(stride)
            .for_each(|row| row.iter_mut().zip(&self.weights).for_each(|(cell, weight)| *cell *= weight));
        parts.sums_by(&self.design.sources(), self.design.terms.len())
    }

    fn cost_per_row(&self) -> f64 {
        5.0 * self.weights.len() as f64
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        shape.is_flat(&self.design) && self.weights.len() == self.design.width()
    }
}
