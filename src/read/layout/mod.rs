//! Tells the rows of data from titles, headers, totals and footnotes, and gathers them into columns.

mod builder;
mod footer;
pub mod header;
mod left_out;

pub use builder::{Builder, Built};
