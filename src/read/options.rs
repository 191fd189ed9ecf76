//! What the user may say about a file.

use std::collections::BTreeMap;

use encoding_rs::Encoding;
use serde::Deserialize;
use tsify::Tsify;

use crate::base::options::invalid;
use crate::base::problem::Result;
use crate::cells::dates::DateOrder;
use crate::cells::numbers::Decimal;
use crate::table::{Folding, Kind};

/// Overrides for what is otherwise detected.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadOptions {
    /// A WHATWG label, such as `"utf-8"`, `"gbk"` or `"windows-1252"`.
    pub encoding: Option<String>,
    /// The user's language and country, such as `"ja-JP"`, which make some encodings likelier. Default: the runtime's.
    pub locale: Option<String>,
    /// One character. A space means columns lined up or separated by spaces.
    pub delimiter: Option<char>,
    /// Whether a row names the columns.
    pub header: Option<bool>,
    /// The name of a workbook's sheet, or the path of a file in a ZIP archive.
    pub sheet: Option<String>,
    /// What to do with the rows of a sheet that a filter hides. Default: keep them, and give a notice.
    pub filtered_rows: Option<FilteredRows>,
    /// Column kinds, by column name.
    #[tsify(type = "Record<string, Kind>")]
    pub kinds: BTreeMap<String, Kind>,
    /// Sequences to add, each folded from monthly columns: for each channel, its columns from the oldest.
    #[tsify(type = "Record<string, Record<string, string[]>>")]
    pub sequences: BTreeMap<String, Folding>,
    /// The decimal mark, for columns whose cells do not show it.
    pub decimal: Option<Decimal>,
    /// The order of day, month and year, for columns whose cells do not show it.
    pub date_order: Option<DateOrder>,
    /// Leave out rows with too many or too few cells, and list them in a notice, rather than fail.
    pub skip_bad_rows: bool,
    /// Every row after the first is data, as in text made from row objects.
    #[serde(skip)]
    pub verbatim: bool,
}

/// What to do with the rows that a filter hides.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FilteredRows {
    /// Read them with the others.
    Keep,
    /// Read only the rows that the spreadsheet shows.
    Skip,
}

impl ReadOptions {
    /// Refuses values that cannot be used.
    pub(super) fn check(&self) -> Result<()> {
        if self.delimiter.is_some_and(|symbol| !symbol.is_ascii() || "\"\r\n".contains(symbol)) {
            return Err(invalid("delimiter", "expected an ASCII character other than a quote or a line end"));
        }
        self.encoding().map(drop)
    }

    /// The encoding that the user named.
    pub(super) fn encoding(&self) -> Result<Option<&'static Encoding>> {
        let known = |label: &String| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| invalid("encoding", &format!("“{label}” is not a known encoding")))
        };
        self.encoding.as_ref().map(known).transpose()
    }
}
