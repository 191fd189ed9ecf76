//! Decides which rows are tested on.

use serde::Serialize;
use tsify::Tsify;

use crate::base::math::{
    pick, {self},
};
use crate::base::options::{in_range, invalid};
use crate::base::problem::Result;
use crate::base::sorting::Sorting;
use crate::cells::Notation;
use crate::problem;
use crate::sampling::{Seed, Split};
use crate::table::Column;
use crate::tasks::options::Validation;
use crate::training::dataset::Rows;

/// The share of rows that a test in time aims for.
const LATEST_SHARE: f64 = 0.25;
/// With fewer hits or non-hits than this, no fold would have one to learn from and one to test on.
const FEWEST_OF_A_CLASS: usize = 2;

/// How the reported figures were obtained.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    /// What the reported figures were tested on.
    pub method: TestMethod,
    /// The number of folds, which under another method divide the training rows.
    pub folds: usize,
    /// The rows that the model learnt from.
    pub training_rows: usize,
    /// The column along which the latest rows were tested.
    pub time: Option<String>,
    /// Its first value among the test rows; for a table from event logs, the date that was tested at.
    pub tested_from: Option<String>,
}

/// What the reported figures were tested on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TestMethod {
    /// Every row, by a model that had not seen it.
    Folds,
    /// A random share of the rows.
    Holdout,
    /// The latest rows.
    Time,
    /// Another table.
    Table,
}

impl Validation {
    /// Checks the ranges, and that only one method is named.
    pub fn check(&self) -> Result<()> {
        in_range("validation.folds", self.folds.unwrap_or(2), 2..=50)?;
        in_range("validation.holdout", self.holdout.unwrap_or(0.3), 0.01..=0.9)?;
        match [self.holdout.is_some(), self.time.is_some(), self.table].iter().filter(|&&given| given).count()
        {
            0 | 1 => Ok(()),
            _ => Err(invalid("validation", "give only one of holdout, time and table")),
        }
    }
}

impl Rows {
    /// Up to `wanted` folds of `rows`: fewer if there are not that many groups with a hit, or with a non-hit.
    pub fn folds(&self, rows: &[u32], wanted: usize, seed: Seed) -> Result<Vec<Split>> {
        let groups_with = |hit: bool| {
            let mut seen = Vec::new();
            for group in rows
                .iter()
                .filter(|&&row| self.labels[row as usize] == hit)
                .map(|&row| self.groups[row as usize])
            {
                if seen.len() < wanted && !seen.contains(&group) {
                    seen.push(group);
                }
            }
            seen.len()
        };
        let count = groups_with(true).min(groups_with(false));
        if count < FEWEST_OF_A_CLASS {
            return Err(self.too_few(rows));
        }
        Ok(self.population().folds(rows, count, seed))
    }

    /// `split`, if both its sides have hits and non-hits.
    pub fn usable(&self, split: Split) -> Result<Split> {
        let is_mixed = |rows: &[u32]| (1..rows.len()).contains(&math::hits(&pick(&self.labels, rows)));
        if !is_mixed(&split.train) {
            return Err(self.too_few(&split.train));
        }
        if !is_mixed(&split.test) {
            return Err(problem!(
                "one-outcome-in-test",
                "The {count|# row set aside for testing does|# rows set aside for testing do} not hold both hits and non-hits, so nothing can be judged on them. Test on more rows, or by folds.",
                count = split.test.len()
            ));
        }
        Ok(split)
    }

    fn too_few(&self, rows: &[u32]) -> crate::base::problem::Problem {
        let hits = math::hits(&pick(&self.labels, rows));
        problem!(
            "too-few-rows",
            "There are only {hits|# hit|# hits} and {others|# non-hit|# non-hits} to learn from, or they are all copies of one customer. A useful model needs at least 50 of each.",
            hits = hits,
            others = rows.len() - hits
        )
    }
}

/// Tests the latest of `rows` by `column`, never cutting through one date. Also gives the first value tested.
pub fn latest(column: &Column, rows: &[u32], seed: Seed) -> Result<(Split, String)> {
    let refuse = || {
        problem!(
            "unusable-time",
            "“{column}” cannot order the rows in time: it needs at least two different dates or numbers.",
            column = column.name
        )
    };
    let (Notation::Number(..) | Notation::Date(..)) = column.notation else { return Err(refuse()) };
    let times = pick(&column.codes.look_up(&column.values(column.notation)), rows);
    let mut sorted: Vec<_> = times.iter().copied().filter(|time| !time.is_nan()).collect();
    sorted.order_by_number(|&time| time);
    let starts = (1..sorted.len()).filter(|&at| sorted[at] > sorted[at - 1]);
    let first = sorted[starts
        .min_by_key(|&at| at.abs_diff((sorted.len() as f64 * (1.0 - LATEST_SHARE)) as usize))
        .ok_or_else(refuse)?];
    let shown = if let Notation::Date(..) = column.notation {
        crate::cells::dates::iso(first)
    } else {
        first.to_string()
    };
    Ok((Split::by(rows, seed, |at| times[at] >= first), shown))
}
