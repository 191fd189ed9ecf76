//! The fitted form of the additive model.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Predict, Shape};
use crate::features::Frame;

/// A fitted additive model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curves {
    /// The margin of the average customer.
    pub intercept: f64,
    /// For each input, the margin of each bin, with a mean of zero over the training rows.
    pub curves: Vec<Vec<f32>>,
}

impl Predict for Curves {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        let mut margins = vec![self.intercept; frame.rows];
        for (curve, input) in self.curves.iter().zip(&frame.inputs) {
            margins
                .iter_mut()
                .zip(input.bins())
                .for_each(|(margin, &bin)| *margin += f64::from(curve[usize::from(bin)]));
        }
        margins
    }

    fn effects(&self, frame: &Frame) -> Array2<f32> {
        Array2::from_shape_fn((frame.rows, self.curves.len()), |(row, at)| {
            self.curves[at][usize::from(frame.inputs[at].bins()[row])]
        })
    }

    fn cost_per_row(&self) -> f64 {
        2.0 * self.curves.len() as f64
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        shape.sequences.is_empty()
            && self.curves.iter().map(Vec::len).eq(shape.scales.iter().map(|scale| scale.bins()))
    }
}
