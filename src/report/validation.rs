//! How the reported figures were obtained.

use serde::Serialize;
use tsify::Tsify;

/// How the reported figures were obtained.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    /// What the reported figures were tested on.
    pub method: TestMethod,
    /// The number of folds, which under another method divide the training rows.
    pub folds: usize,
    /// The rows that the model learnt from.
    pub training_rows: usize,
    /// The column along which the latest rows were tested; null if they are the last rows of the file.
    pub time: Option<String>,
    /// Its first value among the test rows; for a table from event logs, the date that was tested at.
    pub tested_from: Option<String>,
    /// Whether the test is in time because the outcome drifts, along `time` or else down the file.
    pub drift: bool,
    /// Whether `tested_from` is the value of so few customers that a model file may not hold it.
    #[serde(skip)]
    pub quotes_few: bool,
}

/// What the reported figures were tested on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TestMethod {
    /// Every row, by a model that had not seen it.
    Folds,
    /// A random share of the rows.
    Holdout,
    /// The latest rows.
    Time,
    /// Another table.
    Table,
}
