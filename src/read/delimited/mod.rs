//! Rows from text whose cells are separated or lined up.

mod aligned;
mod scanner;
mod separator;
mod splitter;
mod text;

pub use text::Text;
