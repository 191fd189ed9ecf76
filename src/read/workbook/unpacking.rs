//! Refuses a zipped workbook that would unpack to more than memory holds, before it is opened.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;

/// Below this size, how tightly a workbook is packed does not matter.
const HARMLESS_BYTES: usize = 50_000_000;

/// Checks the archive's sizes. They can be trusted, since `zip` fails an entry that outgrows its stated size.
pub fn check(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let mut unpacked = 0usize;
    for at in 0..archive.len() {
        let size = archive.by_index_raw(at).map_err(|_| unreadable())?.size();
        unpacked = unpacked.saturating_add(size.try_into().unwrap_or(usize::MAX));
    }
    limits::UNPACKED_BYTES.check(unpacked)?;
    if unpacked > HARMLESS_BYTES {
        limits::PACKING.check(unpacked / bytes.len())?;
    }
    archive.by_name("content.xml").map_or(Ok(()), |content| check_repeats(BufReader::new(content)))
}

/// An .ods file writes a run of equal cells or rows once, with a count, and calamine makes them all.
fn check_repeats(content: impl BufRead) -> Result<()> {
    let count = |tag: &BytesStart, name: &str| {
        let given = tag.try_get_attribute(name).ok().flatten();
        given.map_or(1.0, |given| given.value.parse::<u64>().map_or(f64::MAX, |count| count as f64))
    };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    // Floats, so that no product of counts overflows.
    let (mut row, mut column, mut row_repeats, mut copies) = (0.0, 0.0, 1.0, 1.0);
    let (mut height, mut width, mut earlier_cells, mut text) = (0.0, 0.0, 0.0, 0.0);
    loop {
        buffer.clear();
        let mut is_filled = false;
        match reader.read_event_into(&mut buffer).map_err(|_| unreadable())? {
            Event::Start(tag) | Event::Empty(tag) => match tag.name().0 {
                "table:table" => {
                    earlier_cells += height * width;
                    (row, height, width) = (0.0, 0.0, 0.0);
                }
                "table:table-row" => {
                    row_repeats = count(&tag, "table:number-rows-repeated");
                    (row, column) = (row + row_repeats, 0.0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let repeats = count(&tag, "table:number-columns-repeated");
                    (column, copies) = (column + repeats, repeats * row_repeats);
                    is_filled = tag.attributes().flatten().any(|attribute| {
                        attribute.key.0.starts_with("office:") || attribute.key.0 == "table:formula"
                    });
                    text += if is_filled { copies * tag.len() as f64 } else { 0.0 };
                }
                "text:s" => text += copies * count(&tag, "text:c"),
                _ => {}
            },
            Event::Text(words) if !words.trim_ascii().is_empty() => text += copies * words.len() as f64,
            Event::End(tag) if tag.name().0.ends_with("table-cell") => copies = 1.0,
            Event::Eof => return Ok(()),
            _ => {}
        }
        if is_filled {
            (height, width) = (row, f64::max(width, column));
        }
        limits::WHOLE_SHEET_CELLS.check((earlier_cells + height * width) as usize)?;
        limits::UNPACKED_BYTES.check(text as usize)?;
    }
}

/// The error for a container that holds no workbook, or a damaged one.
pub fn unreadable() -> Problem {
    problem!(
        "unreadable-workbook",
        "This file is not a workbook that can be read: it may be a ZIP archive or a document rather than a table, have a password, or be damaged. Save the table as CSV or .xlsx, without a password."
    )
}
