//! The date of a new file, told by the columns that told the training file's.

use super::days::Days;
use crate::base::problem::Problem;
use crate::cells::Notation;
use crate::problem;
use crate::table::Table;

/// A file that does not show its date may be next month's.
pub const USUAL_WAIT_DAYS: f64 = 30.0;
/// A weekend's doubt is no reason to ask.
const HARMLESS_DAYS: f64 = 3.0;
/// By chance, a file's last date falls short of its true one by this many mean gaps once in thousands of files.
pub const LONGEST_GAP: f64 = 8.0;
/// A file whose dates end no more than this before the training file's is taken to be of the same date.
pub const SAME_WEEK_DAYS: f64 = 7.0;

/// How a model tells the date of a file.
#[derive(Clone, Debug, Default)]
pub struct Calendar {
    /// The best first. The first that has dates in the file decides.
    pub clocks: Vec<Clock>,
    /// By how many days the date may be wrong before that matters to the scores.
    pub slack_days: f64,
}

/// A column of dates, as it stood in training.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Its name.
    pub column: String,
    /// How it was written.
    pub notation: Notation,
    /// What it can tell.
    pub voice: Voice,
    /// Its last day, strays aside.
    pub edge: f64,
    /// The share of its rows on each day near that.
    pub daily_share: f64,
}

/// What a column of dates can tell of its file's date. The better comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    /// It is that date, as an export date or a snapshot is.
    States,
    /// It piles up against that date, as last orders and sign-ups do.
    Follows,
    /// Only whether the file is still the training one, as birth dates and expiries can.
    Silent,
}

impl Calendar {
    /// The date of a file, where `learnt` is the training file's. `days_of` gives a clock's dates in it.
    /// The error is the clock that cannot tell.
    ///
    /// `sql/date.rs` follows this step for step.
    pub fn date_of(&self, learnt: f64, days_of: impl Fn(&Clock) -> Option<Days>) -> Result<f64, &Clock> {
        let Some((clock, days)) = self.clocks.iter().find_map(|clock| Some((clock, days_of(clock)?))) else {
            // With no dates there are no ages to count.
            return Ok(learnt);
        };
        let moved = days.edge(clock.daily_share) - clock.edge;
        let mean_gap = 1.0 / (clock.daily_share * days.rows());
        match clock.voice {
            Voice::States => Ok(learnt + moved),
            Voice::Silent if moved > self.still_days() => Err(clock),
            // Earlier dates may be an older file, or today's dormant customers.
            _ if self.matters()
                && (mean_gap > self.harmless_days()
                    || -moved > SAME_WEEK_DAYS.max(LONGEST_GAP * mean_gap)) =>
            {
                Err(clock)
            }
            Voice::Follows => Ok(learnt + moved.max(0.0)),
            Voice::Silent => Ok(learnt),
        }
    }

    /// How far a silent clock may have moved on in a file that can still be taken for one of the training date.
    pub fn still_days(&self) -> f64 {
        self.slack_days.max(SAME_WEEK_DAYS)
    }

    /// Whether a calendar from a file is one that training could have made.
    pub fn is_valid(&self) -> bool {
        self.slack_days.is_finite()
            && self
                .clocks
                .iter()
                .all(|clock| clock.edge.abs() < 1e7 && (0.0..=1.0).contains(&clock.daily_share))
    }

    /// Whether the scores of next month's file would be wrong if it were taken for this month's.
    pub fn matters(&self) -> bool {
        self.slack_days < USUAL_WAIT_DAYS
    }

    /// The mean gap between a file's last dates up to which they tell its date well enough.
    pub fn harmless_days(&self) -> f64 {
        self.slack_days.max(HARMLESS_DAYS)
    }
}

impl Clock {
    /// Its dates in a new table, if it has any.
    pub fn days_in(&self, table: &Table) -> Option<Days> {
        let column = table.column(&self.column).ok()?;
        Days::of(column, self.notation.for_new_file(column))
    }

    /// The question to ask where this column does not tell the date, which `option` gives.
    pub fn cannot_tell(&self, option: &str) -> Problem {
        problem!(
            "needs-date",
            "What is the date of this data? “{column}” does not show it, and the scores depend on it. Give the day of the export (the option “{option}”).",
            column = self.column,
            option = option
        )
    }
}
