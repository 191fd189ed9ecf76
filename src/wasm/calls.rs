//! Calls that run from start to end in one instance.

use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::base::problem::Result;
use crate::model::Model;
use crate::prepare::history;
use crate::table::Table;
use crate::{metrics, screening};

/// Every cell of a table, column by column.
#[wasm_bindgen(unchecked_return_type = "Cell[][]")]
pub fn cells(#[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue) -> JsValue {
    let table: Table = from_js(table);
    to_js(
        &table
            .columns
            .iter()
            .map(|column| (0..table.rows).map(|row| column.cell(row)).collect::<Vec<_>>())
            .collect::<Vec<_>>(),
    )
}

/// Looks a table over as training would.
#[wasm_bindgen(unchecked_return_type = "Overview")]
pub fn overview(
    #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
    options: &str,
) -> Result<JsValue> {
    Ok(to_js(&screening::overview(&from_js(table), &parse(options)?)?))
}

/// Measures scores against labels.
#[wasm_bindgen(unchecked_return_type = "Evaluation")]
pub fn evaluate(
    labels: &[f64],
    probabilities: &[f64],
    raw: Option<Vec<f64>>,
    options: &str,
) -> Result<JsValue> {
    Ok(to_js(&metrics::evaluate(labels, probabilities, raw.as_deref(), &parse(options)?)?))
}

/// Refuses a model file that is too large, before it is read.
#[wasm_bindgen(js_name = checkModelSize)]
pub fn check_model_size(bytes: f64) -> Result<()> {
    crate::base::limits::MODEL_BYTES.check(bytes as usize)
}

/// A model file as one SELECT. `options` are `SqlOptions`.
#[wasm_bindgen(js_name = toSql)]
pub fn to_sql(bytes: &[u8], options: &str) -> Result<String> {
    Model::load(bytes)?.to_sql(&parse(options)?)
}

/// Makes a table of customers from event logs.
#[wasm_bindgen(js_name = fromEvents, unchecked_return_type = "Read")]
pub fn from_events(
    #[wasm_bindgen(unchecked_param_type = "Table[]")] logs: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Table | null")] attributes: JsValue,
    recipe: &str,
) -> Result<JsValue> {
    Ok(to_js(&history::from_events(
        &from_js::<Vec<Table>>(logs),
        from_js::<Option<Table>>(attributes).as_ref(),
        &parse(recipe)?,
    )?))
}
