//! Decides how each column writes its values, and what it holds.

mod rules;
mod serials;
mod spread;
mod survey;
mod units;

pub use survey::decide;
