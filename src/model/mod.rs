//! The trained model: scoring and the file format.

mod blend;
mod census;
mod data;
mod dating;
mod drift;
mod format;
mod predictor;
mod review;
mod scoring;
mod sql;

pub use blend::{Blend, Member};
pub use data::ModelData;
pub use predictor::{Head, Output, Predictor};
pub use review::{Review, Verdict};
pub use scoring::{ScoreOptions, Scores, Scoring, ranks};
use serde::Serialize;
pub use sql::{Dialect, SqlOptions};
use tsify::Tsify;

use crate::base::problem::Problem;
use crate::calibration::Method;
use crate::cells::dates;
use crate::features::{Feature, Reading, Schema};
use crate::prepare::history::Recipe;
use crate::problem;
use crate::question::{Question, Target};

/// Everything needed to score a new file, and no customer's ID.
#[derive(Clone, Debug)]
pub struct Model {
    /// What it answers.
    pub question: Question,
    /// How it reads a file.
    pub schema: Schema,
    /// What it computes with.
    pub predictor: Predictor,
    /// What training found, as JSON, so that it can grow without changing the file format. A report replaces it.
    pub summary: String,
    /// The report of `train` as JSON; empty for a model from `fit`.
    pub report: String,
    /// A [`Recipe`] as JSON; empty unless its table was made from event logs.
    pub recipe: String,
}

/// What can be told of a model without scoring anything.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelInfo {
    /// What it answers.
    pub question: Question,
    /// What it predicts.
    pub target: Target,
    /// The columns that a file must have.
    pub columns: Vec<String>,
    /// For each of those that is a category, the values that it knows.
    #[tsify(type = "[column: string, values: string[]][]")]
    pub categories: Vec<(String, Vec<String>)>,
    /// How its table was made from event logs; null if it was not.
    pub recipe: Option<Recipe>,
    /// Whether its file holds training rows, as those of kNN and a radial SVM do.
    pub holds_rows: bool,
    /// The customer ID column of the training file.
    pub customer: Option<String>,
    /// The date to which ages were counted; null if it uses no dates.
    pub as_of: Option<String>,
    /// How it is calibrated.
    pub calibration: Method,
}

impl Model {
    /// The head that gives its probabilities.
    pub fn head(&self) -> &Head {
        let Predictor::Propensity(head) = &self.predictor;
        head
    }

    /// For each feature, whether some member uses it.
    pub fn needed(&self) -> Vec<bool> {
        let mut needed = vec![false; self.schema.features.len() + self.schema.sequences.len()];
        self.head()
            .blend
            .members
            .iter()
            .flat_map(|(_, member)| &member.inputs)
            .for_each(|&input| needed[input] = true);
        needed
    }

    /// The warning, if one is due, that its file holds training rows.
    pub fn privacy_notice(&self) -> Option<Problem> {
        let holds_rows = self.head().blend.members.iter().any(|(_, member)| member.fitted.holds_rows());
        holds_rows.then(|| problem!("model-holds-rows", "This kind of model is made of its training rows, so its file holds customer data, without IDs. Guard it as you would the customer file."))
    }

    /// How its table was made from event logs, if it was.
    fn parsed_recipe(&self) -> Option<Recipe> {
        let json = Some(&self.recipe).filter(|json| !json.is_empty())?;
        Some(serde_json::from_str(json).expect("it was written by Recipe::to_json"))
    }

    /// Describes the model.
    pub fn info(&self) -> ModelInfo {
        let values_of = |feature: &Feature| {
            let Reading::Category(levels) = &feature.reading else { return None };
            Some((feature.name.clone(), levels.iter().map(|(_, label)| label.clone()).collect()))
        };
        ModelInfo {
            question: self.question.clone(),
            target: self.question.target.clone(),
            columns: self
                .schema
                .names()
                .into_iter()
                .zip(self.needed())
                .filter(|(_, needed)| *needed)
                .map(|(name, _)| name)
                .collect(),
            categories: self.schema.features.iter().filter_map(values_of).collect(),
            recipe: self.parsed_recipe(),
            holds_rows: self.privacy_notice().is_some(),
            customer: self.question.customer.clone(),
            as_of: self.schema.as_of.map(dates::iso),
            calibration: self.head().output.calibrator.method(),
        }
    }
}
