//! Fits one head: cross-validates the candidates, combines them, and refits those that are needed.

use std::rc::Rc;

use futures_util::future::{OptionFuture, join, join_all, try_join_all};

use super::cross_validation::CrossValidation;
use super::jobs::Wanted;
use super::mix::Column;
use super::race::{self, Entrant};
use super::{Candidate, CandidateFolds, Choice, Dataset, Ensemble, Plan, Trainer};
use crate::base::jobs::Budget;
use crate::base::math::pick;
use crate::base::problem::{Problem, Result};
use crate::learners::Size;
use crate::loss::Units;
use crate::model::Blend;
use crate::problem;
use crate::sampling::Split;

/// Which candidates need a model of all the rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Models {
    /// None: only the out-of-fold margins are wanted.
    None,
    /// Those in the blend.
    Blended,
    /// All that finish.
    Every,
}

/// A head with all that was seen in fitting it.
pub struct FittedHead {
    /// The candidates that finished.
    pub candidates: Vec<CandidateFolds>,
    /// The names of those that were plainly losing after the first fold.
    pub dropped: Vec<String>,
    /// Why others did not finish.
    pub failures: Vec<Problem>,
    /// What they were compared on.
    pub splits: Vec<Split>,
    /// The splits' test rows, in the order of every out-of-fold vector.
    pub covered: Vec<u32>,
    /// How they are combined.
    pub ensemble: Ensemble,
    units: Units,
}

impl FittedHead {
    /// The candidates with a share in the blend.
    pub fn blended(&self) -> impl Iterator<Item = &Candidate> {
        let shares = self.candidates.iter().zip(&self.ensemble.mix.shares);
        shares.filter(|(_, share)| **share > 0.0).map(|(folds, _)| &folds.candidate)
    }

    /// The model of all the rows, unless [`Models::None`] was asked for. Its margins are for the targets as they were given.
    pub fn blend(&self) -> Blend {
        let mix = &self.ensemble.mix;
        let mut blend = Blend { members: Vec::new(), intercept: self.units.apply(mix.intercept) };
        for (folds, &weight) in self.candidates.iter().zip(&mix.weights).filter(|(_, weight)| **weight != 0.0)
        {
            blend.add(
                weight * self.units.factor,
                folds.model.as_ref().expect("the blended candidates were refitted"),
            );
        }
        blend
    }

    /// The margins of the `covered` rows, likewise, from models that had not seen them.
    pub fn out_of_fold(&self) -> impl Iterator<Item = f64> {
        self.ensemble.margins.iter().map(|&margin| self.units.apply(margin))
    }
}

/// Follows `plan` on `rows` of the trainer's data, whatever its loss, weights and strata.
pub async fn fit_head(
    trainer: &Trainer,
    plan: &Plan,
    rows: &[u32],
    models: Models,
    mut budget: Budget<Dataset>,
) -> Result<FittedHead> {
    let data = &trainer.data;
    let splits = plan.splits(data, rows)?;
    let procedure = Procedure { trainer, plan, rows, models, splits: &splits };
    let mut runs = procedure.start(budget.take(0.98));
    let dropped = procedure.race(&mut runs).await;
    let (finished, failures) = procedure.finish(runs).await?;
    let (mut candidates, spare): (Vec<_>, Vec<_>) = finished.into_iter().unzip();

    let covered: Vec<u32> = splits.iter().flat_map(|split| split.test.iter().copied()).collect();
    let columns: Vec<_> = candidates
        .iter()
        .map(|folds| Column {
            margins: &folds.margins,
            are_log_odds: folds.candidate.learner.capabilities().log_odds,
        })
        .collect();
    let (targets, groups) = (data.targets.take(&covered), pick(&data.groups, &covered));
    let ensemble = Ensemble::fit(&columns, &targets, &groups, plan, budget.labelled("blending")).await?;
    if models != Models::None {
        procedure.refit_blended(&mut candidates, spare, &ensemble.mix.shares).await?;
    }
    Ok(FittedHead { candidates, dropped, failures, splits, covered, ensemble, units: targets.units })
}

/// What the steps of [`fit_head`] share.
struct Procedure<'a> {
    trainer: &'a Trainer,
    plan: &'a Plan,
    rows: &'a [u32],
    models: Models,
    splits: &'a [Split],
}

/// A candidate under way.
struct Run<'a> {
    entrant: Entrant<'a>,
    /// For its model of all the rows.
    refit: Budget<Dataset>,
    /// Whether that model is sure to be needed, and so is fitted beside the folds and not after them.
    refits_early: bool,
}

/// A candidate that has finished, and the budget for its model of all the rows if that is unspent.
type Finished = (CandidateFolds, Option<Budget<Dataset>>);

impl<'a> Procedure<'a> {
    fn races(&self) -> bool {
        self.plan.races && self.splits.len() > 2
    }

    fn validation(&self, at: usize) -> CrossValidation<'a> {
        CrossValidation { trainer: self.trainer, candidate: &self.plan.candidates[at], splits: self.splits }
    }

    fn refits_early(&self, at: usize) -> bool {
        let is_sure = match self.models {
            Models::None => false,
            Models::Blended => {
                self.plan.candidates.len() == 1 || (at == 0 && self.plan.choice == Choice::First)
            }
            Models::Every => true,
        };
        is_sure && !self.validation(at).is_bagged()
    }

    /// Shares `budget` among the candidates by their costs.
    fn start(&self, budget: Budget<Dataset>) -> Vec<Run<'a>> {
        let count = self.plan.candidates.len();
        let cost = |at: usize, rows: usize| {
            self.plan.candidates[at].costs(Size::of(&self.trainer.data.frame, rows)).total()
        };
        let of_folds = |at: usize| cost(at, self.splits[0].train.len()) * self.splits.len() as f64;
        let of_refit = |at: usize| match self.refits_early(at) {
            true => cost(at, self.rows.len()),
            false if self.validation(at).is_bagged() => 0.0,
            false => cost(at, self.rows.len()) / count as f64,
        };
        let run = |(at, mut budget): (usize, Budget<Dataset>)| {
            let refit = budget.take(of_refit(at) / (of_folds(at) + of_refit(at)).max(1.0));
            Run {
                entrant: Entrant::new(self.validation(at), self.races(), budget),
                refit,
                refits_early: self.refits_early(at),
            }
        };
        budget
            .divide((0..count).map(|at| of_folds(at) + of_refit(at)))
            .into_iter()
            .enumerate()
            .map(run)
            .collect()
    }

    /// Removes the runs that are plainly losing after the first fold, and gives their names.
    async fn race(&self, runs: &mut Vec<Run<'a>>) -> Vec<String> {
        if !self.races() {
            return Vec::new();
        }
        let targets = self.trainer.data.targets.take(&self.splits[0].test);
        let mut entrants: Vec<_> = runs.iter_mut().map(|run| &mut run.entrant).collect();
        let mut losers = race::losers(&mut entrants, &targets).await.into_iter();
        runs.extract_if(.., |_| losers.next() == Some(true))
            .map(|run| run.entrant.validation.candidate.name.clone())
            .collect()
    }

    /// Ends every run. One that fails becomes a notice, unless none is left.
    async fn finish(&self, runs: Vec<Run<'a>>) -> Result<(Vec<Finished>, Vec<Problem>)> {
        let names: Vec<_> = runs.iter().map(|run| &run.entrant.validation.candidate.name).collect();
        let outcomes = join_all(runs.into_iter().map(|run| self.finish_one(run))).await;
        let (mut finished, mut failures) = (Vec::new(), Vec::new());
        for (name, outcome) in names.iter().zip(outcomes) {
            match outcome {
                Ok(candidate) => finished.push(candidate),
                Err(problem) if names.len() == 1 => return Err(problem),
                Err(problem) => failures.push(problem!(
                    "candidate-failed",
                    "“{value}” was left out of the comparison. {reason}",
                    value = name,
                    reason = problem.message,
                    cause = problem
                )),
            }
        }
        if finished.is_empty() { Err(failures.swap_remove(0)) } else { Ok((finished, failures)) }
    }

    async fn finish_one(&self, Run { entrant, refit, refits_early }: Run<'a>) -> Result<Finished> {
        let candidate = entrant.validation.candidate;
        let (now, later) = if refits_early { (Some(refit), None) } else { (None, Some(refit)) };
        let early = OptionFuture::from(now.map(|budget| self.refit(candidate, budget)));
        let (folds, model) = join(entrant.finish(), early).await;
        let mut folds = folds?;
        if let Some(model) = model {
            folds.model = Some(Blend { intercept: folds.shift, ..model? });
        }
        Ok((folds, later))
    }

    /// Gives a model of all the rows to each candidate that has a share and no model yet.
    async fn refit_blended(
        &self,
        candidates: &mut [CandidateFolds],
        budgets: Vec<Option<Budget<Dataset>>>,
        shares: &[f64],
    ) -> Result<()> {
        let mut refits = Vec::new();
        for (at, (folds, budget)) in candidates.iter_mut().zip(budgets).enumerate() {
            if let Some(budget) = budget.filter(|_| folds.model.is_none() && shares[at] > 0.0) {
                refits.push(async move {
                    folds.model =
                        Some(Blend { intercept: folds.shift, ..self.refit(&folds.candidate, budget).await? });
                    Result::<()>::Ok(())
                });
            }
        }
        try_join_all(refits).await?;
        Ok(())
    }

    async fn refit(&self, candidate: &Candidate, budget: Budget<Dataset>) -> Result<Blend> {
        let seed = self.plan.seed.of("whole").at(self.rows.len());
        let whole = Split { train: self.rows.into(), test: Rc::new([]), seed };
        let attempt = self.trainer.fit(candidate, &whole, Wanted::Model, budget).await?;
        Ok(Blend::mean(Vec::from_iter(attempt.fit.member)))
    }
}
