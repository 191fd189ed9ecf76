//! Weighted sums of the design matrix: the fitted form of logistic regression and its kin.

mod newton;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub use newton::{Loss, Objective, gram};

use crate::features::{Design, Frame, Matrix, Scale};
use crate::math::{dot, to_lanes};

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

impl Linear {
    /// Each row's margin.
    pub fn margins(&self, frame: &Frame) -> Vec<f64> {
        products(&self.design.matrix(frame), &self.weights)
            .into_iter()
            .map(|sum| self.intercept + f64::from(sum))
            .collect()
    }

    /// Each input's part in each row's margin.
    pub fn effects(&self, frame: &Frame) -> Array2<f32> {
        let mut parts = self.design.matrix(frame);
        let stride = parts.stride();
        parts
            .cells_mut()
            .chunks_exact_mut(stride)
            .for_each(|row| row.iter_mut().zip(&self.weights).for_each(|(cell, weight)| *cell *= weight));
        self.design.by_input(&parts)
    }

    /// Whether a model from a file suits inputs of these scales.
    pub fn is_valid(&self, scales: &[&Scale]) -> bool {
        self.design.is_valid(scales) && self.weights.len() == self.design.width()
    }
}
