//! Scores a table, in batches that run as jobs.

use std::ops::Range;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Blend, Model};
use crate::features::Frame;
use crate::jobs::{Step, Task, Work};
use crate::problem::{Problem, Result};
use crate::table::Table;
use crate::table::dates::{self, DateOrder};
use crate::{options, packed};

/// What to score beyond the probabilities.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ScoreOptions {
    /// How many reasons to give for each row.
    pub reasons: usize,
    /// The date of the data, to which ages are counted: an ISO date, or `"latest"` to go by the file's own
    /// latest dates. Default: the training date.
    pub as_of: Option<String>,
}

/// Scores in the table's row order. JavaScript sees each vector as the bytes of a typed array.
#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    /// Calibrated.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub probability: Vec<f64>,
    /// Before calibration.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub raw: Vec<f64>,
    /// 1 for the likeliest hit.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub rank: Vec<u32>,
    /// For each row and reason, the table's column.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub reason_columns: Vec<u32>,
    /// For each row and reason, its effect in log-odds.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub reason_effects: Vec<f32>,
    /// The date to which ages were counted; null if the model uses no dates.
    pub as_of: Option<String>,
    /// What the user should know of this file.
    pub notices: Vec<Problem>,
}

/// Each row's place by `raw`, from 1; ties go by row order.
pub fn ranks(raw: &[f64]) -> Vec<u32> {
    // Probabilities are positive, so their bits are in the same order as they are.
    let mut order: Vec<_> = raw.iter().zip(0u32..).map(|(score, row)| (!score.to_bits(), row)).collect();
    order.sort_unstable();
    let mut ranks = vec![0; raw.len()];
    order.iter().zip(1..).for_each(|(&(_, row), rank)| ranks[row as usize] = rank);
    ranks
}

/// The day that the option `name` gives as an ISO date.
pub fn parse_day(name: &str, text: &str) -> Result<f64> {
    let day = dates::parse(text, DateOrder::DayFirst)
        .filter(|&day| dates::parse(text, DateOrder::MonthFirst) == Some(day));
    day.map(f64::floor)
        .ok_or_else(|| options::invalid(name, &format!("got “{text}”, expected a date such as 2024-03-31")))
}

/// What scoring jobs share.
#[derive(Serialize, Deserialize)]
pub struct Scoring {
    frame: Frame,
    blend: Blend,
    /// The features that may be reasons, and how many to give.
    candidates: Vec<usize>,
    reasons: usize,
}

/// The scores of a range of rows.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    #[serde(with = "packed")]
    margins: Vec<f64>,
    reasons: Vec<(u32, f32)>,
}

impl Work for Scoring {
    type Job = Range<u32>;
    type Output = Batch;

    fn run(&self, rows: Range<u32>, _: &dyn Fn(Step)) -> Result<Batch> {
        let rows: Vec<_> = rows.collect();
        let mut reasons = Vec::with_capacity(rows.len() * self.reasons);
        for rows in rows.chunks(1024).filter(|_| self.reasons > 0) {
            for effects in self.blend.effects(&self.frame, rows).rows() {
                let mut ranked: Vec<_> =
                    self.candidates.iter().map(|&feature| (feature as u32, effects[feature])).collect();
                let stronger =
                    |a: &(u32, f32), b: &(u32, f32)| b.1.abs().total_cmp(&a.1.abs()).then(a.0.cmp(&b.0));
                ranked.select_nth_unstable_by(self.reasons - 1, stronger);
                ranked[..self.reasons].sort_unstable_by(stronger);
                reasons.extend(&ranked[..self.reasons]);
            }
        }
        Ok(Batch { margins: self.blend.margins(&self.frame, &rows), reasons })
    }
}

impl Model {
    /// The task of scoring `table`.
    pub fn score(&self, table: &Table, options: &ScoreOptions) -> Result<Task<Scores>> {
        let as_of = match options.as_of.as_deref() {
            Some("latest") => self.schema.as_of_for(table),
            given => given.map(|text| parse_day("asOf", text)).transpose()?,
        };
        let needed = self.needed();
        let (frame, notices) = self.schema.read(table, &needed, as_of)?;
        let candidates: Vec<_> = (0..needed.len()).filter(|&feature| needed[feature]).collect();
        let reasons = options.reasons.min(candidates.len());
        crate::limits::REASONS.check(reasons.saturating_mul(table.rows))?;
        let column_of: Vec<_> = self
            .schema
            .names()
            .iter()
            .filter(|_| reasons > 0)
            .map(|name| table.find(name).unwrap_or(0) as u32)
            .collect();
        let (rows, output) = (table.rows, self.output.clone());
        let as_of = self.schema.as_of.map(|learnt| dates::iso(as_of.unwrap_or(learnt)));
        let per_job = self.blend.rows_per_job(if reasons > 0 { self.blend.cost_of_effects() } else { 1.0 });
        Ok(Task::new(
            Scoring { frame, blend: self.blend.clone(), candidates, reasons },
            async move |_, budget| {
                let ranges =
                    (0..rows).step_by(per_job).map(|start| start as u32..rows.min(start + per_job) as u32);
                let batches = try_join_all(
                    budget
                        .labelled("scoring")
                        .evenly(ranges.len())
                        .into_iter()
                        .zip(ranges)
                        .map(|(budget, rows)| budget.run(rows)),
                )
                .await?;
                let margins = || batches.iter().flat_map(|batch| &batch.value.margins);
                let (reason_columns, reason_effects) = batches
                    .iter()
                    .flat_map(|batch| &batch.value.reasons)
                    .map(|&(feature, effect)| (column_of[feature as usize], effect))
                    .unzip();
                let raw: Vec<_> = margins().map(|&margin| output.raw(margin)).collect();
                let probability = margins().map(|&margin| output.probability(margin)).collect();
                Ok(Scores {
                    probability,
                    rank: ranks(&raw),
                    raw,
                    reason_columns,
                    reason_effects,
                    as_of,
                    notices,
                })
            },
        ))
    }
}
