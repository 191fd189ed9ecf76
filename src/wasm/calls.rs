//! Calls that run from start to end in one instance.

use plotters_canvas::CanvasBackend;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::campaign::{self, Batch, Economics, List, ViewOptions};
use crate::model::Model;
use crate::problem::Result;
use crate::table::Table;
use crate::{charts, features, history, metrics, problem};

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
    Ok(to_js(&features::overview(&from_js(table), &parse(options)?)?))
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
    crate::limits::MODEL_BYTES.check(bytes as usize)
}

/// Checks a model file and describes it.
#[wasm_bindgen(js_name = describeModel, unchecked_return_type = "ModelInfo")]
pub fn describe_model(bytes: &[u8]) -> Result<JsValue> {
    Ok(to_js(&Model::load(bytes)?.info()))
}

/// A model file as one SELECT. `options` are `SqlOptions`.
#[wasm_bindgen(js_name = toSql)]
pub fn to_sql(bytes: &[u8], options: &str) -> Result<String> {
    Model::load(bytes)?.to_sql(&parse(options)?)
}

/// What is wanted of a ranked list.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum ListUse {
    Csv {},
    Batch(Batch),
    View(ViewOptions),
    Plan(Economics),
}

/// Draws up the ranked list, and gives what `wanted`, a `ListUse`, asks for.
#[wasm_bindgen(unchecked_return_type = "Uint8Array | View | CampaignPlan")]
pub fn list(
    #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Scored")] scored: JsValue,
    options: &str,
    wanted: &str,
) -> Result<JsValue> {
    let (table, scored) = (from_js(table), from_js(scored));
    let list = List::new(&table, &scored, &parse(options)?)?;
    Ok(match parse(wanted)? {
        ListUse::Csv {} => js_sys::Uint8Array::from(&campaign::to_csv(&list)[..]).into(),
        ListUse::Batch(batch) => {
            js_sys::Uint8Array::from(&campaign::batch_to_csv(&table, &scored, &batch)[..]).into()
        }
        ListUse::View(options) => to_js(&campaign::view(&table, &list, &options)?),
        ListUse::Plan(economics) => to_js(&campaign::plan(&table, &list, &economics)?),
    })
}

/// Sets a past list against what happened.
#[wasm_bindgen(js_name = followUp, unchecked_return_type = "FollowUp")]
pub fn follow_up(
    #[wasm_bindgen(unchecked_param_type = "Table")] list: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Table")] outcomes: JsValue,
    options: &str,
) -> Result<JsValue> {
    Ok(to_js(&campaign::follow_up(&from_js(list), &from_js(outcomes), &parse(options)?)?))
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

/// Draws a chart over a whole canvas that has `scale` pixels to a CSS pixel.
#[wasm_bindgen(js_name = drawChart, unchecked_return_type = "PlotArea")]
pub fn draw_chart(
    #[wasm_bindgen(unchecked_param_type = "object")] canvas: web_sys::HtmlCanvasElement,
    chart: &str,
    theme: &str,
    scale: f64,
) -> Result<JsValue> {
    let failed = || problem!("no-canvas", "The chart cannot be drawn: the canvas has no 2D context.");
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(failed)?;
    Ok(to_js(&charts::draw(backend, &parse(chart)?, &parse(theme)?, scale).map_err(|_| failed())?))
}

/// A chart as SVG.
#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(chart: &str, theme: &str, width: u16, height: u16) -> Result<String> {
    Ok(charts::to_svg(&parse(chart)?, &parse(theme)?, (width.into(), height.into())))
}
