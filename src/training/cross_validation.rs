//! Fits one candidate on folds, and gathers its out-of-fold margins.

use std::rc::Rc;

use futures_util::future::try_join_all;

use super::jobs::Wanted;
use super::search::{Attempt, Searched};
use super::{Candidate, Dataset, Trainer};
use crate::base::jobs::Budget;
use crate::base::problem::Result;
use crate::calibration::shift_to_rate;
use crate::learners::trees::Usage;
use crate::learners::{Boosting, Details, Fitted, Learner};
use crate::model::{Blend, Member};
use crate::sampling::Split;

/// A candidate after cross-validation.
pub struct CandidateFolds {
    /// The candidate.
    pub candidate: Candidate,
    /// The margins of the splits' test rows, split after split.
    pub margins: Vec<f64>,
    /// What was added to them to undo weights or resampling.
    pub shift: f64,
    /// Its model of all the rows, once there is one. A bagged candidate's is the mean of its fold models.
    pub model: Option<Blend>,
    /// For a tree learner, the mean use of each input.
    pub usage: Vec<Usage>,
    /// What its fit on the first split can show.
    pub details: Details,
    /// What its searches found on the first split.
    pub searched: Searched,
    /// The time of its jobs, summed.
    pub seconds: f64,
}

/// One candidate on some splits.
#[derive(Clone, Copy)]
pub struct CrossValidation<'a> {
    pub trainer: &'a Trainer,
    pub candidate: &'a Candidate,
    pub splits: &'a [Split],
}

impl CrossValidation<'_> {
    /// Whether the mean of the fold models will be the candidate's model.
    pub fn is_bagged(self) -> bool {
        self.candidate.is_bagged() && self.splits.len() > 1
    }

    /// Fits the candidate on the split at this place.
    pub async fn fit_fold(self, fold: usize, budget: Budget<Dataset>) -> Result<Attempt> {
        let wanted = match self.is_bagged() {
            true if self.candidate.learner.capabilities().stops_early => Wanted::Curve,
            true => Wanted::Model,
            false => Wanted::Margins,
        };
        self.trainer.fit(self.candidate, &self.splits[fold], wanted, budget).await
    }

    /// Gathers what [`CrossValidation::fit_fold`] gave for each split.
    pub async fn gather(self, mut folds: Vec<Attempt>, budget: Budget<Dataset>) -> Result<CandidateFolds> {
        if let Learner::Boosting(boosting) = &self.candidate.learner
            && !folds[0].fit.curve.is_empty()
        {
            self.cut_trees(boosting, &mut folds, budget.labelled(&self.candidate.name)).await?;
        }
        let mut margins: Vec<f64> = folds.iter().flat_map(|fold| &fold.fit.margins).copied().collect();
        let shift =
            if self.candidate.is_rebalanced() { shift_to_rate(&margins, self.training_rate()) } else { 0.0 };
        margins.iter_mut().for_each(|margin| *margin += shift);
        let members: Vec<_> = folds.iter().filter_map(|fold| fold.fit.member.clone()).collect();
        let model = (!members.is_empty()).then(|| Blend { intercept: shift, ..Blend::mean(members) });
        let usage = mean_usage(&folds);
        let seconds = folds.iter().map(|fold| fold.seconds).sum();
        let Attempt { fit, searched, .. } = folds.swap_remove(0);
        let candidate = self.candidate.clone();
        Ok(CandidateFolds {
            candidate,
            margins,
            shift,
            model,
            usage,
            details: fit.details,
            searched,
            seconds,
        })
    }

    /// Cuts the fold models to the number of trees that is best over all folds. A fold's own rows are scored at the
    /// number that is best over the others, since even a shared best would flatter the rows that chose it.
    async fn cut_trees(
        self,
        boosting: &Boosting,
        folds: &mut [Attempt],
        budget: Budget<Dataset>,
    ) -> Result<()> {
        let curves: Vec<_> = folds.iter_mut().map(|fold| std::mem::take(&mut fold.fit.curve)).collect();
        let shortest = curves.iter().map(Vec::len).min().unwrap_or(0);
        let trees_without = |left_out: Option<usize>| {
            let counted = || curves.iter().enumerate().filter(|&(fold, _)| Some(fold) != left_out);
            let total = |round: usize| counted().map(|(_, curve)| curve[round]).sum();
            boosting.trees_for(&(0..shortest).map(total).collect::<Vec<_>>())
        };
        let shared = trees_without(None);
        let rescore = async |(at, (fold, budget)): (usize, (&mut Attempt, Budget<Dataset>))| {
            let mut member = fold.fit.member.clone();
            keep_trees(&mut member, trees_without(Some(at)));
            keep_trees(&mut fold.fit.member, shared);
            let scored =
                budget.predict(Blend::mean(Vec::from_iter(member)), self.splits[at].test.clone()).await?;
            fold.fit.margins = scored.value;
            fold.seconds += scored.seconds;
            Result::<()>::Ok(())
        };
        try_join_all(folds.iter_mut().zip(budget.evenly(self.splits.len())).enumerate().map(rescore)).await?;
        Ok(())
    }

    fn training_rate(self) -> f64 {
        let rows: Vec<_> = self.splits.iter().flat_map(|split| split.train.iter().copied()).collect();
        self.trainer.data.hit_rate(&rows)
    }
}

fn keep_trees(member: &mut Option<Rc<Member>>, count: usize) {
    if let Some(Member { fitted: Fitted::Trees(ensemble), .. }) = member.as_mut().map(Rc::make_mut) {
        ensemble.trees.truncate(count);
    }
}

fn mean_usage(folds: &[Attempt]) -> Vec<Usage> {
    let share = 1.0 / folds.len() as f64;
    let scaled = |usage: &Usage| Usage {
        splits: usage.splits * share,
        gain: usage.gain * share,
        cover: usage.cover * share,
    };
    let all = folds.iter().flat_map(|fold| (0..).zip(fold.fit.usage.iter().map(scaled)));
    Usage::by_input(all, folds[0].fit.usage.len())
}
