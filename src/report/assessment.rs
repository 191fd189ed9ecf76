//! Measures the scores of rows that were held out: the part of the report that comes from testing.

use serde::Serialize;
use tsify::Tsify;

use super::baseline::{Baseline, Strength};
use super::leaderboard::{CandidateReport, Standing, leaderboard};
use super::{HeldOut, Subject};
use crate::base::math::pick;
use crate::base::problem::Problem;
use crate::calibration::Method;
use crate::learners::trees::Usage;
use crate::metrics::{Evaluation, measure};
use crate::problem;
use crate::training::FittedHead;

/// What testing found.
pub struct Assessment {
    pub evaluation: Evaluation,
    pub calibration: CalibrationReport,
    pub baseline: Option<Baseline>,
    pub candidates: Vec<CandidateReport>,
    pub dropped: Vec<String>,
    /// How the best tree learner used each input.
    pub usage: Vec<Usage>,
    pub folds: usize,
    pub notices: Vec<Problem>,
}

/// The calibration methods side by side.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CalibrationReport {
    /// The one that the model uses.
    pub method: Method,
    /// The figures under each; `none` is before calibration.
    pub compared: Vec<ComparedCalibration>,
}

/// The figures under one calibration method.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ComparedCalibration {
    /// The method.
    pub method: Method,
    /// Its figures.
    pub evaluation: Evaluation,
}

impl Assessment {
    /// Measures everything in `held_out`, which `head` gave.
    pub fn new(
        subject: &Subject,
        head: &FittedHead,
        held_out: &HeldOut,
        strengths: &[Strength],
        standing: Standing,
    ) -> Self {
        let compared = compare_calibrations(subject, held_out);
        let ComparedCalibration { method, evaluation } = compared[head.ensemble.chosen].clone();
        let candidates = leaderboard(subject, head, held_out, standing);
        Self {
            notices: head
                .failures
                .iter()
                .cloned()
                .chain(caution(&evaluation, held_out.splits.len() > 1))
                .collect(),
            evaluation,
            calibration: CalibrationReport { method, compared },
            baseline: Baseline::new(subject, strengths, &held_out.splits),
            usage: best_usage(head, &candidates),
            candidates,
            dropped: head.dropped.clone(),
            folds: head.splits.len(),
        }
    }
}

fn compare_calibrations(subject: &Subject, held_out: &HeldOut) -> Vec<ComparedCalibration> {
    let labels = pick(subject.data.labels(), &held_out.rows);
    let raw = subject.probabilities(&held_out.blended);
    let compare = |(method, margins): (Method, &Vec<f64>)| ComparedCalibration {
        method,
        evaluation: measure(&labels, &subject.probabilities(margins), &raw, subject.metrics),
    };
    Method::ALL.into_iter().zip(&held_out.calibrated).map(compare).collect()
}

/// How the tree learner with the highest AUC used each input; empty if there is none.
fn best_usage(head: &FittedHead, leaderboard: &[CandidateReport]) -> Vec<Usage> {
    let usages = head.candidates.iter().map(|folds| &folds.usage);
    let of_trees = usages.zip(leaderboard).filter(|(usage, _)| usage.iter().any(|usage| usage.splits > 0.0));
    let best = of_trees.max_by(|(_, a), (_, b)| a.evaluation.auc.total_cmp(&b.evaluation.auc));
    best.map(|(usage, _)| usage.clone()).unwrap_or_default()
}

/// Says so if the model is no better than chance, or too good to be true.
fn caution(evaluation: &Evaluation, is_by_folds: bool) -> Option<Problem> {
    let auc = format!("{:.3}", evaluation.auc);
    // In folds each pair of rows meets twice, either one teaching the model that scores the other. Where there is
    // nothing but chance to learn, that doubles the variance of the AUC.
    let reach =
        (evaluation.auc - evaluation.auc_low) * if is_by_folds { std::f64::consts::SQRT_2 } else { 1.0 };
    if evaluation.auc - reach <= 0.5 {
        return Some(problem!(
            "no-better-than-chance",
            "This model cannot be shown to be better than chance (AUC {auc}). Do not act on its list; add more customers or more telling columns.",
            auc = auc
        ));
    }
    (evaluation.auc >= 0.995).then(|| problem!("too-good", "This model is almost never wrong (AUC {auc}), which is rare with real customers. Check that its main drivers are known before the outcome.", auc = auc))
}
