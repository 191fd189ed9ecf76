//! Rows from a Parquet file. Its values become the text that reads back as their type.

mod columns;
mod pages;
mod rows;
mod values;

pub use rows::read;
