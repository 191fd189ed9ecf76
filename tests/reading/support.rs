//! Short ways to make a table and to look at it.

use propensity::base::problem::Problem;
use propensity::question::Outcome;
use propensity::read::{Read, ReadOptions, Reader};
use propensity::sampling::{Random, Seed};
use propensity::screening::{Screening, Wishes, screen};
use propensity::table::{Cell, Column, Table};

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> Read {
    propensity::read::read(bytes.as_ref(), ReadOptions::default()).unwrap()
}

/// `options` are in JSON.
pub fn read_with(bytes: impl AsRef<[u8]>, options: &str) -> Result<Read, Problem> {
    propensity::read::read(bytes.as_ref(), serde_json::from_str(options).unwrap())
}

pub fn read_in_chunks(bytes: &[u8], size: usize) -> Result<Read, Problem> {
    let mut reader = Reader::new(ReadOptions::default(), bytes.len())?;
    bytes.chunks(size).try_for_each(|chunk| reader.push(chunk))?;
    reader.finish()
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> Problem {
    read_with(bytes, "{}").map(|read| show(&read.table)).unwrap_err()
}

/// A number has a `#` before it, so that it differs from text that looks like one.
pub fn show_cell(column: &Column, row: usize) -> String {
    match column.cell(row) {
        Cell::Blank => "_".to_owned(),
        Cell::Number(number) => format!("#{number}"),
        Cell::Text(text) => text,
    }
}

/// The names and then the rows, with `|` between cells and ` / ` between rows.
pub fn show(table: &Table) -> String {
    let line =
        |cell: &dyn Fn(&Column) -> String| table.columns.iter().map(cell).collect::<Vec<_>>().join("|");
    let rows = (0..table.rows).map(|row| line(&|column| show_cell(column, row)));
    std::iter::once(line(&|column| column.name.clone())).chain(rows).collect::<Vec<_>>().join(" / ")
}

pub fn codes(notices: &[Problem]) -> Vec<&str> {
    notices.iter().map(|notice| notice.code.as_str()).collect()
}

/// A table whose lines are made from their position and a seeded generator.
pub fn generate(header: &str, rows: usize, mut line: impl FnMut(usize, &mut Random) -> String) -> Table {
    let mut random = Seed(7).random();
    let lines: Vec<_> = (0..rows).map(|row| line(row, &mut random)).collect();
    read(format!("{header}\n{}", lines.join("\n"))).table
}

/// Screens the table against its column `churn`.
pub fn screened(table: &Table, wishes: Wishes) -> Screening {
    screen(table, &Outcome::read(table, "churn", None).unwrap(), Wishes { inspect: true, ..wishes }).unwrap()
}
