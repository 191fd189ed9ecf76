//! Estimates the memory of a training run, so that one that cannot fit is refused before it starts.

use crate::base::limits;
use crate::base::problem::Result;
use crate::problem;
use crate::table::Table;

/// Refuses a run on `table` that would outgrow one instance, and says how many rows would fit.
pub fn check(table: &Table, candidates: usize, folds: usize) -> Result<()> {
    // Each fold lists the rows, each candidate has margins, and blending, ranking and the report hold the rest.
    let per_row = 4 * folds + 24 * candidates + 200;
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
