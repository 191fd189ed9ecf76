//! The procedure on one set of rows: cross-validate the candidates, combine them, and refit those that are needed.

use std::pin::Pin;
use std::rc::Rc;

use futures_util::FutureExt;
use futures_util::future::{
    LocalBoxFuture, MaybeDone, OptionFuture, join, join_all, maybe_done, try_join_all,
};

use crate::base::jobs::Budget;
use crate::base::math::pick;
use crate::base::problem::{Problem, Result};
use crate::learners::Size;
use crate::model::Blend;
use crate::problem;
use crate::sampling::{Population, Split};
use crate::tasks::plan::{Inner, Plan};
use crate::training::Candidate;
use crate::training::Dataset;
use crate::training::cross_validation::{Attempt, Trainer, Tried};
use crate::training::dataset::Wanted;
use crate::training::ensemble::{Combined, combine};
use crate::training::mix::{
    Choice, Column, {self},
};
use crate::training::portfolio::STEADY;

/// What the procedure gave.
pub struct Built<'a> {
    /// The candidates that finished.
    pub tried: Vec<(&'a Candidate, Tried)>,
    /// The names of those that were plainly losing after the first fold.
    pub dropped: Vec<String>,
    pub splits: Vec<Split>,
    /// The splits' test rows, in the order of every out-of-fold vector.
    pub covered: Vec<u32>,
    pub combined: Combined,
    pub failures: Vec<Problem>,
}

/// A candidate under way, with the budgets that it has yet to spend.
struct Entrant<'a, 'b> {
    candidate: &'a Candidate,
    /// Each gives out its jobs when it is first polled.
    folds: Vec<MaybeDone<LocalBoxFuture<'b, Result<Attempt>>>>,
    gathering: Budget<Dataset>,
    refit: Budget<Dataset>,
}

/// One run of the procedure.
pub struct Build<'a> {
    pub trainer: &'a Trainer,
    pub plan: &'a Plan,
    pub rows: &'a [u32],
    /// Whether every candidate needs a model of all the rows, and not just those in the blend.
    pub every: bool,
}

impl<'a> Build<'a> {
    /// The splits that the candidates are compared on.
    pub fn splits(plan: &Plan, data: &Dataset, rows: &[u32]) -> Result<Vec<Split>> {
        let seed = plan.seed.of("folds").at(rows.len());
        match &plan.inner {
            Inner::Folds(count) => data.folds(rows, *count, seed),
            Inner::Holdout(share) => Ok(vec![data.usable(data.population().holdout(rows, *share, seed))?]),
            Inner::Given(split) => Ok(vec![split.clone()]),
        }
    }

    pub async fn run(&self, candidates: &[&'a Candidate], mut budget: Budget<Dataset>) -> Result<Built<'a>> {
        let Self { trainer, plan, rows, every } = *self;
        let splits = Self::splits(plan, &trainer.data, rows)?;
        let is_bagged = |candidate: &Candidate| candidate.is_bagged() && splits.len() > 1;
        // A model that is sure to be needed is fitted beside the folds, not after them.
        let is_sure = |at: usize| every || candidates.len() == 1 || (at == 0 && plan.choice == Choice::First);
        let cost = |candidate: &Candidate, rows: usize| {
            candidate.costs(Size::of(&trainer.data.frame, rows)).iter().sum::<f64>()
        };
        let costs = candidates.iter().enumerate().map(|(at, candidate)| {
            let refit = if is_bagged(candidate) {
                0.0
            } else {
                cost(candidate, rows.len()) / if is_sure(at) { 1.0 } else { candidates.len() as f64 }
            };
            (cost(candidate, splits[0].train.len()) * splits.len() as f64, refit)
        });
        let (costs, races) = (costs.collect::<Vec<_>>(), plan.races && splits.len() > 2);
        let enter =
            |((&candidate, mut budget), (folds, refit)): ((&&'a Candidate, Budget<Dataset>), &(f64, f64))| {
                let (refit, gathering) = (budget.take(refit / (folds + refit).max(1.0)), budget.take(0.02));
                let fold = |(at, budget): (usize, Budget<Dataset>)| {
                    let budget = if races && at == 0 { budget.urgent() } else { budget };
                    maybe_done(trainer.fit_fold(candidate, &splits[at], splits.len(), budget).boxed_local())
                };
                let folds = budget.evenly(splits.len()).into_iter().enumerate().map(fold).collect();
                Entrant { candidate, folds, gathering, refit }
            };
        let mut entrants: Vec<_> = candidates
            .iter()
            .zip(budget.take(0.98).divide(costs.iter().map(|(folds, refit)| folds + refit)))
            .zip(&costs)
            .map(enter)
            .collect();
        let dropped = if races { self.race(&mut entrants, &splits[0]).await } else { Vec::new() };

        let is_alone = entrants.len() == 1;
        let runs = entrants.into_iter().enumerate().map(
            async |(at, Entrant { candidate, mut folds, gathering, refit })| {
                let (now, later) = if is_sure(at) && !is_bagged(candidate) {
                    (Some(refit), None)
                } else {
                    (None, Some(refit))
                };
                let validated = async {
                    join_all(&mut folds).await;
                    let outputs = folds.iter_mut().filter_map(|fold| Pin::new(fold).take_output());
                    let folds = outputs.collect::<Result<_>>()?;
                    trainer.gather(candidate, &splits, folds, gathering).await
                };
                let (tried, model) =
                    join(validated, OptionFuture::from(now.map(|budget| self.refit(candidate, budget))))
                        .await;
                let finish = |tried: Tried| {
                    Ok(Tried {
                        model: model
                            .transpose()?
                            .map(|model| Blend { intercept: tried.shift, ..model })
                            .or(tried.model),
                        ..tried
                    })
                };
                (candidate, tried.and_then(finish), later)
            },
        );
        let (mut tried, mut spare, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        for (candidate, outcome, budget) in join_all(runs).await {
            match outcome {
                Ok(finished) => {
                    tried.push((candidate, finished));
                    spare.push(budget);
                }
                Err(problem) if is_alone => return Err(problem),
                Err(problem) => failures.push(problem!(
                    "candidate-failed",
                    "“{value}” was left out of the comparison. {reason}",
                    value = candidate.name,
                    reason = problem.message,
                    cause = problem
                )),
            }
        }
        if tried.is_empty() {
            return Err(failures.swap_remove(0));
        }

        let covered: Vec<u32> = splits.iter().flat_map(|split| split.test.iter().copied()).collect();
        let (labels, groups) = (pick(&trainer.data.labels, &covered), pick(&trainer.data.groups, &covered));
        let parts = Population { labels: &labels, groups: &groups }.folds(
            &(0..covered.len() as u32).collect::<Vec<_>>(),
            5,
            plan.seed.of("combining"),
        );
        let columns: Vec<_> = tried
            .iter()
            .map(|(candidate, tried)| Column {
                margins: &tried.margins,
                are_log_odds: candidate.learner.gives_log_odds(),
            })
            .collect();
        let combined =
            combine(&columns, &labels, &parts, (plan.choice, plan.calibration), budget.labelled("blending"))
                .await?;

        let lacking = tried
            .iter_mut()
            .zip(spare)
            .zip(&combined.mix.shares)
            .filter(|(((_, tried), _), share)| tried.model.is_none() && **share > 0.0);
        try_join_all(lacking.map(async |(((candidate, tried), budget), _)| {
            tried.model = Some(Blend {
                intercept: tried.shift,
                ..self.refit(candidate, budget.expect("it was not spent early")).await?
            });
            Result::<()>::Ok(())
        }))
        .await?;
        Ok(Built { tried, dropped, splits, covered, combined, failures })
    }

    async fn refit(&self, candidate: &Candidate, budget: Budget<Dataset>) -> Result<Blend> {
        let whole = Split {
            train: self.rows.into(),
            test: Rc::new([]),
            seed: self.plan.seed.of("whole").at(self.rows.len()),
        };
        Ok(Blend::mean(Vec::from_iter(
            self.trainer.fit(candidate, &whole, Wanted::Model, budget).await?.answer.member,
        )))
    }

    /// Runs every entrant on the first fold, removes those that are plainly losing, and gives their names.
    async fn race(&self, entrants: &mut Vec<Entrant<'a, '_>>, first: &Split) -> Vec<String> {
        let is_steady = |entrant: &Entrant| entrant.candidate.name == STEADY;
        for fold in
            entrants.iter_mut().filter(|entrant| is_steady(entrant)).flat_map(|entrant| &mut entrant.folds)
        {
            fold.now_or_never();
        }
        join_all(entrants.iter_mut().map(|entrant| &mut entrant.folds[0])).await;
        let margins: Vec<_> = entrants
            .iter()
            .map(|entrant| match &entrant.folds[0] {
                MaybeDone::Done(Ok(attempt)) => Some(&attempt.answer.values[..]),
                _ => None,
            })
            .collect();
        let mut losing =
            mix::plainly_losing(&margins, &pick(&self.trainer.data.labels, &first.test)).into_iter();
        entrants
            .extract_if(.., |entrant| losing.next() == Some(true) && !is_steady(entrant))
            .map(|entrant| entrant.candidate.name.clone())
            .collect()
    }
}
