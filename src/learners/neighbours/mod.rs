//! Learners that go by distance to training rows, and the distances that they share with resampling.

mod distances;
mod improved;
mod kernel;
mod knn;
mod nearest;
mod reach;
mod smo;
mod svm;
mod voters;

use distances::Points;
pub use improved::ImprovedKnn;
pub use kernel::Kernel;
pub use knn::Knn;
pub use nearest::Sieve;
pub use reach::{DistanceCurve, Neighbourhood, Weights};
pub use svm::Svm;
pub use voters::Neighbours;
pub(crate) use voters::Vote;
