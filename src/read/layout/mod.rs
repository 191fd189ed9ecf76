//! Tells the rows of data from titles, headers, totals and footnotes, and gathers them into columns.

mod builder;
mod columns;
mod footer;
mod groups;
pub mod header;
mod left_out;
mod top;
mod totals;

pub use builder::{Builder, Built};
