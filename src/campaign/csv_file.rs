//! Writes a list as CSV that a spreadsheet opens right and cannot be made to run.

use std::borrow::Cow;

use super::List;
use super::list::Entry;
use crate::table::Notation;

/// The list as UTF-8. It has a byte-order mark if it needs one: without, Excel garbles anything but ASCII.
pub fn to_csv(list: &List) -> Vec<u8> {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(list.header.iter().map(|name| inert(name).into_owned()))?;
        for at in 0..list.rows.len() {
            for entry in list.entries(at) {
                match entry {
                    Entry::Number(number) => writer.write_field(number.to_string())?,
                    Entry::Words(words) => writer.write_field(inert(&words).as_bytes())?,
                    Entry::Cell(text, notation @ Notation::Number(..))
                        if text.starts_with(['-', '+']) && notation.value(text).is_some() =>
                    {
                        writer.write_field(text)?
                    }
                    Entry::Cell(text, _) => writer.write_field(inert(text).as_bytes())?,
                }
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    };
    let mut bytes = write().expect("rows of one length are written to memory");
    if !bytes.is_ascii() {
        bytes.splice(..0, *b"\xEF\xBB\xBF");
    }
    bytes
}

/// `text`, behind an apostrophe if a spreadsheet would take it for a formula.
fn inert(text: &str) -> Cow<'_, str> {
    let starts_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if starts_formula { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}
