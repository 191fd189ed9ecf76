//! Fits one candidate on folds, or on all rows, by way of jobs.

use std::rc::Rc;

use futures_util::future::try_join_all;

use super::dataset::{Answer, Job, Recipe, Wanted};
use super::{Candidate, Dataset};
use crate::calibration::shift_to_rate;
use crate::jobs::{Budget, Timed};
use crate::learners::Fitted;
use crate::learners::trees::Usage;
use crate::math::{self, pick};
use crate::model::{Blend, Member};
use crate::problem::Result;
use crate::sampling::Split;

/// A candidate after cross-validation.
pub struct Tried {
    /// The margins of the splits' test rows, split after split.
    pub margins: Vec<f64>,
    /// What was added to them to undo weights or resampling.
    pub shift: f64,
    /// Its model of all the rows, once there is one. A bagged candidate's is the mean of its fold models.
    pub model: Option<Blend>,
    /// For a tree learner, the mean use of each input.
    pub usage: Vec<Usage>,
    /// The time of its jobs, summed.
    pub seconds: f64,
}

/// Gives out jobs for one dataset.
pub struct Trainer {
    /// The rows.
    pub data: Rc<Dataset>,
}

impl Trainer {
    /// Fits `candidate` on each split and scores its test rows.
    pub async fn cross_validate(
        &self,
        candidate: &Candidate,
        splits: &[Split],
        mut budget: Budget<Dataset>,
    ) -> Result<Tried> {
        let bagged = candidate.learner.is_bagged() && splits.len() > 1;
        let watched = bagged && candidate.learner.stops_early();
        let wanted = if watched {
            Wanted::Curve
        } else if bagged {
            Wanted::Model
        } else {
            Wanted::Margins
        };
        let budgets = budget.take(if watched { 0.97 } else { 1.0 }).evenly(splits.len());
        let mut folds = try_join_all(
            splits.iter().zip(budgets).map(|(split, budget)| self.fit(candidate, split, wanted, budget)),
        )
        .await?;
        if watched {
            // One number of trees for all folds, so that no fold is reported at its own lucky best.
            let shortest = folds.iter().map(|fold| fold.value.values.len()).min().unwrap_or(0);
            let trees = 1 + math::position_of_least(
                (0..shortest).map(|round| folds.iter().map(|fold| fold.value.values[round]).sum()),
            );
            let rescored = folds.iter_mut().zip(splits).zip(budget.evenly(splits.len())).map(
                async |((fold, split), budget)| {
                    if let Some(Member { fitted: Fitted::Trees(ensemble), .. }) =
                        fold.value.member.as_mut().map(Rc::make_mut)
                    {
                        ensemble.trees.truncate(trees);
                    }
                    let scored = budget
                        .run(Job::Predict(
                            Blend::mean(Vec::from_iter(fold.value.member.clone())),
                            split.test.clone(),
                        ))
                        .await?;
                    (fold.value.values, fold.seconds) = (scored.value.values, fold.seconds + scored.seconds);
                    Ok(())
                },
            );
            try_join_all(rescored).await?;
        }

        let mut margins: Vec<f64> = folds.iter().flat_map(|fold| &fold.value.values).copied().collect();
        let rate = || {
            math::hit_rate(
                &splits.iter().flat_map(|split| pick(&self.data.labels, &split.test)).collect::<Vec<_>>(),
            )
        };
        let shift = if candidate.is_rebalanced() { shift_to_rate(&margins, rate()) } else { 0.0 };
        margins.iter_mut().for_each(|margin| *margin += shift);
        let share = 1.0 / folds.len() as f64;
        let scaled = |usage: &Usage| Usage {
            splits: usage.splits * share,
            gain: usage.gain * share,
            cover: usage.cover * share,
        };
        let usage = Usage::by_input(
            folds.iter().flat_map(|fold| (0..).zip(fold.value.usage.iter().map(scaled))),
            folds[0].value.usage.len(),
        );
        let model = bagged.then(|| Blend {
            intercept: shift,
            ..Blend::mean(folds.iter().filter_map(|fold| fold.value.member.clone()).collect())
        });
        Ok(Tried { margins, shift, model, usage, seconds: folds.iter().map(|fold| fold.seconds).sum() })
    }

    /// Fits `candidate` on the split's training rows.
    pub async fn fit(
        &self,
        candidate: &Candidate,
        split: &Split,
        wanted: Wanted,
        budget: Budget<Dataset>,
    ) -> Result<Timed<Answer>> {
        let recipe = Recipe {
            learner: candidate.learner.clone(),
            inputs: (0..self.data.frame.inputs.len()).collect(),
        };
        budget.labelled(&candidate.name).run(Job::Fit { recipe, split: split.clone(), wanted }).await
    }

    /// The margins that `blend` gives `rows`.
    pub async fn predict(&self, blend: &Blend, rows: &[u32], budget: Budget<Dataset>) -> Result<Vec<f64>> {
        // Each job carries the blend, so there are few of them.
        let parts = rows.chunks(blend.rows_per_job(1.0).max(rows.len().div_ceil(16)));
        let jobs = budget
            .evenly(parts.len())
            .into_iter()
            .zip(parts)
            .map(|(budget, rows)| budget.run(Job::Predict(blend.clone(), rows.into())));
        Ok(try_join_all(jobs).await?.into_iter().flat_map(|part| part.value.values).collect())
    }

    /// For each input, its share of the size of all effects on a sample of `rows`.
    pub async fn weigh(&self, blend: &Blend, rows: &[u32], budget: Budget<Dataset>) -> Result<Vec<f64>> {
        let rows = crate::sampling::Seed(0).sample(rows, (2 * blend.rows_per_job(20.0)).clamp(64, 1024));
        let parts = rows.chunks(rows.len().div_ceil(2).max(1));
        let jobs = budget
            .evenly(parts.len())
            .into_iter()
            .zip(parts)
            .map(|(budget, rows)| budget.run(Job::Weigh(blend.clone(), rows.into())));
        let parts = try_join_all(jobs).await?;
        let sizes: Vec<f64> = (0..self.data.frame.inputs.len())
            .map(|input| parts.iter().map(|part| part.value.values[input]).sum())
            .collect();
        let total = sizes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(sizes.into_iter().map(|size| size / total).collect())
    }
}
