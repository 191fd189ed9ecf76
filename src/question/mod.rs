//! The question that a model answers, and the guesses at its parts.

mod eligibility;
mod goal;
mod identity;
pub mod outcome;
mod spelling;

pub use eligibility::{Bounds, Criterion, Eligibility};
pub use goal::Goal;
pub use identity::Customers;
pub use outcome::{Outcome, Positive, Target};
use serde::{Deserialize, Serialize};
pub use spelling::Strictness;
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
    /// When: the date of the training data; null if nothing depends on it.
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
