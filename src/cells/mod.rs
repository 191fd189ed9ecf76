//! Text to values: numbers, dates and words as people write them.

pub mod currencies;
pub mod date_words;
pub mod dates;
#[rustfmt::skip]
mod locale_words;
pub mod names;
mod notation;
pub mod numbers;
pub mod quantity;
pub mod scales;
mod text;
pub mod unit;
pub mod words;

pub use notation::{Evidence, Notation};
pub use unit::Unit;
