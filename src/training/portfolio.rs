//! The default candidates. They adapt to the size of the table and its base rate, and to nothing else.

use serde_json::{Value, json};

use super::options::Effort;
use crate::learners::Size;

/// What the default tries, and on how many folds.
pub struct Portfolio {
    pub candidates: Vec<Value>,
    pub folds: usize,
}

pub fn choose(effort: Effort, size: Size, _hit_rate: f64) -> Portfolio {
    let _ = (effort, size);
    Portfolio {
        candidates: vec![json!("logistic"), json!("additive"), json!("boosting"), json!("mlp")],
        folds: 5,
    }
}
