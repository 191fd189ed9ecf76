//! Reads a file, a chunk at a time, into a [`Table`].

use serde::Serialize;
use tsify::Tsify;

use super::format::Format;
use super::kinds;
use super::layout::{Builder, Built};
use super::options::ReadOptions;
use super::source::Source;
use crate::base::problem::{Problem, Result};
use crate::base::{limits, options};
use crate::cells::numbers::Decimal;
use crate::problem;
use crate::table::{Kind, Provenance, Steps, Table};

/// A table, and what was learnt in reading it.
#[derive(Debug, Serialize, Tsify)]
pub struct Read {
    /// The data.
    pub table: Table,
    /// How it was written.
    pub format: Format,
    /// What was left out or assumed.
    pub notices: Vec<Problem>,
}

/// Reads a whole file at once.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Read> {
    let mut reader = Reader::new(options, bytes.len())?;
    reader.push(bytes)?;
    reader.finish()
}

/// A read in progress.
pub struct Reader {
    options: ReadOptions,
    size: u64,
    /// The bytes taken so far.
    taken: u64,
    /// None once the file has ended.
    source: Option<Source>,
    builder: Builder,
}

impl Reader {
    /// A reader for a file of `size` bytes.
    pub fn new(options: ReadOptions, size: usize) -> Result<Self> {
        limits::FILE_BYTES.check(size)?;
        Self::in_batches(options, size as u64, None)
    }

    /// With `batch_bytes`, a reader that passes on the rows of each so many bytes of text.
    pub(super) fn in_batches(
        mut options: ReadOptions,
        size: u64,
        batch_bytes: Option<usize>,
    ) -> Result<Self> {
        options.check()?;
        // JavaScript wrote the numbers of row objects with a point.
        if options.verbatim {
            options.decimal.get_or_insert(Decimal::Point);
        }
        Ok(Self {
            source: Some(Source::new(&options, size.try_into().unwrap_or(usize::MAX))),
            builder: Builder::new(&options, batch_bytes),
            options,
            size,
            taken: 0,
        })
    }

    /// Takes the file's next bytes.
    pub fn push(&mut self, mut bytes: &[u8]) -> Result<()> {
        let source = self.source.as_mut().expect("the file has not ended");
        while let Some(step @ [_, ..]) = bytes.split_off(..source.step_bytes().min(bytes.len())) {
            self.builder.check_ahead(self.size as f64 / self.taken as f64)?;
            self.taken += step.len() as u64;
            source.push(step, &mut |rows, text| self.builder.push(rows, text))?;
        }
        Ok(())
    }

    /// Ends the file and decides what its columns hold.
    pub fn finish(mut self) -> Result<Read> {
        self.end()?.complete(&self.options)
    }

    pub(super) fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub(super) fn take_batches(&mut self) -> Vec<Table> {
        std::mem::take(&mut self.builder.batches)
    }

    /// Ends the file, and gives the rows that are in no batch.
    pub(super) fn end(&mut self) -> Result<Untyped> {
        let source = self.source.take().expect("the file has not ended");
        self.builder.batch_bytes.take_if(|_| !source.is_streamed());
        let (format, of_source) = source.finish(&mut |rows, text| self.builder.push(rows, text))?;
        let Built { table, are_named, has_header, mut notices } = self.builder.finish()?;
        notices.extend(of_source);
        Ok(Untyped { table, are_named, format: Format { header: has_header, ..format }, notices })
    }
}

/// A table whose column kinds are not yet decided.
pub(super) struct Untyped {
    pub table: Table,
    /// For each column, whether the file names it.
    pub are_named: Vec<bool>,
    pub format: Format,
    pub notices: Vec<Problem>,
}

impl Untyped {
    /// The table with its kinds, and with the sequences that were asked for.
    pub fn complete(self, options: &ReadOptions) -> Result<Read> {
        let mut read = self.typed(options)?;
        fold_sequences(&mut read.table, options)?;
        Ok(read)
    }

    /// The table with its kinds, and without the columns that have neither a name nor a value.
    pub fn typed(self, options: &ReadOptions) -> Result<Read> {
        let Self { mut table, are_named, format, mut notices } = self;
        let mut are_named = are_named.into_iter();
        table.columns.retain(|column| are_named.next() == Some(true) || column.dictionary.len() > 1);
        if table.rows == 0 || table.columns.is_empty() {
            return Err(problem!(
                "no-rows",
                "The file has column names but no rows of data. Export it again, with one row for each customer."
            ));
        }
        let mut forced = vec![None; table.columns.len()];
        for (name, &kind) in &options.kinds {
            if kind == Kind::Sequence {
                return Err(options::invalid("kinds", "a sequence is made with the option “sequences”"));
            }
            forced[table.position(name)?] = Some(kind);
        }
        notices.extend(kinds::decide(&mut table.columns, &forced, options, format.delimiter == Some(';')));
        Ok(Read { format: format.shown_by(&table.columns), table, notices })
    }
}

/// Adds the sequences that `options` ask for.
pub(super) fn fold_sequences(table: &mut Table, options: &ReadOptions) -> Result<()> {
    for (name, folding) in &options.sequences {
        if table.find(name).is_some() {
            return Err(options::invalid("sequences", &format!("“{name}” is already the name of a column")));
        }
        let provenance = Provenance::Folded { sources: folding.values().flatten().cloned().collect() };
        let column = Steps::fold(table, name, folding)?.into_column(name.clone());
        table.columns.push(column.coming_from(provenance));
    }
    Ok(())
}
