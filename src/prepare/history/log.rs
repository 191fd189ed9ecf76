//! One log, sorted by customer and time, and the part of it that a snapshot may see.

use super::Customers;
use super::options::LogOptions;
use crate::base::problem::{Problem, Result};
use crate::base::sorting::Sorting;
use crate::cells::dates::DateOrder;
use crate::cells::{Evidence, Notation, names, words};
use crate::problem;
use crate::sampling::Seed;
use crate::table::{Codes, Column, Kind, Provenance, Table};

/// A category with more levels than this gets no count for each.
const MOST_COUNTED_LEVELS: usize = 20;

/// One row of a log.
#[derive(Clone, Copy)]
pub struct Event {
    /// Its day, without the time.
    pub day: f64,
    /// Its row in the log's table.
    pub row: u32,
    /// Its place among the sorted events.
    place: u32,
}

pub struct Log<'a> {
    pub name: String,
    pub table: &'a Table,
    pub options: &'a LogOptions,
    /// Its first and last day.
    pub days: [f64; 2],
    /// The columns other than customer and date, by name, with their codes in the order of the events.
    details: Vec<(&'a Column, Codes)>,
    events: Vec<Event>,
    /// Where each customer's events start; then their total.
    starts: Vec<u32>,
}

/// Each code's day. Numbers such as 20240305 or a spreadsheet's serial days will do.
pub fn days_of(column: &Column) -> Result<Vec<f64>> {
    let days = column.values(if let Notation::Date(..) = column.notation {
        column.notation
    } else {
        Notation::Date(DateOrder::DayFirst, Evidence::Unneeded)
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
        let mut details: Vec<_> = table
            .columns
            .iter()
            .filter(|column| {
                column.name != id.name
                    && column.name != date.name
                    && matches!(column.kind, Kind::Number | Kind::Category | Kind::Date | Kind::Constant)
            })
            .collect();
        details.order_by(|column| names::key(&column.name));
        // Events at one time go by their contents, so that the order of the rows changes nothing.
        let hash_of = |column: &&Column| {
            column
                .dictionary
                .iter()
                .map(|text| Seed(0).of(&column.notation.key(text).unwrap_or_default()).0)
                .collect()
        };
        let hashes: Vec<Vec<u64>> = details.iter().map(hash_of).collect();
        let contents = |event: &Event| {
            details.iter().zip(&hashes).fold(0, |all: u64, (column, hashes)| {
                all.rotate_left(7) ^ hashes[column.codes.get(event.row as usize)]
            })
        };
        for own in starts.windows(2).map(|pair| pair[0] as usize..pair[1] as usize) {
            events[own.clone()].order_by_number(|event| event.day);
            events[own]
                .chunk_by_mut(|a, b| a.day == b.day)
                .for_each(|tied| tied.order_by_integer(|event| contents(event) as i64));
        }
        events
            .iter_mut()
            .zip(0..)
            .for_each(|(event, place)| (event.day, event.place) = (event.day.floor(), place));
        let rows: Vec<_> = events.iter().map(|event| event.row).collect();
        let details = details.into_iter().map(|column| (column, column.codes.take(&rows))).collect();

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
        Ok(Self { name, table, options, days, details, events, starts })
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

/// What a log held of some customers at the end of one day.
pub struct Past<'a> {
    /// The log's name.
    pub name: &'a str,
    pub options: &'a LogOptions,
    pub as_of: f64,
    /// For each customer, their events in order.
    pub histories: Vec<&'a [Event]>,
    /// The columns of numbers, and those of dates, each with its values by code.
    pub amounts: Vec<Detail<'a>>,
    pub dates: Vec<Detail<'a>>,
    pub categories: Vec<Category<'a>>,
}

/// A column of a log that has a value.
pub struct Detail<'a> {
    pub column: &'a Column,
    codes: &'a Codes,
    values: Vec<f64>,
}

/// A column of a log that has a label.
pub struct Category<'a> {
    pub column: &'a Column,
    /// The levels that occur, if they are few enough to count each.
    pub counted: Option<Vec<(String, u32)>>,
    codes: &'a Codes,
    level_of_code: Vec<Option<u32>>,
}

impl Detail<'_> {
    /// NaN for a blank.
    pub fn of(&self, event: &Event) -> f64 {
        self.values[self.codes.get(event.place as usize)]
    }

    /// The sum over `events`, blanks aside.
    pub fn sum(&self, events: &[Event]) -> f64 {
        events.iter().map(|event| self.of(event)).filter(|value| !value.is_nan()).sum()
    }
}

impl<'a> Category<'a> {
    /// The label of `event`, as typed.
    pub fn text(&self, event: &Event) -> &'a str {
        self.column.dictionary.get(self.codes.get(event.place as usize))
    }

    /// How many of `events` have `level`.
    pub fn count(&self, events: &[Event], level: u32) -> f64 {
        events
            .iter()
            .filter(|event| self.level_of_code[self.codes.get(event.place as usize)] == Some(level))
            .count() as f64
    }
}

impl<'a> Past<'a> {
    pub fn new(log: &'a Log, customers: &[u32], as_of: f64) -> Self {
        let histories: Vec<_> = customers.iter().map(|&customer| log.around(customer, as_of).0).collect();
        let mut past = Self {
            name: &log.name,
            options: log.options,
            as_of,
            histories,
            amounts: Vec::new(),
            dates: Vec::new(),
            categories: Vec::new(),
        };
        for &(column, ref codes) in &log.details {
            // Even which columns and levels there are must not depend on later events.
            let mut occurs = vec![false; column.dictionary.len()];
            past.histories
                .iter()
                .flat_map(|events| *events)
                .for_each(|event| occurs[codes.get(event.place as usize)] = true);
            match column.notation {
                _ if !occurs[1..].contains(&true) => {}
                Notation::Date(..) => past.dates.push(Detail {
                    column,
                    codes,
                    values: column.values(column.notation).into_iter().map(f64::floor).collect(),
                }),
                Notation::Number(..) | Notation::YesNo => {
                    past.amounts.push(Detail { column, codes, values: column.values(column.notation) })
                }
                Notation::Text => {
                    let levels = column.levels();
                    let seen = levels
                        .of_code
                        .iter()
                        .zip(occurs)
                        .filter_map(|(level, occurs)| level.filter(|_| occurs));
                    let seen: std::collections::BTreeMap<_, _> =
                        seen.map(|level| (levels.keys[level as usize].clone(), level)).collect();
                    past.categories.push(Category {
                        column,
                        codes,
                        counted: (seen.len() <= MOST_COUNTED_LEVELS).then(|| seen.into_iter().collect()),
                        level_of_code: levels.of_code,
                    });
                }
            }
        }
        past
    }

    /// The provenance of a column that summarises `source`, or the events alone, over a `window` of days or all of them.
    pub fn provenance(&self, source: Option<&Column>, window: Option<f64>) -> Provenance {
        let source = source.map(|column| column.name.clone());
        Provenance::Log { log: self.name.to_owned(), source, window: window.map(|days| days as u32) }
    }

    /// The part of `events` in the `days` that end with the as-of day.
    pub fn within<'e>(&self, events: &'e [Event], days: f64) -> &'e [Event] {
        &events[events.partition_point(|event| event.day <= self.as_of - days)..]
    }
}
