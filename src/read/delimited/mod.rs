//! Rows from text whose cells are separated or lined up.

mod aligned;
mod scanner;
pub mod separator;
mod splitter;

pub use splitter::{Separator, Splitter};
