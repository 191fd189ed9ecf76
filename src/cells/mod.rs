//! Text to values: numbers, dates and words as people write them.

pub mod dates;
pub mod names;
mod notation;
pub mod numbers;
mod text;
mod unit;
pub mod words;

pub use notation::{Evidence, Notation};
pub use unit::Unit;
