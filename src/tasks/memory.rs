//! Estimates the memory of a training run, so that one that cannot fit is refused before it starts.

use crate::base::limits;
use crate::base::problem::Result;
use crate::learners::Size;
use crate::problem;
use crate::table::Table;
use crate::training::{Effort, Plan};

/// Refuses a run on `table` that would outgrow one instance, and says how many rows would fit.
/// The numbers of `candidates` and `folds` are those of the `effort`, unless they are given.
pub fn check(table: &Table, effort: Effort, candidates: Option<usize>, folds: Option<usize>) -> Result<()> {
    let size = Size { rows: table.rows as f64, columns: table.columns.len() as f64, steps: 0.0 };
    let (usual_candidates, usual_folds) = Plan::usual_extent(effort, size);
    // Each fold lists the rows, each candidate has margins, and blending, ranking and the report hold the rest.
    let per_row = 4 * folds.unwrap_or(usual_folds) + 24 * candidates.unwrap_or(usual_candidates) + 200;
    // The table is held as read, as encoded, and as packed for the workers.
    let needed = 3.0 * table.bytes() as f64 + table.rows as f64 * per_row as f64;
    let most = limits::TRAINING_BYTES as f64;
    if needed <= most {
        return Ok(());
    }
    Err(problem!(
        "too-much-work",
        "This training would need about {needed} GB of memory, and the most is {limit} GB. Train on a sample of up to {rows} rows, or with fewer columns, folds or learners. The model can then score them all.",
        needed = (needed / 1e8).ceil() / 10.0,
        limit = most / 1e9,
        rows = (table.rows as f64 * most / needed) as usize / 1000 * 1000
    ))
}
