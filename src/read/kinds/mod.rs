//! Decides how each column writes its values, and what it holds.

mod rules;
mod survey;

pub use survey::decide;
