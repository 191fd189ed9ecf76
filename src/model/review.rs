//! All that scoring takes from a file as a whole: its date, and its notices.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::census::Census;
use super::dating::Tallies;
use super::{Model, drift};
use crate::base::problem::{Problem, Result};
use crate::cells::dates::{self, parse_day};
use crate::features::Frame;
use crate::table::{Column, Table};

/// The counts of a file's rows so far: of its dates until its date is known, and then of its features.
#[derive(Default, Serialize, Deserialize)]
pub struct Review {
    census: Census,
    tallies: Tallies,
}

/// What a [`Review`] of all rows comes to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The date of the data; null if the model uses no dates.
    pub as_of: Option<String>,
    /// How the file differs from the training file; nothing until its date is given.
    pub notices: Vec<Problem>,
}

/// A whole table as a model reads it.
pub(super) struct Reviewed {
    pub frame: Frame,
    pub as_of: Option<String>,
    pub notices: Vec<Problem>,
}

impl Model {
    /// Counts the next rows of a file. `as_of` is the option of scoring.
    pub fn review(&self, review: &mut Review, table: &Table, as_of: Option<&str>) -> Result<()> {
        match given_day(as_of)? {
            None if self.schema.calendar.is_some() => review.tallies.add(&self.schema, table),
            day => _ = self.read_counting(&mut review.census, table, day)?,
        }
        Ok(())
    }

    /// Concludes a review of all of a file's rows.
    pub fn verdict(&self, review: &Review, as_of: Option<&str>) -> Result<Verdict> {
        let day = review.tallies.date(&self.schema, given_day(as_of)?)?;
        Ok(Verdict { as_of: day.map(dates::iso), notices: self.notices(&review.census) })
    }

    /// Reads a whole table at its date.
    pub(super) fn reviewed(&self, table: &Table, as_of: Option<&str>) -> Result<Reviewed> {
        let day =
            self.schema.date_of_table(table, given_day(as_of)?).map_err(|clock| clock.cannot_tell("asOf"))?;
        let mut census = Census::default();
        let frame = self.read_counting(&mut census, table, day)?;
        Ok(Reviewed { frame, as_of: day.map(dates::iso), notices: self.notices(&census) })
    }

    fn read_counting(&self, census: &mut Census, table: &Table, day: Option<f64>) -> Result<Frame> {
        let (frame, notices) = self.schema.read(table, &self.needed(), day)?;
        census.add(self, table, &frame, &notices);
        Ok(frame)
    }

    /// How the file of this `census` differs from the training file.
    fn notices(&self, census: &Census) -> Vec<Problem> {
        let features = || self.schema.features.iter().zip(&census.features);
        let unreadable = features()
            .filter_map(|(_, counts)| counts.unreadable.as_ref())
            .map(|cells| Column::unreadable_cells(&cells.column, cells.count, &cells.example));
        unreadable.chain(features().flat_map(|(feature, counts)| drift::notices(feature, counts))).collect()
    }
}

/// The day that the option `asOf` gives. `"latest"` leaves it to the file, as giving none does.
fn given_day(as_of: Option<&str>) -> Result<Option<f64>> {
    as_of.filter(|&text| text != "latest").map(|text| parse_day("asOf", text)).transpose()
}
