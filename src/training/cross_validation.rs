//! Fits one candidate on folds, or on all rows, by way of jobs.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::{LocalBoxFuture, Shared, try_join_all};
use rustc_hash::FxHashMap;

use crate::base::jobs::Budget;
use crate::base::math::{
    pick, {self},
};
use crate::base::problem::Result;
use crate::calibration::shift_to_rate;
use crate::learners::trees::Usage;
use crate::learners::{Details, Fitted, Learner, Size};
use crate::model::{Blend, Member};
use crate::sampling::Split;
use crate::training::Candidate;
use crate::training::Dataset;
use crate::training::dataset::{Answer, Job, Wanted};
use crate::training::search::{Search, Searched, Trial};

/// One fit of a candidate, with its searches.
pub struct Attempt {
    pub answer: Answer,
    pub searched: Searched,
    pub seconds: f64,
}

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
    /// What its first split can show.
    pub shown: (Details, Searched),
    /// The time of its jobs, summed.
    pub seconds: f64,
}

type SharedTrial = Shared<LocalBoxFuture<'static, Result<Rc<Trial>>>>;

/// Gives out jobs for one dataset.
pub struct Trainer {
    /// The rows.
    pub data: Rc<Dataset>,
    /// The names of its inputs.
    pub names: Vec<String>,
    /// Every trial that a search has asked for, by its description.
    pub trials: RefCell<FxHashMap<Vec<u8>, SharedTrial>>,
}

impl Trainer {
    pub fn new(data: Rc<Dataset>, names: Vec<String>) -> Self {
        Self { data, names, trials: RefCell::default() }
    }

    /// Runs the candidate's searches on the split's training rows, and fits it there.
    pub async fn fit(
        &self,
        candidate: &Candidate,
        split: &Split,
        wanted: Wanted,
        budget: Budget<Dataset>,
    ) -> Result<Attempt> {
        let (mut budget, costs) = (
            budget.labelled(&candidate.name),
            candidate.costs(Size::of(&self.data.frame, split.train.len())),
        );
        let search = Search { trainer: self, outer: split, seconds: Default::default() };
        let (recipe, searched) = search
            .settle(candidate, budget.take(1.0 - costs[3] / costs.iter().sum::<f64>().max(1.0)))
            .await?;
        let fit = budget.run(Job::Fit { recipe, split: split.clone(), wanted }).await?;
        Ok(Attempt { answer: fit.value, searched, seconds: fit.seconds + search.seconds.get() })
    }

    /// Fits `candidate` on one of `count` folds.
    pub async fn fit_fold(
        &self,
        candidate: &Candidate,
        split: &Split,
        count: usize,
        budget: Budget<Dataset>,
    ) -> Result<Attempt> {
        let wanted = match candidate.is_bagged() && count > 1 {
            true if candidate.learner.stops_early() => Wanted::Curve,
            true => Wanted::Model,
            false => Wanted::Margins,
        };
        self.fit(candidate, split, wanted, budget).await
    }

    /// Gathers what [`Trainer::fit_fold`] gave for each of `splits`.
    pub async fn gather(
        &self,
        candidate: &Candidate,
        splits: &[Split],
        mut folds: Vec<Attempt>,
        budget: Budget<Dataset>,
    ) -> Result<Tried> {
        let shortest = folds.iter().map(|fold| fold.answer.curve.len()).min().unwrap_or(0);
        if let (Learner::Boosting(boosting), 1..) = (&candidate.learner, shortest) {
            // One number of trees for all folds, so that no fold is reported at its own lucky best.
            let total = |round: usize| folds.iter().map(|fold| fold.answer.curve[round]).sum();
            let trees = boosting.trees_for(&(0..shortest).map(total).collect::<Vec<_>>());
            let rescored = folds
                .iter_mut()
                .zip(splits)
                .zip(budget.labelled(&candidate.name).evenly(splits.len()))
                .map(async |((fold, split), budget)| {
                    if let Some(Member { fitted: Fitted::Trees(ensemble), .. }) =
                        fold.answer.member.as_mut().map(Rc::make_mut)
                    {
                        ensemble.trees.truncate(trees);
                    }
                    let scored = budget
                        .run(Job::Predict(
                            Blend::mean(Vec::from_iter(fold.answer.member.clone())),
                            split.test.clone(),
                        ))
                        .await?;
                    (fold.answer.values, fold.seconds) = (scored.value.values, fold.seconds + scored.seconds);
                    Result::<()>::Ok(())
                });
            try_join_all(rescored).await?;
        }

        let mut margins: Vec<f64> = folds.iter().flat_map(|fold| &fold.answer.values).copied().collect();
        let rate = || {
            math::hit_rate(
                &splits.iter().flat_map(|split| pick(&self.data.labels, &split.train)).collect::<Vec<_>>(),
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
            folds.iter().flat_map(|fold| (0..).zip(fold.answer.usage.iter().map(scaled))),
            folds[0].answer.usage.len(),
        );
        let members: Vec<_> = folds.iter().filter_map(|fold| fold.answer.member.clone()).collect();
        let model = (!members.is_empty()).then(|| Blend { intercept: shift, ..Blend::mean(members) });
        let (seconds, first) = (folds.iter().map(|fold| fold.seconds).sum(), folds.swap_remove(0));
        Ok(Tried { margins, shift, model, usage, shown: (first.answer.details, first.searched), seconds })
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
        let rows =
            crate::sampling::Seed(0).sample(rows, blend.rows_per_job(blend.cost_of_effects()).clamp(32, 512));
        let parts = rows.chunks(rows.len().div_ceil(2).max(1));
        let jobs = budget
            .evenly(parts.len())
            .into_iter()
            .zip(parts)
            .map(|(budget, rows)| budget.run(Job::Weigh(blend.clone(), rows.into())));
        let parts = try_join_all(jobs).await?;
        let sizes: Vec<f64> = (0..self.data.frame.width())
            .map(|input| parts.iter().map(|part| part.value.values[input]).sum())
            .collect();
        let total = sizes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(sizes.into_iter().map(|size| size / total).collect())
    }
}
