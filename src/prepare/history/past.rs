//! The part of a log that a snapshot may see.

use super::details::{Category, Detail, Details};
use super::log::{Event, Log};
use super::options::LogOptions;
use crate::table::Provenance;

/// What a log held of some customers at the end of one day.
pub struct Past<'a> {
    /// The log's name.
    pub name: &'a str,
    pub options: &'a LogOptions,
    pub as_of: f64,
    /// For each customer, their events in order.
    pub histories: Vec<&'a [Event]>,
    pub amounts: &'a [Detail],
    pub dates: &'a [Detail],
    pub categories: &'a [Category<'a>],
}

impl<'a> Past<'a> {
    pub fn new(log: &'a Log, details: &'a Details, customers: &[u32], as_of: f64) -> Self {
        Self {
            name: &log.name,
            options: log.options,
            as_of,
            histories: log.histories(customers, as_of),
            amounts: &details.amounts,
            dates: &details.dates,
            categories: &details.categories,
        }
    }

    /// The provenance of a column that summarises `source`, or the events alone, over a `window` of days or all of them.
    pub fn provenance(&self, source: Option<&str>, window: Option<f64>) -> Provenance {
        let source = source.map(str::to_owned);
        Provenance::Log { log: self.name.to_owned(), source, window: window.map(|days| days as u32) }
    }

    /// The part of `events` in the `days` that end with the as-of day.
    pub fn within<'e>(&self, events: &'e [Event], days: f64) -> &'e [Event] {
        &events[events.partition_point(|event| event.day <= self.as_of - days)..]
    }
}
