//! Scores a table, in batches that run as jobs.

use std::ops::Range;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::review::Reviewed;
use super::{Blend, Model};
use crate::base::jobs::{Step, Task, Work};
use crate::base::math::order_of;
use crate::base::packed;
use crate::base::problem::{Problem, Result};
use crate::features::Frame;
use crate::learners::Fitted;
use crate::learners::neighbours::Neighbourhood;
use crate::table::Table;

/// What to score beyond the probabilities.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ScoreOptions {
    /// How many reasons to give for each row.
    pub reasons: usize,
    /// The date of the data, to which ages are counted: an ISO date.
    /// Default, and `"latest"`: what the file's own dates show.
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
    /// The names of the model's features.
    pub features: Vec<String>,
    /// For each row and reason, its place in `features`.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub reason_features: Vec<u32>,
    /// For each row and reason, its effect in log-odds.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub reason_effects: Vec<f32>,
    /// The log-odds of the average customer, to which a row's effects add up to those of `raw`; null without reasons.
    pub baseline: Option<f64>,
    /// For a kNN model asked for reasons, each row's number of neighbours and the hits among them.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub neighbours: Vec<[u32; 2]>,
    /// The date to which ages were counted; null if the model uses no dates.
    pub as_of: Option<String>,
    /// What the user should know of this file.
    pub notices: Vec<Problem>,
}

/// Each row's place by `raw`, from 1; ties go by row order.
pub fn ranks(raw: &[f64]) -> Vec<u32> {
    let mut order: Vec<(i64, u32)> = raw.iter().map(|&score| order_of(-score)).zip(0..).collect();
    order.sort_unstable();
    let mut ranks = vec![0; raw.len()];
    order.iter().zip(1..).for_each(|(&(_, row), rank)| ranks[row as usize] = rank);
    ranks
}

/// What scoring jobs share.
#[derive(Serialize, Deserialize)]
pub struct Scoring {
    frame: Frame,
    blend: Blend,
    /// The features that may be reasons, and how many to give.
    candidates: Vec<usize>,
    reasons: usize,
    /// Whether to give neighbourhoods, which are the reasons of kNN.
    neighbours: bool,
}

/// The scores of a range of rows.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    #[serde(with = "packed")]
    margins: Vec<f64>,
    reasons: Vec<(u32, f32)>,
    /// The sum of all the first row's effects.
    first_total: f64,
    neighbours: Vec<Neighbourhood>,
}

impl Work for Scoring {
    type Job = Range<u32>;
    type Output = Batch;

    fn run(&self, rows: Range<u32>, _: &dyn Fn(Step)) -> Result<Batch> {
        let rows: Vec<_> = rows.collect();
        let mut reasons = Vec::with_capacity(rows.len() * self.reasons + 1);
        let mut first_total = None;
        for rows in rows.chunks(1024).filter(|_| self.reasons > 0) {
            for effects in self.blend.effects(&self.frame, rows).rows() {
                first_total.get_or_insert_with(|| effects.iter().map(|&effect| f64::from(effect)).sum());
                // The strongest few are kept in order as the others go by; a tie goes to the earlier feature.
                let first = reasons.len();
                for &feature in &self.candidates {
                    let is_stronger = |&(_, effect): &(u32, f32)| effect.abs() >= effects[feature].abs();
                    if reasons.len() < first + self.reasons || !reasons.last().is_some_and(is_stronger) {
                        reasons.insert(
                            first + reasons[first..].partition_point(is_stronger),
                            (feature as u32, effects[feature]),
                        );
                        reasons.truncate(first + self.reasons);
                    }
                }
            }
        }
        let neighbours = match &self.blend.members[..] {
            [(_, member)]
                if self.neighbours
                    && let Fitted::Neighbours(model) = &member.fitted =>
            {
                model.neighbourhoods(&member.view(&self.frame.take(&rows)))
            }
            _ => Vec::new(),
        };
        Ok(Batch {
            margins: self.blend.margins(&self.frame, &rows),
            reasons,
            first_total: first_total.unwrap_or(0.0),
            neighbours,
        })
    }
}

impl Model {
    /// The task of scoring `table`.
    pub fn score(&self, table: &Table, options: &ScoreOptions) -> Result<Task<Scores>> {
        let Reviewed { frame, as_of, notices } = self.reviewed(table, options.as_of.as_deref())?;
        let needed = self.needed();
        let neighbours = options.reasons > 0
            && matches!(&self.head().blend.members[..], [(_, member)] if matches!(member.fitted, Fitted::Neighbours(_)));
        let candidates: Vec<_> = (0..needed.len()).filter(|&feature| needed[feature]).collect();
        let reasons = if neighbours { 0 } else { options.reasons.min(candidates.len()) };
        crate::base::limits::REASONS.check(reasons.saturating_mul(table.rows))?;
        // The table may spell a name in its own way, and has no column for a sequence that the model folds itself.
        let names = self.schema.names();
        let features = table
            .find_all(&names)
            .into_iter()
            .zip(names)
            .map(|(at, name)| at.map_or(name, |at| table.columns[at].name.clone()))
            .collect();
        let (rows, output) = (table.rows, self.head().output.clone());
        let per_job = self.head().blend.rows_per_job(if reasons > 0 {
            self.head().blend.cost_of_effects()
        } else {
            1.0
        });
        Ok(Task::new(
            Scoring { frame, blend: self.head().blend.clone(), candidates, reasons, neighbours },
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
                let (reason_features, reason_effects) =
                    batches.iter().flat_map(|batch| &batch.value.reasons).copied().unzip();
                let raw: Vec<_> = margins().map(|&margin| output.raw(margin)).collect();
                let probability = margins().map(|&margin| output.probability(margin)).collect();
                let baseline = batches
                    .first()
                    .filter(|_| reasons > 0)
                    .map(|first| first.value.margins[0] + output.shift - first.value.first_total);
                let neighbours = batches
                    .iter()
                    .flat_map(|batch| &batch.value.neighbours)
                    .map(|around| [around.k, around.hits])
                    .collect();
                Ok(Scores {
                    baseline,
                    neighbours,
                    probability,
                    rank: ranks(&raw),
                    raw,
                    features,
                    reason_features,
                    reason_effects,
                    as_of,
                    notices,
                })
            },
        ))
    }
}
