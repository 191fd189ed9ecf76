//! Lists, plans and follow-up.

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::base::problem::Result;
use crate::campaign::{self, Batch, Economics, List, ViewOptions};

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
