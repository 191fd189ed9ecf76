//! Candidates under way, and the dropping of those that are plainly losing after one fold.

use std::pin::Pin;

use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, MaybeDone, join_all, maybe_done};

use super::Dataset;
use super::cross_validation::{CandidateFolds, CrossValidation};
use super::mix::{Column, plainly_losing};
use super::portfolio::STEADY;
use super::search::Attempt;
use crate::base::jobs::Budget;
use crate::base::problem::Result;
use crate::loss::Targets;

/// A candidate's cross-validation, which may yet be given up.
pub struct Entrant<'a> {
    pub validation: CrossValidation<'a>,
    /// Each gives out its jobs when it is first polled.
    folds: Vec<MaybeDone<LocalBoxFuture<'a, Result<Attempt>>>>,
    gathering: Budget<Dataset>,
}

impl<'a> Entrant<'a> {
    /// If it `races`, its first fold goes before other work.
    pub fn new(validation: CrossValidation<'a>, races: bool, mut budget: Budget<Dataset>) -> Self {
        let gathering = budget.take(0.02);
        let fold = |(at, budget): (usize, Budget<Dataset>)| {
            let budget = if races && at == 0 { budget.urgent() } else { budget };
            maybe_done(validation.fit_fold(at, budget).boxed_local())
        };
        let folds = budget.evenly(validation.splits.len()).into_iter().enumerate().map(fold).collect();
        Self { validation, folds, gathering }
    }

    /// Runs all its folds.
    pub async fn finish(mut self) -> Result<CandidateFolds> {
        join_all(&mut self.folds).await;
        let folds =
            self.folds.iter_mut().filter_map(|fold| Pin::new(fold).take_output()).collect::<Result<_>>()?;
        self.validation.gather(folds, self.gathering).await
    }

    fn is_steady(&self) -> bool {
        self.validation.candidate.name == STEADY
    }

    fn first_margins(&self) -> Option<Column<'_>> {
        let MaybeDone::Done(Ok(attempt)) = &self.folds[0] else { return None };
        Some(Column { margins: &attempt.fit.margins, are_log_odds: true })
    }
}

/// Runs every entrant on the first fold, whose test rows have these `targets`, and says which should be dropped.
/// One that has failed stays, for its failure to be reported.
pub async fn losers(entrants: &mut [&mut Entrant<'_>], targets: &Targets) -> Vec<bool> {
    for steady in entrants.iter_mut().filter(|entrant| entrant.is_steady()) {
        steady.folds.iter_mut().for_each(|fold| _ = fold.now_or_never());
    }
    join_all(entrants.iter_mut().map(|entrant| &mut entrant.folds[0])).await;
    let columns: Vec<_> = entrants.iter().filter_map(|entrant| entrant.first_margins()).collect();
    let mut losing = plainly_losing(&columns, targets).into_iter();
    let is_dropped = |entrant: &&mut Entrant| {
        entrant.first_margins().is_some() && losing.next() == Some(true) && !entrant.is_steady()
    };
    entrants.iter().map(is_dropped).collect()
}
