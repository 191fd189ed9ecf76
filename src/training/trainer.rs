//! Gives out the jobs of one dataset.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::{LocalBoxFuture, Shared, try_join_all};
use rustc_hash::FxHashMap;

use super::Dataset;
use crate::base::jobs::Budget;
use crate::base::problem::Result;
use crate::learners::trees::Usage;
use crate::model::Blend;
use crate::sampling::Seed;

/// Gives out jobs for one dataset.
pub struct Trainer {
    /// The rows.
    pub data: Rc<Dataset>,
    /// The names of its inputs.
    pub names: Vec<String>,
    /// Every trial that a search has asked for, by its description.
    pub(super) trials: RefCell<FxHashMap<Vec<u8>, SharedTrial>>,
}

type SharedTrial = Shared<LocalBoxFuture<'static, Result<Rc<Trial>>>>;

/// How one recipe did on one inner split.
pub struct Trial {
    pub auc: f64,
    /// The share of hits found at the depth that was asked about.
    pub captured: f64,
    pub usage: Vec<Usage>,
    /// Where boosting stopped early, its best number of trees.
    pub trees: Option<usize>,
    pub seconds: f64,
}

impl Trainer {
    /// A trainer for `data`, whose inputs have these `names`.
    pub fn new(data: Rc<Dataset>, names: Vec<String>) -> Self {
        Self { data, names, trials: RefCell::default() }
    }

    /// The margins that `blend` gives `rows`.
    pub async fn predict(&self, blend: &Blend, rows: &[u32], budget: Budget<Dataset>) -> Result<Vec<f64>> {
        // Each job carries the blend, so there are few of them.
        let parts = rows.chunks(blend.rows_per_job(1.0).max(rows.len().div_ceil(16)));
        let jobs = budget
            .evenly(parts.len())
            .into_iter()
            .zip(parts)
            .map(|(budget, rows)| budget.predict(blend.clone(), rows.into()));
        Ok(try_join_all(jobs).await?.into_iter().flat_map(|part| part.value).collect())
    }

    /// For each input, its share of the size of all effects on a sample of `rows`.
    pub async fn weigh(&self, blend: &Blend, rows: &[u32], budget: Budget<Dataset>) -> Result<Vec<f64>> {
        let rows = Seed(0).sample(rows, blend.rows_per_job(blend.cost_of_effects()).clamp(32, 512));
        let parts = rows.chunks(rows.len().div_ceil(2).max(1));
        let jobs = budget
            .evenly(parts.len())
            .into_iter()
            .zip(parts)
            .map(|(budget, rows)| budget.weigh(blend.clone(), rows.into()));
        let parts = try_join_all(jobs).await?;
        let sizes: Vec<f64> = (0..self.data.frame.width())
            .map(|input| parts.iter().map(|part| part.value[input]).sum())
            .collect();
        let total = sizes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(sizes.into_iter().map(|size| size / total).collect())
    }
}
