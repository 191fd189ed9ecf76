//! Rows from .xlsx, .xlsb, .xls and .ods files.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible};

use super::rows::{Rows, Sink};
use crate::problem;
use crate::problem::{Problem, Result, quoted_list};

/// Whether a file that starts with `bytes` is a ZIP archive or a compound file, as workbooks are.
pub fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Hands `take` the rows of the sheet `wanted`, or else of the visible sheet with the most values.
/// Returns that sheet's name and the names of all.
pub fn read(bytes: &[u8], wanted: Option<&str>, take: Sink) -> Result<(String, Vec<String>)> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())?;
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
    let mut best: Option<(usize, &str, Range<Data>)> = None;
    for sheet in candidates {
        let range = workbook.worksheet_range(&sheet.name).map_err(|_| unreadable())?;
        let values = range.used_cells().count();
        if best.as_ref().is_none_or(|best| values > best.0) {
            best = Some((values, &sheet.name, range));
        }
    }
    let (_, name, range) = best.ok_or_else(|| match wanted {
        Some(wanted) => problem!(
            "unknown-sheet",
            "The workbook has no sheet “{value}”. Its sheets are {known}.",
            value = wanted,
            known = quoted_list(&names)
        ),
        None => unreadable(),
    })?;
    let first_row = range.start().map_or(0, |(row, _)| row as usize) + 1;
    let (mut rows, mut bytes) = (Rows::default(), Vec::new());
    for (at, cells) in range.rows().enumerate() {
        rows.push(&mut bytes, first_row + at, cells.iter().map(text));
        if rows.is_full() || at + 1 == range.height() {
            rows.flush(&bytes, take)?;
            bytes.clear();
        }
    }
    Ok((name.to_owned(), names))
}

fn text(cell: &Data) -> Cow<'_, [u8]> {
    let made = match cell {
        Data::Empty | Data::Error(_) => return Cow::Borrowed(b""),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            return Cow::Borrowed(text.as_bytes());
        }
        Data::Bool(yes) => return Cow::Borrowed(if *yes { b"TRUE" } else { b"FALSE" }),
        Data::Int(number) => number.to_string(),
        Data::Float(number) => number.to_string(),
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

fn unreadable() -> Problem {
    problem!(
        "unreadable-workbook",
        "This file is not a workbook that can be read: it may be a ZIP archive or a document rather than a table, have a password, or be damaged. Save the table as CSV or .xlsx, without a password."
    )
}
