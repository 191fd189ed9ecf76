//! What every tree learner shares: one tree structure, one histogram kernel and one way to grow.

mod ensemble;
mod grow;
mod histogram;
mod packing;
mod row_set;
mod rule;
mod split;
mod sums;
mod symmetric;
mod tree;

pub use ensemble::{Ensemble, Link, Usage};
pub use grow::{Grower, Limits};
pub use row_set::RowSet;
pub use rule::Rule;
pub use sums::Sums;
pub use tree::{Node, Tree};
