//! The review of a file that is scored in batches. Between calls, JavaScript holds it as bytes.

use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::base::jobs;
use crate::base::problem::Result;
use crate::model::{Model, Review, ScoreOptions};

/// The review so far, if any, with the rows of `table` added. `options` are `ScoreOptions`.
#[wasm_bindgen]
pub fn review(
    model: &[u8],
    earlier: Option<Vec<u8>>,
    #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
    options: &str,
) -> Result<Vec<u8>> {
    let mut review: Review = earlier.map(|bytes| jobs::decode(&bytes)).unwrap_or_default();
    let ScoreOptions { as_of, .. } = parse(options)?;
    Model::load(model)?.review(&mut review, &from_js(table), as_of.as_deref())?;
    Ok(jobs::encode(&review))
}

/// What a finished review comes to.
#[wasm_bindgen(unchecked_return_type = "Verdict")]
pub fn verdict(model: &[u8], review: &[u8], options: &str) -> Result<JsValue> {
    let ScoreOptions { as_of, .. } = parse(options)?;
    Ok(to_js(&Model::load(model)?.verdict(&jobs::decode(review), as_of.as_deref())?))
}
