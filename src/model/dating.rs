//! Gathers what tells the date of a new file. A whole table and a file in batches both come here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::problem::Result;
use crate::features::Schema;
use crate::question::Days;
use crate::table::Table;

/// For each of a model's clocks, by its name: how many rows have each day.
#[derive(Default, Serialize, Deserialize)]
pub struct Tallies(BTreeMap<String, BTreeMap<i32, u32>>);

impl Tallies {
    /// Counts the next rows of a file.
    pub fn add(&mut self, schema: &Schema, table: &Table) {
        for clock in schema.calendar.iter().flat_map(|calendar| &calendar.clocks) {
            let days = self.0.entry(clock.column.clone()).or_default();
            for &(day, rows) in clock.days_in(table).iter().flat_map(Days::tally) {
                *days.entry(day as i32).or_default() += rows;
            }
        }
    }

    /// The date of the file that has been counted, unless that is `given`.
    pub fn date(&self, schema: &Schema, given: Option<f64>) -> Result<Option<f64>> {
        schema
            .date_of(given, |clock| {
                let tally = self.0.get(&clock.column)?;
                let (days, rows): (Vec<_>, Vec<_>) =
                    tally.iter().map(|(&day, &rows)| (f64::from(day), rows)).unzip();
                Days::new(&days, &rows)
            })
            .map_err(|clock| clock.cannot_tell("asOf"))
    }
}
