//! The losses, each with its link and its derivatives.

use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::base::math::{exp_lanes, log_loss_lanes, logit, sigmoid, sigmoid_lanes, softplus};

/// The cost of giving a row a margin, when its target is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Loss {
    /// Log-loss, for targets of 0 or 1. Margins are log-odds.
    Logistic,
    /// Half the squared error. Margins are means.
    Squared,
    /// For amounts that are often zero, whose variance grows as the mean to this power, between 1 and 2.
    /// Margins are logarithms of means.
    Tweedie(f32),
}

impl Loss {
    /// The margin that stands for `mean`.
    pub fn link(self, mean: f64) -> f64 {
        match self {
            Self::Logistic => logit(mean),
            Self::Squared => mean,
            Self::Tweedie(_) => mean.ln(),
        }
    }

    /// The mean that `margin` stands for.
    pub fn mean(self, margin: f64) -> f64 {
        match self {
            Self::Logistic => sigmoid(margin),
            Self::Squared => margin,
            Self::Tweedie(_) => margin.exp(),
        }
    }

    /// What the variance of a target with this `mean` is in proportion to.
    pub fn variance(self, mean: f64) -> f64 {
        match self {
            Self::Logistic => mean * (1.0 - mean),
            Self::Squared => 1.0,
            Self::Tweedie(power) => mean.powf(power.into()),
        }
    }

    /// The loss of one row. It is never negative.
    pub fn value(self, margin: f64, target: f64) -> f64 {
        match self {
            Self::Logistic => softplus(if target > 0.0 { -margin } else { margin }),
            Self::Squared => (margin - target).powi(2) / 2.0,
            Self::Tweedie(power) => {
                let [falling, rising] = [1.0, 2.0].map(|whole| whole - f64::from(power));
                (rising * margin).exp() / rising - target * (falling * margin).exp() / falling
            }
        }
    }

    /// How fast [`Loss::value`] rises with the margin.
    pub fn slope(self, margin: f64, target: f64) -> f64 {
        let excess = self.mean(margin) - target;
        match self {
            Self::Logistic | Self::Squared => excess,
            Self::Tweedie(power) => excess * ((1.0 - f64::from(power)) * margin).exp(),
        }
    }

    /// [`Loss::value`], four lanes wide.
    #[inline(always)]
    pub fn values(self, margins: f32x4, targets: f32x4) -> f32x4 {
        match self {
            Self::Logistic => log_loss_lanes(margins, targets),
            Self::Squared => (margins - targets) * (margins - targets) * 0.5,
            Self::Tweedie(power) => {
                let [falling, rising] = [1.0 - power, 2.0 - power];
                exp_lanes(margins * rising) / rising - targets * exp_lanes(margins * falling) / falling
            }
        }
    }

    /// The first and second derivatives by the margin, four lanes wide.
    #[inline(always)]
    pub fn derivatives(self, margins: f32x4, targets: f32x4) -> (f32x4, f32x4) {
        match self {
            Self::Logistic => {
                let p = sigmoid_lanes(margins);
                (p - targets, p * (1.0 - p))
            }
            Self::Squared => (margins - targets, f32x4::ONE),
            Self::Tweedie(power) => {
                let [falling, rising] = [1.0 - power, 2.0 - power];
                let observed = targets * exp_lanes(margins * falling);
                let expected = exp_lanes(margins * rising);
                (expected - observed, expected * rising - observed * falling)
            }
        }
    }
}
