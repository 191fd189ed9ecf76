//! Rows from spreadsheets.

mod sheets;
mod unpacking;

pub use sheets::read;
