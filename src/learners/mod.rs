//! The learners. Each is parameters with a `fit` that gives an immutable [`Fitted`] model.

mod adaboost;
mod additive;
mod boosting;
mod fitted;
mod forest;
mod lda;
pub mod linear;
mod logistic;
mod naive_bayes;
pub mod neighbours;
pub mod neural;
mod training;
pub mod trees;
mod watch;

pub use adaboost::AdaBoost;
pub use additive::{Additive, Curves};
pub use boosting::Boosting;
pub use fitted::{Fitted, Predict, Shape};
pub use forest::{Cart, Forest};
pub use lda::Lda;
pub use logistic::Logistic;
#[allow(unused_imports)]
pub(crate) use naive_bayes::Evidence;
pub use naive_bayes::{Likelihoods, NaiveBayes};
use neighbours::{ImprovedKnn, Knn, Svm};
use neural::{AverageLstm, ElsaAnn, Lstm, Mlp, SnapshotLstm, StackedCnn, WeightedLstm};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use training::{Details, Fit, Size, Training};
use tsify::Tsify;

use crate::base::problem::{Problem, Result};
use crate::base::{math, options};
use crate::problem;

/// What every learner's parameters can do.
pub trait Learn {
    /// Checks their ranges.
    fn check(&self) -> Result<()>;
    /// Roughly the nanoseconds of a fit and its scoring, for ordering jobs and sharing out the progress bar.
    fn cost(&self, size: Size) -> f64;
    /// What the user should know of a fit of this size.
    fn notice(&self, _size: Size) -> Option<Problem> {
        None
    }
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
    "lda" => Lda(Lda),
    "naive-bayes" => NaiveBayes(NaiveBayes),
    "additive" => Additive(Additive),
    "knn" => Knn(Knn),
    "improved-knn" => ImprovedKnn(ImprovedKnn),
    "svm" => Svm(Svm),
    "tree" => Tree(Cart),
    "forest" => Forest(Forest),
    "adaboost" => AdaBoost(AdaBoost),
    "boosting" => Boosting(Boosting),
    "mlp" => Mlp(Mlp),
    "elsa-ann" => ElsaAnn(ElsaAnn),
    "lstm" => Lstm(Lstm),
    "avg-lstm" => AverageLstm(AverageLstm),
    "snapshot-lstm" => SnapshotLstm(SnapshotLstm),
    "sw-lstm" => WeightedLstm(WeightedLstm),
    "stacked-cnn" => StackedCnn(StackedCnn),
}

impl Learner {
    /// How much more a hit counts than a non-hit.
    pub fn positive_weight(&self) -> f64 {
        match self {
            Self::Logistic(Logistic { positive_weight, .. })
            | Self::Boosting(Boosting { positive_weight, .. }) => *positive_weight,
            _ => 1.0,
        }
    }

    /// Whether it is boosting that finds its own number of trees.
    pub fn stops_early(&self) -> bool {
        matches!(self, Self::Boosting(boosting) if boosting.patience().is_some())
    }

    /// Whether the mean of its fold models serves better than one model of all rows.
    pub fn is_bagged(&self) -> bool {
        self.stops_early() || matches!(self, Self::Mlp(_))
    }

    /// Whether it is fitted by log-loss, so that its margins are log-odds as they stand.
    pub fn gives_log_odds(&self) -> bool {
        matches!(
            self,
            Self::Logistic(_) | Self::Additive(_) | Self::Boosting(_) | Self::Mlp(_) | Self::ElsaAnn(_)
        ) || self.reads().sequences
    }

    /// Which parts of a frame it learns from.
    pub fn reads(&self) -> Reads {
        match self {
            Self::Lstm(Lstm { use_columns, .. })
            | Self::AverageLstm(AverageLstm { use_columns, .. })
            | Self::SnapshotLstm(SnapshotLstm { use_columns, .. })
            | Self::WeightedLstm(WeightedLstm { use_columns, .. }) => {
                Reads { columns: *use_columns, sequences: true }
            }
            Self::StackedCnn(_) => Reads { columns: true, sequences: true },
            _ => Reads { columns: true, sequences: false },
        }
    }
}

/// Which parts of a frame a learner learns from.
#[derive(Clone, Copy)]
pub struct Reads {
    /// The plain columns.
    pub columns: bool,
    /// The sequences.
    pub sequences: bool,
}

fn unsuitable(kind: &str, count: usize, most: usize, unit: &str) -> Problem {
    problem!(
        "learner-too-large",
        "This table is too large for “{value}”: it has {count} {unit}, and the most is {limit}. Choose another learner, or a smaller table.",
        value = kind,
        count = count,
        unit = unit,
        limit = most
    )
}

/// How far a share of votes is kept from 0 and 1: little beside the rarer class's own share.
fn vote_edge(labels: &[bool]) -> f64 {
    let rate = math::hit_rate(labels);
    (rate.min(1.0 - rate) / 200.0).clamp(1e-7, 1e-3)
}
