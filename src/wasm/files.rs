//! Reading files, which every module does.

use wasm_bindgen::prelude::*;

use super::{parse, to_js};
use crate::base::problem::Result;
use crate::read::{self, ReadOptions};

/// A file being read.
#[wasm_bindgen]
pub struct Reader(read::Reader);

#[wasm_bindgen]
impl Reader {
    /// Starts a file of `size` bytes; `verbatim` if it was made from row objects.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, size: f64, verbatim: bool) -> Result<Reader> {
        Ok(Self(read::Reader::new(ReadOptions { verbatim, ..parse(options)? }, size as usize)?))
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
