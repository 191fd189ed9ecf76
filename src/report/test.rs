//! Measures the scores of rows that were held out: the part of the report that comes from testing.

use crate::base::math::{pick, sigmoid, tame};
use crate::base::problem::Problem;
use crate::calibration::Method;
use crate::learners::trees::Usage;
use crate::metrics::{Evaluation, measure};
use crate::problem;
use crate::report::baseline::Baseline;
use crate::report::{CalibrationReport, CandidateReport, ComparedCalibration, FoldFigures};
use crate::tasks::plan::Plan;
use crate::tasks::study::Study;
use crate::training::Dataset;
use crate::training::head::Built;

/// Margins for rows that had no part in making them.
pub struct Judged {
    rows: Vec<u32>,
    candidates: Vec<Vec<f64>>,
    blended: Vec<f64>,
    calibrated: Vec<Vec<f64>>,
}

impl Judged {
    pub fn by_folds(built: &Built) -> Self {
        let candidates = built.tried.iter().map(|(_, tried)| tried.margins.clone()).collect();
        Self {
            rows: built.covered.clone(),
            candidates,
            blended: built.combined.margins.clone(),
            calibrated: built.combined.methods.iter().map(|(_, margins)| margins.clone()).collect(),
        }
    }

    pub fn on_test_rows(built: &Built, rows: &[u32], candidates: Vec<Vec<f64>>) -> Self {
        let blended: Vec<_> = (0..rows.len())
            .map(|row| built.combined.mix.margin(|candidate| candidates[candidate][row]))
            .collect();
        let calibrated = built
            .combined
            .methods
            .iter()
            .map(|(calibrator, _)| blended.iter().map(|&margin| calibrator.apply(margin)).collect())
            .collect();
        Self { rows: rows.to_vec(), candidates, blended, calibrated }
    }
}

/// What testing found.
pub struct Findings {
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

impl Findings {
    /// Measures everything in `judged`. `shift` takes log-odds to the real base rate.
    pub fn new(plan: &Plan, data: &Dataset, built: &Built, judged: Judged, shift: f64) -> Self {
        let probabilities =
            |margins: &[f64]| margins.iter().map(|margin| sigmoid(tame(margin + shift))).collect::<Vec<_>>();
        let (labels, raw) = (pick(&data.labels, &judged.rows), probabilities(&judged.blended));
        let compare = |(method, margins): (Method, &Vec<f64>)| ComparedCalibration {
            method,
            evaluation: measure(&labels, &probabilities(margins), &raw, &plan.metrics),
        };
        let compared: Vec<_> = Method::ALL.into_iter().zip(&judged.calibrated).map(compare).collect();
        let method = built.combined.calibrator.method();
        let evaluation = compared
            .iter()
            .find(|compared| compared.method == method)
            .expect("every method is compared")
            .evaluation
            .clone();

        let alone = |labels: &[bool], margins: &[f64]| {
            let own = probabilities(margins);
            measure(labels, &own, &own, &plan.metrics)
        };
        let mut candidates = Vec::new();
        for (((candidate, tried), margins), &weight) in
            built.tried.iter().zip(&judged.candidates).zip(&built.combined.mix.shares)
        {
            let mut rest = &tried.margins[..];
            let in_fold = |split: &crate::sampling::Split| {
                let (labels, margins) =
                    (pick(&data.labels, &split.test), rest.split_off(..split.test.len())?);
                let Evaluation { confusion, auc, pr_auc, brier, log_loss, .. } =
                    (labels.contains(&true) && labels.contains(&false)).then(|| alone(&labels, margins))?;
                Some(FoldFigures {
                    accuracy: confusion.accuracy,
                    precision: confusion.precision,
                    recall: confusion.recall,
                    f1: confusion.f1,
                    auc,
                    pr_auc,
                    brier,
                    log_loss,
                })
            };
            candidates.push(CandidateReport {
                name: candidate.name.clone(),
                kind: candidate.learner.kind().to_owned(),
                learner: candidate.choice.clone(),
                // That paper compares its learners by their folds, and keeps the test rows for calibration.
                evaluation: if plan.study == Some(Study::Calibration) {
                    alone(&pick(&data.labels, &built.covered), &tried.margins)
                } else {
                    alone(&labels, margins)
                },
                details: tried.shown.0.clone(),
                searched: tried.shown.1.clone(),
                folds: built.splits.iter().filter_map(in_fold).collect(),
                weight,
                seconds: tried.seconds,
            });
        }
        let with_usage = built
            .tried
            .iter()
            .zip(&candidates)
            .filter(|((_, tried), _)| tried.usage.iter().any(|usage| usage.splits > 0.0));
        let usage = with_usage
            .max_by(|a, b| a.1.evaluation.auc.total_cmp(&b.1.evaluation.auc))
            .map(|((_, tried), _)| tried.usage.clone())
            .unwrap_or_default();
        let notices = built.failures.iter().cloned().chain(doubt(&evaluation)).collect();
        let splits = plan.outer.as_ref().map_or(&built.splits[..], std::slice::from_ref);
        let baseline = Baseline::new(data, &plan.inputs.schema.names(), splits, shift, &plan.metrics);
        Self {
            evaluation,
            calibration: CalibrationReport { method, compared },
            baseline,
            candidates,
            dropped: built.dropped.clone(),
            usage,
            folds: built.splits.len(),
            notices,
        }
    }
}

/// Says so if the model is no better than chance, or too good to be true.
fn doubt(evaluation: &Evaluation) -> Option<Problem> {
    let auc = format!("{:.3}", evaluation.auc);
    if evaluation.auc_low <= 0.5 {
        return Some(problem!(
            "no-better-than-chance",
            "This model cannot be shown to be better than chance (AUC {auc}). Do not act on its list; add more customers or more telling columns.",
            auc = auc
        ));
    }
    (evaluation.auc >= 0.995).then(|| problem!("too-good", "This model is almost never wrong (AUC {auc}), which is rare with real customers. Check that its main drivers are known before the outcome.", auc = auc))
}
