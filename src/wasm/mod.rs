//! The only module that knows JavaScript. Options come in as JSON, so that a misspelt one is noticed;
//! data comes in and results go out as plain objects, and a [`Problem`] is thrown as one.
//!
//! It is built twice. The workbook libraries would be a quarter of the download, so they go in a second
//! module, which only reads and writes files and is fetched when a workbook is met.

#[cfg(not(feature = "workbooks"))]
mod calls;
#[cfg(not(feature = "workbooks"))]
mod campaign;
#[cfg(not(feature = "workbooks"))]
mod charts;
mod files;
mod heap;
#[cfg(not(feature = "workbooks"))]
mod review;
#[cfg(not(feature = "workbooks"))]
mod tasks;
#[cfg(feature = "workbooks")]
mod xlsx;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::base::options;
use crate::base::problem::{Problem, Result};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type { Kind as ColumnKind, Column as ColumnData, Table as TableData, Scores as ScoreData, Theme as ChartTheme };
export type { Method as CalibrationMethod, Options as MetricOptions, Validation as ValidationOptions, Value as OutcomeValue };
type Choices<L> = L extends unknown ? { [Kind in keyof L]: Kind | ({ kind: Kind } & L[Kind]) }[keyof L] : never;
type Searches<Parameters> = {
    /** Its name in the report. */
    name?: string;
    /** How its columns are chosen. */
    select?: Choices<Selection> | null;
    /** How its training rows are evened out. */
    resample?: Resample | null;
    /** Values to try for some parameters, by cross-validation within the training rows. */
    grid?: { [Name in keyof Parameters]?: Parameters[Name][] };
};
type WithSearches<L> = L extends unknown ? { [Kind in keyof L]: L[Kind] & Searches<L[Kind]> } : never;
/** A kind of learner, or an object with its `kind`, its parameters and any searches. */
export type LearnerChoice = Choices<WithSearches<Learner>>;
"#;

/// A panic is thrown with its message, which tells it apart from running out of memory: that only traps.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        to_js(&problem)
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&Serializer::json_compatible().serialize_bytes_as_arrays(false))
        .expect("plain data can be converted")
}

/// Reads data that this module gave out earlier.
fn from_js<T: DeserializeOwned>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).expect("the value was made by this module")
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    options::parse(&serde_json::from_str(json).map_err(|error| options::invalid("", &error.to_string()))?, "")
}
