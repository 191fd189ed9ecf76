//! Writes scored customers as CSV that a spreadsheet opens right and cannot be made to run.

use std::borrow::Cow;

use serde::Deserialize;
use tsify::Tsify;

use super::list::Entry;
use super::{List, Scored};
use crate::cells::Notation;
use crate::table::Table;

/// The list as UTF-8. It has a byte-order mark if it needs one: without, Excel garbles anything but ASCII.
pub fn to_csv(list: &List) -> Vec<u8> {
    let mut writer = Writer::new(&list.header);
    list.lines().for_each(|line| writer.row(line.into_iter()));
    let mut bytes = writer.finish();
    if !bytes.is_ascii() {
        bytes.splice(..0, *b"\xEF\xBB\xBF");
    }
    bytes
}

/// One batch of a file that is scored in its own order.
#[derive(Deserialize, Tsify)]
pub struct Batch {
    /// The file's columns to copy. One that has no name and is blank throughout a batch is absent from its table.
    pub copied: Vec<String>,
    /// Whether the header comes before its rows.
    pub first: bool,
}

/// Each row's cells as typed, and then its probability and reasons.
pub fn batch_to_csv(table: &Table, scored: &Scored, Batch { copied, first }: &Batch) -> Vec<u8> {
    let ours: Vec<_> = std::iter::once("probability".to_owned()).chain(scored.reason_names()).collect();
    let theirs = copied.iter().map(|name| {
        if ours.contains(&name.to_lowercase()) { format!("{name} (in file)") } else { name.clone() }
    });
    let mut writer = Writer::new(&theirs.chain(ours.clone()).filter(|_| *first).collect::<Vec<_>>());
    let columns: Vec<_> =
        table.find_all(copied).into_iter().map(|at| at.map(|at| &table.columns[at])).collect();
    for row in 0..table.rows {
        let cells = columns.iter().map(|column| {
            column.map_or(Entry::Cell("", Notation::Text), |column| {
                Entry::Cell(column.text(row), column.notation)
            })
        });
        writer.row(cells.chain([Entry::Number(scored.probability[row])]).chain(scored.reasons(table, row)));
    }
    writer.finish()
}

struct Writer(csv::Writer<Vec<u8>>, csv::ByteRecord);

impl Writer {
    fn new(header: &[String]) -> Self {
        // The crate takes its fast path only for a row that is sure to fit its buffer.
        let file = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(Vec::new());
        let mut writer = Self(file, csv::ByteRecord::new());
        if !header.is_empty() {
            writer.row(header.iter().map(|name| Entry::Cell(name, Notation::Text)));
        }
        writer
    }

    fn row<'a>(&mut self, entries: impl Iterator<Item = Entry<'a>>) {
        entries.for_each(|entry| self.cell(entry));
        self.0.write_byte_record(&self.1).expect("rows of one length are written to memory");
        self.1.clear();
    }

    fn cell(&mut self, entry: Entry) {
        let text = match &entry {
            Entry::Number(number) => Cow::Owned(number.to_string()),
            Entry::Words(words) => inert(words),
            Entry::Cell(text, notation @ Notation::Number(..))
                if text.starts_with(['-', '+']) && notation.value(text).is_some() =>
            {
                Cow::Borrowed(*text)
            }
            Entry::Cell(text, _) => inert(text),
        };
        self.1.push_field(text.as_bytes());
    }

    fn finish(self) -> Vec<u8> {
        self.0.into_inner().unwrap_or_default()
    }
}

/// `text`, behind an apostrophe if a spreadsheet would take it for a formula.
fn inert(text: &str) -> Cow<'_, str> {
    let is_plain = text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric);
    let starts_formula =
        !is_plain && text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if starts_formula { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}
