//! What a worker can be asked to do for training, and what it answers.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::mix::{Choice, Mix, Sample};
use super::resampling::Resample;
use crate::base::packed;
use crate::calibration::Calibrator;
use crate::learners::trees::Usage;
use crate::learners::{Details, Learner};
use crate::model::{Blend, Member};
use crate::sampling::Split;

/// One piece of training.
#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Fits on the split's training rows and scores its test rows.
    Fit {
        /// What to fit.
        recipe: Recipe,
        /// On which rows.
        split: Split,
        /// What is wanted back.
        wanted: Wanted,
    },
    /// Gives the margins of rows.
    Predict(Blend, Rc<[u32]>),
    /// Gives, for each input, the summed size of its effects on rows.
    Weigh(Blend, Rc<[u32]>),
    /// Chooses the candidates' weights.
    Mix(Choice, Sample),
    /// Fits every calibration method to the margins and outcomes of the split's training rows, and gives the
    /// test rows' calibrated margins.
    Calibrate(Rc<[f64]>, Rc<[bool]>, Split),
}

/// What a fit sends back beside the test rows' margins.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    /// Nothing more.
    Margins,
    /// The model.
    Model,
    /// The model, stopped by the test rows, and their loss after each tree. Those margins are not fit to report.
    Curve,
}

/// Exactly what to fit, with every search already done.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// The learner.
    pub learner: Learner,
    /// The inputs that it gets, ascending.
    pub inputs: Vec<usize>,
    /// How its rows are evened out.
    pub resample: Option<Resample>,
}

/// What a job gives.
#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// To [`Job::Fit`].
    Fit(Box<SplitFit>),
    /// To [`Job::Predict`] and [`Job::Weigh`].
    Values(#[serde(with = "packed")] Vec<f64>),
    /// To [`Job::Mix`].
    Mix(Mix),
    /// To [`Job::Calibrate`].
    Calibrations(Vec<Calibration>),
}

/// A recipe fitted on one split.
#[derive(Serialize, Deserialize)]
pub struct SplitFit {
    /// The model, if it was wanted.
    pub member: Option<Rc<Member>>,
    /// The margins of the test rows.
    #[serde(with = "packed")]
    pub margins: Vec<f64>,
    /// Their loss after each tree, if it was wanted.
    pub curve: Vec<f64>,
    /// By input of the dataset, if the learner tells.
    pub usage: Vec<Usage>,
    /// What the learner can show.
    pub details: Details,
}

/// A calibrator, and the log-odds of rows that had no part in fitting what calibrated them.
#[derive(Serialize, Deserialize)]
pub struct Calibration {
    /// The calibrator.
    pub calibrator: Calibrator,
    /// The log-odds.
    #[serde(with = "packed")]
    pub margins: Vec<f64>,
}
