//! How a file was found to be written.

use serde::Serialize;
use tsify::Tsify;

use crate::cells::numbers::Decimal;

/// How a file was found to be written.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Format {
    /// The text encoding; none for a format that is not text.
    pub encoding: Option<String>,
    /// What separates the cells; none unless it is delimited text with several columns.
    pub delimiter: Option<char>,
    /// The decimal mark of most columns that show one; none if none does.
    pub decimal: Option<Decimal>,
    /// Whether a row named the columns.
    pub header: bool,
    /// The sheet that was read.
    pub sheet: Option<String>,
    /// All the workbook's sheets.
    pub sheets: Vec<String>,
}
