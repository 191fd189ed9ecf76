//! A model as JavaScript holds it: its file, and what can be told of it.

use serde::Serialize;
use serde::de::IgnoredAny;
use tsify::Tsify;

use super::{Model, ModelInfo, format};
use crate::base::problem::Result;

/// A model's file, with its description.
#[derive(Serialize, Tsify)]
pub struct ModelData {
    /// The file, in the current format.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
    /// What it predicts and needs.
    pub info: ModelInfo,
    /// As JSON; empty if the report holds it.
    pub summary: String,
    /// As JSON; empty if it has none.
    pub report: String,
}

impl ModelData {
    /// Checks and describes a model file. One of an earlier format is converted; any other is kept as it is,
    /// with whatever fields a later release gave it.
    pub fn open(bytes: Vec<u8>) -> Result<Self> {
        let model = Model::load(&bytes)?;
        // JavaScript parses these, and scoring has no need of them.
        let is_object =
            |json: &String| json.starts_with('{') && serde_json::from_str::<IgnoredAny>(json).is_ok();
        if ![&model.summary, &model.report].into_iter().all(|json| json.is_empty() || is_object(json)) {
            return Err(format::damaged());
        }
        Ok(if format::is_current(&bytes) { Self::new(bytes, model) } else { model.into() })
    }

    fn new(bytes: Vec<u8>, model: Model) -> Self {
        Self { bytes, info: model.info(), summary: model.summary, report: model.report }
    }
}

impl From<Model> for ModelData {
    fn from(model: Model) -> Self {
        Self::new(model.save(), model)
    }
}
