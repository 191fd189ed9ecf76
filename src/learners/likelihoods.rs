//! The fitted form of naive Bayes.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Predict, Shape};
use crate::features::{Frame, Input};

/// A fitted naive Bayes model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Likelihoods {
    pub(crate) prior: f64,
    /// For each input, its evidence and the mean of that over the training rows.
    pub(crate) terms: Vec<(Evidence, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Evidence {
    /// The mean and deviation among non-hits, and among hits.
    Normal([(f64, f64); 2]),
    /// The log of the likelihood ratio, by level.
    Levels(Vec<f64>),
}

impl Evidence {
    pub(super) fn of(&self, value: f64) -> f64 {
        match self {
            _ if value.is_nan() => 0.0,
            Self::Levels(ratios) => ratios.get(value as usize).copied().unwrap_or(0.0),
            Self::Normal(classes) => {
                let [others, hits] = classes.map(|(mean, deviation)| {
                    ((value - mean) / deviation).clamp(-1e9, 1e9).powi(2) / 2.0 + deviation.ln()
                });
                others - hits
            }
        }
    }

    /// Calls `visit(row, evidence)` for every row of `input`.
    fn for_each(&self, input: &Input, mut visit: impl FnMut(usize, f64)) {
        let mut by_code = vec![f64::NAN; input.coding.values.len()];
        input.codes.for_each(|row, code| {
            if by_code[code].is_nan() {
                by_code[code] = self.of(input.coding.values[code]);
            }
            visit(row, by_code[code]);
        });
    }
}

impl Predict for Likelihoods {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        let mut margins = vec![self.prior; frame.rows];
        self.terms.iter().zip(&frame.inputs).for_each(|((evidence, _), input)| {
            evidence.for_each(input, |row, evidence| margins[row] += evidence)
        });
        margins
    }

    fn effects(&self, frame: &Frame) -> Array2<f32> {
        let mut effects = Array2::zeros((frame.rows, self.terms.len()));
        for (at, ((evidence, mean), input)) in self.terms.iter().zip(&frame.inputs).enumerate() {
            evidence.for_each(input, |row, evidence| effects[[row, at]] = (evidence - mean) as f32);
        }
        effects
    }

    fn cost_per_row(&self) -> f64 {
        5.0 * self.terms.len() as f64
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        self.terms.len() == shape.scales.len() && shape.sequences.is_empty()
    }
}
