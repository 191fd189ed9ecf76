//! Bytes to typed columns: a format gives rows, `layout` finds the data among them, and `kinds` types its columns.

mod decoding;
mod delimited;
mod interner;
mod kinds;
mod layout;
mod options;
mod reader;
mod rows;
#[cfg(feature = "workbooks")]
mod workbook;

pub use options::ReadOptions;
pub use reader::{Format, Read, Reader, read};
