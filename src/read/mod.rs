//! Bytes to typed columns: a format gives rows, `layout` finds the data among them, and `kinds` types its columns.

#[cfg(feature = "workbooks")]
mod archives;
mod batches;
mod decoding;
mod delimited;
mod format;
mod interner;
mod kinds;
mod layout;
mod options;
#[cfg(feature = "workbooks")]
mod parquet;
mod reader;
mod rows;
mod signature;
mod source;
mod tally;
#[cfg(feature = "workbooks")]
mod workbook;

pub use batches::{Batches, Outline, Outliner};
pub use format::Format;
pub use options::{FilteredRows, ReadOptions};
pub use reader::{Read, Reader, read};
