//! The number formats, filters and formulas of an .xls file, from the records of [MS-XLS].

use std::io::{Cursor, Read};
use std::rc::Rc;

use encoding_rs::{UTF_16LE, WINDOWS_1252};
use rustc_hash::FxHashMap;

use super::display::Display;
use super::marks::Details;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000A;
const BOUND_SHEET: u16 = 0x0085;
const FILTER_MODE: u16 = 0x009B;
const AUTO_FILTER_INFO: u16 = 0x009D;
const MUL_RK: u16 = 0x00BD;
const XF: u16 = 0x00E0;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
const BOF: u16 = 0x0809;

/// The details of each sheet in turn. None for a file from before Excel 97, whose stream has another name.
pub fn details(bytes: &[u8]) -> Option<Vec<Details>> {
    let mut stream = Vec::new();
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    file.open_stream("/Workbook").ok()?.take(bytes.len() as u64).read_to_end(&mut stream).ok()?;
    let mut formats = FxHashMap::default();
    let mut styles = Vec::new();
    let mut starts = Vec::new();
    for (kind, data) in records(&stream) {
        match kind {
            FORMAT => {
                formats.extend(word(data, 0).zip(format_code(data).map(|code| Rc::new(Display::of(&code)))))
            }
            XF => styles.push(word(data, 1)?),
            BOUND_SHEET => starts.push((word(data, 0)? | word(data, 1)? << 16) as usize),
            _ => {}
        }
    }
    let display = |id: &u32| formats.get(id).cloned().unwrap_or_else(|| Rc::new(Display::built_in(*id)));
    let displays: Vec<_> = styles.iter().map(display).collect();
    starts.iter().map(|&start| of_sheet(stream.get(start..)?, &displays)).collect()
}

/// The records from one BOF to its EOF, without those of any chart in between.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let all = std::iter::from_fn(move || {
        let kind = word(stream, 0)? as u16;
        let (data, rest) = stream.get(4..)?.split_at_checked(word(stream, 1)? as usize)?;
        stream = rest;
        Some((kind, data))
    });
    let nested = all.scan(0, |depth, (kind, data)| {
        *depth += i32::from(kind == BOF) - i32::from(kind == EOF);
        (*depth > 0).then_some((*depth == 1).then_some((kind, data)))
    });
    nested.flatten()
}

/// The 16 bits at this place among a record's words.
fn word(data: &[u8], at: usize) -> Option<u32> {
    Some(u16::from_le_bytes(*data.get(2 * at..)?.first_chunk()?).into())
}

fn format_code(data: &[u8]) -> Option<String> {
    let (flags, text) = data.get(4..)?.split_first()?;
    Some(
        if flags & 1 == 1 { UTF_16LE } else { WINDOWS_1252 }.decode_without_bom_handling(text).0.into_owned(),
    )
}

fn of_sheet(stream: &[u8], displays: &[Rc<Display>]) -> Option<Details> {
    /// The result of a formula that gives empty text, which is also what is written in place of none.
    const EMPTY: [u8; 8] = [3, 0, 0, 0, 0, 0, 0xFF, 0xFF];
    let mut details = Details::default();
    let mut has_filter = false;
    let mut has_results = false;
    for (kind, data) in records(stream) {
        let place = word(data, 0).zip(word(data, 1)).unwrap_or_default();
        // A style, and then a number in two words, for each of a run of cells.
        let cells = match kind {
            MUL_RK => data.len().saturating_sub(6) / 6,
            _ => usize::from(matches!(kind, NUMBER | RK | FORMULA)),
        };
        for cell in 0..cells {
            if let Some(display) = displays.get(word(data, 2 + 3 * cell)? as usize) {
                details.set_display((place.0, place.1 + cell as u32), display).ok()?;
            }
        }
        match kind {
            FILTER_MODE | AUTO_FILTER_INFO => has_filter = true,
            ROW if word(data, 6)? & 0x20 != 0 => details.marks.filtered.push(place.0..=place.0),
            FORMULA if data.get(6..14)? == EMPTY => details.marks.uncalculated.push(place),
            FORMULA => has_results = true,
            _ => {}
        }
    }
    details.marks.filtered.retain(|_| has_filter);
    details.marks.uncalculated.retain(|_| !has_results);
    Some(details)
}
