//! When each row was true, where a customer has several.

use crate::base::problem::Result;
use crate::cells::dates::DateOrder;
use crate::cells::{Evidence, Notation, names, words};
use crate::question::{Customers, Question};
use crate::table::{Column, Table};

const PERIODS: &str = "month|week|period|quarter|year|snapshot|monat|mois|mes|月份|月|期间";

/// The column that puts a customer's rows in order: the one `given`, the model's, or else the date that most
/// often differs between them.
pub fn dating_column<'a>(
    table: &'a Table,
    id: &Column,
    question: &Question,
    given: Option<&str>,
) -> Result<Option<&'a Column>> {
    if let Some(name) = given {
        return table.column(name).map(Some);
    }
    if let Some(at) = question.snapshot.as_deref().and_then(|name| table.find(name)) {
        return Ok(Some(&table.columns[at]));
    }
    let outcome = table.find(&question.target.column);
    let candidates = table.columns.iter().enumerate().filter(|&(at, column)| {
        let is_period = || words::listed(PERIODS, &names::key(&column.name));
        Some(at) != outcome && (matches!(column.notation, Notation::Date(..)) || is_period())
    });
    let candidates: Vec<_> = candidates.map(|(_, column)| column).collect();
    if candidates.is_empty() {
        return Ok(None);
    }
    // Stacked exports may each spell the IDs in their own way.
    let may_be_stacked = candidates.iter().any(|column| is_snapshot(column));
    let stacked = may_be_stacked.then(|| Customers::of_log(id)).filter(mostly_repeat);
    let pairs = successive_rows(&stacked.unwrap_or_else(|| Customers::of_file(id)));
    let changes = |column: &Column| {
        let differs = |&&[earlier, later]: &&[usize; 2]| column.codes.get(earlier) != column.codes.get(later);
        pairs.iter().filter(differs).count()
    };
    Ok(candidates
        .into_iter()
        .map(|column| (column, changes(column)))
        .filter(|&(_, changes)| changes * 2 > pairs.len())
        // The date of a snapshot has fewer values than that of, say, the last call.
        .max_by_key(|&(column, changes)| (changes, std::cmp::Reverse(column.distinct)))
        .map(|(column, _)| column)
        .filter(|column| times_by_code(column).iter().any(|time| time.is_finite())))
}

/// The customers of the column `id`. Spellings of an ID are one customer only in a file of snapshots.
pub fn customers_of<'a>(id: &'a Column, dating: Option<&Column>) -> Customers<'a> {
    let over_time = dating.filter(|date| is_snapshot(date)).map(|date| Customers::of_snapshots(id, date));
    over_time.filter(mostly_repeat).unwrap_or_else(|| Customers::of_file(id))
}

/// Whether the column has a few dates, each with many rows.
fn is_snapshot(date: &Column) -> bool {
    date.distinct > 1 && date.distinct * 10 <= date.codes.len()
}

fn mostly_repeat(customers: &Customers) -> bool {
    customers.ids.len() * 3 <= customers.column.codes.len() * 2
}

/// Each row that repeats a customer, with their row before it.
fn successive_rows(customers: &Customers) -> Vec<[usize; 2]> {
    let mut last = vec![None; customers.ids.len()];
    let pair_ending = |row| Some([last[customers.of_row(row)? as usize].replace(row)?, row]);
    (0..customers.column.codes.len()).filter_map(pair_ending).collect()
}

/// Each row's date or number in `column`. A blank is earlier than any.
pub fn times_of(column: &Column) -> Vec<f64> {
    column.codes.look_up(&times_by_code(column))
}

fn times_by_code(column: &Column) -> Vec<f64> {
    let as_date = Notation::Date(DateOrder::DayFirst, Evidence::Assumed);
    let time_of = |text| match column.notation {
        Notation::Text | Notation::YesNo => Notation::PLAIN.value(text).or_else(|| as_date.value(text)),
        notation => notation.value(text),
    };
    column.dictionary.iter().map(|text| time_of(text).unwrap_or(f64::NEG_INFINITY)).collect()
}

/// For each of `customers`, the latest of `rows` that is theirs. Among equal `times`, it is the last in the file.
pub fn latest_rows(
    rows: impl Iterator<Item = u32>,
    customer_of_row: &[u32],
    customers: usize,
    times: Option<&[f64]>,
) -> Vec<Option<u32>> {
    let mut latest = vec![None; customers];
    for row in rows {
        let kept = &mut latest[customer_of_row[row as usize] as usize];
        let is_earlier = |kept: u32| times.is_some_and(|times| times[row as usize] < times[kept as usize]);
        if !kept.is_some_and(is_earlier) {
            *kept = Some(row);
        }
    }
    latest
}
