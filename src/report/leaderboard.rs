//! The candidates side by side.

use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::{HeldOut, Subject};
use crate::learners::Details;
use crate::metrics::{Confusion, Evaluation};
use crate::sampling::Split;
use crate::training::{CandidateFolds, FittedHead, Searched};

/// One row of the leaderboard.
#[derive(Clone, Debug, Serialize, Tsify)]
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
    /// What its fit on the first split can show.
    pub details: Details,
    /// What its searches found on the first split.
    pub searched: Searched,
    /// Its share of the blend.
    pub weight: f64,
    /// The time of its folds, summed over the workers.
    pub seconds: f64,
}

/// A candidate's main figures in one fold.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FoldFigures {
    /// The share called rightly, at a threshold of one half.
    pub accuracy: f64,
    /// The share of hits among those called.
    pub precision: f64,
    /// The share of hits that were called.
    pub recall: f64,
    /// The harmonic mean of precision and recall.
    pub f1: f64,
    /// The chance that a hit outranks a non-hit.
    pub auc: f64,
    /// Average precision.
    pub pr_auc: f64,
    /// The mean squared error of the probabilities.
    pub brier: f64,
    /// The mean of −ln(probability given to what happened).
    pub log_loss: f64,
}

/// Which rows the candidates' figures are from.
#[derive(Clone, Copy)]
pub enum Standing {
    /// Those of the headline.
    Test,
    /// The folds, even where other rows were set aside for the headline.
    Folds,
}

/// A row for each of the head's candidates.
pub fn leaderboard(
    subject: &Subject,
    head: &FittedHead,
    held_out: &HeldOut,
    standing: Standing,
) -> Vec<CandidateReport> {
    let row = |(at, folds): (usize, &CandidateFolds)| CandidateReport {
        name: folds.candidate.name.clone(),
        kind: folds.candidate.learner.kind().to_owned(),
        learner: folds.candidate.choice.clone(),
        evaluation: match standing {
            Standing::Test => subject.measure(&held_out.rows, &held_out.candidates[at]),
            Standing::Folds => subject.measure(&head.covered, &folds.margins),
        },
        folds: by_fold(subject, &head.splits, &folds.margins),
        details: folds.details.clone(),
        searched: folds.searched.clone(),
        weight: head.ensemble.mix.shares[at],
        seconds: folds.seconds,
    };
    head.candidates.iter().enumerate().map(row).collect()
}

/// The figures of each split that tested both hits and non-hits. `margins` run split after split.
fn by_fold(subject: &Subject, splits: &[Split], mut margins: &[f64]) -> Vec<FoldFigures> {
    let figures = |split: &Split| {
        let own = margins.split_off(..split.test.len())?;
        let is_mixed = !subject.classes(&split.test).contains(&0);
        let Evaluation {
            confusion: Confusion { accuracy, precision, recall, f1, .. },
            auc,
            pr_auc,
            brier,
            log_loss,
            ..
        } = is_mixed.then(|| subject.measure(&split.test, own))?;
        Some(FoldFigures { accuracy, precision, recall, f1, auc, pr_auc, brier, log_loss })
    };
    splits.iter().filter_map(figures).collect()
}
