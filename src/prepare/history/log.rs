//! One log, sorted by customer and time.

use super::columns::LogColumn;
use super::customers::Customers;
use super::options::LogOptions;
use crate::base::problem::{Problem, Result};
use crate::cells::{Notation, words};
use crate::problem;
use crate::table::{Column, Table};

/// One row of a log.
#[derive(Clone, Copy)]
pub struct Event {
    /// Its day, without the time.
    pub day: f64,
    /// Its row in the log's table.
    pub row: u32,
    /// Its place among the sorted events, once their ties are broken.
    pub place: u32,
}

pub struct Log<'a> {
    pub name: String,
    pub table: &'a Table,
    pub options: &'a LogOptions,
    /// Its first and last day.
    pub days: [f64; 2],
    /// Its customer column.
    pub id: &'a Column,
    /// Its date column, and each code's time.
    pub date: &'a Column,
    times: Vec<f64>,
    events: Vec<Event>,
    /// Where each customer's events start; then their total.
    starts: Vec<u32>,
}

/// Each code's day. Numbers such as 20240305 or a spreadsheet's serial days will do.
pub fn days_of(column: &Column) -> Result<Vec<f64>> {
    let days = column.values(if let Notation::Date(..) = column.notation {
        column.notation
    } else {
        LogColumn::DATES
    });
    if days.iter().filter(|day| !day.is_nan()).count() * 2 < days.len() - 1 || days.len() == 1 {
        return Err(problem!(
            "not-dates",
            "“{column}” does not hold dates: it has “{value}”. Choose the column with the date of each event.",
            column = column.name,
            value = column.dictionary.iter().nth(1).unwrap_or("")
        ));
    }
    Ok(days)
}

impl<'a> Log<'a> {
    pub fn new(
        table: &'a Table,
        options: &'a LogOptions,
        name: String,
        customers: &Customers,
        notices: &mut Vec<Problem>,
    ) -> Result<Self> {
        let (id, date) = (table.column(&options.customer)?, table.column(&options.date)?);
        let (customer_of, times) = (customers.of_codes(id), days_of(date)?);
        let time_of = |row: usize| times[date.codes.get(row)];
        let owner = |row: usize| customer_of[id.codes.get(row)].filter(|_| !time_of(row).is_nan());

        // A counting sort by customer.
        let mut starts = vec![0u32; customers.ids.len() + 1];
        (0..table.rows).filter_map(owner).for_each(|customer| starts[customer as usize + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let (mut next, mut events) =
            (starts.clone(), vec![Event { day: 0.0, row: 0, place: 0 }; starts[starts.len() - 1] as usize]);
        for (row, customer) in (0..table.rows).filter_map(|row| Some((row, owner(row)? as usize))) {
            events[next[customer] as usize] = Event { day: time_of(row), row: row as u32, place: 0 };
            next[customer] += 1;
        }
        for own in starts.windows(2) {
            events[own[0] as usize..own[1] as usize].sort_by(|a, b| a.day.total_cmp(&b.day));
        }
        events.iter_mut().for_each(|event| event.day = event.day.floor());

        let is_nameless: Vec<_> = id.dictionary.iter().map(words::is_empty).collect();
        let unusable =
            (0..table.rows).filter(|&row| is_nameless[id.codes.get(row)] || time_of(row).is_nan()).count();
        if unusable > 0 {
            notices.push(problem!(
                "unusable-events",
                "{count|# row|# rows} of the log “{value}” {count|has no customer or no date, and was|have no customer or no date, and were} left out.",
                count = unusable,
                value = name
            ));
        }
        if events.is_empty() {
            return Err(problem!(
                "no-events",
                "No row of the log “{value}” has both a date and a customer of the first log. Check that “{column}” is its customer ID.",
                value = name,
                column = id.name
            ));
        }
        let days = events.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[first, last], event| {
            [first.min(event.day), last.max(event.day)]
        });
        Ok(Self { name, table, options, days, id, date, times, events, starts })
    }

    /// Puts one customer's events at one time in the order of `key`, which takes a row. Gives the rows in their new order.
    pub fn break_ties(&mut self, key: impl Fn(usize) -> i64) -> Vec<u32> {
        let time_of = |event: &Event| self.times[self.date.codes.get(event.row as usize)];
        for own in self.starts.windows(2) {
            self.events[own[0] as usize..own[1] as usize]
                .chunk_by_mut(|a, b| a.day == b.day && time_of(a) == time_of(b))
                .for_each(|tied| tied.sort_by_cached_key(|event| key(event.row as usize)));
        }
        self.events.iter_mut().zip(0..).for_each(|(event, place)| event.place = place);
        self.events.iter().map(|event| event.row).collect()
    }

    /// The events of each of `customers` up to and including `as_of`.
    pub fn histories(&self, customers: &[u32], as_of: f64) -> Vec<&[Event]> {
        customers.iter().map(|&customer| self.around(customer, as_of).0).collect()
    }

    /// The number of customers.
    pub fn customers(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    /// One customer's events up to and including `as_of`, and those after, each in order.
    pub fn around(&self, customer: u32, as_of: f64) -> (&[Event], &[Event]) {
        let all = &self.events
            [self.starts[customer as usize] as usize..self.starts[customer as usize + 1] as usize];
        all.split_at(all.partition_point(|event| event.day <= as_of))
    }
}
