//! How much each column matters to a model.

use serde::Serialize;
use tsify::Tsify;

use crate::features::Schema;
use crate::learners::trees::Usage;

/// How much one column matters.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Importance {
    /// Its name.
    pub column: String,
    /// Its share of all the movement in the scores; the shares add up to one.
    pub importance: f64,
    /// How many splits the best tree learner made on it; null if there is none.
    pub splits: Option<f64>,
    /// The mean gain of those splits.
    pub gain: Option<f64>,
    /// Their mean cover: the hessian of the rows divided.
    pub cover: Option<f64>,
}

impl Importance {
    /// The features that are `needed`, by descending `shares`.
    pub fn list(schema: &Schema, needed: &[bool], shares: &[f64], usage: &[Usage]) -> Vec<Self> {
        let (names, usage) =
            (schema.names(), if usage.iter().any(|usage| usage.splits > 0.0) { usage } else { &[] });
        let of = |at: usize| {
            let per_split = |total: fn(&Usage) -> f64| {
                usage.get(at).map(|usage| if usage.splits > 0.0 { total(usage) / usage.splits } else { 0.0 })
            };
            let column = names[at].clone();
            Self {
                column,
                importance: shares[at],
                splits: usage.get(at).map(|usage| usage.splits),
                gain: per_split(|usage| usage.gain),
                cover: per_split(|usage| usage.cover),
            }
        };
        let mut list: Vec<_> = (0..shares.len()).filter(|&at| needed[at]).map(of).collect();
        list.sort_by(|a, b| b.importance.total_cmp(&a.importance));
        list
    }
}
