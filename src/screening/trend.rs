//! Notices an outcome rate that drifts along a date or down the file, which random folds hide.

use crate::base::math::{
    hit_rate, {self},
};
use crate::base::problem::{Problem, percent};
use crate::base::sorting::Sorting;
use crate::problem;
use crate::question::Outcome;
use crate::table::{Kind, Table};

const PARTS: usize = 5;

/// An outcome rate that drifts.
pub struct Trend {
    /// The date column along which it does; none for down the file.
    pub column: Option<String>,
    /// What the user should know.
    pub notice: Problem,
}

/// The first drift found along the given date columns or, failing those, along the rows.
pub fn find(table: &Table, outcome: &Outcome, columns: &[usize]) -> Option<Trend> {
    let along_date = columns.iter().map(|&at| &table.columns[at]).filter(|column| column.kind == Kind::Date).find_map(|column| {
        let days = column.codes.look_up(&column.values(column.notation));
        let mut rows: Vec<_> = outcome.known.iter().copied().filter(|&row| !days[row as usize].is_nan()).collect();
        // Within a day the order is random, so that a file sorted by outcome makes no drift.
        rows.order_by_integer(|&row| (days[row as usize] as i64) << 32 | (crate::sampling::Seed(0).at(row as usize).0 >> 32) as i64);
        let [first, last] = drift(&math::pick(&outcome.labels, &rows))?;
        Some(Trend { column: Some(column.name.clone()), notice: problem!(
            "drift-over-time",
            "The outcome rate moves from {first} to {last} along “{column}”. If that date is when the outcome was measured, random folds flatter the model: test on the latest rows instead.",
            column = column.name, first = first, last = last,
        )})
    });
    along_date.or_else(|| {
        let labels = math::pick(&outcome.labels, &outcome.known);
        let sorted_by_outcome = labels.windows(2).filter(|pair| pair[0] != pair[1]).count() <= 1;
        let [first, last] = drift(&labels).filter(|_| !sorted_by_outcome)?;
        Some(Trend { column: None, notice: problem!(
            "drift-along-rows",
            "The outcome rate moves from {first} to {last} down the file. If the rows are in date order, random folds flatter the model: expect less on future customers than is reported here.",
            first = first, last = last,
        )})
    })
}

/// The lowest and highest rates among five consecutive parts, the earlier first, if they differ greatly and beyond chance.
fn drift(labels: &[bool]) -> Option<[String; 2]> {
    let size = labels.len().div_ceil(PARTS).max(1);
    let (rate, rates) = (hit_rate(labels), labels.chunks(size).map(hit_rate).collect::<Vec<_>>());
    let chi_square =
        rates.iter().map(|part| (part - rate).powi(2) * size as f64).sum::<f64>() / (rate * (1.0 - rate));
    let (low, high) = (
        math::position_of_least(rates.iter().copied()),
        math::position_of_least(rates.iter().map(|rate| -rate)),
    );
    let odds_ratio = (math::logit(*rates.get(high)?) - math::logit(rates[low])).exp();
    // With four degrees of freedom, chance reaches 28 once in 100,000 files.
    (chi_square > 28.0 && odds_ratio > 1.75)
        .then(|| [low.min(high), low.max(high)].map(|part| percent(rates[part])))
}
