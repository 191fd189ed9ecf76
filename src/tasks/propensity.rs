//! `train` for a yes-or-no outcome: test the procedure, learn from all the rows, and report.

use futures_util::future::try_join;

use super::own_scores::own_scores;
use super::setup::Setup;
use super::{TrainOptions, doubt, test_run};
use crate::base::jobs::{Budget, Task};
use crate::base::problem::Result;
use crate::model::{Model, Output, Scores};
use crate::report::{Assessment, Report, Run, Strength};
use crate::table::Table;
use crate::training::{Dataset, FittedHead, Models, Plan, Trainer, fit_head};

/// What `train` gives.
pub struct Trained {
    /// Has learnt from all the rows.
    pub model: Model,
    /// Estimates how it will do on new customers.
    pub report: Report,
    /// The table's own rows, scored out of fold.
    pub scores: Scores,
}

/// The task of training on `table`. `test` is the table of `validation: { table }`.
pub fn train(table: &Table, test: Option<&Table>, options: &TrainOptions) -> Result<Task<Trained>> {
    let (setup, data) = Setup::new(table, test, options)?;
    Ok(Task::new(Dataset::from(data), async move |data, budget| {
        run(&Trainer::new(data, setup.inputs.schema.names()), &setup, budget).await
    }))
}

/// Roughly the seconds that [`train`] would take on one core.
pub fn estimate(table: &Table, test: Option<&Table>, options: &TrainOptions) -> Result<f64> {
    let (setup, data) = Setup::new(table, test, options)?;
    let again = if setup.fits_again() { setup.plan.cost(&data, &setup.test.rows)? } else { 0.0 };
    Ok((setup.plan.cost(&data, setup.first_rows())? + again) / 1e9)
}

async fn run(trainer: &Trainer, setup: &Setup, mut budget: Budget<Dataset>) -> Result<Trained> {
    let subject = setup.subject(&trainer.data);
    let strengths = Strength::of_columns(&subject, setup.learning_rows());
    let for_doubts = budget.take(doubt::share_of_work(setup, &strengths));
    let (fitted, assessment) = test_and_fit(trainer, setup, &strengths, budget.take(0.97)).await?;

    let output =
        Output { calibrator: fitted.ensemble.calibration().calibrator.clone(), shift: subject.shift };
    let mut model = setup.inputs.model(fitted.blend(), output);
    let (shares, scores) = try_join(
        trainer.weigh(&model.head().blend, &setup.test.rows, budget.take(0.7).labelled("drivers")),
        own_scores(trainer, &setup.inputs, &fitted, model.head(), budget.labelled("scoring")),
    )
    .await?;
    let suspects = doubt::suspects(setup, &strengths, &shares, &assessment.evaluation);
    let doubts = doubt::weigh(trainer, setup, &suspects, &assessment.evaluation, for_doubts).await?;

    let run =
        Run { study: setup.study, validation: setup.test.described.clone(), seed: setup.plan.seed, doubts };
    let report = Report::new(&subject, run, assessment, &model, &shares);
    model.report = serde_json::json!(report.for_model_file()).to_string();
    Ok(Trained { model, report, scores })
}

/// The head of all the rows, and what the test says of the procedure that made it.
async fn test_and_fit(
    trainer: &Trainer,
    setup: &Setup,
    strengths: &[Strength],
    mut budget: Budget<Dataset>,
) -> Result<(FittedHead, Assessment)> {
    let for_test = budget.take(if setup.fits_again() { 0.5 } else { 1.0 });
    let test = async {
        let (head, held_out) = test_run::run(trainer, setup, &setup.plan, Models::Blended, for_test).await?;
        let assessment =
            Assessment::new(&setup.subject(&trainer.data), &head, &held_out, strengths, setup.standing);
        Ok((head, assessment))
    };
    if !setup.fits_again() {
        return test.await;
    }
    let on_all_rows =
        async |plan: &Plan| fit_head(trainer, plan, &setup.test.rows, Models::Blended, budget).await;
    if setup.test.described.drift {
        // What suited the early rows may not suit the latest, so every candidate competes again.
        let ((_, assessment), head) = try_join(test, on_all_rows(&setup.plan)).await?;
        return Ok((head, assessment));
    }
    let (tested, assessment) = test.await?;
    let chosen = Plan { candidates: tested.blended().cloned().collect(), ..setup.plan.clone() };
    Ok((on_all_rows(&chosen).await?, assessment))
}
