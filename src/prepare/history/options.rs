//! How logs become a table. A model keeps this, so that next month's logs are read the same way.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::columns::LogColumn;
use crate::base::limits;
use crate::base::options::in_range;
use crate::base::problem::Result;

const LONGEST_DAYS: u32 = 3650;
/// The default of `dueWithinDays` and of `graceDays`.
pub const USUAL_RENEWAL_DAYS: u32 = 30;

/// The options of `fromEvents`, less the tables.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Recipe {
    /// The logs. The first decides who is at risk and who has churned.
    pub logs: Vec<LogOptions>,
    /// The table of fixed attributes.
    #[tsify(optional)]
    pub customers: Option<AttributeOptions>,
    /// The last day that features may see, whole. Default: the latest for which the outcome is known, or
    /// without an outcome the first log's last day.
    #[tsify(optional)]
    pub as_of: Option<String>,
    /// What churn means.
    pub churn: Churn,
    /// Whether to add the column `churned`. Default true.
    #[serde(default = "yes")]
    pub outcome: bool,
}

fn yes() -> bool {
    true
}

/// How one log is read.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct LogOptions {
    /// Its customer ID column.
    pub customer: String,
    /// Its date column.
    pub date: String,
    /// The name of its sequence, and with several logs the start of its columns' names. Default `"history"`, `"history 2"` and so on.
    #[tsify(optional)]
    pub name: Option<String>,
    /// What one step of its sequence is. Default `"event"`.
    #[serde(default)]
    pub step: Period,
    /// The most steps. Default 20 events, 30 days, 26 weeks or 12 months.
    #[tsify(optional)]
    pub steps: Option<usize>,
    /// How far back its sequence reaches. Default: 365 days for events, and otherwise as far as the steps do.
    #[tsify(optional)]
    pub lookback_days: Option<u32>,
    /// Its other columns that are summarised, and how each is read. Default: detected.
    #[tsify(optional)]
    pub columns: Option<Vec<LogColumn>>,
    /// Whether to summarise the columns that `columns` does not list, too. Default false.
    #[serde(default)]
    pub detect_others: bool,
}

/// How the table of fixed attributes is read.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct AttributeOptions {
    /// Its customer ID column.
    pub customer: String,
}

/// One step of a sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    /// One row of the log.
    #[default]
    Event,
    /// A day's rows, summed.
    Day,
    /// Seven days', counted back from the as-of day.
    Week,
    /// A month's, counted back from the as-of day.
    Month,
}

/// What churn means.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(tag = "rule", deny_unknown_fields, rename_all = "lowercase")]
pub enum Churn {
    /// A recently active customer has no event for some days.
    #[serde(rename_all = "camelCase")]
    Inactive {
        /// The days without an event.
        days: u32,
        /// A customer is at risk with an event in this many days up to the as-of day. Default: `days`.
        #[tsify(optional)]
        active_within_days: Option<u32>,
    },
    /// A subscription that is about to expire is not renewed in time.
    #[serde(rename_all = "camelCase")]
    Renewal {
        /// The column with the date to which each payment runs.
        expiry: String,
        /// A customer is at risk if it expires in this many days after the as-of day. Default 30.
        #[tsify(optional)]
        due_within_days: Option<u32>,
        /// A renewal counts up to this many days after expiry. Default 30.
        #[tsify(optional)]
        grace_days: Option<u32>,
        /// The column that marks cancellations, by yes or 1 or a word such as "cancel". Default: detected.
        #[tsify(optional)]
        cancel: Option<String>,
    },
}

impl Churn {
    /// The days after the as-of day that the outcome needs.
    pub fn horizon_days(&self) -> u32 {
        match *self {
            Self::Inactive { days, .. } => days,
            Self::Renewal { due_within_days, grace_days, .. } => {
                due_within_days.unwrap_or(USUAL_RENEWAL_DAYS) + grace_days.unwrap_or(USUAL_RENEWAL_DAYS)
            }
        }
    }
}

impl Recipe {
    /// Refuses options that are out of range.
    pub fn check(&self) -> Result<()> {
        in_range("logs.length", self.logs.len(), 1..=16)?;
        for log in &self.logs {
            in_range("steps", log.steps.unwrap_or(1), 1..=limits::STEPS.most)?;
            in_range("lookbackDays", log.lookback_days.unwrap_or(1), 1..=10 * LONGEST_DAYS)?;
            log.columns.iter().flatten().try_for_each(LogColumn::check)?;
        }
        let days = |name: &str, days: Option<u32>, least: u32| {
            in_range(name, days.unwrap_or(1), least..=LONGEST_DAYS)
        };
        match self.churn {
            Churn::Inactive { days: quiet, active_within_days } => {
                days("days", Some(quiet), 1).and(days("activeWithinDays", active_within_days, 1))
            }
            Churn::Renewal { due_within_days, grace_days, .. } => {
                days("dueWithinDays", due_within_days, 1).and(days("graceDays", grace_days, 0))
            }
        }
    }

    /// The recipe as a table and a model carry it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a recipe is plain data")
    }

    /// What the names of the columns from log `at` start with.
    pub fn column_prefix(&self, at: usize) -> String {
        if self.logs.len() > 1 { format!("{}: ", self.log_name(at)) } else { String::new() }
    }

    /// The name of log `at`, and of its sequence.
    pub fn log_name(&self, at: usize) -> String {
        self.logs[at]
            .name
            .clone()
            .unwrap_or_else(|| if at == 0 { "history".to_owned() } else { format!("history {}", at + 1) })
    }
}
