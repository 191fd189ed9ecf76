//! One column: its cells as typed, and what they were found to be.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::{Column, Provenance};
use crate::base::problem::Problem;
use crate::cells::dates::DateOrder;
use crate::cells::{Evidence, Notation, dates, words};
use crate::problem;

/// A cell as the API shows it.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(untagged)]
pub enum Cell {
    /// Nothing.
    Blank,
    /// A number.
    Number(f64),
    /// An ISO date, or the text as typed.
    Text(String),
}

/// A column's values as labels, with different spellings of one label merged.
pub struct Levels {
    /// For each dictionary code, its level; `None` for a blank.
    pub of_code: Vec<Option<u32>>,
    /// For each level, what it is matched by.
    pub keys: Vec<String>,
    /// For each level, its first spelling in the file.
    pub labels: Vec<String>,
    /// For each level, its number of rows.
    pub counts: Vec<u32>,
}

impl Column {
    /// The same column, said to come from `provenance`.
    pub fn coming_from(self, provenance: Provenance) -> Self {
        Self { provenance, ..self }
    }

    /// The text of one cell, as typed.
    pub fn text(&self, row: usize) -> &str {
        self.dictionary.get(self.codes.get(row))
    }

    /// One cell, read by the column's notation.
    pub fn cell(&self, row: usize) -> Cell {
        let text = self.text(row);
        let read = match self.notation {
            Notation::Number(..) => self.notation.value(text).map(Cell::Number),
            Notation::Date(..) => self.notation.value(text).map(|day| Cell::Text(dates::iso(day))),
            Notation::Text | Notation::YesNo => (!words::is_empty(text)).then(|| Cell::Text(text.to_owned())),
        };
        read.unwrap_or(Cell::Blank)
    }

    /// For each dictionary code, its number or day under `notation`; NaN where it has none.
    pub fn values(&self, notation: Notation) -> Vec<f64> {
        self.dictionary.iter().map(|text| notation.value(text).unwrap_or(f64::NAN)).collect()
    }

    /// For each dictionary code, its number of rows.
    pub fn counts(&self) -> Vec<u32> {
        self.codes.counts(self.dictionary.len())
    }

    /// The notice that the cells with these `codes`, such as `example`, fit no notation.
    pub fn unreadable(&self, example: usize, codes: &[usize]) -> Problem {
        let counts = self.counts();
        let count = codes.iter().map(|&code| u64::from(counts[code])).sum();
        Self::unreadable_cells(&self.name, count, self.dictionary.get(example))
    }

    /// The same notice, from what it names.
    pub fn unreadable_cells(column: &str, count: u64, example: &str) -> Problem {
        problem!(
            "unreadable-cells",
            "In “{column}”, {count|# cell|# cells} cannot be read as a number or date and {count|counts|count} as blank, such as “{value}”.",
            column = column,
            count = count,
            value = example,
        )
    }

    /// The column's values as labels.
    pub fn levels(&self) -> Levels {
        let mut levels =
            Levels { of_code: Vec::new(), keys: Vec::new(), labels: Vec::new(), counts: Vec::new() };
        let mut by_key = FxHashMap::default();
        for (text, count) in self.dictionary.iter().zip(self.counts()) {
            let level = self.notation.key(text).filter(|_| count > 0).map(|key| {
                *by_key.entry(key).or_insert_with_key(|key| {
                    levels.keys.push(key.clone());
                    levels.labels.push(text.to_owned());
                    levels.counts.push(0);
                    levels.keys.len() as u32 - 1
                })
            });
            if let Some(level) = level {
                levels.counts[level as usize] += count;
            }
            levels.of_code.push(level);
        }
        levels
    }
}

impl Notation {
    /// The notation for a new file's `column`, when a model learnt that column under `self`.
    /// The new file wins only where it shows its own notation or training had no need of one.
    pub fn for_new_file(self, column: &Column) -> Self {
        let found = column.notation;
        match (self, found) {
            // To a file by itself, 24/03/05 shows only that the month is not first.
            (Self::Date(DateOrder::YearFirst, _), _)
                if column.dictionary.iter().any(|text| dates::short_parts(text).is_some()) =>
            {
                self
            }
            (Self::Date(DateOrder::YearFirst, _), Self::Date(..)) => found,
            // Whatever unit the new file has, its numbers are wanted in the one that was learnt.
            (Self::Number(_, learnt, unit), Self::Number(decimal, seen, _))
                if seen == Evidence::Shown || learnt == Evidence::Unneeded =>
            {
                Self::Number(decimal, seen, unit)
            }
            (Self::Date(_, learnt), Self::Date(_, seen))
                if seen == Evidence::Shown || learnt == Evidence::Unneeded =>
            {
                found
            }
            _ => self,
        }
    }
}
