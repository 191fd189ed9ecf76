//! Fisher's linear discriminant: both classes are taken to be normal, with one covariance.

use linfa_linalg::cholesky::SolveC;
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::bounds::too_large;
use super::linear::{Linear, gram, weighted_row_sum};
use super::{Capabilities, Fit, Fitted, Learn, Size, Training};
use crate::base::math::{hit_rate, logit};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Design, Scaling};

/// The solve takes the cube of the width.
const WIDEST: usize = 2500;

/// Linear discriminant analysis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Lda {
    /// Added to the variances of the standardised columns. Default: a trace, or 1 if there are under two rows a column.
    pub ridge: Option<f64>,
}

impl Learn for Lda {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("ridge", self.ridge.unwrap_or(0.0), 0.0..=1e6)
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * size.columns * (8.0 + size.columns / 20.0) + size.columns.powi(3) / 2.0
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let design = Design::fit(training.frame, Scaling::Standard)?;
        let (width, rows, rate) =
            (design.width(), training.frame.rows as f64, hit_rate(training.labels()).clamp(1e-9, 1.0 - 1e-9));
        if width > WIDEST {
            return Err(too_large("lda", width, WIDEST, "encoded columns"));
        }
        let matrix = design.matrix(training.frame);
        // The columns are centred, so the hits' mean gives the others' too.
        let weights: Vec<_> = training.labels().iter().map(|&hit| f32::from(u8::from(hit))).collect();
        let gap: Vec<_> = weighted_row_sum(&matrix, &weights, |cell| cell)[..width]
            .iter()
            .map(|sum| sum / (rows * rate * (1.0 - rate)))
            .collect();
        let mut covariance = gram(&matrix, width, (0..matrix.rows()).map(|row| (row, 1.0)));
        covariance
            .indexed_iter_mut()
            .for_each(|((a, b), cell)| *cell = *cell / rows - rate * (1.0 - rate) * gap[a] * gap[b]);

        // Copied columns and the levels of a category make the covariance singular, so the ridge is raised until it factors.
        let least = self.ridge.unwrap_or(if rows < 2.0 * width as f64 { 1.0 } else { 0.0 }).max(1e-6);
        let solve = |ridge: f64| {
            (&covariance + &(Array2::<f64>::eye(width) * ridge))
                .solvec(&Array2::from_shape_fn((width, 1), |(row, _)| gap[row]))
                .ok()
        };
        let direction = (0..12)
            .find_map(|tries| solve(least * 10f64.powi(tries)))
            .unwrap_or_else(|| Array2::zeros((width, 1)));
        let intercept = logit(rate)
            - (0.5 - rate) * direction.iter().zip(&gap).map(|(weight, gap)| weight * gap).sum::<f64>();
        Ok(Fitted::Linear(Linear {
            design,
            weights: direction.iter().map(|&weight| weight as f32).collect(),
            intercept,
        })
        .into())
    }
}
