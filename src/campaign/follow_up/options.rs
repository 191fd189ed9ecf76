//! The options of a follow-up.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::campaign::options::ColumnOrNone;
use crate::question::{Positive, Question};

/// How a list and its outcomes are joined. What is left out is found from the files, or asked for.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct FollowUpOptions {
    /// The list's column of IDs.
    pub id: Option<String>,
    /// That of the outcomes.
    pub outcome_id: Option<String>,
    /// The outcome column: labels, an amount or a date. `false` if being in the file is the outcome.
    #[tsify(type = "string | false")]
    pub target: Option<ColumnOrNone>,
    /// The value, or values, that count as a hit.
    #[tsify(type = "OneOrMany<Value>")]
    pub positive: Option<Positive>,
    /// A column of money, which is summed for each customer.
    pub amount: Option<String>,
    /// What a listed customer who is not among the outcomes counts as.
    pub absent: Option<Absent>,
    /// The column that dates the rows.
    pub date: Option<String>,
    /// The first day that counts, as an ISO date.
    pub from: Option<String>,
    /// The last day that counts.
    pub to: Option<String>,
    /// The sheets to read. Default: all that have listed customers.
    pub sheets: Option<Vec<String>>,
    /// The question of the model that made the list.
    pub learnt: Option<Question>,
}

/// What a listed customer who is not among the outcomes counts as.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Absent {
    /// A hit: the file has only those who stayed.
    Hit,
    /// Not a hit: the file has only those who responded.
    Miss,
    /// Nothing: they are left out of the figures.
    Unknown,
}
