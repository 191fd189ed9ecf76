//! Reads a file of any length as a series of tables, whose cells read as they would in the whole.
//!
//! The file is gone through first to learn how each column writes its values, and then as often as is needed.

use serde::Serialize;
use tsify::Tsify;

use super::options::ReadOptions;
use super::reader::{Read, Reader, Untyped, fold_sequences};
use super::tally::Tally;
use crate::base::problem::Result;
use crate::cells::{Notation, dates};
use crate::table::{Codes, Column, Dictionary, Table};

/// What the first pass finds.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Outline {
    /// A file that fits one batch, or whose format cannot be read in parts.
    Whole(Read),
    /// A longer one: its number of rows, format and notices, and its columns without their cells.
    Long(Read),
}

/// The first pass.
pub struct Outliner {
    reader: Reader,
    tallies: Vec<Tally>,
    rows: usize,
}

impl Outliner {
    /// For a file of `size` bytes, of which about `batch_bytes` may be held at a time.
    pub fn new(options: ReadOptions, size: u64, batch_bytes: usize) -> Result<Self> {
        Ok(Self {
            reader: Reader::in_batches(options, size, Some(batch_bytes))?,
            tallies: Vec::new(),
            rows: 0,
        })
    }

    /// Takes the file's next bytes.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.reader.push(bytes)?;
        self.count_batches();
        Ok(())
    }

    fn count_batches(&mut self) {
        self.reader.take_batches().iter().for_each(|batch| self.count(batch));
    }

    fn count(&mut self, Table { columns, rows, .. }: &Table) {
        if self.tallies.is_empty() {
            self.tallies =
                columns.iter().map(|column| Tally::new(column.name.clone(), columns.len())).collect();
        }
        self.tallies.iter_mut().zip(columns).for_each(|(tally, column)| tally.add(column));
        self.rows += rows;
    }

    /// Ends the file.
    pub fn finish(mut self) -> Result<Outline> {
        let rest = self.reader.end()?;
        self.count_batches();
        let options = self.reader.options().clone();
        if self.rows == 0 {
            return rest.complete(&options).map(Outline::Whole);
        }
        self.count(&rest.table);
        let table = Table::new(self.rows, self.tallies.into_iter().map(Tally::into_column).collect());
        let mut read = Untyped { table, ..rest }.typed(&options)?;
        read.table.columns.iter_mut().for_each(drop_cells);
        Ok(Outline::Long(read))
    }
}

/// A model asks whether any date of a column is like 24/03/05, so one of those stays, for every batch to carry.
fn drop_cells(column: &mut Column) {
    let all = std::mem::take(&mut column.dictionary);
    if let Notation::Date(..) = column.notation
        && let Some(short) = all.iter().find(|text| dates::short_parts(text).is_some())
    {
        column.dictionary.push(short);
    }
    column.codes = Codes::default();
}

/// A later pass.
pub struct Batches {
    reader: Reader,
    outline: Table,
}

impl Batches {
    /// For the file whose [`Outline::Long`] has the table `outline`.
    pub fn new(options: ReadOptions, size: u64, batch_bytes: usize, outline: Table) -> Result<Self> {
        Ok(Self { reader: Reader::in_batches(options, size, Some(batch_bytes))?, outline })
    }

    /// Takes the file's next bytes, and gives the batches that they complete.
    pub fn push(&mut self, bytes: &[u8]) -> Result<Vec<Table>> {
        self.reader.push(bytes)?;
        self.reader.take_batches().into_iter().map(|batch| self.typed(batch)).collect()
    }

    /// Ends the file, and gives the last batches.
    pub fn finish(mut self) -> Result<Vec<Table>> {
        let rest = self.reader.end()?.table;
        self.reader.take_batches().into_iter().chain([rest]).map(|batch| self.typed(batch)).collect()
    }

    fn typed(&self, batch: Table) -> Result<Table> {
        let mut outlines = self.outline.columns.iter().peekable();
        let typed = |Column { name, codes, dictionary, .. }| {
            let outline = outlines.next_if(|outline| outline.name == name)?;
            Some(Column { codes, dictionary: including(dictionary, &outline.dictionary), ..outline.clone() })
        };
        let mut table = Table::new(batch.rows, batch.columns.into_iter().filter_map(typed).collect());
        fold_sequences(&mut table, self.reader.options())?;
        Ok(table)
    }
}

fn including(mut dictionary: Dictionary, more: &Dictionary) -> Dictionary {
    for text in more.iter() {
        if !dictionary.iter().any(|known| known == text) {
            dictionary.push(text);
        }
    }
    dictionary
}
