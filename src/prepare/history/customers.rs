//! The customers of some logs, and their fixed attributes.

use rustc_hash::FxHashMap;

use crate::base::problem::{Problem, Result};
use crate::cells::{Notation, words};
use crate::problem;
use crate::table::{Column, Kind, Provenance, Table};

/// The customers of the first log, in the order of their IDs, so that the order of its rows changes nothing.
pub struct Customers<'a> {
    pub column: &'a Column,
    pub ids: Vec<&'a str>,
    by_id: FxHashMap<&'a str, u32>,
}

impl<'a> Customers<'a> {
    pub fn new(column: &'a Column) -> Self {
        let mut ids: Vec<_> = column.dictionary.iter().filter(|id| !words::is_empty(id)).collect();
        ids.sort_unstable_by_key(|id| (id.len(), *id));
        Self { column, by_id: ids.iter().copied().zip(0..).collect(), ids }
    }

    /// For each code of an ID column, its customer. Another file may have lost leading zeros or changed case.
    pub fn of_codes(&self, column: &Column) -> Vec<Option<u32>> {
        let mut by_key = None::<FxHashMap<String, u32>>;
        let mut loosely = |id: &str| {
            by_key
                .get_or_insert_with(|| self.ids.iter().map(|id| words::id_key(id)).zip(0..).collect())
                .get(&words::id_key(id))
                .copied()
        };
        column
            .dictionary
            .iter()
            .map(|id| {
                self.by_id.get(id).copied().or_else(|| if words::is_empty(id) { None } else { loosely(id) })
            })
            .collect()
    }
}

/// A table with one row for each customer.
pub struct Attributes<'a> {
    columns: Vec<&'a Column>,
    row_of: Vec<Option<u32>>,
}

impl<'a> Attributes<'a> {
    pub fn new(table: &'a Table, id: &str, customers: &Customers) -> Result<Self> {
        let id = table.column(id)?;
        let mut row_of = vec![None; customers.ids.len()];
        for (row, customer) in id.codes.look_up(&customers.of_codes(id)).into_iter().enumerate() {
            let earlier = customer.and_then(|customer| row_of[customer as usize].replace(row as u32));
            if earlier.is_some_and(|earlier| {
                table.columns.iter().any(|column| column.text(earlier as usize) != column.text(row))
            }) {
                return Err(problem!(
                    "repeated-attributes",
                    "Customer “{value}” has several different rows in the table of attributes. Keep one row for each customer there, or pass it as a log.",
                    value = id.text(row),
                    column = id.name
                ));
            }
        }
        Ok(Self {
            columns: table
                .columns
                .iter()
                .filter(|column| column.name != id.name && column.kind != Kind::Sequence)
                .collect(),
            row_of,
        })
    }

    pub fn columns(&self, customers: &[u32], as_of: f64) -> impl Iterator<Item = Column> {
        self.columns.iter().map(move |column| {
            // A later date, such as that of a cancellation, was not known at the time.
            let is_known = |text: &&str| {
                !matches!(column.notation, Notation::Date(..))
                    || column.notation.value(text).is_some_and(|day| day < as_of + 1.0)
            };
            let texts = customers.iter().map(|&customer| {
                self.row_of[customer as usize]
                    .map(|row| column.text(row as usize))
                    .filter(is_known)
                    .unwrap_or("")
            });
            Column::of_texts(column.name.clone(), column.kind, column.notation, texts)
                .coming_from(Provenance::Attributes)
        })
    }

    pub fn notice(&self, at_risk: &[(u32, bool)]) -> Option<Problem> {
        let count = at_risk.iter().filter(|(customer, _)| self.row_of[*customer as usize].is_none()).count();
        (count > 0).then(|| problem!("no-attributes", "{count|# customer has|# customers have} no row in the table of attributes, so those columns are blank for them.", count = count))
    }
}
