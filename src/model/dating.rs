//! Settles the date of a new file, from counts of all its rows. A whole table and a file in batches both come here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Model;
use super::census::Census;
use crate::base::problem::{Problem, Result};
use crate::cells::dates::{self, DateOrder, parse_day};
use crate::cells::{Evidence, Notation};
use crate::features::{Feature, Reading};
use crate::problem;
use crate::table::{Codes, Column, Dictionary, Table};

/// For each date column that tells of a file's date, by the model's name for it: how many rows have each day.
#[derive(Default, Serialize, Deserialize)]
pub struct Calendar(BTreeMap<String, BTreeMap<i32, u32>>);

/// The day to which ages are counted, and what to tell the user of it.
#[derive(Default)]
pub struct Dating {
    /// None if the model uses no dates.
    pub day: Option<f64>,
    pub notices: Vec<Problem>,
}

impl Calendar {
    /// Counts the next rows of a file.
    pub(super) fn add(&mut self, model: &Model, table: &Table) {
        for (name, learnt) in model.dating_columns() {
            let Ok(column) = table.column(name) else { continue };
            let days = self.0.entry(name.to_owned()).or_default();
            for (day, rows) in column.values(learnt.for_new_file(column)).into_iter().zip(column.counts()) {
                if rows > 0 && !day.is_nan() {
                    *days.entry(day.floor() as i32).or_default() += rows;
                }
            }
        }
    }

    /// Columns with the same days.
    fn to_table(&self) -> Table {
        let column = |(name, days): (&String, &BTreeMap<i32, u32>)| {
            let mut dictionary = Dictionary::default();
            days.keys().for_each(|&day| _ = dictionary.push(dates::iso(day.into())));
            let counts: Vec<_> = std::iter::once(0).chain(days.values().copied()).collect();
            let notation = Notation::Date(DateOrder::MonthFirst, Evidence::Unneeded);
            Column { notation, ..Column::untyped(name.clone(), Codes::runs(&counts), dictionary) }
        };
        Table::new(0, self.0.iter().map(column).collect())
    }
}

impl Model {
    /// The date columns that the date of a file is told from, and how each was written in training.
    fn dating_columns(&self) -> impl Iterator<Item = (&str, Notation)> {
        self.schema.features.iter().filter_map(|Feature { name, reading, .. }| match reading {
            Reading::Age { notation, .. } => Some((name.as_str(), *notation)),
            _ => None,
        })
    }

    /// The date of the data, unless it takes the file's rows to tell. `as_of` is the option.
    pub(super) fn stated_date(&self, as_of: Option<&str>, table: &Table) -> Result<Option<Dating>> {
        let given = as_of.filter(|&text| text != "latest").map(|text| parse_day("asOf", text)).transpose()?;
        let day = given.or(table.origin.as_ref().map(|origin| origin.as_of));
        let has_snapshots = self.schema.snapshot.as_ref().is_some_and(|(name, _)| table.find(name).is_some());
        Ok(match self.schema.as_of {
            None => Some(Dating::default()),
            Some(learnt) => day
                .or((has_snapshots && as_of.is_none()).then_some(learnt))
                .map(|day| Dating { day: Some(day), notices: Vec::new() }),
        })
    }

    /// The date that a file's rows point to. `_census` has their bins, with ages counted to the training date.
    pub(super) fn inferred_date(&self, as_of: Option<&str>, calendar: &Calendar, _census: &Census) -> Dating {
        let (learnt, latest) = (self.schema.as_of, self.schema.as_of_for(&calendar.to_table()));
        if as_of.is_some() {
            return Dating { day: latest, notices: Vec::new() };
        }
        let notice = learnt.zip(latest).filter(|(learnt, latest)| *latest > learnt + 7.0).map(|(learnt, latest)| problem!(
            "later-dates",
            "This file's dates run later than the training file's, yet ages were counted to the training date, {learnt}. Give the date of this file; it appears to be {value}.",
            learnt = dates::iso(learnt), value = dates::iso(latest),
        ));
        Dating { day: learnt, notices: Vec::from_iter(notice) }
    }
}
