//! Chooses one of a file's sheets, and reads it.

use super::excel::Workbook;
use super::sheet::{Poured, Sheet};
use super::unpacking::unreadable;
use super::{html, spreadsheet_ml};
use crate::base::problem::{Problem, Result, quoted_list};
use crate::problem;
use crate::read::format::Format;
use crate::read::options::{FilteredRows, ReadOptions};
use crate::read::rows::Sink;
use crate::read::signature::Spreadsheet;

/// Hands `take` the rows of the sheet that `options` name, or else of the visible sheet with the most values.
pub fn read(
    kind: Spreadsheet,
    bytes: &[u8],
    options: &ReadOptions,
    take: Sink,
) -> Result<(Format, Vec<Problem>)> {
    let mut choice = Choice { wanted: options.sheet.as_deref(), names: Vec::new(), best: None };
    let offer = &mut |sheet| choice.offer(sheet);
    let decoding = match kind {
        Spreadsheet::Html => Some(html::read(bytes, options, offer)?),
        Spreadsheet::Mhtml => Some(html::read_wrapped(bytes, options, offer)?),
        Spreadsheet::Xml => Some(spreadsheet_ml::read(bytes, options, offer)?),
        Spreadsheet::Zipped | Spreadsheet::Xls => choice.search(Workbook::open(bytes)?).map(|()| None)?,
    };
    let (sheet, sheets) = choice.finish()?;
    let name = sheet.name.clone();
    let Poured { filtered_rows, notice } =
        sheet.pour(options.filtered_rows == Some(FilteredRows::Skip), take)?;

    let mut notices = Vec::from_iter(notice);
    if sheets.len() > 1 && options.sheet.is_none() {
        notices.push(problem!(
            "sheet-chosen",
            "The workbook has the sheets {known}. “{value}” holds the most data and was read.",
            value = name,
            known = quoted_list(&sheets)
        ));
    }
    if filtered_rows > 0 && options.filtered_rows.is_none() {
        notices.push(problem!(
            "filtered-rows",
            "A filter on this sheet hides {count|# row, which was|# rows, which were} read with the others. Choose whether to keep hidden rows or to leave them out.",
            count = filtered_rows,
            option = "filteredRows"
        ));
    }
    notices.extend(decoding.as_ref().and_then(|decoding| decoding.notice()));
    let encoding = decoding.map(|decoding| decoding.name().to_owned());
    Ok((Format { encoding, sheet: Some(name), sheets, filtered_rows, ..Format::default() }, notices))
}

/// The best of the sheets so far.
struct Choice<'a> {
    wanted: Option<&'a str>,
    names: Vec<String>,
    best: Option<Sheet>,
}

impl Choice<'_> {
    fn admits(&self, sheet: &Sheet) -> bool {
        let key = |name: &str| name.trim().to_lowercase();
        self.wanted.map_or(!sheet.is_hidden, |wanted| key(&sheet.name) == key(wanted))
    }

    fn offer(&mut self, sheet: Sheet) {
        self.names.push(sheet.name.clone());
        if self.admits(&sheet) && self.best.as_ref().is_none_or(|best| sheet.values() > best.values()) {
            self.best = Some(sheet);
        }
    }

    /// Loads only the sheets that may be chosen, and marks only the one that is.
    fn search(&mut self, mut workbook: Workbook) -> Result<()> {
        for mut sheet in workbook.empty_sheets() {
            if self.admits(&sheet) {
                workbook.load(&mut sheet)?;
            }
            self.offer(sheet);
        }
        self.best.as_mut().map_or(Ok(()), |sheet| workbook.mark(sheet))
    }

    fn finish(self) -> Result<(Sheet, Vec<String>)> {
        match (self.best, self.wanted) {
            (Some(sheet), _) => Ok((sheet, self.names)),
            (None, None) => Err(unreadable()),
            (None, Some(wanted)) => Err(problem!(
                "unknown-sheet",
                "The workbook has no sheet “{value}”. Its sheets are {known}.",
                value = wanted,
                known = quoted_list(&self.names)
            )),
        }
    }
}
