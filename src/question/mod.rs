//! The question that a model answers, and the guesses at its parts.

pub mod calendar;
pub mod customer;
mod dating;
pub mod days;
mod eligibility;
mod goal;
mod identity;
pub mod meaning;
pub mod outcome;
mod spelling;
mod suggestion;

pub use calendar::{Calendar, Clock, Voice};
pub use dating::{Dating, Witness};
pub use days::Days;
pub use eligibility::{Bounds, Criterion, Eligibility};
pub use goal::Goal;
pub use identity::Customers;
pub use outcome::{Outcome, OutcomeKind, Positive, Target, Values};
use serde::{Deserialize, Serialize};
pub use spelling::Strictness;
pub use suggestion::Suggestion;
use tsify::Tsify;

/// What a model answers. Every step after the guesses reads this, and guesses nothing again.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    /// Who: the column that tells customers apart.
    pub customer: Option<String>,
    /// Who may be learnt from and listed.
    #[serde(rename = "where")]
    pub eligibility: Eligibility,
    /// When: the date of the training data; null if the model uses no date, or if it was not told and barely matters.
    pub as_of: Option<String>,
    /// The column that dates each row, where customers repeat over it.
    pub snapshot: Option<String>,
    /// What: the outcome and its hits.
    pub target: Target,
    /// What the business wants of the hits.
    pub goal: Goal,
    /// How far: the days that a probability covers; null if the outcome does not say.
    pub horizon_days: Option<u32>,
}

/// The part that a column plays in a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It tells customers apart.
    Customer,
    /// It says who the hits are.
    Outcome,
    /// It dates each row.
    Snapshot,
    /// It describes the customer, and may be predicted from.
    Input,
}

impl Question {
    /// The role of the training table's column of this name.
    pub fn role_of(&self, column: &str) -> Role {
        match Some(column) {
            _ if column == self.target.column => Role::Outcome,
            name if name == self.customer.as_deref() => Role::Customer,
            name if name == self.snapshot.as_deref() => Role::Snapshot,
            _ => Role::Input,
        }
    }
}
