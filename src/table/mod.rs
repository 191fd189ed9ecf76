//! Columns of equal length, and where each came from.
//!
//! Every column is stored as its distinct texts plus one code per row. A cell is therefore parsed once
//! per distinct value, and the text as typed is always at hand for a model that reads it another way.
//!
//! A table holds columns, and a sequence column holds a table, so the three types are defined together.

mod codes;
mod column;
mod dictionary;
mod kind;
mod made;
mod provenance;
mod sequence;

use std::collections::BTreeMap;

pub use codes::Codes;
pub use column::{Cell, Levels};
pub use dictionary::Dictionary;
pub use kind::Kind;
pub use provenance::Provenance;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::packed;
use crate::base::problem::{Result, quoted_list};
use crate::cells::{Notation, names};
use crate::problem;

/// Columns of equal length.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Table {
    /// The number of data rows.
    pub rows: usize,
    /// The columns, in the file's order.
    pub columns: Vec<Column>,
    /// How it was made from event logs.
    #[serde(default)]
    #[tsify(type = "unknown")]
    pub origin: Option<Box<Origin>>,
}

/// A named column of a [`Table`].
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Column {
    /// Trimmed, and unique in its table.
    pub name: String,
    /// What it holds.
    pub kind: Kind,
    /// How its cells are written.
    #[tsify(type = "unknown")]
    pub notation: Notation,
    /// The number of blank cells.
    pub missing: usize,
    /// The number of different values, blanks aside.
    pub distinct: usize,
    /// Each row's entry in `dictionary`.
    #[tsify(type = "[width: number, bytes: Uint8Array]")]
    pub codes: Codes,
    /// The distinct cells, as typed.
    pub dictionary: Dictionary,
    /// For a sequence, its steps.
    pub steps: Option<Box<Steps>>,
    /// Where it came from.
    pub provenance: Provenance,
}

/// For each channel, the columns that hold it, the oldest first.
pub type Folding = BTreeMap<String, Vec<String>>;

/// The steps of a sequence column.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Steps {
    /// Where each row's steps end. They run from the oldest, and a row has only as many as it really has.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub ends: Vec<u32>,
    /// A row for each step, and a column for each channel.
    pub table: Table,
    /// The columns that it was folded from; empty if it came from a log.
    #[tsify(type = "unknown")]
    pub folding: Folding,
}

/// What a table of customers keeps of the event logs that it was made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    /// The last day that its columns have seen.
    pub as_of: f64,
    /// The options, as JSON.
    pub recipe: String,
    /// The column of customer IDs.
    pub customer: String,
    /// The column that says who churned, if it was asked for.
    pub outcome: Option<String>,
    /// The days after `as_of` that the outcome covers.
    pub horizon_days: u32,
    /// The attributes that show events after `as_of`, and so were exported later.
    pub hindsight: Vec<String>,
    /// The same table for an earlier day, if the log was long enough.
    pub earlier: Option<(f64, Table)>,
}

impl Table {
    /// A table of these columns.
    pub fn new(rows: usize, columns: Vec<Column>) -> Self {
        Self { rows, columns, origin: None }
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_column = |column: &Column| {
            column.codes.bytes()
                + column.dictionary.bytes()
                + column.steps.as_ref().map_or(0, |steps| steps.table.bytes())
        };
        self.columns.iter().map(of_column).sum()
    }

    /// The position of the column called `name`, ignoring letter case and spacing unless that is ambiguous.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_all(&[name])[0]
    }

    /// [`Table::find`] for many names at once.
    pub fn find_all(&self, wanted: &[impl AsRef<str>]) -> Vec<Option<usize>> {
        let (exact, mut alike) = (
            self.columns.iter().map(|column| column.name.as_str()).zip(0..).collect::<FxHashMap<_, _>>(),
            None,
        );
        let by_key = || {
            let mut by_key = FxHashMap::default();
            for (at, column) in self.columns.iter().enumerate() {
                by_key.entry(names::key(&column.name)).and_modify(|found| *found = None).or_insert(Some(at));
            }
            by_key
        };
        wanted
            .iter()
            .map(|name| {
                exact
                    .get(name.as_ref())
                    .copied()
                    .or_else(|| *alike.get_or_insert_with(by_key).get(&names::key(name.as_ref()))?)
            })
            .collect()
    }

    /// As [`Table::find`], with an error that lists the columns there are.
    pub fn position(&self, name: &str) -> Result<usize> {
        self.find(name).ok_or_else(|| {
            let mut known: Vec<_> = self.columns.iter().map(|column| column.name.as_str()).collect();
            let start: String = names::key(name).chars().take(3).collect();
            known.sort_by_cached_key(|known| !names::key(known).starts_with(&start));
            problem!(
                "unknown-column",
                "The file has no column “{column}”. Its columns are {known}.",
                column = name,
                known = quoted_list(known)
            )
        })
    }

    /// The column called `name`.
    pub fn column(&self, name: &str) -> Result<&Column> {
        Ok(&self.columns[self.position(name)?])
    }
}
