//! What every fitted model can do.

use ndarray::Array2;

use crate::features::{Design, Frame, Scale};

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
