//! Finds the rows that belong together: one customer's rows, and rows that are copies of each other.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::math::{hit_rate, pick};
use crate::cells::{Notation, names, words};
use crate::question::Outcome;
use crate::sampling::Seed;
use crate::table::{Column, Kind, Table};

/// How many other columns are compared in judging whether one acts as a customer ID.
const WITNESSES: usize = 40;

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

    /// Joins the rows that have the same value in `column`.
    pub fn join_by(&mut self, column: &Column) {
        let mut first = vec![None; column.dictionary.len()];
        let shared = shared_values(column);
        column.codes.for_each(|row, code| {
            if shared[code] {
                self.join(*first[code].get_or_insert(row), row);
            }
        });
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

/// Whether some value of the column occurs in several rows.
pub fn repeats(column: &Column) -> bool {
    shared_values(column).contains(&true)
}

/// For each code, whether several rows have it. Rows whose ID is `NULL` are not one customer.
fn shared_values(column: &Column) -> Vec<bool> {
    let values = column.dictionary.iter().zip(column.counts());
    values.map(|(text, rows)| rows > 1 && !words::means_nothing(text)).collect()
}

/// The column that tells customers apart: an ID named so, else a category that acts as one, else the first ID.
pub fn find_customer(table: &Table, outcome: usize) -> Option<usize> {
    let of_kind =
        |kind| (0..table.columns.len()).filter(move |&at| at != outcome && table.columns[at].kind == kind);
    let named = of_kind(Kind::Id).filter(|&at| {
        names::names_customer(&table.columns[at].name) || names::is_customer_word(&table.columns[at].name)
    });
    // A bare "id" beside "customer_id" numbers the rows; the one that repeats is the customer.
    let named = named.min_by_key(|&at| {
        let column = &table.columns[at];
        (column.missing * 2 > table.rows, !names::names_buyer(&column.name), column.distinct)
    });
    let acting = || {
        of_kind(Kind::Category).chain(of_kind(Kind::Number)).find(|&at| acts_as_customer(table, at, outcome))
    };
    named
        .filter(|&at| repeats(&table.columns[at]) || names::key(&table.columns[at].name) != "id")
        .or_else(acting)
        .or(named)
        .or_else(|| of_kind(Kind::Id).next())
}

/// Whether the column's many values each have a few rows, across which the outcome or most other columns never change.
fn acts_as_customer(table: &Table, at: usize, outcome: usize) -> bool {
    let column = &table.columns[at];
    if column.distinct < 50
        || column.distinct * 60 < table.rows
        || column.distinct * 3 > table.rows * 2
        || column.missing > 0
    {
        return false;
    }
    let mut last = vec![None; column.dictionary.len()];
    let mut pairs = Vec::new();
    column.codes.for_each(|row, code| pairs.extend(last[code].replace(row).map(|earlier| (earlier, row))));
    let pairs: Vec<_> = pairs.iter().step_by(pairs.len() / 2000 + 1).collect();
    let agreeing =
        |other: &Column| pairs.iter().filter(|&&&(a, b)| other.codes.get(a) == other.codes.get(b)).count();
    let is_fixed = |other: &Column| {
        let by_chance = pairs
            .iter()
            .zip(pairs.iter().rev())
            .filter(|&(a, b)| other.codes.get(a.0) == other.codes.get(b.1))
            .count();
        agreeing(other) * 100 >= pairs.len() * 99 && by_chance * 100 < pairs.len() * 95
    };
    let others: Vec<_> = table
        .columns
        .iter()
        .enumerate()
        .step_by(table.columns.len().div_ceil(WITNESSES))
        .filter(|&(other, column)| other != at && other != outcome && column.kind != Kind::Constant)
        .map(|(_, column)| column)
        .collect();
    // A measurement in a file of copied rows also fixes every other column, so a number must look like a code.
    let code_like = || {
        column.kind == Kind::Category
            || (column.dictionary.iter().skip(1).all(crate::cells::numbers::is_digits)
                && !names::names_measure(&column.name))
    };
    code_like() && {
        let fixed = others.iter().filter(|other| is_fixed(other)).count();
        let varying = others
            .iter()
            .filter(|other| other.kind != Kind::Id && agreeing(other) * 10 < pairs.len() * 7)
            .count();
        varying > 0
            && ((fixed >= 3 && fixed * 2 >= others.len())
                || (is_fixed(&table.columns[outcome]) && (fixed > 0 || column.kind == Kind::Category)))
    }
}

/// The date column over which customers repeat: few dates, each with many customers, each customer once a date.
pub fn find_snapshot(table: &Table, customer: &Column) -> Option<usize> {
    let is_snapshot = |column: &Column| {
        let shape = column.kind == Kind::Date
            && column.missing == 0
            && column.distinct >= 2
            && column.distinct * 10 <= table.rows
            && column.distinct <= customer.distinct;
        shape && {
            let pairs: FxHashSet<_> =
                (0..table.rows).map(|row| (customer.codes.get(row), column.codes.get(row))).collect();
            pairs.len() * 100 >= table.rows * 98
        }
    };
    let often = customer.distinct * 10 <= table.rows * 9;
    (0..table.columns.len())
        .filter(|&at| often && is_snapshot(&table.columns[at]))
        .min_by_key(|&at| table.columns[at].distinct)
}
