//! A model as JavaScript holds it: its file, and what can be told of it.

use serde::Serialize;
use tsify::Tsify;

use super::{Model, ModelInfo};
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
    /// Checks and describes a model file.
    pub fn open(bytes: Vec<u8>) -> Result<Self> {
        Model::load(&bytes).map(Self::from)
    }
}

impl From<Model> for ModelData {
    fn from(model: Model) -> Self {
        Self { bytes: model.save(), info: model.info(), summary: model.summary, report: model.report }
    }
}
