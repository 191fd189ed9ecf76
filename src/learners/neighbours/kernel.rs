//! The fitted form of the radial SVM.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::{Points, smo};
use crate::base::math::{to_lanes, total};
use crate::features::{Design, Frame, Matrix};
use crate::learners::{Predict, Shape};

/// A fitted radial SVM: its support vectors, which are training rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kernel {
    pub(crate) design: Design,
    pub(crate) support: Matrix,
    pub(crate) weights: Vec<f32>,
    pub(crate) gamma: f32,
    pub(crate) intercept: f64,
}

impl Kernel {
    fn margins_of(&self, queries: &Matrix) -> Vec<f64> {
        let points = Points::new(&self.support);
        let mut weights = to_lanes(self.weights.iter().copied());
        weights.resize(points.vectors(), f32x4::ZERO);
        let mut margins = vec![self.intercept; queries.rows()];
        points.scan(queries, 0..queries.rows(), |query, at, squares| {
            let sum = squares
                .iter()
                .zip(&weights[at..])
                .fold(f32x4::ZERO, |sum, (&square, &weight)| sum + weight * smo::radial(square, self.gamma));
            margins[query] += f64::from(total(sum));
        });
        margins
    }
}

impl Predict for Kernel {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        self.margins_of(&self.design.matrix(frame))
    }

    fn effects(&self, frame: &Frame) -> Array2<f32> {
        self.design.effects_by_removal(frame, |queries| self.margins_of(queries))
    }

    fn cost_per_row(&self) -> f64 {
        self.weights.len() as f64 * (1.0 + self.support.width as f64 / 12.0)
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        shape.is_flat(&self.design)
            && self.support.is_valid(self.design.width())
            && self.support.rows() == self.weights.len()
    }
}
