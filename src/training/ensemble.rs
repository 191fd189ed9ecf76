//! Blends and calibrates out-of-fold margins, and cross-fits both steps so that they can be judged on the same rows.

use std::rc::Rc;

use futures_util::future::try_join_all;

use crate::base::jobs::Budget;
use crate::base::math::{softplus, standard_errors};
use crate::base::problem::Result;
use crate::calibration::{Calibrator, Method};
use crate::sampling::{Seed, Split};
use crate::training::Dataset;
use crate::training::dataset::{Answer, Job};
use crate::training::mix::{Choice, Column, Mix, Sample};

/// The blend and calibrator of all the rows, and each row's scores from ones fitted without it.
pub struct Combined {
    /// For the final model.
    pub mix: Mix,
    /// For the final model.
    pub calibrator: Calibrator,
    /// Each row's blended margin.
    pub margins: Vec<f64>,
    /// Each method, fitted on all rows, with each row's calibrated log-odds.
    pub methods: Vec<(Calibrator, Vec<f64>)>,
}

/// Combines `columns`. `parts` divide their rows for cross-fitting; `method` is none to choose one.
pub async fn combine(
    columns: &[Column<'_>],
    labels: &[bool],
    parts: &[Split],
    (choice, method): (Choice, Option<Method>),
    mut budget: Budget<Dataset>,
) -> Result<Combined> {
    let whole = Split { train: (0..labels.len() as u32).collect(), test: Rc::new([]), seed: Seed(0) };
    // One candidate is picked once: margins of unlike learners, fold beside fold, would rank nothing.
    let mixed_on = [&whole].into_iter().chain(parts.iter().filter(|_| choice == Choice::Blend));
    let jobs = mixed_on.map(|split| Job::Mix(choice, Sample::of(columns, labels, &split.train)));
    let mut mixes = run_all(jobs.collect(), budget.take(0.5)).await?.into_iter().map(|answer| answer.mix);
    let mix = mixes.next().expect("one was chosen on all rows");
    let margin_by = |mix: &Mix, row: u32| mix.margin(|candidate| columns[candidate].margins[row as usize]);
    let mut margins = vec![0.0; labels.len()];
    for part in parts {
        let own = mixes.next().unwrap_or_else(|| mix.clone());
        part.test.iter().for_each(|&row| margins[row as usize] = margin_by(&own, row));
    }

    let (crossed, outcomes): (Rc<[f64]>, Rc<[bool]>) = (margins[..].into(), labels.into());
    let mut jobs: Vec<_> =
        parts.iter().map(|part| Job::Calibrate(crossed.clone(), outcomes.clone(), part.clone())).collect();
    jobs.push(Job::Calibrate(whole.train.iter().map(|&row| margin_by(&mix, row)).collect(), outcomes, whole));
    let mut answers = run_all(jobs, budget).await?;
    let on_all_rows = answers.pop().expect("it was asked for last").calibrators;
    let cross_fitted = |(at, calibrator): (usize, Calibrator)| {
        let mut calibrated = margins.clone();
        for (Split { test, .. }, answer) in parts.iter().zip(&answers) {
            test.iter()
                .zip(&answer.values[at * test.len()..])
                .for_each(|(&row, &value)| calibrated[row as usize] = value);
        }
        (calibrator, calibrated)
    };
    let methods: Vec<_> = on_all_rows.into_iter().enumerate().map(cross_fitted).collect();
    let chosen = method
        .and_then(|method| Method::ALL.iter().position(|&known| known == method))
        .unwrap_or_else(|| best(&methods, labels));
    Ok(Combined { mix, calibrator: methods[chosen].0.clone(), margins, methods })
}

async fn run_all(jobs: Vec<Job>, budget: Budget<Dataset>) -> Result<Vec<Answer>> {
    let runs = budget.evenly(jobs.len()).into_iter().zip(jobs).map(|(budget, job)| budget.run(job));
    Ok(try_join_all(runs).await?.into_iter().map(|answer| answer.value).collect())
}

/// The method with the least cross-fitted log-loss. One with more freedom must win by a standard error,
/// since a gain within the noise does not carry over to new customers.
fn best(methods: &[(Calibrator, Vec<f64>)], labels: &[bool]) -> usize {
    let losses = |at: usize| {
        methods[at]
            .1
            .iter()
            .zip(labels)
            .map(|(&margin, &hit)| softplus(if hit { -margin } else { margin }))
            .collect::<Vec<_>>()
    };
    let (mut best, mut least) = (0, losses(0));
    for at in 1..methods.len() {
        let rival = losses(at);
        if standard_errors(least.iter().zip(&rival).map(|(a, b)| a - b)) > 1.0 {
            (best, least) = (at, rival);
        }
    }
    best
}

impl Combined {
    /// Each row's log-odds under the chosen method.
    pub fn calibrated(&self) -> &[f64] {
        self.methods
            .iter()
            .find(|(calibrator, _)| calibrator.method() == self.calibrator.method())
            .map_or(&self.margins, |(_, calibrated)| calibrated)
    }
}
