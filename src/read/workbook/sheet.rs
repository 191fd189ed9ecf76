//! A sheet's cells, and their way into rows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{Marks, Merge, Place, name_of};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;
use crate::read::interner::Interner;
use crate::read::rows::{Rows, Sink};

/// A column may have this many formulas without a result, such as a total and a mean, and still be read.
const MOST_UNCALCULATED: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    row: u32,
    column: u32,
    code: u32,
}

/// A sheet's filled cells. Empty ones take no room, and a text that repeats is held once.
#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub marks: Marks,
    cells: Vec<Cell>,
    texts: Interner,
    /// The length of all the cells' texts.
    bytes: usize,
}

/// What a sheet was found to have, beside its rows.
pub struct Poured {
    /// The rows with values that a filter hides.
    pub filtered_rows: usize,
    pub notice: Option<Problem>,
}

impl Sheet {
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// The number of filled cells.
    pub fn values(&self) -> usize {
        self.cells.len()
    }

    pub fn add(&mut self, (row, column): Place, text: &str) -> Result<()> {
        self.bytes += text.len();
        limits::UNPACKED_BYTES.check(self.bytes)?;
        let code = self.texts.code(text.as_bytes(), [0, text.len() as u32]);
        self.cells.extend((code != 0).then_some(Cell { row, column, code }));
        limits::SHEET_VALUES.check(self.cells.len())
    }

    /// Hands `take` the rows that hold something, without the columns that hold nothing.
    pub fn pour(mut self, skips_filtered: bool, take: Sink) -> Result<Poured> {
        let notice = self.drop_uncalculated()?;
        self.cells.sort_unstable();
        let columns = self.filled_columns()?;
        let mut merges = self.merges(&columns)?;
        let mut filtered_rows = 0;
        let mut rows = Rows::default();
        let mut bytes = Vec::new();
        let mut next_row = 0;
        let mut codes = vec![0; columns.len()];
        for cells in self.cells.chunk_by(|a, b| a.row == b.row) {
            let row = cells[0].row;
            if row > std::mem::replace(&mut next_row, row.saturating_add(1)) {
                rows.end_row(row as usize);
            }
            codes.fill(0);
            cells
                .iter()
                .for_each(|cell| codes[columns.partition_point(|&other| other < cell.column)] = cell.code);
            merges.fill(row, &mut codes, cells.len() == 1);
            let is_filtered = self.marks.is_filtered(row);
            filtered_rows += usize::from(is_filtered);
            if !(is_filtered && skips_filtered) {
                rows.push(
                    &mut bytes,
                    next_row as usize,
                    codes.iter().map(|&code| self.texts.bytes(code as usize)),
                );
            }
            if rows.is_full() || bytes.len() > limits::ROW_BYTES.most {
                rows.flush(&bytes, take)?;
                bytes.clear();
            }
        }
        rows.flush(&bytes, take)?;
        Ok(Poured { filtered_rows, notice })
    }

    /// A few formulas without a result are blanks. A column of them would be a column of false blanks or zeros.
    fn drop_uncalculated(&mut self) -> Result<Option<Problem>> {
        let Some(&first) = self.marks.uncalculated.first() else { return Ok(None) };
        let problem = problem!(
            "uncalculated-formulas",
            "The sheet has {count|# formula that was|# formulas that were} never calculated, such as in {value}, so the file holds no result for {count|it|them}. Open it in a spreadsheet program, save it, and try again.",
            count = self.marks.uncalculated.len(),
            value = name_of(first),
            row = u64::from(first.0) + 1
        );
        let mut by_column: FxHashMap<u32, usize> = FxHashMap::default();
        self.marks.uncalculated.iter().for_each(|&(_, column)| *by_column.entry(column).or_default() += 1);
        if by_column.values().any(|&count| count > MOST_UNCALCULATED) {
            return Err(problem);
        }
        let places: FxHashSet<_> = self.marks.uncalculated.iter().collect();
        self.cells.retain(|cell| !places.contains(&(cell.row, cell.column)));
        Ok(Some(problem))
    }

    fn filled_columns(&self) -> Result<Vec<u32>> {
        let mut columns = Vec::new();
        for cell in &self.cells {
            if let Err(at) = columns.binary_search(&cell.column) {
                columns.insert(at, cell.column);
                limits::COLUMNS.check(columns.len())?;
            }
        }
        if let (Some(bottom), Some(&right)) = (self.cells.last(), columns.last()) {
            limits::CELLS.check((bottom.row as usize).saturating_mul(right as usize))?;
        }
        Ok(columns)
    }

    /// The merged ranges that have a value, among the filled `columns`.
    fn merges(&self, columns: &[u32]) -> Result<Merges> {
        let bottom = self.cells.last().map_or(0, |cell| cell.row);
        let filled = |&Merge { first, last }: &Merge| {
            let at = self.cells.binary_search_by_key(&first, |cell| (cell.row, cell.column)).ok()?;
            let left = columns.partition_point(|&column| column < first.1);
            Some(Range {
                rows: first.0..=last.0.min(bottom),
                columns: left..columns.partition_point(|&column| column <= last.1).max(left),
                code: self.cells[at].code,
            })
        };
        let mut waiting: Vec<_> = self.marks.merges.iter().filter_map(filled).collect();
        let mut bytes = 0usize;
        let mut values = 0usize;
        for range in &waiting {
            let cells = range.rows.size_hint().0.saturating_mul(range.columns.len().max(1));
            values = values.saturating_add(cells);
            bytes = bytes.saturating_add(cells.saturating_mul(self.texts.bytes(range.code as usize).len()));
        }
        limits::SHEET_VALUES.check(values)?;
        limits::UNPACKED_BYTES.check(bytes)?;
        waiting.sort_by_key(|range| std::cmp::Reverse(*range.rows.start()));
        Ok(Merges { waiting, open: Vec::new() })
    }
}

/// Merged cells and the code of their value.
struct Range {
    rows: std::ops::RangeInclusive<u32>,
    /// Among the filled columns.
    columns: std::ops::Range<usize>,
    code: u32,
}

/// The merged ranges, for rows that are gone through from the top.
struct Merges {
    /// The highest last.
    waiting: Vec<Range>,
    open: Vec<Range>,
}

impl Merges {
    /// Gives the blank cells of `row` the values that are merged over them. A title or a note stays one cell.
    fn fill(&mut self, row: u32, codes: &mut [u32], has_one_value: bool) {
        self.open.extend(std::iter::from_fn(|| self.waiting.pop_if(|range| *range.rows.start() <= row)));
        self.open.retain(|range| *range.rows.end() >= row);
        if has_one_value && self.open.iter().all(|range| *range.rows.start() == row) {
            return;
        }
        for range in &self.open {
            codes[range.columns.clone()]
                .iter_mut()
                .filter(|code| **code == 0)
                .for_each(|code| *code = range.code);
        }
    }
}
