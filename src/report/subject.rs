//! The rows that a report is about, and the counting of them.

use serde::Serialize;
use tsify::Tsify;

use crate::base::math::{logit, pick, sigmoid, tame};
use crate::metrics::{self, Evaluation, wilson};
use crate::question::Question;
use crate::table::Table;
use crate::training::{Inputs, Rows};

/// What a report is about.
pub struct Subject<'a> {
    pub inputs: &'a Inputs,
    pub data: &'a Rows,
    pub customers: &'a Customers,
    pub metrics: &'a metrics::Options,
    /// Takes log-odds from the share of hits that was learnt to the real one.
    pub shift: f64,
}

/// True counts of the rows whose outcome is known.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileCounts {
    /// The rows.
    pub rows: usize,
    /// The customers, who are fewer where they repeat.
    pub customers: usize,
    /// The rows that are hits.
    pub hits: usize,
    /// Their share of the rows.
    pub hit_rate: f64,
    /// The real share of hits, if one was given. The shares and rates of drivers and segments are then estimates at it.
    pub base_rate: Option<f64>,
    /// The rate to set those against: `baseRate`, or else `hitRate`.
    pub average_rate: f64,
}

/// The size and hit rate of some rows of the file.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
pub struct Share {
    /// How many they are.
    pub rows: u32,
    /// The hits among them.
    pub hits: u32,
    /// Their share of all rows; under a base rate, an estimate at that rate.
    pub share: f64,
    /// Their hit rate; under a base rate, likewise.
    pub rate: f64,
    /// Its lower 95% bound.
    pub low: f64,
    /// Its upper bound.
    pub high: f64,
}

/// Each row's customer, where some have several rows. A row with no ID is a customer of its own.
pub struct Customers(Option<Vec<Option<u32>>>);

impl Customers {
    pub fn of(table: &Table, question: &Question) -> Self {
        let column = question.customer.as_deref().and_then(|name| table.column(name).ok());
        let repeating = column.filter(|column| column.distinct + column.missing < table.rows);
        Self(repeating.map(|column| column.codes.look_up(&column.levels().of_code)))
    }

    /// How many customers `rows` belong to.
    pub fn among(&self, rows: &[u32]) -> usize {
        let Some(of_row) = &self.0 else { return rows.len() };
        let mut seen = vec![false; of_row.len()];
        let is_new = |&&row: &&u32| {
            of_row[row as usize].is_none_or(|customer| !std::mem::replace(&mut seen[customer as usize], true))
        };
        rows.iter().filter(is_new).count()
    }
}

impl Subject<'_> {
    /// The counts of the file.
    pub fn counts(&self) -> FileCounts {
        let known = &self.inputs.known;
        let hit_rate = self.data.hit_rate(known);
        FileCounts {
            rows: known.len(),
            customers: self.customers.among(known),
            hits: self.classes(known)[1] as usize,
            hit_rate,
            base_rate: self.metrics.base_rate,
            average_rate: self.metrics.base_rate.unwrap_or(hit_rate),
        }
    }

    /// The non-hits and the hits among `rows`.
    pub fn classes(&self, rows: &[u32]) -> [u32; 2] {
        let hits = rows.iter().filter(|&&row| self.data.labels()[row as usize]).count();
        [rows.len() - hits, hits].map(|count| count as u32)
    }

    /// The share of these non-hits and hits among `all`.
    pub fn share(&self, [others, hits]: [u32; 2], all: [u32; 2]) -> Share {
        let rows = others + hits;
        let shift = self
            .metrics
            .base_rate
            .map_or(0.0, |real| logit(real) - (f64::from(all[1]) / f64::from(all[0])).ln());
        let weighted = |[others, hits]: [u32; 2]| f64::from(others) + f64::from(hits) * shift.exp();
        let real = |rate: f64| if shift == 0.0 { rate } else { sigmoid(logit(rate) + shift) };
        let [low, high] = wilson(hits.into(), rows.into()).map(real);
        let share = weighted([others, hits]) / weighted(all).max(1e-9);
        Share { rows, hits, share, rate: real(f64::from(hits) / f64::from(rows.max(1))), low, high }
    }

    /// The probabilities of `margins`, at the real share of hits.
    pub fn probabilities(&self, margins: &[f64]) -> Vec<f64> {
        margins.iter().map(|margin| sigmoid(tame(margin + self.shift))).collect()
    }

    /// The figures of `rows` that were given these `margins`.
    pub fn measure(&self, rows: &[u32], margins: &[f64]) -> Evaluation {
        let probabilities = self.probabilities(margins);
        metrics::measure(&pick(self.data.labels(), rows), &probabilities, &probabilities, self.metrics)
    }
}

/// The non-hits and hits of several sets of rows together.
pub fn total(classes: impl IntoIterator<Item = [u32; 2]>) -> [u32; 2] {
    classes.into_iter().fold([0, 0], |sum, more| [sum[0] + more[0], sum[1] + more[1]])
}
