//! What a head is fitted to: a loss, and each row's target and weight.

mod function;
mod lanes;
mod targets;

pub use function::Loss;
pub use lanes::Lanes;
pub use targets::{Targets, Units};
