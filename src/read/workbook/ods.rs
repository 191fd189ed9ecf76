//! The marks of an .ods file's sheets, and a check of its size before calamine spells out its repeats.

use std::io::BufRead;
use std::rc::Rc;

use super::display::Display;
use super::marks::{Details, Merge, Place};
use super::xml::{Step, Tag, walk};
use crate::base::limits;
use crate::base::problem::Result;

/// Each sheet's name and details.
pub fn details(content: impl BufRead) -> Result<Vec<(String, Details)>> {
    let mut scan = Scan::default();
    walk(content, |step| scan.visit(step))?;
    Ok(scan.sheets)
}

/// The state of a walk. A run of equal cells or rows is written once, with a count.
#[derive(Default)]
struct Scan {
    sheets: Vec<(String, Details)>,
    place: Place,
    row_repeats: u32,
    column_repeats: u32,
    /// For a cell that holds a number, what it shows.
    shown: Option<String>,
    size: Size,
}

/// Floats, so that no product of counts overflows.
#[derive(Default)]
struct Size {
    height: f64,
    width: f64,
    earlier_cells: f64,
    text: f64,
    /// How many cells the current one stands for.
    copies: f64,
}

impl Scan {
    fn visit(&mut self, step: Step) -> Result<()> {
        let size = &mut self.size;
        match step {
            Step::Open("table", tag) => {
                self.sheets.push((tag.get("name").unwrap_or_default().into_owned(), Details::default()));
                size.earlier_cells += std::mem::take(&mut size.height) * std::mem::take(&mut size.width);
                self.place = (0, 0);
            }
            Step::Open("table-row", tag) => self.start_row(tag),
            Step::Close("table-row") => self.place = (self.place.0.saturating_add(self.row_repeats), 0),
            Step::Open("table-cell" | "covered-table-cell", tag) => self.start_cell(tag)?,
            Step::Close("table-cell" | "covered-table-cell") => self.end_cell()?,
            Step::Open("s", tag) => size.text += size.copies * f64::from(tag.count("c").unwrap_or(1)),
            Step::Text(text) => {
                size.text += size.copies * text.trim_ascii().len() as f64;
                self.shown.iter_mut().for_each(|shown| shown.push_str(text.trim()));
            }
            _ => {}
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        let Size { height, width, earlier_cells, text, .. } = self.size;
        limits::WHOLE_SHEET_CELLS.check((earlier_cells + height * width) as usize)?;
        limits::UNPACKED_BYTES.check(text as usize)
    }

    fn start_row(&mut self, tag: Tag) {
        self.row_repeats = tag.count("number-rows-repeated").unwrap_or(1);
        let last = self.place.0.saturating_add(self.row_repeats.saturating_sub(1));
        if let (Some((_, details)), Some("filter")) =
            (self.sheets.last_mut(), tag.get("visibility").as_deref())
        {
            details.marks.filtered.push(self.place.0..=last);
        }
    }

    fn start_cell(&mut self, tag: Tag) -> Result<()> {
        self.column_repeats = tag.count("number-columns-repeated").unwrap_or(1);
        let size = &mut self.size;
        size.copies = f64::from(self.column_repeats) * f64::from(self.row_repeats);
        let has = |name: &&str| tag.get(name).is_some();
        let has_value = ["value-type", "value", "string-value", "date-value", "time-value", "boolean-value"]
            .iter()
            .any(has);
        if has_value || has(&"formula") {
            size.text += size.copies * tag.bytes() as f64;
            size.height = f64::from(self.place.0) + f64::from(self.row_repeats);
            size.width = size.width.max(f64::from(self.place.1) + f64::from(self.column_repeats));
        }
        self.shown = has(&"value").then(String::new);
        let Some((_, Details { marks, .. })) = self.sheets.last_mut() else { return Ok(()) };
        let more = |name| tag.count(name).unwrap_or(1).saturating_sub(1);
        marks.merges.extend(Merge::reaching(
            self.place,
            more("number-rows-spanned"),
            more("number-columns-spanned"),
        ));
        marks.check()
    }

    fn end_cell(&mut self) -> Result<()> {
        let (top, left) = self.place;
        let right = left.saturating_add(self.column_repeats);
        let is_padded = |shown: &String| {
            shown.len() > 1 && shown.starts_with('0') && shown.bytes().all(|byte| byte.is_ascii_digit())
        };
        if let (Some(shown), Some((_, details))) =
            (self.shown.take().filter(is_padded), self.sheets.last_mut())
        {
            let display = Rc::new(Display::Padded("0".repeat(shown.len())));
            for row in top..top.saturating_add(self.row_repeats) {
                (left..right).try_for_each(|column| details.set_display((row, column), &display))?;
            }
        }
        self.place.1 = right;
        self.size.copies = 1.0;
        Ok(())
    }
}
