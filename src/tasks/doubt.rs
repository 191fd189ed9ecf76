//! Columns that dominate a very good model. One may be honest or may have been filled in after the outcome, and only
//! the user knows which. So it stays in the model, and the report gives the figures without it too.

use super::setup::Setup;
use super::test_run;
use crate::base::jobs::Budget;
use crate::base::problem::{Problem, Result, percent};
use crate::metrics::Evaluation;
use crate::problem;
use crate::report::{Strength, top_hit_rate};
use crate::training::{Dataset, Models, Trainer};

/// From this AUC a model is very good.
const VERY_GOOD: f64 = 0.85;
/// A column dominates if it passes either test: the part of the model's AUC above one half that it reaches alone, and
/// its share of the movement in the scores. It is nearly the whole model, or it outweighs all other columns together.
const DOMINANCE: [(f64, f64); 2] = [(0.88, 0.15), (0.75, 0.5)];
/// It is doubtful if the model loses this much AUC without it.
const LEAST_FALL: f64 = 0.05;

/// The share of the progress bar to keep for a second fit, going by whether one is likely.
pub fn share_of_work(setup: &Setup, strengths: &[Strength]) -> f64 {
    if setup.unvouched.iter().any(|&at| strengths[at].auc >= 0.9) { 0.4 } else { 0.01 }
}

/// The features that are worth a second fit, given their `shares` of a model with this `evaluation`.
pub fn suspects(
    setup: &Setup,
    strengths: &[Strength],
    shares: &[f64],
    evaluation: &Evaluation,
) -> Vec<usize> {
    // A handful of rows can reach any AUC by luck.
    if evaluation.auc < VERY_GOOD || evaluation.auc_low < 0.7 {
        return Vec::new();
    }
    let dominates = |&at: &usize| {
        let part = (strengths[at].auc - 0.5) / (evaluation.auc - 0.5);
        DOMINANCE.iter().any(|&(least_part, least_share)| part >= least_part && shares[at] >= least_share)
    };
    setup.unvouched.iter().copied().filter(dominates).collect()
}

/// Runs the same test without the `suspects`, and gives a notice for each if the model then does much worse than `with`.
/// They are left out together, since one that is filled in afterwards would stand in for another.
pub async fn weigh(
    trainer: &Trainer,
    setup: &Setup,
    suspects: &[usize],
    with: &Evaluation,
    budget: Budget<Dataset>,
) -> Result<Vec<Problem>> {
    if suspects.is_empty() {
        return Ok(Vec::new());
    }
    let mut plan = setup.plan.without(suspects);
    plan.candidates.retain(|candidate| !candidate.inputs(&trainer.data.frame).is_empty());
    let (auc_without, top_without) = if plan.candidates.is_empty() {
        (0.5, with.positives / with.rows as f64)
    } else {
        let (_, held_out) = test_run::run(trainer, setup, &plan, Models::None, budget).await?;
        let without = setup.subject(&trainer.data).measure(&held_out.rows, &held_out.blended);
        (without.auc, top_hit_rate(&without))
    };
    if with.auc - auc_without < LEAST_FALL {
        return Ok(Vec::new());
    }
    let columns: Vec<_> = suspects.iter().map(|&at| &trainer.names[at]).collect();
    let rounded = |figure: f64| (figure * 1000.0).round() / 1000.0;
    let notice = |column: &&String| {
        problem!(
            "doubtful-column",
            "The model leans heavily on “{column}”. With it, the hit rate of the top 10% is {top} (AUC {auc}); without it, {topWithout} (AUC {aucWithout}). If it was known before the outcome, keep it. If it was filled in or updated afterwards, leave it out: only the lower figures can then be expected.",
            column = column,
            columns = columns,
            auc = rounded(with.auc),
            aucWithout = rounded(auc_without),
            hitRate = rounded(top_hit_rate(with)),
            hitRateWithout = rounded(top_without),
            top = percent(top_hit_rate(with)),
            topWithout = percent(top_without)
        )
    };
    Ok(columns.iter().map(notice).collect())
}
