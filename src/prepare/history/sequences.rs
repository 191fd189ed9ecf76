//! A log as a sequence for each customer: by event, or summed by day, week or month.

use super::log::Event;
use super::options::Period;
use super::past::Past;
use crate::base::limits;
use crate::base::problem::Result;
use crate::cells::{Notation, dates};
use crate::table::{Column, Kind, Steps, Table};

/// The sequences of `past`.
pub fn of(past: &Past) -> Result<Steps> {
    let (usual_steps, usual_lookback) = match past.options.step {
        Period::Event => (20, 365.0),
        Period::Day => (30, f64::INFINITY),
        Period::Week => (26, f64::INFINITY),
        Period::Month => (12, f64::INFINITY),
    };
    let (most, lookback) = (
        past.options.steps.unwrap_or(usual_steps),
        past.options.lookback_days.map_or(usual_lookback, f64::from),
    );
    let (table, ends) = if past.options.step == Period::Event {
        by_event(past, most, lookback)
    } else {
        by_period(past, most, lookback)?
    };
    Ok(Steps { ends, table, folding: Default::default() })
}

/// All the steps of all customers, and where each customer's end.
fn gather<'a, S, I: Iterator<Item = S>>(
    past: &Past<'a>,
    steps_of: impl Fn(&'a [Event]) -> I,
) -> (Vec<S>, Vec<u32>) {
    let mut steps = Vec::new();
    let add = |events: &&'a [Event]| {
        steps.extend(steps_of(events));
        steps.len() as u32
    };
    let ends = past.histories.iter().map(add).collect();
    (steps, ends)
}

fn by_event(past: &Past, most: usize, lookback: f64) -> (Table, Vec<u32>) {
    // Each event, with the days since the one before.
    let (steps, ends) = gather(past, |events| {
        let first = events.len() - past.within(events, lookback).len().min(most);
        (first..events.len()).map(move |at| {
            (&events[at], at.checked_sub(1).map_or(f64::NAN, |before| events[at].day - events[before].day))
        })
    });
    let mut columns = vec![
        Column::of_numbers("days ago".to_owned(), steps.iter().map(|(event, _)| past.as_of - event.day)),
        Column::of_numbers("days since previous".to_owned(), steps.iter().map(|&(_, gap)| gap)),
    ];
    let events = || steps.iter().map(|&(event, _)| event);
    columns.extend(
        past.amounts
            .iter()
            .map(|amount| Column::of_numbers(amount.name.clone(), events().map(|event| amount.of(event)))),
    );
    columns.extend(past.dates.iter().map(|date| {
        Column::of_numbers(format!("days to {}", date.name), events().map(|event| date.of(event) - event.day))
    }));
    for category in past.categories {
        columns.push(Column::of_texts(
            category.name.clone(),
            Kind::Category,
            Notation::Text,
            events().map(|event| category.text(event)),
        ));
    }
    (Table::new(steps.len(), columns), ends)
}

/// A quiet period is a real step, of zeros; the periods before a customer's first event are not steps at all.
fn by_period(past: &Past, most: usize, lookback: f64) -> Result<(Table, Vec<u32>)> {
    let last_day = |back: usize| match past.options.step {
        Period::Month => dates::months_before(past.as_of + 1.0, back) - 1.0,
        Period::Week => past.as_of - 7.0 * back as f64,
        Period::Day | Period::Event => past.as_of - back as f64,
    };
    let earliest = past.as_of - lookback;
    // Each period as the day before it and its last day, the oldest first.
    let periods: Vec<_> = (0..most)
        .rev()
        .map(|back| (last_day(back + 1).max(earliest), last_day(back)))
        .filter(|&(before, last)| last > before)
        .collect();
    let channels =
        1 + past.amounts.len() + past.categories.iter().map(|category| category.levels.len()).sum::<usize>();
    limits::CELLS.check(past.histories.len().saturating_mul(periods.len()).saturating_mul(channels + 2))?;
    let (steps, ends) = gather(past, |events| {
        let begun =
            periods.iter().filter(move |(_, last)| events.first().is_some_and(|first| first.day <= *last));
        begun.map(move |&(before, last)| {
            &events[events.partition_point(|event| event.day <= before)
                ..events.partition_point(|event| event.day <= last)]
        })
    });
    let mut table = Table::new(
        steps.len(),
        vec![Column::of_numbers("events".to_owned(), steps.iter().map(|events| events.len() as f64))],
    );
    table.columns.extend(past.amounts.iter().map(|amount| {
        Column::of_numbers(amount.name.clone(), steps.iter().map(|events| amount.sum(events)))
    }));
    for category in past.categories {
        table.columns.extend(category.levels.iter().enumerate().map(|(level, key)| {
            Column::of_numbers(
                format!("{} = {key}", category.name),
                steps.iter().map(|events| category.count(events, level)),
            )
        }));
    }
    Ok((table, ends))
}
