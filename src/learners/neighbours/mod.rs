//! Learners that go by distance to training rows, and the distances that they share with resampling.

mod distances;
mod improved;
mod knn;
mod nearest;
mod smo;
mod svm;

use distances::Points;
pub use improved::{DistanceCurve, ImprovedKnn, Weights};
#[allow(unused_imports)]
pub(crate) use knn::Vote;
pub use knn::{Knn, Neighbourhood, Neighbours};
pub use nearest::Sieve;
pub use svm::{Kernel, Svm};
