//! The learners. Each is parameters with a `fit` that gives an immutable [`Fitted`] model.

mod boosting;
mod fitted;
pub mod linear;
mod logistic;
mod training;
pub mod trees;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

pub use boosting::Boosting;
pub use fitted::Fitted;
pub use logistic::Logistic;
pub use training::{Fit, Training};

use crate::options;
use crate::problem;
use crate::problem::Result;

/// What every learner's parameters can do.
pub trait Learn {
    /// Checks their ranges.
    fn check(&self) -> Result<()>;
    /// Roughly the nanoseconds of a fit and its scoring, for ordering jobs and sharing out the progress bar.
    fn cost(&self, rows: f64, columns: f64) -> f64;
    /// Learns.
    fn fit(&self, training: &Training) -> Result<Fit>;
}

macro_rules! learners {
    ($($kind:literal => $variant:ident($parameters:ident)),* $(,)?) => {
        /// A kind of learner with its parameters.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
        pub enum Learner {
            $(#[doc = $kind] #[serde(rename = $kind)] $variant($parameters)),*
        }

        impl Learner {
            /// The names of all kinds.
            pub const KINDS: &[&str] = &[$($kind),*];

            /// The learner of this `kind`. `within` is the option that gave the `parameters`.
            pub fn parse(kind: &str, parameters: &Value, within: &str) -> Result<Self> {
                let learner = match kind {
                    $($kind => Self::$variant(options::parse(parameters, within)?),)*
                    _ => return Err(problem!("unknown-learner", "There is no learner “{value}”. The kinds are: {known}.", value = kind, known = Self::KINDS.join(", "))),
                };
                learner.check()?;
                Ok(learner)
            }

            /// The name of its kind.
            pub fn kind(&self) -> &'static str {
                match self { $(Self::$variant(_) => $kind),* }
            }

            /// All its parameters, as [`Learner::parse`] takes them.
            pub fn parameters(&self) -> Value {
                match self { $(Self::$variant(parameters) => serde_json::json!(parameters)),* }
            }
        }

        impl std::ops::Deref for Learner {
            type Target = dyn Learn;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$variant(parameters) => parameters),* }
            }
        }
    };
}

learners! {
    "logistic" => Logistic(Logistic),
    "boosting" => Boosting(Boosting),
}

impl Learner {
    /// How much more a hit counts than a non-hit.
    pub fn positive_weight(&self) -> f64 {
        match self {
            Self::Logistic(Logistic { positive_weight, .. })
            | Self::Boosting(Boosting { positive_weight, .. }) => *positive_weight,
        }
    }

    /// Whether it is boosting that finds its own number of trees.
    pub fn stops_early(&self) -> bool {
        matches!(self, Self::Boosting(boosting) if boosting.patience().is_some())
    }

    /// Whether the mean of its fold models serves better than one model of all rows.
    pub fn is_bagged(&self) -> bool {
        self.stops_early()
    }

    /// Whether it is fitted by log-loss, so that its margins are log-odds as they stand.
    pub fn gives_log_odds(&self) -> bool {
        matches!(self, Self::Logistic(_) | Self::Boosting(_))
    }
}
