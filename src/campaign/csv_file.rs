//! Writes scored customers as CSV.

use serde::Deserialize;
use tsify::Tsify;

use super::dialect::Dialect;
use super::entry::Entry;
use super::{List, Scored};
use crate::base::problem::Result;
use crate::table::Table;

/// The list as UTF-8. It has a byte-order mark if it needs one: without, Excel garbles anything but ASCII.
pub fn to_csv(list: &List) -> Result<Vec<u8>> {
    let dialect = Dialect::of(list.basis, list.options)?;
    let mut bytes = Vec::new();
    write_row(list.header.iter().map(|name| Entry::text(name)), dialect, &mut bytes);
    list.lines().for_each(|line| write_row(line.into_iter(), dialect, &mut bytes));
    if !bytes.is_ascii() {
        bytes.splice(..0, *b"\xEF\xBB\xBF");
    }
    Ok(bytes)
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
    let mut bytes = Vec::new();
    if *first {
        let ours: Vec<_> = std::iter::once("probability".to_owned()).chain(scored.reason_names()).collect();
        let renamed = |name: &String| {
            if ours.contains(&name.to_lowercase()) { format!("{name} (in file)") } else { name.clone() }
        };
        let theirs: Vec<_> = copied.iter().map(renamed).collect();
        write_row(theirs.iter().chain(&ours).map(|name| Entry::text(name)), Dialect::PLAIN, &mut bytes);
    }
    let columns: Vec<_> =
        table.find_all(copied).into_iter().map(|at| at.map(|at| &table.columns[at])).collect();
    for row in 0..table.rows {
        let cells = columns.iter().map(|column| {
            column.map_or(Entry::text(""), |column| Entry::Cell(column.text(row), column.notation))
        });
        let entries = cells.chain([Entry::Number(scored.probability[row])]).chain(scored.reasons(table, row));
        write_row(entries, Dialect::PLAIN, &mut bytes);
    }
    bytes
}

fn write_row<'a>(entries: impl Iterator<Item = Entry<'a>>, dialect: Dialect, out: &mut Vec<u8>) {
    for entry in entries {
        dialect.write(&entry, out);
        out.push(dialect.delimiter);
    }
    out.pop();
    out.push(b'\n');
}
