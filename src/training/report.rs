//! What training tells the user.

use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::Dataset;
use super::plan::Plan;
use super::train::Built;
use super::validation::Described;
use crate::calibration::Method;
use crate::features::{Excluded, Exclusion, Schema, Target};
use crate::learners::trees::Usage;
use crate::math::{pick, sigmoid, tame};
use crate::metrics::{self, Evaluation, measure};
use crate::model::Model;
use crate::problem;
use crate::problem::Problem;

/// The findings of `train`, as plain JSON. It holds no customer's row.
#[derive(Debug, Serialize, Tsify)]
pub struct Report {
    /// What is predicted.
    pub target: Target,
    /// How the figures were obtained.
    pub validation: Described,
    /// The figures of the whole procedure: blend and calibration included.
    pub evaluation: Evaluation,
    /// The chosen calibration, beside the others.
    pub calibration: CalibrationReport,
    /// The leaderboard, in the order given.
    pub candidates: Vec<CandidateReport>,
    /// The columns that the model uses.
    pub used: Vec<String>,
    /// The others, with the reason.
    pub excluded: Vec<Excluded>,
    /// The used columns, the most influential first.
    pub importance: Vec<Importance>,
    /// What the user should know before trusting the model.
    pub notices: Vec<Problem>,
    /// The seed that repeats this run.
    pub seed: f64,
}

/// The part of a report that a model file keeps.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Summary {
    /// How the figures were obtained; null for a model from `fit`.
    pub validation: Option<Described>,
    /// The figures; null for a model from `fit`.
    pub evaluation: Option<Evaluation>,
    /// The used columns, the most influential first. From `fit`, only for tree learners, by total gain.
    pub importance: Vec<Importance>,
}

/// The calibration methods side by side.
#[derive(Debug, Serialize, Tsify)]
pub struct CalibrationReport {
    /// The one that the model uses.
    pub method: Method,
    /// The figures under each; `none` is before calibration.
    pub compared: Vec<ComparedCalibration>,
}

/// The figures under one calibration method.
#[derive(Debug, Serialize, Tsify)]
pub struct ComparedCalibration {
    /// The method.
    pub method: Method,
    /// Its figures.
    pub evaluation: Evaluation,
}

/// One row of the leaderboard.
#[derive(Debug, Serialize, Tsify)]
pub struct CandidateReport {
    /// Unique in the report.
    pub name: String,
    /// Its kind of learner.
    pub kind: String,
    /// Pass this in `learners` to train it alone.
    #[tsify(type = "LearnerChoice")]
    pub learner: Value,
    /// Its figures, uncalibrated.
    pub evaluation: Evaluation,
    /// Its figures in each fold.
    pub folds: Vec<FoldFigures>,
    /// Its share of the blend.
    pub weight: f64,
    /// The time of its folds, summed over the workers.
    pub seconds: f64,
}

/// A candidate's main figures in one fold.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FoldFigures {
    pub accuracy: f64,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    pub auc: f64,
    pub pr_auc: f64,
    pub brier: f64,
    pub log_loss: f64,
}

/// How much one column matters.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Importance {
    /// Its name.
    pub column: String,
    /// Its share of all the movement in the scores; the shares add up to one.
    pub importance: f64,
    /// How many splits the best tree learner made on it; null if there is none.
    pub splits: Option<f64>,
    /// The mean gain of those splits.
    pub gain: Option<f64>,
    /// Their mean cover: the hessian of the rows divided.
    pub cover: Option<f64>,
}

impl Importance {
    /// The features that are `needed`, by descending `shares`.
    pub fn list(schema: &Schema, needed: &[bool], shares: &[f64], usage: &[Usage]) -> Vec<Self> {
        let of = |at: usize| {
            let per_split = |total: fn(&Usage) -> f64| {
                usage.get(at).map(|usage| if usage.splits > 0.0 { total(usage) / usage.splits } else { 0.0 })
            };
            let column = schema.features[at].name.clone();
            Self {
                column,
                importance: shares[at],
                splits: usage.get(at).map(|usage| usage.splits),
                gain: per_split(|usage| usage.gain),
                cover: per_split(|usage| usage.cover),
            }
        };
        let mut list: Vec<_> = (0..shares.len()).filter(|&at| needed[at]).map(of).collect();
        list.sort_by(|a, b| b.importance.total_cmp(&a.importance));
        list
    }
}

/// Margins for rows that had no part in making them.
pub(super) struct Judged {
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

/// The part of the report that comes from testing.
pub(super) struct Findings {
    evaluation: Evaluation,
    calibration: CalibrationReport,
    candidates: Vec<CandidateReport>,
    usage: Vec<Usage>,
    folds: usize,
    notices: Vec<Problem>,
}

/// Measures everything in `judged`. `shift` takes log-odds to the real base rate.
pub(super) fn findings(plan: &Plan, data: &Dataset, built: &Built, judged: Judged, shift: f64) -> Findings {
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

    let alone = |labels: &[bool], margins: &[f64], options: &metrics::Options| {
        let own = probabilities(margins);
        measure(labels, &own, &own, options)
    };
    let mut candidates = Vec::new();
    for (((candidate, tried), margins), &weight) in
        built.tried.iter().zip(&judged.candidates).zip(&built.combined.mix.shares)
    {
        let mut rest = &tried.margins[..];
        let in_fold = |split: &crate::sampling::Split| {
            let (labels, margins) = (pick(&data.labels, &split.test), rest.split_off(..split.test.len())?);
            let Evaluation { confusion, auc, pr_auc, brier, log_loss, .. } = (labels.contains(&true)
                && labels.contains(&false))
            .then(|| alone(&labels, margins, &plan.metrics))?;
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
            evaluation: alone(&labels, margins, &plan.metrics),
            folds: built.splits.iter().filter_map(in_fold).collect(),
            weight,
            seconds: tried.seconds,
        });
    }
    let with_usage = built.tried.iter().zip(&candidates).filter(|((_, tried), _)| !tried.usage.is_empty());
    let usage = with_usage
        .max_by(|a, b| a.1.evaluation.auc.total_cmp(&b.1.evaluation.auc))
        .map(|((_, tried), _)| tried.usage.clone())
        .unwrap_or_default();
    let notices = built.failures.iter().cloned().chain(doubt(&evaluation)).collect();
    Findings {
        evaluation,
        calibration: CalibrationReport { method, compared },
        candidates,
        usage,
        folds: built.splits.len(),
        notices,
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

impl Report {
    pub(super) fn new(plan: &Plan, findings: Findings, model: &Model, shares: &[f64]) -> Self {
        let Findings { evaluation, calibration, candidates, usage, folds, notices } = findings;
        let needed = model.info().columns;
        let (used, dropped): (Vec<_>, Vec<_>) =
            plan.inputs.used.iter().cloned().partition(|name| needed.contains(name));
        Self {
            target: model.target.clone(),
            validation: Described { folds, ..plan.validation.clone() },
            evaluation,
            calibration,
            candidates,
            used,
            excluded: plan
                .inputs
                .excluded
                .iter()
                .cloned()
                .chain(dropped.into_iter().map(|column| Excluded { column, code: Exclusion::Unselected }))
                .collect(),
            importance: Importance::list(&model.schema, &model.needed(), shares, &usage),
            notices: plan.inputs.notices.iter().cloned().chain(notices).collect(),
            seed: plan.seed.0 as f64,
        }
    }

    /// What the model file keeps of it.
    pub fn summary(&self) -> Summary {
        Summary {
            validation: Some(self.validation.clone()),
            evaluation: Some(self.evaluation.clone()),
            importance: self.importance.clone(),
        }
    }
}
