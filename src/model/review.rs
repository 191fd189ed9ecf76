//! All that scoring takes from a file as a whole: its date, and its notices.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::census::Census;
use super::dating::{Calendar, Dating};
use super::{Model, drift};
use crate::base::problem::{Problem, Result};
use crate::cells::dates;
use crate::features::Frame;
use crate::table::{Column, Table};

/// The counts of a file's rows so far, at one date.
#[derive(Default, Serialize, Deserialize)]
pub struct Review {
    census: Census,
    calendar: Calendar,
    /// The date that they were read at, if it was stated. Otherwise that is the training date.
    stated: Option<Option<f64>>,
}

/// What a [`Review`] of all rows comes to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The date of the data; null if the model uses no dates.
    pub as_of: Option<String>,
    /// What to know of that date.
    pub date_notices: Vec<Problem>,
    /// How the file differs from the training file, with ages counted to the date that it was read at.
    pub notices: Vec<Problem>,
}

/// A whole table as a model reads it.
pub(super) struct Reviewed {
    pub frame: Frame,
    pub as_of: Option<String>,
    pub notices: Vec<Problem>,
}

impl Model {
    /// Counts the next rows of a file, and gives them as the model reads them. `as_of` is the option of scoring.
    pub fn review(&self, review: &mut Review, table: &Table, as_of: Option<&str>) -> Result<Frame> {
        review.stated = self.stated_date(as_of, table)?.map(|dating| dating.day);
        if review.stated.is_none() {
            review.calendar.add(self, table);
        }
        let (frame, notices) =
            self.schema.read(table, &self.needed(), review.stated.unwrap_or(self.schema.as_of))?;
        review.census.add(self, table, &frame, &notices);
        Ok(frame)
    }

    /// Concludes a review of all of a file's rows.
    pub fn verdict(&self, review: &Review, as_of: Option<&str>) -> Verdict {
        let Dating { day, notices: date_notices } = match review.stated {
            Some(day) => Dating { day, notices: Vec::new() },
            None => self.inferred_date(as_of, &review.calendar, &review.census),
        };
        let features = || self.schema.features.iter().zip(&review.census.features);
        let unreadable = features()
            .filter_map(|(_, counts)| counts.unreadable.as_ref())
            .map(|cells| Column::unreadable_cells(&cells.column, cells.count, &cells.example));
        let drifts = features().flat_map(|(feature, counts)| drift::notices(feature, counts));
        Verdict { as_of: day.map(dates::iso), date_notices, notices: unreadable.chain(drifts).collect() }
    }

    /// Reads a whole table at its date. `js/read/batches.ts` takes the same steps for a file in batches.
    pub(super) fn reviewed(&self, table: &Table, as_of: Option<&str>) -> Result<Reviewed> {
        let mut review = Review::default();
        let frame = self.review(&mut review, table, as_of)?;
        let Verdict { as_of, date_notices, notices } = self.verdict(&review, as_of);
        let is_read_at_its_date = review.stated.is_some() || as_of == self.schema.as_of.map(dates::iso);
        let found = match is_read_at_its_date {
            true => Reviewed { frame, as_of, notices },
            false => {
                drop(frame);
                self.reviewed(table, as_of.as_deref())?
            }
        };
        Ok(Reviewed { notices: [date_notices, found.notices].concat(), ..found })
    }
}
