//! Every kind of learner, by name.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::neighbours::{ImprovedKnn, Knn, Svm};
use super::neural::{AverageLstm, ElsaAnn, Lstm, Mlp, SnapshotLstm, StackedCnn, WeightedLstm};
use super::{AdaBoost, Additive, Boosting, Cart, Forest, Lda, Learn, Logistic, NaiveBayes};
use crate::base::options;
use crate::base::problem::Result;
use crate::problem;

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

            /// Every kind, with its default parameters.
            pub fn defaults() -> Vec<Self> {
                vec![$(Self::$variant($parameters::default())),*]
            }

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
