//! Weighted sums of the design matrix: the fitted form of logistic regression and its kin.

mod newton;

use ndarray::Array2;
pub use newton::{Loss, Objective, gram, weighted_row_sum};
use serde::{Deserialize, Serialize};

use super::{Predict, Shape};
use crate::base::math::{dot, to_lanes};
use crate::features::{Design, Frame, Matrix};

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

/// `matrix × weights`; any weights past the matrix's width are ignored.
pub fn products(matrix: &Matrix, weights: &[f32]) -> Vec<f32> {
    let weights = to_lanes((0..matrix.stride()).map(|column| weights.get(column).copied().unwrap_or(0.0)));
    matrix.each_row().map(|row| dot(row, &weights)).collect()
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
