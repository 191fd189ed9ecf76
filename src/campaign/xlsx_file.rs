//! Writes a list as an Excel workbook. Text is stored as text, so IDs keep their zeros and nothing can run.

use std::io::Write;
use std::sync::{Arc, Mutex};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::List;
use super::entry::Entry;
use crate::base::limits;
use crate::base::problem::Result;
use crate::cells::Notation;
use crate::cells::numbers::Decimal;
use crate::cells::scales::Scale;

/// In UTF-16 units.
const LONGEST_CELL: usize = 32_767;
/// More programs read a table of shared texts right than texts in their cells, but it is held in memory.
const MOST_SHARED_CELLS: usize = 2_000_000;
/// Excel's number for 1970-01-01.
const EPOCH_SERIAL: f64 = 25_569.0;
/// From 1900-03-01, before which programs disagree about the day, to the end of 9999.
const SERIALS: std::ops::Range<f64> = 61.0..2_958_466.0;

/// The list as an .xlsx file.
pub fn to_xlsx(list: &List) -> Result<Vec<u8>> {
    limits::SHEET_ROWS.check(list.rows.len())?;
    let output = Output::default();
    // Writing to memory fails only where the sheet outgrows the plain ZIP format's 4 GB.
    write_workbook(list, output.clone()).map_err(|_| limits::SHEET_ROWS.refusal())?;
    Ok(output.take())
}

/// Rows are compressed as they are written, so the sheet is never held whole.
fn write_workbook(list: &List, output: Output) -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    workbook.set_zip_compression_level(2);
    workbook.save_to_writer_start(output)?;
    let sheet = match list.rows.len() * list.header.len() {
        ..=MOST_SHARED_CELLS => workbook.add_worksheet_with_low_memory_streaming()?,
        _ => workbook.add_worksheet_with_streaming()?,
    };
    sheet.set_name("List")?.set_freeze_panes(1, 0)?;
    for (name, column) in list.header.iter().zip(0..) {
        let width = if name.starts_with("reason") { 36 } else { name.len().clamp(16, 30) + 3 };
        sheet.set_column_width(column, width as f64)?;
    }
    let bold = Format::new().set_bold();
    for (name, column) in list.header.iter().zip(0..) {
        sheet.write_string_with_format(0, column, fitted(name), &bold)?;
    }
    let formats = Formats::new();
    for (line, row) in list.lines().zip(1..) {
        line.iter().zip(0..).try_for_each(|(entry, column)| formats.write(sheet, row, column, entry))?;
    }
    workbook.save_to_writer_finish()
}

struct Formats {
    day: Format,
    moment: Format,
    whole_percent: Format,
    percent: Format,
}

impl Formats {
    fn new() -> Self {
        let of = |pattern| Format::new().set_num_format(pattern);
        Self {
            day: of("yyyy-mm-dd"),
            moment: of("yyyy-mm-dd hh:mm:ss"),
            whole_percent: of("0%"),
            percent: of("0.0#%"),
        }
    }

    fn write(&self, sheet: &mut Worksheet, row: u32, column: u16, entry: &Entry) -> Result<(), XlsxError> {
        match *entry {
            Entry::Number(number) => sheet.write_number(row, column, number),
            Entry::Reason(ref reason) => {
                sheet.write_string(row, column, fitted(&reason.words(Decimal::Point)))
            }
            Entry::Cell(text, notation) => match self.number_in(text, notation) {
                Some((number, Some(format))) => sheet.write_number_with_format(row, column, number, format),
                Some((number, None)) => sheet.write_number(row, column, number),
                None => sheet.write_string(row, column, fitted(text)),
            },
        }
        .map(drop)
    }

    /// The number that Excel keeps for a cell, and how it shows it.
    fn number_in(&self, text: &str, notation: Notation) -> Option<(f64, Option<&Format>)> {
        match notation {
            Notation::Text | Notation::YesNo => None,
            // As a bare number, "500 MB" would lose its meaning.
            Notation::Number(..) if notation.unit().scale() != Scale::ONE => None,
            Notation::Number(..) => {
                let percent = if text.contains(['.', ',']) { &self.percent } else { &self.whole_percent };
                Some((notation.value(text)?, text.contains(['%', '％']).then_some(percent)))
            }
            Notation::Date(..) => {
                let serial =
                    Some(notation.value(text)? + EPOCH_SERIAL).filter(|day| SERIALS.contains(day))?;
                Some((serial, Some(if serial.fract() == 0.0 { &self.day } else { &self.moment })))
            }
        }
    }
}

/// As much of `text` as a cell can hold.
fn fitted(text: &str) -> &str {
    if text.len() <= LONGEST_CELL {
        return text;
    }
    let mut units = 0;
    let overflows = |c: char| {
        units += c.len_utf16();
        units > LONGEST_CELL
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

/// The file's bytes, shared because the workbook does not give its writer back.
#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Output {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().expect("no writer has panicked"))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().expect("no writer has panicked").write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
