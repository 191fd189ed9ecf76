//! The columns of a table while its rows arrive.

use crate::read::interner::Interner;
use crate::read::rows::{Rows, Span};
use crate::table::{Codes, Column, Table};

/// One column's distinct texts, and the code of each row.
#[derive(Default)]
pub struct Coded {
    pub texts: Interner,
    pub codes: Codes,
}

/// Columns of equal length.
#[derive(Default)]
pub struct Columns {
    pub each: Vec<Coded>,
    pub rows: usize,
}

impl Columns {
    pub fn new(width: usize) -> Self {
        Self { each: (0..width).map(|_| Coded::default()).collect(), rows: 0 }
    }

    /// Adds the rows whose first cells are at `firsts` among `cells`.
    pub fn add(&mut self, text: &[u8], cells: &[Span], firsts: &[u32]) {
        // A column at a time, so that its hash table stays in the cache and its branches are alike.
        let mut found = vec![0; firsts.len()];
        for (at, Coded { texts, codes }) in self.each.iter_mut().enumerate() {
            texts.code_all(text, cells.get(at..).unwrap_or_default(), firsts, &mut found);
            codes.extend(&found, texts.entries());
        }
        self.rows += firsts.len();
    }

    /// The cells of one row.
    pub fn row(&self, row: usize) -> Vec<String> {
        self.each.iter().map(|column| column.texts.text(column.codes.get(row)).to_owned()).collect()
    }

    /// New columns that hold only the last `count` rows.
    pub fn last(&self, count: usize) -> Self {
        let mut rows = Rows::default();
        let mut text = Vec::new();
        for row in self.rows - count..self.rows {
            rows.push(&mut text, row, self.row(row));
        }
        let mut last = Self::new(self.each.len());
        last.add(&text, &rows.cells, &rows.iter().map(|row| row.first as u32).collect::<Vec<_>>());
        last
    }

    /// A table of the first `rows` rows, whose kinds are not yet decided.
    pub fn into_table(self, names: &[String], rows: usize) -> Table {
        let column = |(Coded { texts, mut codes }, name): (Coded, &String)| {
            let mut dictionary = texts.finish();
            if rows < codes.len() {
                // Codes go by first appearance, so the texts that only later rows have are the last.
                let mut highest = 0;
                codes.truncate(rows);
                codes.for_each(|_, code| highest = highest.max(code));
                dictionary.truncate(highest + 1);
            }
            Column::untyped(name.clone(), codes, dictionary)
        };
        Table::new(rows, self.each.into_iter().zip(names).map(column).collect())
    }
}
