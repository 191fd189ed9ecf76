//! Bytes to typed columns.
//!
//! Every column is stored as its distinct texts plus one code per row. A cell is therefore parsed once
//! per distinct value, and the text as typed is always at hand for a model that reads it another way.

mod aligned;
mod builder;
mod codes;
mod column;
pub mod dates;
mod decode;
mod delimited;
mod dictionary;
mod footer;
mod header;
mod kinds;
pub mod names;
mod notation;
pub mod numbers;
mod reader;
mod rows;
mod separator;
mod unpacking;
pub mod words;
mod workbook;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use codes::Codes;
pub use column::{Cell, Column, Kind, Levels};
pub use dictionary::Dictionary;
pub use notation::{Evidence, Notation};
pub use reader::{Format, Read, ReadOptions, Reader, read};

use crate::problem;
use crate::problem::{Result, quoted_list};

/// Columns of equal length.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Table {
    /// The number of data rows.
    pub rows: usize,
    /// The columns, in the file's order.
    pub columns: Vec<Column>,
}

impl Table {
    /// The position of the column called `name`, ignoring letter case and spacing unless that is ambiguous.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name).or_else(|| {
            let wanted = names::key(name);
            let mut alike =
                (0..self.columns.len()).filter(|&at| names::key(&self.columns[at].name) == wanted);
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    /// As [`Table::find`], with an error that lists the columns there are.
    pub fn position(&self, name: &str) -> Result<usize> {
        self.find(name).ok_or_else(|| {
            let mut known: Vec<_> = self.columns.iter().map(|column| column.name.as_str()).collect();
            let start: String = names::key(name).chars().take(3).collect();
            known.sort_by_key(|known| !names::key(known).starts_with(&start));
            problem!(
                "unknown-column",
                "The file has no column “{column}”. Its columns are {known}.",
                column = name,
                known = quoted_list(known)
            )
        })
    }

    /// The column called `name`.
    pub fn column(&self, name: &str) -> Result<&Column> {
        Ok(&self.columns[self.position(name)?])
    }
}
