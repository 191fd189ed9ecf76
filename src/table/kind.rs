//! What a column holds.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a column holds, which decides how a model may use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Amounts and counts.
    Number,
    /// Labels that repeat.
    Category,
    /// Days, with or without a time.
    Date,
    /// Names a row or a customer, and measures nothing.
    Id,
    /// Free text.
    Text,
    /// The same in every row.
    Constant,
    /// A run of steps in time.
    Sequence,
}
