//! The stored calendar: how a new file's date is told.

use serde::{Deserialize, Serialize};

use super::notation::Notation;
use super::storage::{Real, Writer, read_all};
use crate::question;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Calendar {
    clocks: Vec<Clock>,
    slack_days: Real,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Clock {
    column: String,
    notation: Notation,
    voice: Voice,
    edge_day: Real,
    daily_share: Real,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Voice {
    States,
    Follows,
    Silent,
}

impl Calendar {
    pub fn write(calendar: &question::Calendar, file: &mut Writer) -> Self {
        let write = |clock: &question::Clock| Clock {
            column: clock.column.clone(),
            notation: Notation::write(clock.notation, file),
            voice: match clock.voice {
                question::Voice::States => Voice::States,
                question::Voice::Follows => Voice::Follows,
                question::Voice::Silent => Voice::Silent,
            },
            edge_day: Real(clock.edge),
            daily_share: Real(clock.daily_share),
        };
        Self { clocks: calendar.clocks.iter().map(write).collect(), slack_days: Real(calendar.slack_days) }
    }

    pub fn read(self) -> Option<question::Calendar> {
        let read = |clock: Clock| {
            Some(question::Clock {
                column: clock.column,
                notation: clock.notation.read()?,
                voice: match clock.voice {
                    Voice::States => question::Voice::States,
                    Voice::Follows => question::Voice::Follows,
                    Voice::Silent => question::Voice::Silent,
                },
                edge: clock.edge_day.0,
                daily_share: clock.daily_share.0,
            })
        };
        Some(question::Calendar { clocks: read_all(self.clocks, read)?, slack_days: self.slack_days.0 })
    }
}
