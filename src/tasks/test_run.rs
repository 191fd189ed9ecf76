//! Fits a head without the test rows, and scores them.

use futures_util::future::try_join_all;

use super::setup::Setup;
use crate::base::jobs::Budget;
use crate::base::problem::Result;
use crate::report::HeldOut;
use crate::training::{Dataset, FittedHead, Models, Plan, Trainer, fit_head};

/// Follows `plan` under the setup's test. Under folds, `models` says which candidates are then refitted on all rows.
pub async fn run(
    trainer: &Trainer,
    setup: &Setup,
    plan: &Plan,
    models: Models,
    mut budget: Budget<Dataset>,
) -> Result<(FittedHead, HeldOut)> {
    let Some(split) = &setup.test.split else {
        let head = fit_head(trainer, plan, &setup.test.rows, models, budget).await?;
        let held_out = HeldOut::by_folds(&head);
        return Ok((head, held_out));
    };
    let head = fit_head(trainer, plan, &split.train, Models::Every, budget.take(0.96)).await?;
    let models = head.candidates.iter().filter_map(|folds| folds.model.as_ref());
    let budgets = budget.labelled("testing").evenly(head.candidates.len());
    let margins =
        try_join_all(models.zip(budgets).map(|(model, budget)| trainer.predict(model, &split.test, budget)))
            .await?;
    let held_out = HeldOut::on_test_rows(&head, split, margins);
    Ok((head, held_out))
}
