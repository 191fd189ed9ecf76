//! What training tells the user.

mod assessment;
mod baseline;
mod drivers;
mod held_out;
mod importance;
mod leaderboard;
mod profile;
mod segments;
mod study;
mod subject;
mod validation;

pub(crate) use assessment::Assessment;
use assessment::CalibrationReport;
use baseline::Baseline;
pub(crate) use baseline::{Strength, top_hit_rate};
use drivers::Driver;
pub(crate) use held_out::HeldOut;
pub use importance::Importance;
use leaderboard::CandidateReport;
pub(crate) use leaderboard::Standing;
use segments::Segment;
use serde::Serialize;
pub use study::Study;
use subject::FileCounts;
pub(crate) use subject::{Customers, Subject};
use tsify::Tsify;
pub use validation::{Described, TestMethod};

use crate::base::problem::Problem;
use crate::metrics::Evaluation;
use crate::model::Model;
use crate::question::{Question, Target};
use crate::sampling::Seed;
use crate::screening::{Excluded, Exclusion};

const MOST_DRIVERS: usize = 12;

/// The findings of `train`, as plain JSON. It holds no customer's row.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Report {
    /// What the model answers.
    pub question: Question,
    /// What is predicted.
    pub target: Target,
    /// The rows of the file whose outcome is known.
    pub file: FileCounts,
    /// The protocol that was followed, if any.
    pub study: Option<Study>,
    /// How the figures were obtained.
    pub validation: Described,
    /// The figures of the whole procedure: blend and calibration included. Its counts are of the rows that were tested on.
    pub evaluation: Evaluation,
    /// The chosen calibration, beside the others.
    pub calibration: CalibrationReport,
    /// The best one-column rule; null if the table has only sequences.
    pub baseline: Option<Baseline>,
    /// The leaderboard, in the order given.
    pub candidates: Vec<CandidateReport>,
    /// The default candidates that were plainly losing after the first fold, and were not finished.
    pub dropped: Vec<String>,
    /// The columns that the model uses.
    pub used: Vec<String>,
    /// The others, with the reason.
    pub excluded: Vec<Excluded>,
    /// The used columns, the most influential first.
    pub importance: Vec<Importance>,
    /// How the outcome moves with each of the first twelve of those.
    pub drivers: Vec<Driver>,
    /// Groups of customers whose hit rate stands out: the highest first, and last the lowest.
    pub segments: Vec<Segment>,
    /// What the user should know before trusting the model.
    pub notices: Vec<Problem>,
    /// The seed that repeats this run.
    pub seed: f64,
}

/// The main part of a report, which a model from `fit` has too.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Summary {
    /// How the figures were obtained; null for a model from `fit`.
    pub validation: Option<Described>,
    /// The figures; null for a model from `fit`.
    pub evaluation: Option<Evaluation>,
    /// The used columns, the most influential first. From `fit`: by total gain for trees, by squared weight for logistic regression, and otherwise empty.
    pub importance: Vec<Importance>,
    /// What training had to say.
    pub notices: Vec<Problem>,
}

/// How a run of `train` went, beside its figures.
pub(crate) struct Run {
    pub study: Option<Study>,
    pub validation: Described,
    pub seed: Seed,
    /// The notices of doubtful columns.
    pub doubts: Vec<Problem>,
}

impl Report {
    /// `shares` are the features' shares of the movement in the model's scores.
    pub(crate) fn new(
        subject: &Subject,
        run: Run,
        assessment: Assessment,
        model: &Model,
        shares: &[f64],
    ) -> Self {
        let Subject { inputs, .. } = subject;
        let (schema, needed) = (&model.schema, model.needed());
        let importance = Importance::list(schema, &needed, shares, &assessment.usage);
        let leading = importance
            .iter()
            .filter_map(|entry| schema.features.iter().position(|feature| feature.name == entry.column));
        let drivers = leading.take(MOST_DRIVERS).map(|at| Driver::new(subject, at)).collect();

        let columns: rustc_hash::FxHashSet<_> = model.info().columns.into_iter().collect();
        let (used, unused): (Vec<_>, Vec<_>) =
            inputs.used.iter().cloned().partition(|name| columns.contains(name));
        let unselected = unused.into_iter().map(|column| Excluded { column, code: Exclusion::Unselected });
        let notices =
            [inputs.notices.clone(), run.doubts, assessment.notices, Vec::from_iter(model.privacy_notice())];
        Self {
            question: model.question.clone(),
            target: model.question.target.clone(),
            file: subject.counts(),
            study: run.study,
            validation: Described { folds: assessment.folds, ..run.validation },
            evaluation: assessment.evaluation,
            calibration: assessment.calibration,
            baseline: assessment.baseline,
            candidates: assessment.candidates,
            dropped: assessment.dropped,
            used,
            excluded: inputs.excluded.iter().cloned().chain(unselected).collect(),
            importance,
            drivers,
            segments: segments::find(subject, &needed),
            notices: notices.concat(),
            seed: run.seed.0 as f64,
        }
    }

    /// The report as a model file keeps it: with no timings, which would make the bytes differ from run to run,
    /// and with nothing that quotes a cell.
    pub fn for_model_file(&self) -> Self {
        let mut kept = self.clone();
        kept.candidates.iter_mut().for_each(|candidate| candidate.seconds = 0.0);
        kept.notices.retain(|notice| !notice.fields.contains_key("value"));
        if self.validation.quotes_few {
            kept.validation.tested_from = None;
        }
        kept
    }
}
