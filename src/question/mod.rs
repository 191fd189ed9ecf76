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
