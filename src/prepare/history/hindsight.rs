//! Finds the attributes that were exported after the as-of day, and so know how the log went on.
//!
//! A lifetime total is the log's total up to that day plus its total afterwards, and a last order is the same with
//! days. So, beyond what the past explains, such an attribute moves in step with what came later. An honest one,
//! even the customer's true rate, cannot come near that.

use super::details::Details;
use super::log::{Event, Log};

/// The partial correlation from which an attribute is taken to have seen the later events.
const HINDSIGHT: f64 = 0.75;
const FEWEST_ROWS: usize = 30;

/// One summary of some customers' events, at the as-of day and at the end of the log.
pub struct Summary {
    before: Vec<f64>,
    after: Vec<f64>,
}

impl Summary {
    /// The events and days of events, the last day, and the total of each amount.
    pub fn all(log: &Log, details: &Details, customers: &[u32], as_of: f64) -> Vec<Self> {
        let histories = [as_of, f64::INFINITY].map(|day| log.histories(customers, day));
        let summary = |of: &dyn Fn(&[Event]) -> f64| {
            let [before, after] =
                histories.each_ref().map(|histories| histories.iter().map(|events| of(events)).collect());
            Self { before, after }
        };
        let timings = [
            summary(&|events| events.len() as f64),
            summary(&|events| events.chunk_by(|a, b| a.day == b.day).count() as f64),
            summary(&|events| events.last().map_or(f64::NAN, |event| event.day)),
        ];
        timings
            .into_iter()
            .chain(details.amounts.iter().map(|amount| summary(&|events| amount.sum(events))))
            .collect()
    }

    /// Whether an attribute with these `values` follows the summary's later course.
    pub fn is_known_to(&self, values: &[f64]) -> bool {
        let rows = values
            .iter()
            .zip(&self.before)
            .zip(&self.after)
            .map(|((&value, &before), &after)| [value, before, after]);
        let rows: Vec<_> = rows.filter(|row| row.iter().all(|value| value.is_finite())).collect();
        let means = [0, 1, 2].map(|at| rows.iter().map(|row| row[at]).sum::<f64>() / rows.len() as f64);
        let product = |a: usize, b: usize| {
            rows.iter().map(|row| (row[a] - means[a]) * (row[b] - means[b])).sum::<f64>()
        };
        let beyond_past = |a: usize, b: usize| {
            product(a, b) - product(a, 1) * product(b, 1) / product(1, 1).max(f64::MIN_POSITIVE)
        };
        // An attribute that is the past summary itself has only rounding left.
        let is_more_than_past = beyond_past(0, 0) > 1e-6 * product(0, 0);
        rows.len() >= FEWEST_ROWS
            && is_more_than_past
            && beyond_past(0, 2).abs() > HINDSIGHT * (beyond_past(0, 0) * beyond_past(2, 2)).sqrt()
    }
}
