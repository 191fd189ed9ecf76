//! Blends and calibrates out-of-fold margins, and cross-fits both steps so that they can be judged on the same rows.

use std::rc::Rc;

use futures_util::future::try_join_all;

use super::jobs::Calibration;
use super::mix::{Choice, Column, Mix, Sample};
use super::{Dataset, Plan};
use crate::base::jobs::Budget;
use crate::base::math::{softplus, standard_errors};
use crate::base::problem::Result;
use crate::calibration::{Calibrator, Method};
use crate::loss::Targets;
use crate::sampling::{Population, Seed, Split};

/// The parts that the rows are divided into for cross-fitting.
const PARTS: usize = 5;

/// The blend and calibrator of all the rows, and each row's scores from ones fitted without it.
pub struct Ensemble {
    /// For the final model.
    pub mix: Mix,
    /// Each row's blended margin.
    pub margins: Vec<f64>,
    /// Every method. Only plain hits are calibrated: other targets have the one that changes nothing.
    pub calibrations: Vec<Calibration>,
    /// The place among those of the final model's.
    pub chosen: usize,
}

impl Ensemble {
    /// Combines `columns`, whose rows have these `targets` and `groups`.
    pub(super) async fn fit(
        columns: &[Column<'_>],
        targets: &Targets,
        groups: &[u32],
        plan: &Plan,
        mut budget: Budget<Dataset>,
    ) -> Result<Self> {
        let whole = Split { train: (0..groups.len() as u32).collect(), test: Rc::new([]), seed: Seed(0) };
        let parts = Population { strata: targets.strata(), groups }.folds(
            &whole.train,
            PARTS,
            plan.seed.of("combining"),
        );

        // One candidate is picked once: margins of unlike learners, fold beside fold, would rank nothing.
        let mixed_on = [&whole].into_iter().chain(parts.iter().filter(|_| plan.choice == Choice::Blend));
        let budgets = budget.take(0.5).evenly(mixed_on.clone().count());
        let choose = |(split, budget): (&Split, Budget<Dataset>)| {
            budget.mix(plan.choice, Sample::of(columns, targets, &split.train))
        };
        let mut mixes = try_join_all(mixed_on.zip(budgets).map(choose)).await?;
        let mix = mixes.remove(0);
        let margin_by =
            |mix: &Mix, row: u32| mix.margin(|candidate| columns[candidate].margins[row as usize]);
        let mut margins = vec![0.0; groups.len()];
        for (at, part) in parts.iter().enumerate() {
            let own = mixes.get(at).unwrap_or(&mix);
            part.test.iter().for_each(|&row| margins[row as usize] = margin_by(own, row));
        }
        if !targets.is_plain() {
            let calibrations = vec![Calibration { calibrator: Calibrator::None, margins: margins.clone() }];
            return Ok(Self { mix, margins, calibrations, chosen: 0 });
        }

        let (crossed, labels): (Rc<[f64]>, Rc<[bool]>) = (margins[..].into(), targets.labels[..].into());
        let of_final_mix = whole.train.iter().map(|&row| margin_by(&mix, row)).collect();
        let fits = parts.iter().map(|part| (crossed.clone(), part.clone())).chain([(of_final_mix, whole)]);
        let jobs = fits
            .zip(budget.evenly(PARTS + 1))
            .map(|((margins, split), budget)| budget.calibrate(margins, labels.clone(), split));
        let calibrations = cross_fitted(try_join_all(jobs).await?, &parts, groups.len());
        let asked = Method::ALL.iter().position(|&method| Some(method) == plan.calibration);
        let chosen = asked.unwrap_or_else(|| best(&calibrations, &labels));
        Ok(Self { mix, margins, calibrations, chosen })
    }

    /// The final model's calibrator, and each row's log-odds under its method.
    pub fn calibration(&self) -> &Calibration {
        &self.calibrations[self.chosen]
    }
}

/// Each method's calibrator of all the rows, which comes last among the `answers`, with the margins from the `parts`.
fn cross_fitted(mut answers: Vec<Vec<Calibration>>, parts: &[Split], rows: usize) -> Vec<Calibration> {
    let mut calibrations = answers.pop().expect("it was asked for last");
    for (method, calibration) in calibrations.iter_mut().enumerate() {
        calibration.margins = vec![0.0; rows];
        for (part, answer) in parts.iter().zip(&answers) {
            for (&row, &margin) in part.test.iter().zip(&answer[method].margins) {
                calibration.margins[row as usize] = margin;
            }
        }
    }
    calibrations
}

/// The method with the least cross-fitted log-loss. One with more freedom must win by a standard error,
/// since a gain within the noise does not carry over to new customers.
fn best(methods: &[Calibration], labels: &[bool]) -> usize {
    let losses = |at: usize| {
        methods[at]
            .margins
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
