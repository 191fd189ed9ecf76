//! The marks of a sheet in an .xlsx file.

use std::io::Read;

use memchr::memmem;

use super::marks::{Marks, Merge, Place, place_of};
use super::unpacking::{Archive, unreadable};
use super::xml::{Step, Tag, walk};
use crate::base::problem::Result;

/// The marks of the sheet called `name`.
pub fn marks(archive: &mut Archive, name: &str) -> Result<Marks> {
    let Some(Listing { path, wants_calculation }) = listing(archive, name)? else {
        return Ok(Marks::default());
    };
    if !archive.entry(&path).map_or(Ok(false), may_have_marks)? {
        return Ok(Marks::default());
    }
    let mut scan = Scan::default();
    walk(archive.entry(&path).ok_or_else(unreadable)?, |step| scan.visit(step))?;
    // A program that cannot calculate writes a zero for every result, and asks whoever opens the file to do so.
    if wants_calculation && !scan.has_results {
        scan.marks.uncalculated.append(&mut scan.zeros);
    }
    scan.marks.filtered.retain(|_| scan.has_filter);
    Ok(scan.marks)
}

/// What the workbook says of a sheet.
struct Listing {
    path: String,
    wants_calculation: bool,
}

fn listing(archive: &mut Archive, name: &str) -> Result<Option<Listing>> {
    let mut visit_tags = |path: &str, visit: &mut dyn FnMut(&str, Tag)| {
        let Some(xml) = archive.entry(path) else { return Ok(()) };
        walk(xml, |step| {
            if let Step::Open(element, tag) = step {
                visit(element, tag);
            }
            Ok(())
        })
    };
    let mut id = None;
    let mut wants_calculation = false;
    visit_tags("xl/workbook.xml", &mut |element, tag| match element {
        "sheet" if tag.get("name").as_deref() == Some(name) => id = tag.get("id").map(String::from),
        "calcPr" => wants_calculation = tag.is_set("fullCalcOnLoad"),
        _ => {}
    })?;
    let mut path = None;
    visit_tags("xl/_rels/workbook.xml.rels", &mut |_, tag| {
        if let Some(target) = tag.get("Target").filter(|_| tag.get("Id").as_deref() == id.as_deref()) {
            path = Some(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from));
        }
    })?;
    Ok(path.map(|path| Listing { path, wants_calculation }))
}

/// Most sheets have no marks, and a search shows that in a fraction of the time that parsing takes.
fn may_have_marks(mut xml: impl Read) -> Result<bool> {
    const SIGNS: [&str; 6] = ["mergeCell", "hidden=", "<f>", "<f ", ":f>", ":f "];
    const OVERLAP: usize = 8;
    let mut part = Vec::new();
    while xml.by_ref().take(1 << 16).read_to_end(&mut part).map_err(|_| unreadable())? > 0 {
        if SIGNS.iter().any(|sign| memmem::find(&part, sign.as_bytes()).is_some()) {
            return Ok(true);
        }
        part.drain(..part.len().saturating_sub(OVERLAP));
    }
    Ok(false)
}

/// The state of a walk through a sheet.
#[derive(Default)]
struct Scan {
    marks: Marks,
    has_filter: bool,
    /// The formulas whose result is 0, and whether any has another.
    zeros: Vec<Place>,
    has_results: bool,
    place: Place,
    /// Whether the cell's result is text, which may be empty.
    is_text: bool,
    /// If the cell has a formula, the text since.
    result: Option<String>,
}

impl Scan {
    fn visit(&mut self, step: Step) -> Result<()> {
        match step {
            Step::Open("row", tag) => {
                self.place = (tag.count("r").map_or(self.place.0, |row| row.saturating_sub(1)), 0);
                self.marks.filtered.extend(tag.is_set("hidden").then_some(self.place.0..=self.place.0));
            }
            Step::Close("row") => self.place.0 = self.place.0.saturating_add(1),
            Step::Open("c", tag) => {
                self.place = tag.get("r").and_then(|name| place_of(&name)).unwrap_or(self.place);
                self.is_text = tag.get("t").is_some_and(|kind| kind == "str");
                self.result = None;
            }
            Step::Close("f") => self.result = Some(String::new()),
            Step::Text(text) => self.result.iter_mut().for_each(|result| result.push_str(text.trim())),
            Step::Close("c") => self.end_cell(),
            Step::Open("autoFilter" | "tablePart", _) => self.has_filter = true,
            Step::Open("sheetPr", tag) => self.has_filter |= tag.is_set("filterMode"),
            Step::Open("mergeCell", tag) => self.marks.merges.extend(tag.get("ref").and_then(|range| {
                let (first, last) = range.split_once(':')?;
                Some(Merge { first: place_of(first)?, last: place_of(last)? })
            })),
            _ => return Ok(()),
        }
        self.marks.check()
    }

    fn end_cell(&mut self) {
        match self.result.take().as_deref() {
            None => {}
            Some("") if !self.is_text => self.marks.uncalculated.push(self.place),
            Some("0") if !self.has_results => self.zeros.push(self.place),
            Some(_) => self.has_results = true,
        }
        self.place.1 = self.place.1.saturating_add(1);
    }
}
