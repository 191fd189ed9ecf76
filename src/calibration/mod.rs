//! Turns a model's margins into probabilities that come true at the stated rate.

mod isotonic;
mod parametric;

pub use parametric::{platt, shift_to_rate};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::math::{logit, softplus, tame};

/// A way of calibrating.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// The model's own probabilities.
    None,
    /// A logistic curve on the margin.
    Platt,
    /// A logistic curve on ln p and −ln(1 − p).
    Beta,
    /// Any rising curve.
    Isotonic,
}

/// A fitted map from margins to calibrated log-odds. It never falls.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Calibrator {
    /// No change.
    None,
    /// `slope × margin + intercept`.
    Platt {
        /// Positive.
        slope: f64,
        /// In log-odds.
        intercept: f64,
    },
    /// The weights of ln p, of −ln(1 − p) and of 1.
    Beta([f64; 3]),
    /// Margins, ascending, with their probabilities; straight lines between them and level beyond.
    Isotonic(Vec<(f64, f64)>),
}

impl Method {
    /// Every method, the simplest first.
    pub const ALL: [Self; 4] = [Self::None, Self::Platt, Self::Beta, Self::Isotonic];

    /// Fits the method to the margins of rows that the model did not learn from.
    pub fn fit(self, margins: &[f64], labels: &[bool]) -> Calibrator {
        match self {
            Self::None => Calibrator::None,
            Self::Platt => {
                let (slope, intercept) = platt(margins, labels);
                Calibrator::Platt { slope, intercept }
            }
            Self::Beta => Calibrator::Beta(parametric::beta(margins, labels)),
            Self::Isotonic => Calibrator::Isotonic(isotonic::fit(margins, labels)),
        }
    }
}

impl Calibrator {
    /// The calibrated log-odds for `margin`.
    pub fn apply(&self, margin: f64) -> f64 {
        tame(match self {
            Self::None => margin,
            Self::Platt { slope, intercept } => slope * margin + intercept,
            Self::Beta([low, high, intercept]) => {
                -low * softplus(-margin) + high * softplus(margin) + intercept
            }
            Self::Isotonic(points) => logit(isotonic::interpolate(points, margin)),
        })
    }

    /// The method that made it.
    pub fn method(&self) -> Method {
        match self {
            Self::None => Method::None,
            Self::Platt { .. } => Method::Platt,
            Self::Beta(_) => Method::Beta,
            Self::Isotonic(_) => Method::Isotonic,
        }
    }
}
