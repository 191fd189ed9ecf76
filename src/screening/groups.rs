//! Finds the rows that belong together: one customer's rows, and rows that are copies of each other.

use rustc_hash::FxHashMap;

use crate::base::math::{hit_rate, pick};
use crate::cells::{Notation, names};
use crate::question::{Customers, Outcome};
use crate::sampling::Seed;
use crate::table::Column;

/// Rows joined into groups; a union-find forest.
pub struct Groups(Vec<u32>);

impl Groups {
    /// Every row alone.
    pub fn new(rows: usize) -> Self {
        Self((0..rows as u32).collect())
    }

    fn root(&mut self, mut row: usize) -> usize {
        while self.0[row] as usize != row {
            self.0[row] = self.0[self.0[row] as usize];
            row = self.0[row] as usize;
        }
        row
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Joins each customer's rows.
    pub fn join_by(&mut self, customers: &Customers) {
        let mut first = vec![None; customers.ids.len()];
        for (row, customer) in customers.of_rows().into_iter().enumerate() {
            if let Some(customer) = customer {
                self.join(*first[customer as usize].get_or_insert(row), row);
            }
        }
    }

    /// Joins the rows that agree in all `columns`, and returns how many are copies of an earlier row.
    ///
    /// Rows so ordinary that the columns' own frequencies would produce them again are left apart:
    /// new customers will repeat them too, and a model may rightly learn from that.
    /// Look-alikes that often differ in outcome are different people, so they are joined but not counted.
    pub fn join_copies(&mut self, columns: &[&Column], outcome: &Outcome) -> usize {
        let rows = self.0.len();
        let mut summaries = vec![(0u64, (rows as f64).ln()); rows];
        for column in columns {
            let identities = identities(column);
            let mut frequency = FxHashMap::<u64, f64>::default();
            identities.iter().zip(column.counts()).for_each(|(&identity, count)| {
                *frequency.entry(identity).or_default() += f64::from(count) / rows as f64
            });
            let salt = Seed(0).of(&names::key(&column.name));
            let by_code: Vec<_> = identities
                .iter()
                .map(|identity| (Seed(salt.0 ^ identity).at(0).0, frequency[identity].ln()))
                .collect();
            column.codes.for_each(|row, code| {
                summaries[row] =
                    (summaries[row].0.wrapping_add(by_code[code].0), summaries[row].1 + by_code[code].1)
            });
        }
        let (mut first, mut copies, mut compared, mut differing) = (FxHashMap::default(), 0, 0.0, 0.0);
        let is_known = |row: usize| outcome.known.binary_search(&(row as u32)).is_ok();
        for (row, &(hash, _)) in
            summaries.iter().enumerate().filter(|(_, (_, log_expected))| *log_expected < 0.0)
        {
            let original = *first.entry(hash).or_insert(row);
            // One customer's rows are together already.
            let is_new = self.root(original) != self.root(row);
            copies += usize::from(is_new);
            if is_new && is_known(original) && is_known(row) {
                compared += 1.0;
                differing += f64::from(outcome.labels[original] != outcome.labels[row]);
            }
            self.join(original, row);
        }
        let rate = hit_rate(&pick(&outcome.labels, &outcome.known));
        let by_chance = compared * 2.0 * rate * (1.0 - rate);
        if differing * 4.0 > by_chance { 0 } else { copies }
    }

    /// Each row's group, named by its first row.
    pub fn roots(&mut self) -> Vec<u32> {
        (0..self.0.len()).map(|row| self.root(row) as u32).collect()
    }
}

/// For each code, a number that is the same for all spellings of one value.
fn identities(column: &Column) -> Vec<u64> {
    match column.notation {
        Notation::Text => column
            .levels()
            .of_code
            .iter()
            .map(|level| level.map_or(0, |level| u64::from(level) + 1))
            .collect(),
        notation => column.values(notation).into_iter().map(f64::to_bits).collect(),
    }
}
