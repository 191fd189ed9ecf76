//! Rows from .xlsx, .xlsb, .xls and .ods files.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions};

use super::unpacking::{self, unreadable};
use crate::base::limits;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::problem;
use crate::read::format::Format;
use crate::read::interner::Interner;
use crate::read::rows::{Rows, Sink};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// Hands `take` the rows of the sheet `wanted`, or else of the visible sheet with the most values.
/// Returns that sheet's name and the names of all.
pub fn read(bytes: &[u8], wanted: Option<&str>, take: Sink) -> Result<(Format, Vec<Problem>)> {
    let mut workbook = open(bytes)?;
    let sheets: Vec<_> = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .cloned()
        .collect();
    let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let candidates = sheets.iter().filter(|sheet| match wanted {
        Some(wanted) => sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    let mut best: Option<(&str, Sheet)> = None;
    for candidate in candidates {
        let sheet = Sheet::load(&mut workbook, &candidate.name)?;
        if best.as_ref().is_none_or(|(_, best)| sheet.cells.len() > best.cells.len()) {
            best = Some((&candidate.name, sheet));
        }
    }
    drop(workbook);
    let (name, sheet) = best.ok_or_else(|| match wanted {
        Some(wanted) => problem!(
            "unknown-sheet",
            "The workbook has no sheet “{value}”. Its sheets are {known}.",
            value = wanted,
            known = quoted_list(&names)
        ),
        None => unreadable(),
    })?;
    sheet.pour(take)?;
    let notice = (names.len() > 1 && wanted.is_none()).then(|| {
        problem!(
            "sheet-chosen",
            "The workbook has the sheets {known}. “{value}” holds the most data and was read.",
            value = name,
            known = quoted_list(&names)
        )
    });
    Ok((Format { sheet: Some(name.to_owned()), sheets: names, ..Format::default() }, Vec::from_iter(notice)))
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>> {
    let file = || Cursor::new(bytes);
    if bytes.starts_with(ZIP_SIGNATURE) {
        unpacking::check(bytes)?;
        return (Reader::new(file()).map(Sheets::Xlsx).ok())
            .or_else(|| Reader::new(file()).map(Sheets::Xlsb).ok())
            .or_else(|| Reader::new(file()).map(Sheets::Ods).ok())
            .ok_or_else(unreadable);
    }
    let mut options = XlsOptions::default();
    let limit = if bytes.len() < limits::SPARSE_CELLS.most / 20 {
        limits::SPARSE_CELLS
    } else {
        limits::WHOLE_SHEET_CELLS
    };
    options.max_cells = limit.most;
    Xls::new_with_options(file(), options).map(Sheets::Xls).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => limit.refusal(),
        _ => unreadable(),
    })
}

/// A sheet's filled cells. Empty ones take no room, and a text that repeats is held once.
#[derive(Default)]
struct Sheet {
    /// Row, column and code.
    cells: Vec<[u32; 3]>,
    texts: Interner,
    /// The length of all the cells' texts.
    bytes: usize,
}

impl Sheet {
    fn load(workbook: &mut Workbook, name: &str) -> Result<Self> {
        let mut sheet = Self::default();
        // The two readers have the same methods and no common trait.
        macro_rules! stream {
            ($workbook:expr) => {{
                let mut cells = $workbook.worksheet_cells_reader(name).map_err(|_| unreadable())?;
                while let Some(cell) = cells.next_cell().map_err(|_| unreadable())? {
                    match cell.get_value() {
                        DataRef::SharedString(shared) => sheet.add(cell.get_position(), shared.as_bytes())?,
                        other => sheet.add(cell.get_position(), &text(&other.clone().into()))?,
                    }
                }
            }};
        }
        match workbook {
            Sheets::Xlsx(workbook) => stream!(workbook),
            Sheets::Xlsb(workbook) => stream!(workbook),
            whole => {
                let range = whole.worksheet_range(name).map_err(|_| unreadable())?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, cell) in range.used_cells() {
                    sheet.add((top + row as u32, left + column as u32), &text(cell))?;
                }
            }
        }
        Ok(sheet)
    }

    fn add(&mut self, (row, column): (u32, u32), text: &[u8]) -> Result<()> {
        self.bytes += text.len();
        limits::UNPACKED_BYTES.check(self.bytes)?;
        let code = self.texts.code(text, [0, text.len() as u32]);
        self.cells.extend((code != 0).then_some([row, column, code]));
        limits::SHEET_VALUES.check(self.cells.len())
    }

    /// Hands `take` the rows that hold something, without the columns that hold nothing.
    fn pour(mut self, take: Sink) -> Result<()> {
        self.cells.sort_unstable();
        let mut columns = Vec::new();
        for &[_, column, _] in &self.cells {
            if let Err(at) = columns.binary_search(&column) {
                columns.insert(at, column);
                limits::COLUMNS.check(columns.len())?;
            }
        }
        if let (Some(&[bottom, ..]), Some(&right)) = (self.cells.last(), columns.last()) {
            limits::CELLS.check((bottom as usize).saturating_mul(right as usize))?;
        }
        let texts = self.texts.finish();
        let (mut rows, mut bytes, mut line) = (Rows::default(), Vec::new(), vec![""; columns.len()]);
        for cells in self.cells.chunk_by(|a, b| a[0] == b[0]) {
            line.fill("");
            for &[_, column, code] in cells {
                line[columns.partition_point(|&other| other < column)] = texts.get(code as usize);
            }
            rows.push(&mut bytes, (cells[0][0] as usize).saturating_add(1), &line);
            if rows.is_full() {
                rows.flush(&bytes, take)?;
                bytes.clear();
            }
        }
        rows.flush(&bytes, take)
    }
}

fn text(cell: &Data) -> Cow<'_, [u8]> {
    let made = match cell {
        Data::Empty | Data::Error(_) => return Cow::Borrowed(b""),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            return Cow::Borrowed(text.as_bytes());
        }
        Data::Bool(yes) => return Cow::Borrowed(if *yes { b"TRUE" } else { b"FALSE" }),
        Data::Int(number) => number.to_string(),
        Data::Float(number) => {
            let digits = number.to_string();
            // A stored 1.234 must not be open to being read as thousands, as a typed one is.
            let like_thousands = (1.0..1000.0).contains(&number.abs())
                && digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3);
            if like_thousands { digits + "0" } else { digits }
        }
        // A value under one is a time with no day.
        Data::DateTime(moment) if moment.is_duration() || !(1.0..3e6).contains(&moment.as_f64()) => {
            moment.as_f64().to_string()
        }
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
    };
    Cow::Owned(made.into_bytes())
}
