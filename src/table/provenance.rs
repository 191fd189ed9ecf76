//! Where a column came from, so that nothing need be inferred from its position or its name.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Where a column came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "from", rename_all = "lowercase")]
pub enum Provenance {
    /// The file that was read.
    #[default]
    File,
    /// The table of attributes beside some logs, as it stood when it was exported.
    Attributes,
    /// The rule of churn: the customers at risk, and their outcome.
    Rule,
    /// A log's events up to the table's date.
    Log {
        /// The log's name.
        log: String,
        /// The log's column that it summarises; null if it only counts or times the events.
        source: Option<String>,
        /// The days that it sums over; null if it may look back to the start of the log.
        window: Option<u32>,
    },
    /// Other columns of the same table, folded into a sequence.
    Folded {
        /// Their names.
        sources: Vec<String>,
    },
}

impl Provenance {
    /// Whether it is the user's own column, and not one that was computed.
    pub fn is_given(&self) -> bool {
        matches!(self, Self::File | Self::Attributes)
    }

    /// Whether its values grow with the length of a log, so that a change in them says nothing of the customers.
    pub fn accumulates(&self) -> bool {
        matches!(self, Self::Log { window: None, .. })
    }
}
