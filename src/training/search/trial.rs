//! Fits recipes on inner splits, for every kind of search.

use std::cell::Cell;
use std::rc::Rc;

use futures_util::FutureExt;
use futures_util::future::try_join_all;

use crate::base::jobs::{self, Budget, Timed};
use crate::base::math::{self, pick};
use crate::base::problem::Result;
use crate::metrics::{Ranking, customers_at};
use crate::sampling::Split;
use crate::training::jobs::{Recipe, Wanted};
use crate::training::trainer::Trial;
use crate::training::{Dataset, Trainer};

/// The searches within the training rows of one split. They never see its test rows.
pub struct Search<'a> {
    pub trainer: &'a Trainer,
    pub outer: &'a Split,
    /// The time of the trials so far.
    pub seconds: Cell<f64>,
}

impl Search<'_> {
    /// The mean of `figure` over the trials of `recipe` on `folds`.
    pub async fn mean(
        &self,
        recipe: &Recipe,
        folds: &[Split],
        depth: f64,
        figure: fn(&Trial) -> f64,
        budget: Budget<Dataset>,
    ) -> Result<f64> {
        let trials = try_join_all(
            folds
                .iter()
                .zip(budget.evenly(folds.len()))
                .map(|(split, budget)| self.trial(recipe, split, depth, budget)),
        )
        .await?;
        Ok(trials.iter().map(|trial| figure(trial)).sum::<f64>() / folds.len() as f64)
    }

    /// Fits `recipe` on `split`. A job's result follows from the job, so one that any search has asked for is not run again.
    pub async fn trial(
        &self,
        recipe: &Recipe,
        split: &Split,
        depth: f64,
        budget: Budget<Dataset>,
    ) -> Result<Rc<Trial>> {
        let wanted = if recipe.learner.capabilities().stops_early && !split.test.is_empty() {
            Wanted::Curve
        } else {
            Wanted::Margins
        };
        let run = {
            let labels = pick(self.trainer.data.labels(), &split.test);
            let fit = budget.fit(recipe.clone(), split.clone(), wanted);
            async move {
                let Timed { value: fit, seconds } = fit.await?;
                let ranking = Ranking::new(&labels, &fit.margins, [1.0; 2]);
                let captured =
                    ranking.hits_in_top(customers_at(depth, labels.len()) as f64) / ranking.hits().max(1.0);
                let trees = (wanted == Wanted::Curve).then(|| math::position_of_least(fit.curve) + 1);
                Ok(Rc::new(Trial { auc: ranking.auc(), captured, usage: fit.usage, trees, seconds }))
            }
        };
        let shared = self
            .trainer
            .trials
            .borrow_mut()
            .entry(jobs::encode(&(recipe, split.seed, depth)))
            .or_insert_with(|| run.boxed_local().shared())
            .clone();
        shared.await.inspect(|trial| self.seconds.set(self.seconds.get() + trial.seconds))
    }
}
