//! The customers of some logs, and their fixed attributes.

use crate::base::problem::{Problem, Result};
use crate::cells::Notation;
use crate::table::{Column, Kind, Provenance, Table};
use crate::{problem, question};

/// The customers of the first log, in the order of their IDs, so that the order of its rows changes nothing.
pub struct Customers<'a> {
    pub column: &'a Column,
    pub ids: Vec<&'a str>,
    identity: question::Customers<'a>,
    /// For each customer as `identity` numbers them, their place in `ids`.
    places: Vec<u32>,
}

impl<'a> Customers<'a> {
    pub fn new(column: &'a Column) -> Self {
        let identity = question::Customers::of_log(column);
        // Of a customer's spellings the longest has lost no zeros, and of equals the least is shown.
        let mut spellings = identity.ids.clone();
        let fullness = |id: &'a str| (!id.contains(['.', ' ']), id.len(), std::cmp::Reverse(id));
        for (id, customer) in column.dictionary.iter().zip(&identity.of_code) {
            if let Some(shown) = customer.map(|customer| &mut spellings[customer as usize])
                && id != *shown
                && fullness(id) > fullness(shown)
            {
                *shown = id;
            }
        }
        let mut order: Vec<_> = (0..spellings.len()).collect();
        order.sort_unstable_by_key(|&customer| (spellings[customer].len(), spellings[customer]));
        let mut places = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&customer, place)| places[customer] = place);
        Self {
            column,
            ids: order.into_iter().map(|customer| spellings[customer]).collect(),
            identity,
            places,
        }
    }

    /// For each code of an ID column, its customer.
    pub fn of_codes(&self, column: &Column) -> Vec<Option<u32>> {
        let found = if std::ptr::eq(column, self.column) {
            self.identity.of_code.clone()
        } else {
            self.identity.find_all(column)
        };
        found.into_iter().map(|customer| Some(self.places[customer? as usize])).collect()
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

    /// For each attribute, the `customers`' numbers or days as the table has them; NaN where it has none.
    pub fn values(&self, customers: &[u32]) -> impl Iterator<Item = Vec<f64>> {
        self.columns.iter().map(move |column| {
            let by_code = column.values(column.notation);
            let value = |&customer: &u32| {
                self.row_of[customer as usize].map_or(f64::NAN, |row| by_code[column.codes.get(row as usize)])
            };
            customers.iter().map(value).collect()
        })
    }

    pub fn notice(&self, at_risk: &[(u32, bool)]) -> Option<Problem> {
        let count = at_risk.iter().filter(|(customer, _)| self.row_of[*customer as usize].is_none()).count();
        (count > 0).then(|| problem!("no-attributes", "{count|# customer has|# customers have} no row in the table of attributes, so those columns are blank for them.", count = count))
    }
}
