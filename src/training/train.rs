//! The whole of `train`: try the candidates, combine them, judge the result, and learn from all the rows.

use std::rc::Rc;

use futures_util::future::{join_all, try_join_all};

use super::blending::Column;
use super::combining::{Combined, combine};
use super::dataset::Wanted;
use super::plan::Plan;
use super::report::{self, Judged, Report};
use super::trying::{Trainer, Tried};
use super::validation::TestMethod;
use super::{Candidate, Dataset, TrainOptions};
use crate::jobs::{Budget, Task};
use crate::math::{self, logit, pick, sigmoid, tame};
use crate::model::{Blend, Model, Output, Scores, ranks};
use crate::problem;
use crate::problem::{Problem, Result};
use crate::sampling::{Population, Split};
use crate::table::Table;

/// What `train` gives.
pub struct Trained {
    /// Has learnt from all the rows.
    pub model: Model,
    /// Estimates how it will do on new customers.
    pub report: Report,
    /// The table's own rows, scored out of fold.
    pub scores: Scores,
    /// Whether each of those rows is a known hit.
    pub hits: Vec<bool>,
}

/// The task of training on `table`. `test` is the table of `validation: { table }`.
pub fn train(table: &Table, test: Option<&Table>, options: &TrainOptions) -> Result<Task<Trained>> {
    let (plan, data) = Plan::new(table, test, options)?;
    Ok(Task::new(data, async move |data, budget| {
        Run { trainer: Trainer { data }, plan }.finish(budget).await
    }))
}

struct Run {
    trainer: Trainer,
    plan: Plan,
}

/// The procedure, carried out on some rows.
pub(super) struct Built<'a> {
    /// The candidates that finished.
    pub tried: Vec<(&'a Candidate, Tried)>,
    pub splits: Vec<Split>,
    /// The splits' test rows, in the order of every out-of-fold vector.
    pub covered: Vec<u32>,
    pub combined: Combined,
    pub failures: Vec<Problem>,
}

impl Run {
    async fn finish(self, mut budget: Budget<Dataset>) -> Result<Trained> {
        let Self { trainer, plan } = &self;
        let (known, all): (&[u32], Vec<_>) = (&plan.inputs.known, plan.candidates.iter().collect());
        let rate = |rows: &[u32]| math::hit_rate(&pick(&trainer.data.labels, rows));
        let shift = plan.metrics.base_rate.map_or(0.0, |real| logit(real) - logit(rate(known)));

        let (findings, built) = match &plan.outer {
            None => {
                let built = self.build(&all, known, false, budget.take(0.97)).await?;
                (report::findings(plan, &trainer.data, &built, Judged::by_folds(&built), shift), built)
            }
            Some(outer) => {
                let again = plan.validation.method != TestMethod::Table;
                let built =
                    self.build(&all, &outer.train, true, budget.take(if again { 0.45 } else { 0.9 })).await?;
                let models = built.tried.iter().filter_map(|(_, tried)| tried.model.as_ref());
                let tests = models
                    .zip(budget.take(0.05).labelled("testing").evenly(built.tried.len()))
                    .map(|(model, budget)| trainer.predict(model, &outer.test, budget));
                let findings = report::findings(
                    plan,
                    &trainer.data,
                    &built,
                    Judged::on_test_rows(&built, &outer.test, try_join_all(tests).await?),
                    shift,
                );
                let chosen: Vec<_> = built
                    .tried
                    .iter()
                    .zip(&built.combined.mix.shares)
                    .filter(|(_, share)| **share > 0.0)
                    .map(|((candidate, _), _)| *candidate)
                    .collect();
                (
                    findings,
                    if again { self.build(&chosen, known, false, budget.take(0.95)).await? } else { built },
                )
            }
        };

        let mut blend = Blend { members: Vec::new(), intercept: built.combined.mix.intercept };
        for ((_, tried), &weight) in
            built.tried.iter().zip(&built.combined.mix.weights).filter(|(_, weight)| **weight != 0.0)
        {
            blend.add(weight, tried.model.as_ref().expect("the chosen candidates were refitted"));
        }
        let output = Output { calibrator: built.combined.calibrator.clone(), shift };
        let importance = trainer.weigh(&blend, known, budget.take(0.7).labelled("drivers")).await?;
        let scores = self.own_scores(&built, &blend, &output, budget.labelled("scoring")).await?;

        let hits = trainer.data.labels[..plan.inputs.rows].to_vec();
        let mut model = Model {
            target: plan.inputs.target.clone(),
            customer: plan.inputs.customer.clone(),
            schema: plan.inputs.schema.clone(),
            blend,
            output,
            summary: String::new(),
        };
        let report = Report::new(plan, findings, &model, &importance);
        model.summary = serde_json::json!(report.summary()).to_string();
        Ok(Trained { model, report, scores, hits })
    }

    /// Cross-validates `candidates` on `rows`, combines them, and gives each chosen one (or `every` one) a model of all `rows`.
    async fn build<'a>(
        &self,
        candidates: &[&'a Candidate],
        rows: &[u32],
        every: bool,
        budget: Budget<Dataset>,
    ) -> Result<Built<'a>> {
        let Self { trainer, plan } = self;
        let data = &trainer.data;
        let splits = data.folds(rows, plan.validation.folds, plan.seed.of("folds").at(rows.len()))?;
        let whole =
            Split { train: rows.into(), test: Rc::new([]), seed: plan.seed.of("whole").at(rows.len()) };
        let refit = async |candidate: &Candidate, budget| {
            trainer
                .fit(candidate, &whole, Wanted::Model, budget)
                .await
                .map(|fit| Blend::mean(Vec::from_iter(fit.value.member)))
        };

        let cost = |candidate: &Candidate, rows: usize| candidate.cost(rows, data.frame.inputs.len());
        let costs = candidates.iter().flat_map(|candidate| {
            [
                splits.iter().map(|split| cost(candidate, split.train.len())).sum(),
                if candidate.learner.is_bagged() { 0.0 } else { cost(candidate, rows.len()) },
            ]
        });
        let mut budgets = budget.divide(costs).into_iter();
        let attempts = candidates.iter().map(|&candidate| {
            let (for_folds, for_refit) =
                budgets.next().zip(budgets.next()).expect("two budgets for each candidate");
            // A model that is sure to be needed is fitted beside the folds, not after them.
            let (now, later) = if (every || candidates.len() == 1) && !candidate.learner.is_bagged() {
                (Some(for_refit), None)
            } else {
                (None, Some(for_refit))
            };
            let (splits, refit) = (&splits, &refit);
            async move {
                let early =
                    futures_util::future::OptionFuture::from(now.map(|budget| refit(candidate, budget)));
                let (tried, model) = futures_util::future::join(
                    trainer.cross_validate(candidate, splits, for_folds.labelled(&candidate.name)),
                    early,
                )
                .await;
                let mut tried = tried?;
                tried.model =
                    model.transpose()?.map(|model| Blend { intercept: tried.shift, ..model }).or(tried.model);
                Ok::<_, Problem>(((candidate, tried), later))
            }
        });
        let (mut tried, mut spare, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        for (candidate, attempt) in candidates.iter().zip(join_all(attempts).await) {
            match attempt {
                Ok((finished, budget)) => {
                    tried.push(finished);
                    spare.push(budget);
                }
                Err(problem) if candidates.len() == 1 => return Err(problem),
                Err(problem) => failures.push(problem!(
                    "candidate-failed",
                    "“{value}” was left out of the comparison. {reason}",
                    value = candidate.name,
                    reason = problem.message
                )),
            }
        }
        if tried.is_empty() {
            return Err(failures.swap_remove(0));
        }

        let covered: Vec<u32> = splits.iter().flat_map(|split| split.test.iter().copied()).collect();
        let (labels, groups) = (pick(&data.labels, &covered), pick(&data.groups, &covered));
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
        let combined = combine(&columns, &labels, &parts, plan.choice, plan.calibration);

        let lacking = tried
            .iter_mut()
            .zip(spare)
            .zip(&combined.mix.shares)
            .filter(|(((_, tried), _), share)| tried.model.is_none() && (every || **share > 0.0));
        try_join_all(lacking.map(async |(((candidate, tried), budget), _)| {
            tried.model = Some(Blend {
                intercept: tried.shift,
                ..refit(candidate, budget.expect("it was not spent early")).await?
            });
            Ok::<_, Problem>(())
        }))
        .await?;
        Ok(Built { tried, splits, covered, combined, failures })
    }

    /// Out-of-fold scores for the rows that have them, and the final model's for the rest.
    async fn own_scores(
        &self,
        built: &Built<'_>,
        blend: &Blend,
        output: &Output,
        budget: Budget<Dataset>,
    ) -> Result<Scores> {
        let rows = self.plan.inputs.rows;
        let (mut raw, mut probability) = (vec![f64::NAN; rows], vec![f64::NAN; rows]);
        for ((&row, &margin), &calibrated) in
            built.covered.iter().zip(&built.combined.margins).zip(built.combined.calibrated())
        {
            (raw[row as usize], probability[row as usize]) =
                (output.raw(margin), sigmoid(tame(calibrated + output.shift)));
        }
        let rest: Vec<u32> = (0..rows as u32).filter(|&row| raw[row as usize].is_nan()).collect();
        for (&row, margin) in rest.iter().zip(self.trainer.predict(blend, &rest, budget).await?) {
            (raw[row as usize], probability[row as usize]) = (output.raw(margin), output.probability(margin));
        }
        Ok(Scores {
            probability,
            rank: ranks(&raw),
            raw,
            as_of: self.plan.inputs.schema.as_of.map(crate::table::dates::iso),
            ..Scores::default()
        })
    }
}
