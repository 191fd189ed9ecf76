//! Seeds, folds and splits.

mod folds;
mod seed;

pub use folds::{Population, Split};
pub use seed::{Random, Seed};
