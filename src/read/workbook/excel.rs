//! The sheets of .xlsx, .xlsb, .xls and .ods files. calamine reads their values, and the rest is looked up beside it.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{
    Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets, Style, Xls, XlsError, XlsOptions,
};

use super::display::{Display, clock};
use super::marks::{Details, Marks, Merge, Place};
use super::sheet::Sheet;
use super::unpacking::{Archive, unreadable};
use super::{ods, xls, xlsx};
use crate::base::limits;
use crate::base::problem::Result;

/// An open workbook.
pub struct Workbook<'a> {
    bytes: &'a [u8],
    sheets: Sheets<Cursor<&'a [u8]>>,
    /// For the formats that are held whole, what calamine leaves out of each sheet.
    details: Vec<(String, Details)>,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let file = || Cursor::new(bytes);
        if !bytes.starts_with(b"PK") {
            let workbook = open_xls(bytes)?;
            let names = workbook.sheet_names();
            let details = names.into_iter().zip(xls::details(bytes).unwrap_or_default()).collect();
            return Ok(Self { bytes, sheets: Sheets::Xls(workbook), details });
        }
        let details = Archive::open(bytes)?.entry("content.xml").map(ods::details).transpose()?;
        let sheets = (Reader::new(file()).map(Sheets::Xlsx).ok())
            .or_else(|| Reader::new(file()).map(Sheets::Xlsb).ok())
            .or_else(|| Reader::new(file()).map(Sheets::Ods).ok())
            .ok_or_else(unreadable)?;
        Ok(Self { bytes, sheets, details: details.unwrap_or_default() })
    }

    /// Its worksheets, without their cells.
    pub fn empty_sheets(&self) -> Vec<Sheet> {
        let empty = |found: &calamine::Sheet| {
            let mut sheet = Sheet::named(found.name.clone());
            sheet.is_hidden = found.visible != SheetVisible::Visible;
            sheet
        };
        self.sheets
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(empty)
            .collect()
    }

    /// Gives `sheet` its cells.
    pub fn load(&mut self, sheet: &mut Sheet) -> Result<()> {
        let name = sheet.name.clone();
        match &mut self.sheets {
            Sheets::Xlsx(workbook) => {
                let mut cells = workbook.worksheet_cells_reader(&name).map_err(|_| unreadable())?;
                let displays: Vec<_> = cells.styles().iter().map(display_of).collect();
                while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| unreadable())? {
                    add(sheet, cell.get_position(), cell.get_value(), displays.get(style))?;
                }
            }
            Sheets::Xlsb(workbook) => {
                let mut cells = workbook.worksheet_cells_reader(&name).map_err(|_| unreadable())?;
                while let Some(cell) = cells.next_cell().map_err(|_| unreadable())? {
                    add(sheet, cell.get_position(), cell.get_value(), None)?;
                }
            }
            whole => {
                let range = whole.worksheet_range(&name).map_err(|_| unreadable())?;
                let details = self.details.iter().find(|(sheet, _)| *sheet == name);
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, cell) in range.used_cells() {
                    let place = (top + row as u32, left + column as u32);
                    sheet.add(place, &text(cell, details.and_then(|(_, details)| details.display(place))))?;
                }
            }
        }
        Ok(())
    }

    /// Gives `sheet` its marks.
    pub fn mark(&mut self, sheet: &mut Sheet) -> Result<()> {
        let details = self.details.iter_mut().find(|(name, _)| *name == sheet.name);
        let marks = details.map(|(_, details)| std::mem::take(&mut details.marks)).unwrap_or_default();
        let merged = |ranges: Option<Vec<Dimensions>>| {
            ranges.into_iter().flatten().map(|range| Merge { first: range.start, last: range.end }).collect()
        };
        sheet.marks = match &mut self.sheets {
            Sheets::Xlsx(_) => xlsx::marks(&mut Archive::open(self.bytes)?, &sheet.name)?,
            Sheets::Xlsb(workbook) => {
                Marks { merges: merged(workbook.merge_cells_by_sheet_name(&sheet.name).ok()), ..marks }
            }
            Sheets::Xls(workbook) => {
                Marks { merges: merged(workbook.merge_cells_by_sheet_name(&sheet.name).ok()), ..marks }
            }
            Sheets::Ods(_) => marks,
        };
        Ok(())
    }
}

fn open_xls(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>> {
    let mut options = XlsOptions::default();
    let limit = if bytes.len() < limits::SPARSE_CELLS.most / 20 {
        limits::SPARSE_CELLS
    } else {
        limits::WHOLE_SHEET_CELLS
    };
    options.max_cells = limit.most;
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => limit.refusal(),
        _ => unreadable(),
    })
}

fn display_of(style: &Style) -> Display {
    style.number_format.as_ref().map_or(Display::Other, |format| Display::of(&format.format_code))
}

fn add(sheet: &mut Sheet, place: Place, cell: &DataRef, display: Option<&Display>) -> Result<()> {
    match cell {
        DataRef::SharedString(shared) => sheet.add(place, shared),
        other => sheet.add(place, &text(&other.clone().into(), display)),
    }
}

fn text<'a>(cell: &'a Data, display: Option<&Display>) -> Cow<'a, str> {
    let display = display.unwrap_or(&Display::Other);
    Cow::Owned(match cell {
        Data::Empty | Data::Error(_) => return "".into(),
        Data::String(text) | Data::DateTimeIso(text) => return text.into(),
        Data::Bool(yes) => return if *yes { "TRUE" } else { "FALSE" }.into(),
        Data::DurationIso(text) => text
            .parse::<jiff::SignedDuration>()
            .map_or_else(|_| text.clone(), |length| clock(length.as_secs_f64())),
        Data::Int(number) => display.number(*number as f64),
        Data::Float(number) => display.number(*number),
        Data::DateTime(moment) => {
            display.unless_date(moment.as_f64(), moment.is_duration()).unwrap_or_else(|| {
                match moment.to_ymd_hms_milli() {
                    (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
                    (year, month, day, hour, minute, second, _) => {
                        format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                    }
                }
            })
        }
    })
}
