//! Writing workbooks, which only the module for workbooks does.

use wasm_bindgen::prelude::*;

use super::{from_js, parse};
use crate::base::problem::Result;
use crate::campaign::{self, GivenSheet, List};

/// The ranked list as an Excel workbook.
#[wasm_bindgen(js_name = listXlsx)]
pub fn list_xlsx(
    #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ListBasis")] basis: JsValue,
    #[wasm_bindgen(unchecked_param_type = "GivenSheet[]")] sheets: JsValue,
    options: &str,
) -> Result<Vec<u8>> {
    let sheets: Vec<GivenSheet> = from_js(sheets);
    campaign::to_xlsx(&List::new(&from_js(table), &from_js(basis), &parse(options)?, &sheets)?)
}
