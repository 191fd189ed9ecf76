//! How a file was found to be written.

use serde::Serialize;
use tsify::Tsify;

use crate::base::problem::shorten;
use crate::cells::numbers::Decimal;
use crate::cells::{Evidence, Notation};
use crate::table::Column;

/// How a file was found to be written.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Format {
    /// The text encoding; none for a format that is not text.
    pub encoding: Option<String>,
    /// A few names and values that are not ASCII, by which a wrong encoding is seen.
    pub non_ascii: Vec<String>,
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
    /// How many of the sheet's rows a filter hides, whether or not they were read.
    pub filtered_rows: usize,
}

impl Format {
    /// The same, with what these `columns` show.
    pub(super) fn shown_by(self, columns: &[Column]) -> Self {
        let non_ascii = if self.encoding.is_some() { non_ascii(columns) } else { Vec::new() };
        Self { decimal: usual_decimal(columns), non_ascii, ..self }
    }
}

fn non_ascii(columns: &[Column]) -> Vec<String> {
    const MOST_OF_EACH: usize = 6;
    let names = columns.iter().map(|column| column.name.as_str()).filter(|name| !name.is_ascii());
    let mut values = Vec::new();
    for column in columns.iter().filter(|column| !column.dictionary.is_ascii()) {
        for text in column.dictionary.iter().filter(|text| !text.is_ascii()).take(2) {
            values.extend((values.len() < MOST_OF_EACH && !values.contains(&text)).then_some(text));
        }
    }
    // A long text is shown from a little before its first such letter.
    let excerpt = |text: &str| {
        let first = text.find(|letter: char| !letter.is_ascii()).unwrap_or(0);
        shorten(&text[first.saturating_sub(20)..], 40)
    };
    names.take(MOST_OF_EACH).chain(values).map(excerpt).collect()
}

fn usual_decimal(columns: &[Column]) -> Option<Decimal> {
    let uses = |mark: Decimal| {
        let has_mark = |column: &&Column| matches!(column.notation, Notation::Number(used, Evidence::Shown | Evidence::Assumed, _) if used == mark);
        columns.iter().filter(has_mark).count()
    };
    [Decimal::Comma, Decimal::Point].into_iter().filter(|&mark| uses(mark) > 0).max_by_key(|&mark| uses(mark))
}
