//! Reading files, which every module does.

use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::base::problem::Result;
use crate::read::{self, ReadOptions};

fn options_of(json: &str, verbatim: bool) -> Result<ReadOptions> {
    Ok(ReadOptions { verbatim, ..parse(json)? })
}

/// A file being read.
#[wasm_bindgen]
pub struct Reader(read::Reader);

#[wasm_bindgen]
impl Reader {
    /// Starts a file of `size` bytes; `verbatim` if it was made from row objects.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, size: f64, verbatim: bool) -> Result<Reader> {
        Ok(Self(read::Reader::new(options_of(options, verbatim)?, size as usize)?))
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

/// The first pass through a file that is read in batches.
#[wasm_bindgen]
pub struct Outliner(read::Outliner);

#[wasm_bindgen]
impl Outliner {
    /// Starts as [`Reader::new`] does.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, size: f64, verbatim: bool, batch_bytes: usize) -> Result<Outliner> {
        read::Outliner::new(options_of(options, verbatim)?, size as u64, batch_bytes).map(Self)
    }

    /// Takes the next bytes.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.push(bytes)
    }

    /// Ends the file.
    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn finish(self) -> Result<JsValue> {
        Ok(to_js(&self.0.finish()?))
    }
}

/// A later pass.
#[wasm_bindgen]
pub struct Batches(read::Batches);

#[wasm_bindgen]
impl Batches {
    /// Starts as the first pass did, with the table that it gave.
    #[wasm_bindgen(constructor)]
    pub fn new(
        options: &str,
        size: f64,
        verbatim: bool,
        batch_bytes: usize,
        #[wasm_bindgen(unchecked_param_type = "Table")] outline: JsValue,
    ) -> Result<Batches> {
        read::Batches::new(options_of(options, verbatim)?, size as u64, batch_bytes, from_js(outline))
            .map(Self)
    }

    /// Takes the next bytes, and gives the batches that they complete.
    #[wasm_bindgen(unchecked_return_type = "Table[]")]
    pub fn push(&mut self, bytes: &[u8]) -> Result<JsValue> {
        Ok(to_js(&self.0.push(bytes)?))
    }

    /// Ends the file, and gives the last batches.
    #[wasm_bindgen(unchecked_return_type = "Table[]")]
    pub fn finish(self) -> Result<JsValue> {
        Ok(to_js(&self.0.finish()?))
    }
}
