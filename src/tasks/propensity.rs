//! The whole of `train`: build the model, judge the procedure, and learn from all the rows.

use futures_util::future::try_join_all;

use crate::base::jobs::{Budget, Task};
use crate::base::math::{
    logit, pick, sigmoid, tame, {self},
};
use crate::base::problem::Result;
use crate::learners::Size;
use crate::model::{Blend, Model, Output, Scores, ranks};
use crate::problem;
use crate::report::Report;
use crate::report::test::{Findings, Judged};
use crate::table::Table;
use crate::tasks::TrainOptions;
use crate::tasks::plan::Plan;
use crate::training::Dataset;
use crate::training::cross_validation::Trainer;
use crate::training::head::{Build, Built};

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
        run(&Trainer::new(data, plan.inputs.schema.names()), &plan, budget).await
    }))
}

/// Roughly the seconds that [`train`] would take on one core.
pub fn estimate(table: &Table, test: Option<&Table>, options: &TrainOptions) -> Result<f64> {
    let (plan, data) = Plan::new(table, test, options)?;
    let of_build = |rows: &[u32]| {
        let splits = Build::splits(&plan, &data, rows)?;
        let cost = |rows: usize| {
            plan.candidates
                .iter()
                .flat_map(|candidate| candidate.costs(Size::of(&data.frame, rows)))
                .sum::<f64>()
        };
        Result::<f64>::Ok(
            cost(splits[0].train.len()) * splits.len() as f64
                + cost(rows.len()) / plan.candidates.len() as f64,
        )
    };
    let outer = plan.outer.as_ref().map_or(Ok(0.0), |outer| of_build(&outer.train))?;
    Ok((outer + if plan.builds_again() || plan.outer.is_none() { of_build(&plan.rows)? } else { 0.0 }) / 1e9)
}

async fn run(trainer: &Trainer, plan: &Plan, mut budget: Budget<Dataset>) -> Result<Trained> {
    let (known, all): (&[u32], Vec<_>) = (&plan.rows, plan.candidates.iter().collect());
    let shift = plan
        .metrics
        .base_rate
        .map_or(0.0, |real| logit(real) - logit(math::hit_rate(&pick(&trainer.data.labels, known))));
    let on_all_rows = Build { trainer, plan, rows: known, every: false };
    let (findings, built) = match &plan.outer {
        None => {
            let built = on_all_rows.run(&all, budget.take(0.97)).await?;
            (Findings::new(plan, &trainer.data, &built, Judged::by_folds(&built), shift), built)
        }
        Some(outer) => {
            let built = Build { rows: &outer.train, every: true, ..on_all_rows }
                .run(&all, budget.take(if plan.builds_again() { 0.5 } else { 0.9 }))
                .await?;
            let models = built.tried.iter().filter_map(|(_, tried)| tried.model.as_ref());
            let tests = models
                .zip(budget.take(0.05).labelled("testing").evenly(built.tried.len()))
                .map(|(model, budget)| trainer.predict(model, &outer.test, budget));
            let findings = Findings::new(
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
                if plan.builds_again() { on_all_rows.run(&chosen, budget.take(0.95)).await? } else { built },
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
    let scores = own_scores(trainer, plan, &built, &blend, &output, budget.labelled("scoring")).await?;

    let mut model = plan.inputs.model(blend, output);
    let report = Report::new(plan, &trainer.data, findings, &model, &importance);
    model.summary = serde_json::json!(report.summary()).to_string();
    Ok(Trained { model, report, scores, hits: trainer.data.labels[..plan.inputs.rows].to_vec() })
}

/// Out-of-fold scores for the rows that have them, and the final model's for the rest.
async fn own_scores(
    trainer: &Trainer,
    plan: &Plan,
    built: &Built<'_>,
    blend: &Blend,
    output: &Output,
    budget: Budget<Dataset>,
) -> Result<Scores> {
    let rows = plan.inputs.rows;
    let (mut raw, mut probability) = (vec![f64::NAN; rows], vec![f64::NAN; rows]);
    for ((&row, &margin), &calibrated) in built
        .covered
        .iter()
        .zip(&built.combined.margins)
        .zip(built.combined.calibrated())
        .filter(|((row, _), _)| (**row as usize) < rows)
    {
        (raw[row as usize], probability[row as usize]) =
            (output.raw(margin), sigmoid(tame(calibrated + output.shift)));
    }
    let seen = plan
        .inputs
        .known
        .iter()
        .filter(|&&row| raw.get(row as usize).is_some_and(|raw| raw.is_nan()))
        .count();
    let rest: Vec<u32> = (0..rows as u32).filter(|&row| raw[row as usize].is_nan()).collect();
    for (&row, margin) in rest.iter().zip(trainer.predict(blend, &rest, budget).await?) {
        (raw[row as usize], probability[row as usize]) = (output.raw(margin), output.probability(margin));
    }
    let notices = (seen > 0).then(|| problem!("scored-in-sample", "This run tested on one split, so {count} of these customers are scored by a model that learnt from them. Score a new file, or test by folds, before acting on the list.", count = seen));
    Ok(Scores {
        probability,
        rank: ranks(&raw),
        raw,
        as_of: plan.inputs.schema.as_of.map(crate::cells::dates::iso),
        notices: Vec::from_iter(notices),
        ..Scores::default()
    })
}
