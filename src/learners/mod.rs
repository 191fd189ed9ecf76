//! The learners. Each is parameters with a `fit` that gives an immutable [`Fitted`] model.

mod adaboost;
mod additive;
mod boosting;
mod bounds;
mod curves;
mod fitted;
mod forest;
mod lda;
mod learn;
mod learner;
mod likelihoods;
pub mod linear;
mod logistic;
mod naive_bayes;
pub mod neighbours;
pub mod neural;
mod predict;
mod training;
pub mod trees;
mod watch;

pub use adaboost::AdaBoost;
pub use additive::Additive;
pub use boosting::Boosting;
pub use curves::Curves;
pub use fitted::Fitted;
pub use forest::{Cart, Forest};
pub use lda::Lda;
pub use learn::{Capabilities, Learn};
pub use learner::Learner;
pub(crate) use likelihoods::Evidence;
pub use likelihoods::Likelihoods;
pub use logistic::Logistic;
pub use naive_bayes::NaiveBayes;
pub use predict::{Predict, Shape};
pub use training::{Details, Fit, Size, Training};
