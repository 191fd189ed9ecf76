//! Follows boosting's loss on held-out rows, and says when more trees are of no use.

use wide::f32x4;

use super::trees::Tree;
use crate::features::Frame;
use crate::loss::Lanes;

/// Held-out rows, and how the trees so far do on them.
pub struct Watch<'a> {
    pub frame: &'a Frame,
    pub margins: Vec<f32x4>,
    bins: Vec<&'a [u8]>,
    targets: Lanes,
    patience: usize,
    overrun: f64,
    /// The total loss after each tree.
    losses: Vec<f64>,
    best: usize,
}

impl<'a> Watch<'a> {
    pub fn new(frame: &'a Frame, targets: Lanes, patience: usize, overrun: f64) -> Self {
        let bins = frame.inputs.iter().map(|input| input.bins()).collect();
        Self { frame, margins: Vec::new(), bins, targets, patience, overrun, losses: Vec::new(), best: 0 }
    }

    /// Adds `tree`, and says whether it should be the last.
    pub fn has_seen_enough(&mut self, tree: &Tree) -> bool {
        tree.add_to(&self.bins, 0, bytemuck::cast_slice_mut(&mut self.margins));
        let loss = self.targets.total_loss(|at| self.margins[at]);
        self.losses.push(loss);
        if loss < self.losses[self.best] * (1.0 - 1e-5) {
            self.best = self.losses.len() - 1;
        }
        // The wait grows with the fit, so that folds which stop early still cover the round that suits them all.
        self.losses.len() > self.best + self.patience.max((self.best as f64 * (0.25 + self.overrun)) as usize)
    }

    /// The losses, and the rows' margins as they stand.
    pub fn finish(self) -> (Vec<f64>, Vec<f64>) {
        let margins = &bytemuck::cast_slice::<_, f32>(&self.margins)[..self.frame.rows];
        (self.losses, margins.iter().map(|&margin| margin.into()).collect())
    }
}
