//! The sheets of an "XML Spreadsheet 2003" file.

use encoding_rs::Encoding;
use jiff::civil::{DateTime, date};
use rustc_hash::FxHashMap;

use super::display::{Display, clock};
use super::marks::{Merge, Place};
use super::sheet::Sheet;
use super::xml::{Step, Tag, walk};
use crate::base::problem::Result;
use crate::read::decoding::Decoding;
use crate::read::options::ReadOptions;

/// Hands `offer` each sheet.
pub fn read(bytes: &[u8], options: &ReadOptions, offer: &mut dyn FnMut(Sheet)) -> Result<Decoding> {
    let declaration = quick_xml::Reader::from_reader(bytes).read_event();
    let declared: Option<&Encoding> = match &declaration {
        Ok(quick_xml::events::Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    let (decoding, text) = Decoding::whole(bytes, declared, options)?;
    // The declaration no longer tells the truth about the text.
    let body = text
        .split_once("?>")
        .filter(|(start, _)| start.contains("<?xml"))
        .map_or(&text[..], |(_, body)| body);
    let mut scan = Scan::default();
    walk(body.as_bytes(), |step| scan.visit(step, offer))?;
    if !scan.is_complete {
        return Err(super::unpacking::unreadable());
    }
    Ok(decoding)
}

/// The state of a walk.
#[derive(Default)]
struct Scan {
    displays: FxHashMap<String, Display>,
    /// The ID of the style that is being defined, or that the current cell has.
    style: String,
    sheet: Sheet,
    has_filter: bool,
    place: Place,
    cell: Cell,
    is_in_comment: bool,
    /// The text of the element that is open, if it is wanted.
    text: Option<String>,
    is_complete: bool,
}

#[derive(Default)]
struct Cell {
    /// How many columns it takes beyond its own.
    across: u32,
    has_formula: bool,
    /// The type of its data, if it has any.
    kind: Option<String>,
}

impl Scan {
    fn visit(&mut self, step: Step, offer: &mut dyn FnMut(Sheet)) -> Result<()> {
        match step {
            Step::Open("Comment", _) => self.is_in_comment = true,
            Step::Close("Comment") => self.is_in_comment = false,
            _ if self.is_in_comment => {}
            Step::Open("Style", tag) => self.style = tag.get("ID").unwrap_or_default().into_owned(),
            Step::Open("NumberFormat", tag) => {
                let display = Display::of(&tag.get("Format").unwrap_or_default());
                self.displays.insert(self.style.clone(), display);
            }
            Step::Open("Worksheet", tag) => {
                self.sheet = Sheet::named(tag.get("Name").unwrap_or_default().into_owned());
                self.place = (0, 0);
            }
            Step::Open("Row", tag) => self.start_row(tag),
            Step::Close("Row") => self.place.0 = self.place.0.saturating_add(1),
            Step::Open("Cell", tag) => self.start_cell(tag),
            Step::Open("Data", tag) => {
                self.cell.kind = Some(tag.get("Type").unwrap_or_default().into_owned());
                self.text = Some(String::new());
            }
            Step::Text(more) => self.text.iter_mut().for_each(|text| text.push_str(more)),
            Step::Close("Data") => self.add_value()?,
            Step::Close("Cell") => {
                let Cell { across, has_formula, kind } = std::mem::take(&mut self.cell);
                self.sheet.marks.uncalculated.extend((has_formula && kind.is_none()).then_some(self.place));
                self.place.1 = self.place.1.saturating_add(across).saturating_add(1);
            }
            Step::Open("Visible", _) => self.text = Some(String::new()),
            Step::Close("Visible") => {
                self.sheet.is_hidden = self.text.take().is_some_and(|state| state.contains("Hidden"))
            }
            Step::Open("AutoFilter" | "FilterOn", _) => self.has_filter = true,
            Step::Close("Worksheet") => {
                let has_filter = std::mem::take(&mut self.has_filter);
                self.sheet.marks.filtered.retain(|_| has_filter);
                offer(std::mem::take(&mut self.sheet));
            }
            Step::Close("Workbook") => self.is_complete = true,
            _ => {}
        }
        Ok(())
    }

    fn start_row(&mut self, tag: Tag) {
        let first = tag.count("Index").map_or(self.place.0, |row| row.saturating_sub(1));
        self.place = (first.saturating_add(tag.count("Span").unwrap_or(0)), 0);
        self.sheet.marks.filtered.extend(tag.is_set("Hidden").then_some(first..=self.place.0));
    }

    fn start_cell(&mut self, tag: Tag) {
        self.place.1 = tag.count("Index").map_or(self.place.1, |column| column.saturating_sub(1));
        self.style = tag.get("StyleID").unwrap_or_default().into_owned();
        let across = tag.count("MergeAcross").unwrap_or(0);
        self.sheet.marks.merges.extend(Merge::reaching(
            self.place,
            tag.count("MergeDown").unwrap_or(0),
            across,
        ));
        self.cell = Cell { across, has_formula: tag.get("Formula").is_some(), kind: None };
    }

    fn add_value(&mut self) -> Result<()> {
        let text = self.text.take().unwrap_or_default();
        let display = self.displays.get(&self.style).unwrap_or(&Display::Other);
        let value = match self.cell.kind.as_deref() {
            // Past fifteen digits, it is an ID that was only called a number.
            Some("Number") if text.len() < 16 || text.contains('.') => {
                text.trim().parse().ok().map(|number| display.number(number))
            }
            Some("DateTime") => text.trim().parse().ok().map(moment),
            Some("Boolean") => Some(if text.trim() == "0" { "FALSE" } else { "TRUE" }.to_owned()),
            Some("Error") => Some(String::new()),
            _ => None,
        };
        self.sheet.add(self.place, &value.unwrap_or(text))
    }
}

/// A time with no day is written as one on the last day of 1899, and a longer duration runs on from there.
fn moment(moment: DateTime) -> String {
    let start = date(1899, 12, 31).at(0, 0, 0, 0);
    match moment.duration_since(start).as_secs_f64() {
        _ if moment.time() == start.time() && moment != start => moment.date().to_string(),
        seconds if moment >= start && moment < date(1900, 3, 1).at(0, 0, 0, 0) => clock(seconds),
        _ => moment.to_string(),
    }
}
