//! The trained model: scoring and the file format.

mod blend;
mod drift;
mod file;
mod scoring;
mod sql;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use blend::{Blend, Member};
pub use scoring::{ScoreOptions, Scores, Scoring, ranks};
pub use sql::{Dialect, SqlOptions};

use crate::calibration::{Calibrator, Method};
use crate::features::{Feature, Reading, Schema, Target};
use crate::math::{sigmoid, tame};
use crate::problem;
use crate::problem::Problem;
use crate::table::dates;

/// Everything needed to score a new file, and no customer's ID.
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
    /// A [`Recipe`](crate::history::Recipe) as JSON; empty unless its table was made from event logs.
    pub recipe: String,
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
    /// For each of those that is a category, the values that it knows.
    #[tsify(type = "[column: string, values: string[]][]")]
    pub categories: Vec<(String, Vec<String>)>,
    /// How its table was made from event logs; null if it was not.
    #[tsify(type = "Recipe | null")]
    pub recipe: serde_json::Value,
    /// Whether its file holds training rows, as those of kNN and a radial SVM do.
    pub holds_rows: bool,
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
        let mut needed = vec![false; self.schema.features.len() + self.schema.sequences.len()];
        self.blend
            .members
            .iter()
            .flat_map(|(_, member)| &member.inputs)
            .for_each(|&input| needed[input] = true);
        needed
    }

    /// The warning, if one is due, that its file holds training rows.
    pub fn privacy_notice(&self) -> Option<Problem> {
        let holds_rows = self.blend.members.iter().any(|(_, member)| member.fitted.holds_rows());
        holds_rows.then(|| problem!("model-holds-rows", "This kind of model is made of its training rows, so its file holds customer data, without IDs. Guard it as you would the customer file."))
    }

    /// Describes the model.
    pub fn info(&self) -> ModelInfo {
        let values_of = |feature: &Feature| {
            let Reading::Category(levels) = &feature.reading else { return None };
            Some((feature.name.clone(), levels.iter().map(|(_, label)| label.clone()).collect()))
        };
        ModelInfo {
            target: self.target.clone(),
            columns: self
                .schema
                .names()
                .into_iter()
                .zip(self.needed())
                .filter(|(_, needed)| *needed)
                .map(|(name, _)| name)
                .collect(),
            categories: self.schema.features.iter().filter_map(values_of).collect(),
            recipe: serde_json::from_str(&self.recipe).unwrap_or_default(),
            holds_rows: self.privacy_notice().is_some(),
            customer: self.customer.clone(),
            as_of: self.schema.as_of.map(dates::iso),
            calibration: self.output.calibrator.method(),
            summary: serde_json::from_str(&self.summary).unwrap_or_default(),
        }
    }
}
