//! Reading files, which both modules do, and writing workbooks, which only the one for workbooks does.

use wasm_bindgen::prelude::*;

use super::{parse, to_js};
use crate::problem::Result;
use crate::table::{self, ReadOptions};

/// A file being read.
#[wasm_bindgen]
pub struct Reader(table::Reader);

#[wasm_bindgen]
impl Reader {
    /// Starts a file of `size` bytes; `verbatim` if it was made from row objects.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, size: f64, verbatim: bool) -> Result<Reader> {
        Ok(Self(table::Reader::new(ReadOptions { verbatim, ..parse(options)? }, size as usize)?))
    }

    /// Takes the next bytes.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.push(bytes)
    }

    /// Ends the file.
    #[wasm_bindgen(unchecked_return_type = "Read")]
    pub fn finish(self) -> Result<JsValue> {
        Ok(to_js(&self.0.finish()?))
    }
}

/// The ranked list as an Excel workbook.
#[cfg(feature = "workbooks")]
#[wasm_bindgen(js_name = listXlsx)]
pub fn list_xlsx(
    #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Scored")] scored: JsValue,
    options: &str,
) -> Result<Vec<u8>> {
    crate::campaign::to_xlsx(&crate::campaign::List::new(
        &super::from_js(table),
        &super::from_js(scored),
        &parse(options)?,
    )?)
}
