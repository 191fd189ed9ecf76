//! Logistic regression with an L2 penalty, on standardised numbers and one column per level.
//! Under another loss it is the generalised linear model of that loss.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::linear::{Cost, Linear, Objective};
use super::trees::Usage;
use super::{Capabilities, Fit, Fitted, Learn, Size, Training};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Design, Scaling};

/// Logistic regression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Logistic {
    /// The L2 penalty against the summed log-loss; scikit-learn's 1/C. Default 1.
    pub lambda: f64,
    /// How much a hit counts against a non-hit. The probabilities are corrected for it. Default 1.
    pub positive_weight: f64,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { lambda: 1.0, positive_weight: 1.0 }
    }
}

impl Learn for Logistic {
    fn capabilities(&self) -> Capabilities {
        Capabilities { positive_weight: self.positive_weight, ..Capabilities::FITS_ANY_LOSS }
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("lambda", self.lambda, 0.0..=1e9)?;
        in_range("positiveWeight", self.positive_weight, 0.001..=1000.0)
    }

    fn cost(&self, Size { rows, columns, .. }: Size) -> f64 {
        rows * columns * (20.0 + columns.min(600.0) / 4.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let design = Design::fit(training.frame, Scaling::Standard)?;
        // A trace of penalty keeps the weights finite when the classes separate.
        let objective = Objective {
            cost: Cost::Loss,
            targets: training.targets,
            positive_weight: self.positive_weight,
            lambda: self.lambda.max(1e-4),
        };
        let (weights, intercept) = objective.minimise(design.matrix(training.frame), training.progress);
        let squares = design.sources().into_iter().zip(&weights).map(|(input, &weight)| {
            (input as u32, Usage { gain: f64::from(weight * weight), ..Usage::default() })
        });
        Ok(Fit {
            usage: Usage::by_input(squares, design.terms.len()),
            ..Fitted::Linear(Linear { design, weights, intercept }).into()
        })
    }
}
