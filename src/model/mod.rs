//! The trained model: scoring and the file format.

mod blend;
mod file;
mod scoring;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use blend::{Blend, Member};
pub use scoring::{ScoreOptions, Scores, Scoring, parse_day, ranks};

use crate::calibration::{Calibrator, Method};
use crate::features::{Schema, Target};
use crate::math::{sigmoid, tame};
use crate::table::dates;

/// Everything needed to score a new file, and no customer's row or ID.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// What it predicts.
    pub target: Target,
    /// The column that told customers apart in training.
    pub customer: Option<String>,
    /// How it reads a file.
    pub schema: Schema,
    /// Its learners.
    pub blend: Blend,
    /// From margins to probabilities.
    pub output: Output,
    /// A [`Summary`](crate::training::Summary) as JSON, so that reports can grow without changing the file format.
    pub summary: String,
}

/// How a blend's margin becomes probabilities.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    /// Fitted at the training file's share of hits.
    pub calibrator: Calibrator,
    /// The log-odds from that share to the real one.
    pub shift: f64,
}

impl Output {
    /// The probability before calibration.
    pub fn raw(&self, margin: f64) -> f64 {
        sigmoid(tame(margin + self.shift))
    }

    /// The calibrated probability.
    pub fn probability(&self, margin: f64) -> f64 {
        match self.calibrator {
            Calibrator::None => self.raw(margin),
            _ => sigmoid(tame(self.calibrator.apply(margin) + self.shift)),
        }
    }
}

/// What can be told of a model without scoring anything.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelInfo {
    /// What it predicts.
    pub target: Target,
    /// The columns that a file must have.
    pub columns: Vec<String>,
    /// The customer ID column of the training file.
    pub customer: Option<String>,
    /// The date to which ages were counted; null if it uses no dates.
    pub as_of: Option<String>,
    /// How it is calibrated.
    pub calibration: Method,
    /// What training found.
    #[tsify(type = "Summary")]
    pub summary: serde_json::Value,
}

impl Model {
    /// For each feature, whether some member uses it.
    pub fn needed(&self) -> Vec<bool> {
        let mut needed = vec![false; self.schema.features.len()];
        self.blend
            .members
            .iter()
            .flat_map(|(_, member)| &member.inputs)
            .for_each(|&input| needed[input] = true);
        needed
    }

    /// Describes the model.
    pub fn info(&self) -> ModelInfo {
        ModelInfo {
            target: self.target.clone(),
            columns: self
                .schema
                .features
                .iter()
                .zip(self.needed())
                .filter(|(_, needed)| *needed)
                .map(|(feature, _)| feature.name.clone())
                .collect(),
            customer: self.customer.clone(),
            as_of: self.schema.as_of.map(dates::iso),
            calibration: self.output.calibrator.method(),
            summary: serde_json::from_str(&self.summary).unwrap_or_default(),
        }
    }
}
