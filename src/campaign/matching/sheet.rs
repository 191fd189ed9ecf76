//! A sheet of another file, and the links from its cells to customers.

use serde::Deserialize;
use tsify::Tsify;

use crate::cells::Notation;
use crate::table::{Column, Kind, Table};

/// One sheet of a do-not-contact file, or of a file of outcomes.
///
/// A bare list has no header, so what was taken for one, or for a title, may hold IDs too. The sheet's lines are
/// therefore the table's rows, then the rows above it, and then its column names.
#[derive(Deserialize, Tsify)]
pub struct GivenSheet {
    /// The position of its file among those given.
    pub file: usize,
    /// Null for a text file.
    pub name: Option<String>,
    /// Its cells.
    pub table: Table,
    /// Whether a row was taken for the names of the columns.
    pub header: bool,
    /// The rows that were taken for a title.
    pub above: Vec<Vec<String>>,
}

/// The user's word on one column of another file.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ColumnChoice {
    /// Default: every sheet that has the column.
    #[tsify(optional)]
    pub sheet: Option<String>,
    /// The column.
    pub column: String,
    /// The scored table's column to match it with, or null to leave it unused.
    pub with: Option<String>,
}

/// A column of a sheet that identifies customers.
pub struct Pair<'a> {
    /// Its position in the sheet.
    pub theirs: usize,
    /// The customers' column that it matches.
    pub ours: &'a Column,
    /// In order, and each once.
    pub links: Vec<Link>,
}

/// A value of a sheet's column, and a customer whom it names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    /// Its place in [`GivenSheet::entries`].
    pub entry: u32,
    pub customer: u32,
}

impl GivenSheet {
    pub(crate) fn of_ids(file: usize, ids: &[String]) -> Self {
        let texts = ids.iter().map(String::as_str);
        let column = Column::of_texts("Column 1".to_owned(), Kind::Id, Notation::Text, texts);
        Self {
            file,
            name: None,
            table: Table::new(ids.len(), vec![column]),
            header: false,
            above: Vec::new(),
        }
    }

    pub(crate) fn lines(&self) -> usize {
        self.table.rows + self.above.len() + usize::from(self.header)
    }

    pub(crate) fn text(&self, column: usize, line: usize) -> &str {
        let Some(extra) = line.checked_sub(self.table.rows) else {
            return self.table.columns[column].text(line);
        };
        match self.above.get(extra) {
            Some(cells) => cells.get(column).map_or("", String::as_str),
            None => &self.table.columns[column].name,
        }
    }

    /// The column's different texts, and then its cells outside the table.
    pub(crate) fn entries(&self, column: usize) -> Vec<&str> {
        let outside = (self.table.rows..self.lines()).map(|line| self.text(column, line));
        self.table.columns[column].dictionary.iter().chain(outside).collect()
    }

    /// The place of a cell in [`GivenSheet::entries`].
    pub(crate) fn entry(&self, column: usize, line: usize) -> u32 {
        let column = &self.table.columns[column];
        let outside = line.checked_sub(self.table.rows).map(|extra| column.dictionary.len() + extra);
        outside.unwrap_or_else(|| column.codes.get(line)) as u32
    }

    /// The number of different values in the pair's column, with those outside the table that name a customer.
    pub(crate) fn values_in(&self, pair: &Pair) -> usize {
        let names_customer = |&line: &usize| !pair.of_entry(self.entry(pair.theirs, line)).is_empty();
        self.table.columns[pair.theirs].distinct
            + (self.table.rows..self.lines()).filter(names_customer).count()
    }

    /// Whether it is one row of words: the header of a file with nobody in it.
    pub(crate) fn is_bare_header(&self) -> bool {
        let is_word = |column: &Column| !column.text(0).contains(|c: char| c.is_ascii_digit() || c == '@');
        self.table.rows == 1 && self.lines() == 1 && self.table.columns.iter().all(is_word)
    }
}

impl ColumnChoice {
    /// The column of `sheet` that it speaks of.
    pub(crate) fn position(&self, sheet: &GivenSheet) -> Option<usize> {
        sheet.table.find(&self.column).filter(|_| self.sheet.is_none() || self.sheet == sheet.name)
    }

    pub(crate) fn is_on(&self, sheet: &GivenSheet) -> bool {
        self.position(sheet).is_some()
    }
}

impl<'a> Pair<'a> {
    pub(super) fn new(theirs: usize, ours: &'a Column, mut links: Vec<Link>) -> Self {
        links.sort_unstable();
        links.dedup();
        Self { theirs, ours, links }
    }

    /// The links of one entry.
    pub fn of_entry(&self, entry: u32) -> &[Link] {
        let rest = &self.links[self.links.partition_point(|link| link.entry < entry)..];
        &rest[..rest.partition_point(|link| link.entry == entry)]
    }

    /// The number of entries that name a customer.
    pub fn matched(&self) -> usize {
        self.links.chunk_by(|a, b| a.entry == b.entry).count()
    }
}
