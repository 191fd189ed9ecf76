//! Bytes to typed columns.

mod aligned;
mod builder;
mod decode;
mod delimited;
mod footer;
mod header;
mod interner;
mod kinds;
mod left_out;
mod reader;
mod rows;
mod scanner;
mod separator;
mod survey;
#[cfg(feature = "workbooks")]
mod unpacking;
#[cfg(feature = "workbooks")]
mod workbook;

pub use reader::{Format, Read, ReadOptions, Reader, read};
