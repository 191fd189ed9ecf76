//! Gathers rows into columns, setting aside what is not data and refusing rows that do not fit.
//!
//! What it makes of a row never depends on how the file was cut into chunks, or the table into batches.

use std::collections::VecDeque;

use super::columns::Columns;
use super::footer::{self, Line, MOST_ROWS, ROWS_IN_HAND, Role};
use super::header::SAMPLE_ROWS;
use super::left_out::{LeftOut, quote};
use super::top::{Heading, Top};
use super::totals::{self, Totals};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::cells::names;
use crate::problem;
use crate::read::options::ReadOptions;
use crate::read::rows::{Row, Rows, are_blank, bytes_of};
use crate::table::Table;

/// How much of a file its number of rows is foreseen from.
const TELLING_BYTES: usize = 15_000_000;

/// The table so far.
#[derive(Default)]
pub struct Builder {
    options: ReadOptions,
    /// Held until the header is known.
    top: Option<Top>,
    heading: Heading,
    columns: Columns,
    totals: Totals,
    /// The rows of data so far, in all batches.
    rows: usize,
    /// The numbers of the last of them.
    last_numbers: VecDeque<usize>,
    /// Recent rows that are not data, each with the number of rows above it that are. They may yet prove a footer.
    aside: VecDeque<(Line, usize)>,
    gaps: Gaps,
    left_out: LeftOut,
    /// If the table is wanted in batches, how much text makes one.
    pub batch_bytes: Option<usize>,
    bytes_in_hand: usize,
    /// The batches that are complete, for the caller to take.
    pub batches: Vec<Table>,
}

/// The rows that follow an empty one.
#[derive(Default)]
struct Gaps {
    is_open: bool,
    count: usize,
    last_numbers: VecDeque<usize>,
}

/// The end of a table whose column kinds are not yet decided.
pub struct Built {
    /// The rows that are in no batch.
    pub table: Table,
    /// For each column, whether the file names it.
    pub are_named: Vec<bool>,
    pub has_header: bool,
    pub notices: Vec<Problem>,
}

fn remember(last_numbers: &mut VecDeque<usize>, number: usize) {
    if last_numbers.len() == ROWS_IN_HAND {
        last_numbers.pop_front();
    }
    last_numbers.push_back(number);
}

impl Builder {
    pub fn new(options: &ReadOptions, batch_bytes: Option<usize>) -> Self {
        Self { options: options.clone(), top: Some(Top::default()), batch_bytes, ..Self::default() }
    }

    /// Takes the file's next rows.
    pub fn push(&mut self, rows: &Rows, text: &[u8]) -> Result<()> {
        self.options.verbatim |= rows.is_verbatim;
        let mut accepted = Vec::new();
        for row in rows.iter() {
            if !self.options.verbatim && are_blank(text, row.cells) {
                self.gaps.is_open = true;
                continue;
            }
            if std::mem::take(&mut self.gaps.is_open) {
                self.gaps.count += 1;
                remember(&mut self.gaps.last_numbers, row.number);
            }
            if let Some(top) = &mut self.top {
                top.numbers.push(row.number);
                top.rows.push(row.texts(text));
                if top.rows.len() == SAMPLE_ROWS {
                    self.settle_header()?;
                }
                continue;
            }
            if !self.options.verbatim && totals::may_be_subtotal(text, row.cells) {
                self.columns.add(text, &rows.cells, &std::mem::take(&mut accepted));
                if self.totals.take_subtotal(&row.texts(text), &self.columns) {
                    self.set_aside(row, text, Role::Subtotal)?;
                    continue;
                }
            }
            if self.is_data(row, text)? {
                accepted.push(row.first as u32);
            }
        }
        self.columns.add(text, &rows.cells, &accepted);
        self.bytes_in_hand += rows.bytes();
        self.check_size()?;
        self.cut_batch();
        Ok(())
    }

    fn settle_header(&mut self) -> Result<()> {
        let Some(top) = self.top.take() else { return Ok(()) };
        self.heading = top.heading(&self.options)?;
        self.columns = Columns::new(self.heading.names.len());
        self.totals = Totals::new(self.heading.names.len());
        let mut body = Rows::default();
        let mut text = Vec::new();
        for (&number, cells) in top.numbers.iter().zip(&top.rows).skip(self.heading.body) {
            body.push(&mut text, number, cells);
        }
        self.gaps.is_open = false;
        self.push(&body, &text)
    }

    /// Whether `row` belongs in the table. Either way, it is counted.
    fn is_data(&mut self, row: Row, text: &[u8]) -> Result<bool> {
        let width = self.columns.each.len();
        if !row.cells.get(width..).is_some_and(|extra| are_blank(text, extra)) {
            self.set_aside(row, text, Role::Misfit)?;
            return Ok(false);
        }
        let repeats = |names: &Vec<String>| {
            names[0].as_bytes() == bytes_of(text, row.cells[0])
                && names[1].as_bytes() == bytes_of(text, row.cells[1]).trim_ascii()
                && row.texts(text)[..width] == *names
        };
        if width > 1 && !self.options.verbatim && self.heading.rows.iter().any(repeats) {
            self.left_out.repeated_headers.add(row.number);
            return Ok(false);
        }
        self.rows += 1;
        remember(&mut self.last_numbers, row.number);
        if !self.aside.is_empty() {
            self.leave_out_old_rows()?;
        }
        Ok(true)
    }

    fn set_aside(&mut self, row: Row, text: &[u8], role: Role) -> Result<()> {
        let line = Line { number: row.number, cells: row.texts(text), role, is_apart: false };
        self.aside.push_back((line, self.rows));
        self.leave_out_old_rows()
    }

    /// Settles the rows set aside that too many others have followed for them to be in a footer.
    fn leave_out_old_rows(&mut self) -> Result<()> {
        while self.aside.front().is_some_and(|(_, above)| self.rows - above + self.aside.len() > MOST_ROWS) {
            let (line, _) = self.aside.pop_front().expect("there is a first");
            self.leave_out(&line)?;
        }
        Ok(())
    }

    /// There is no telling which cell of a misfit is extra or absent, so such a row is never guessed at.
    fn leave_out(&mut self, line: &Line) -> Result<()> {
        match line.role {
            Role::Data => {}
            Role::Subtotal => self.left_out.subtotals.add(line.number),
            Role::Misfit if self.options.skip_bad_rows => self.left_out.skipped.add(line.number),
            Role::Misfit => {
                return Err(problem!(
                    "ragged-row",
                    "Row {row} has {cells|# cell|# cells} where the other rows have {expected}, so its values may be in the wrong columns: “{value}”. Mend the row, or skip such rows.",
                    row = line.number,
                    cells = line.cells.len(),
                    expected = self.columns.each.len(),
                    value = quote(&line.cells),
                ));
            }
        }
        Ok(())
    }

    /// Passes on a batch, if there is enough for one. The last rows stay, since they may prove a footer.
    fn cut_batch(&mut self) {
        let Some(batch_bytes) = self.batch_bytes else { return };
        if self.bytes_in_hand < batch_bytes || self.columns.rows <= ROWS_IN_HAND {
            return;
        }
        self.totals.carry(&self.columns, ROWS_IN_HAND);
        let last = self.columns.last(ROWS_IN_HAND);
        let full = std::mem::replace(&mut self.columns, last);
        let rows = full.rows - ROWS_IN_HAND;
        self.batches.push(full.into_table(&names::unique(&self.heading.names), rows));
        self.bytes_in_hand = 0;
    }

    fn check_size(&self) -> Result<()> {
        let Columns { each, rows } = &self.columns;
        limits::ROWS_IN_BATCHES.check(self.rows)?;
        limits::FILE_BYTES.check(self.bytes_in_hand)?;
        limits::ROWS.check(*rows)?;
        limits::CELLS.check(rows.saturating_mul(each.len()))?;
        limits::DISTINCT_VALUES.check(each.iter().map(|column| column.texts.entries()).sum())
    }

    /// Refuses a file that is `times` as long as what has been read, if that puts it well past a limit.
    pub fn check_ahead(&self, times: f64) -> Result<()> {
        if self.bytes_in_hand < TELLING_BYTES || self.batch_bytes.is_some() {
            return Ok(());
        }
        limits::FILE_BYTES.check((self.bytes_in_hand as f64 * times / 1.5) as usize)?;
        // Later rows may be longer than the first.
        let rows = self.rows as f64 * times / 1.5;
        limits::ROWS.check(rows as usize)?;
        limits::CELLS.check((rows * self.columns.each.len() as f64) as usize)
    }

    /// The last rows of the file, data or not, in order.
    fn last_lines(&mut self) -> Vec<Line> {
        let first = self.columns.rows - self.last_numbers.len();
        let data = self.last_numbers.iter().zip(first..).map(|(&number, row)| Line {
            number,
            cells: self.columns.row(row),
            role: Role::Data,
            is_apart: false,
        });
        let mut lines: Vec<_> = data.chain(self.aside.drain(..).map(|(line, _)| line)).collect();
        lines.sort_by_key(|line| line.number);
        // Some files have an empty row after every row.
        let are_gaps_rare = self.gaps.count < self.rows.max(3);
        for line in &mut lines {
            line.is_apart = are_gaps_rare && self.gaps.last_numbers.contains(&line.number);
        }
        lines
    }

    /// The rest of the table, without its footer.
    pub fn finish(&mut self) -> Result<Built> {
        self.settle_header()?;
        let lines = self.last_lines();
        let (body, footer) = lines.split_at(match self.options.verbatim {
            true => lines.len(),
            false => footer::start(&lines, &self.columns, &mut self.totals),
        });
        body.iter().try_for_each(|line| self.leave_out(line))?;
        let rows = self.columns.rows - footer.iter().filter(|line| line.role == Role::Data).count();
        let Heading { names, rows: header, mut notices, .. } = std::mem::take(&mut self.heading);
        notices.extend(self.left_out.notices(footer));
        Ok(Built {
            table: std::mem::take(&mut self.columns).into_table(&names::unique(&names), rows),
            are_named: names.iter().map(|name| !name.is_empty()).collect(),
            has_header: !header.is_empty(),
            notices,
        })
    }
}
