//! The fitted form of stacking.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Networks;
use super::encoder::{Encoded, Steps};
use crate::features::{Frame, Matrix};
use crate::learners::trees::Ensemble;
use crate::learners::{Predict, Shape};

/// The models under the top network.
pub(super) const BASES: usize = 4;

/// A fitted stack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stack {
    /// For each fold, its forest and boosting, and its LSTM and CNN.
    pub(crate) folds: Vec<Bases>,
    /// The log-odds of the base rate, which is taken from their margins.
    pub(crate) centre: f64,
    pub(crate) top: Networks,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bases(pub [Ensemble; 2], pub [Networks; 2]);

impl Bases {
    pub(super) fn each(&self) -> [&dyn Predict; BASES] {
        [&self.0[0], &self.0[1], &self.1[0], &self.1[1]]
    }
}

/// Each row's four margins as a sequence of four steps.
pub(super) fn as_sequences(margins: &[[f64; BASES]], centre: f64) -> Encoded {
    let matrix = Matrix::from_fn(margins.len() * BASES, 1, |step, _| {
        ((margins[step / BASES][step % BASES] - centre).clamp(-8.0, 8.0) / 2.0) as f32
    });
    Encoded {
        columns: Matrix::zeros(margins.len(), 0),
        sequences: vec![Steps {
            matrix,
            ends: (1..=margins.len()).map(|row| (row * BASES) as u32).collect(),
        }],
    }
}

impl Stack {
    fn top_margins(&self, margins: &[[f64; BASES]]) -> Vec<f64> {
        let rows: Vec<_> = (0..margins.len() as u32).collect();
        self.top
            .member_margins(&as_sequences(margins, self.centre), &rows)
            .swap_remove(0)
            .into_iter()
            .map(f64::from)
            .collect()
    }
}

impl Predict for Stack {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        let mut means = vec![[0.0; BASES]; frame.rows];
        for (base, model) in self.folds.iter().flat_map(|bases| bases.each().into_iter().enumerate()) {
            means
                .iter_mut()
                .zip(model.margins(frame))
                .for_each(|(means, margin)| means[base] += margin / self.folds.len() as f64);
        }
        self.top_margins(&means)
    }

    /// The mean of the base models' effects, made to add up to the stack's margin.
    fn effects(&self, frame: &Frame) -> Array2<f32> {
        let mut effects = Array2::zeros((frame.rows, frame.width()));
        for own in self.folds.iter().flat_map(Bases::each).map(|model| model.effects(frame)) {
            own.indexed_iter()
                .for_each(|(place, effect)| effects[place] += effect / (self.folds.len() * BASES) as f32);
        }
        let (margins, average) = (self.margins(frame), self.top_margins(&[[self.centre; BASES]])[0]);
        crate::base::math::settle(&mut effects, |row| margins[row] - average);
        effects
    }

    fn cost_per_row(&self) -> f64 {
        self.folds.iter().flat_map(Bases::each).map(Predict::cost_per_row).sum()
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        let for_top = Shape { scales: Vec::new(), sequences: vec![Vec::new()] };
        self.folds.iter().flat_map(Bases::each).all(|model| model.is_valid(shape))
            && self.top.is_valid(&for_top)
    }
}
