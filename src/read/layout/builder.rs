//! Gathers rows into columns, setting aside what is not data and refusing rows that do not fit.

use super::footer;
use super::header::{self, SAMPLE_ROWS};
use super::left_out::{LeftOut, Numbered};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::cells::{Notation, names};
use crate::problem;
use crate::read::interner::Interner;
use crate::read::options::ReadOptions;
use crate::read::rows::{Row, Rows, are_blank, bytes_of};
use crate::table::{Codes, Column, Kind, Table};

/// The table so far.
pub struct Builder {
    options: ReadOptions,
    /// The first rows and their numbers, held until the header is known.
    head: Option<(Vec<usize>, Vec<Vec<String>>)>,
    /// Empty if the file has none.
    header: Vec<String>,
    columns: Vec<(Interner, Codes)>,
    rows: usize,
    /// The last row of data in the batches so far.
    last_row: Vec<String>,
    last_row_number: usize,
    /// Rows of the wrong length since the last good one. At the end of the file they may be a footer.
    misfits: Vec<Numbered>,
    left_out: LeftOut,
    notices: Vec<Problem>,
}

/// A table whose column kinds are not yet decided.
pub struct Built {
    pub table: Table,
    pub has_header: bool,
    pub notices: Vec<Problem>,
}

impl Builder {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            options: options.clone(),
            head: Some(Default::default()),
            header: Vec::new(),
            columns: Vec::new(),
            rows: 0,
            last_row: Vec::new(),
            last_row_number: 0,
            misfits: Vec::new(),
            left_out: LeftOut::default(),
            notices: Vec::new(),
        }
    }

    /// Takes the file's next rows.
    pub fn push(&mut self, rows: &Rows, text: &[u8]) -> Result<()> {
        let (mut accepted, mut above) = (Vec::new(), None);
        for row in rows.iter() {
            if !self.options.verbatim && are_blank(text, row.cells) {
                continue;
            }
            if let Some((numbers, head)) = &mut self.head {
                numbers.push(row.number);
                head.push(row.texts(text));
                if head.len() == SAMPLE_ROWS {
                    self.settle_header()?;
                }
            } else if self.is_data(row, above, text)? {
                accepted.push(row.first as u32);
                above = Some(row);
            }
        }
        if let Some(row) = above {
            (self.last_row_number, self.last_row) = (row.number, row.texts(text));
        }
        // A column at a time, so that its hash table stays in the cache and its branches are alike.
        let mut found = vec![0; accepted.len()];
        for (at, (interner, codes)) in self.columns.iter_mut().enumerate() {
            interner.code_all(text, rows.cells.get(at..).unwrap_or_default(), &accepted, &mut found);
            codes.extend(&found, interner.entries());
        }
        self.rows += accepted.len();
        self.check_size()
    }

    fn settle_header(&mut self) -> Result<()> {
        let Some((numbers, rows)) = self.head.take() else { return Ok(()) };
        if rows.is_empty() {
            return Err(problem!(
                "empty-file",
                "The file is empty. Export it again, with one row for each customer."
            ));
        }
        let layout = match self.options.verbatim {
            true => header::Layout { header: Some(0), body: 1, width: rows[0].len(), row_labels: false },
            false => header::find(&rows, self.options.header),
        };
        limits::COLUMNS.check(layout.width)?;
        self.columns.resize_with(layout.width, Default::default);
        if let Some(at) = layout.header {
            let unnamed = layout.row_labels.then(String::new);
            self.header = unnamed.into_iter().chain(rows[at].iter().cloned()).take(layout.width).collect();
            if layout.row_labels {
                self.notices.push(problem!(
                    "row-labels",
                    "Row {row} has one name fewer than the other rows have cells, so their first cells were read as row labels. If it is another name that is missing, add it and try again.",
                    row = numbers[at]
                ));
            }
        }
        let mut above = (0..layout.body).filter(|&at| Some(at) != layout.header);
        if let Some(first) = above.next() {
            self.notices.push(problem!(
                "title-rows",
                "{count|# row above the data was|# rows above the data were} read as a title or as labels and left out, starting with row {row}: “{value}”.",
                count = above.count() + 1, row = numbers[first], value = footer::quote(&rows[first]),
            ));
        }
        let (mut body, mut text) = (Rows::default(), Vec::new());
        numbers
            .iter()
            .zip(&rows)
            .skip(layout.body)
            .for_each(|(&number, cells)| body.push(&mut text, number, cells));
        self.push(&body, &text)
    }

    /// Whether `row` belongs in the table. One that does not is noted. `above` is the batch's last row of data.
    fn is_data(&mut self, row: Row, above: Option<Row>, text: &[u8]) -> Result<bool> {
        let width = self.columns.len();
        let is_above = |name: &[u8]| {
            let cells = above.map_or_else(|| self.last_row.clone(), |above| above.texts(text));
            cells.iter().any(|cell| cell.as_bytes() == name)
        };
        if !self.options.verbatim && footer::is_subtotal(text, row.cells, width, is_above) {
            self.left_out.add_subtotal((row.number, row.texts(text)));
            return Ok(false);
        }
        if !row.cells.get(width..).is_some_and(|extra| are_blank(text, extra)) {
            self.misfits.push((row.number, row.texts(text)));
            if self.misfits.len() > footer::MOST_ROWS {
                self.refuse_misfits()?;
            }
            return Ok(false);
        }
        if !self.misfits.is_empty() {
            self.refuse_misfits()?;
        }
        let like_header = width > 1
            && !self.options.verbatim
            && self.header.first().is_some_and(|name| name.as_bytes() == bytes_of(text, row.cells[0]));
        let is_header = like_header && row.texts(text)[..width] == self.header;
        self.left_out.repeated_headers.extend(is_header.then_some(row.number));
        Ok(!is_header)
    }

    fn check_size(&self) -> Result<()> {
        limits::ROWS.check(self.rows)?;
        limits::CELLS.check(self.rows.saturating_mul(self.columns.len()))?;
        limits::DISTINCT_VALUES.check(self.columns.iter().map(|(interner, _)| interner.entries()).sum())
    }

    /// Refuses a file that is `times` as long as what has been read, if that puts it well past a limit.
    pub fn check_ahead(&self, times: f64) -> Result<()> {
        // Later rows may be longer than the first.
        let rows = self.rows as f64 * times / 1.5;
        limits::ROWS.check(rows as usize)?;
        limits::CELLS.check((rows * self.columns.len() as f64) as usize)
    }

    /// There is no telling which cell is extra or absent, so such a row is never guessed at.
    fn refuse_misfits(&mut self) -> Result<()> {
        for (row, cells) in std::mem::take(&mut self.misfits) {
            if !self.options.skip_bad_rows {
                return Err(problem!(
                    "ragged-row",
                    "Row {row} has {cells|# cell|# cells} where the other rows have {expected}, so its values may be in the wrong columns: “{value}”. Mend the row, or skip such rows.",
                    row = row,
                    cells = cells.len(),
                    expected = self.columns.len(),
                    value = footer::quote(&cells),
                ));
            }
            self.left_out.skipped.push(row);
        }
        Ok(())
    }

    /// The table, without its footer and without columns that have neither a name nor a value.
    pub fn finish(mut self) -> Result<Built> {
        self.settle_header()?;
        self.check_size()?;
        let footers: Vec<_> = self.misfits.extract_if(.., |(_, cells)| footer::is_note(cells)).collect();
        self.refuse_misfits()?;
        let has_header = !self.header.is_empty();
        self.header.resize(self.columns.len(), String::new());
        let named = self.columns.into_iter().zip(names::unique(&self.header)).zip(&self.header);
        let columns = named
            .filter(|(((interner, _), _), given)| interner.entries() > 1 || !given.is_empty())
            .map(|(((interner, codes), name), _)| Column {
                name,
                kind: Kind::Text,
                notation: Notation::Text,
                missing: 0,
                distinct: 0,
                codes,
                dictionary: interner.finish(),
                steps: None,
                provenance: Default::default(),
            });
        let mut table = Table::new(self.rows, columns.collect());

        let mut notices = self.notices;
        let trimmed = if self.options.verbatim { Vec::new() } else { footer::trim(&mut table) };
        notices.extend(self.left_out.notices(footers, trimmed, self.last_row_number));
        if table.rows == 0 || table.columns.is_empty() {
            return Err(problem!(
                "no-rows",
                "The file has column names but no rows of data. Export it again, with one row for each customer."
            ));
        }
        Ok(Built { table, has_header, notices })
    }
}
