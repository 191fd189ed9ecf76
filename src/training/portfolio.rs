//! The default candidates.

use serde_json::{Value, json};

use super::options::Effort;

/// The candidates for a table with this many rows.
pub fn candidates(effort: Effort, _rows: usize) -> Vec<Value> {
    let mut all = vec![
        json!({ "kind": "logistic", "lambda": 10 }),
        json!({ "kind": "boosting", "name": "shallow boosting", "depth": 3, "learningRate": 0.06, "columnSample": 0.5, "rowSample": 0.8, "lambda": 5 }),
    ];
    if effort != Effort::Quick {
        all.push(json!({ "kind": "boosting", "name": "deep boosting", "depth": 6, "learningRate": 0.04, "columnSample": 0.5, "rowSample": 0.8, "lambda": 20 }));
    }
    all
}
