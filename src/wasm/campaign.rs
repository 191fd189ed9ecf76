//! Lists, plans and follow-up.

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::base::problem::Result;
use crate::campaign::{self, Batch, Economics, GivenSheet, List, ListBasis, ViewOptions};

/// What is wanted of a ranked list.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum ListUse {
    Csv {},
    Cells {},
    Batch(Batch),
    View(ViewOptions),
    Plan(Economics),
}

/// Draws up the ranked list, and gives what `wanted`, a `ListUse`, asks for.
#[wasm_bindgen(unchecked_return_type = "Uint8Array | Cell[][] | View | CampaignPlan")]
pub fn list(
    #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ListBasis")] basis: JsValue,
    #[wasm_bindgen(unchecked_param_type = "GivenSheet[]")] sheets: JsValue,
    options: &str,
    wanted: &str,
) -> Result<JsValue> {
    let table = from_js(table);
    let basis: ListBasis = from_js(basis);
    let sheets: Vec<GivenSheet> = from_js(sheets);
    let options = parse(options)?;
    let list = || List::new(&table, &basis, &options, &sheets);
    let file = |bytes: Vec<u8>| js_sys::Uint8Array::from(&bytes[..]).into();
    Ok(match parse(wanted)? {
        ListUse::Csv {} => file(campaign::to_csv(&list()?)?),
        ListUse::Cells {} => to_js(&campaign::list_cells(&list()?)),
        ListUse::Batch(batch) => file(campaign::batch_to_csv(&table, &basis.scored, &batch)),
        ListUse::View(view) => to_js(&campaign::view(&list()?, &view)?),
        ListUse::Plan(economics) => to_js(&campaign::plan(&table, &basis, options, &sheets, &economics)?),
    })
}

/// Sets a past list against what happened.
#[wasm_bindgen(js_name = followUp, unchecked_return_type = "FollowUp")]
pub fn follow_up(
    #[wasm_bindgen(unchecked_param_type = "Table")] list: JsValue,
    #[wasm_bindgen(unchecked_param_type = "GivenSheet[]")] sheets: JsValue,
    options: &str,
) -> Result<JsValue> {
    Ok(to_js(&campaign::follow_up(&from_js(list), &from_js::<Vec<GivenSheet>>(sheets), &parse(options)?)?))
}
