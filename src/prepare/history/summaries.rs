//! A log as plain columns: recency, frequency, tenure, and sums and trends over several windows.

use super::log::Event;
use super::past::Past;
use crate::cells::Notation;
use crate::table::{Column, Kind, Provenance, Table};

const EVENT_WINDOWS: [f64; 5] = [7.0, 30.0, 90.0, 180.0, 365.0];
/// For sums, trends and the counts of a category's levels.
const WINDOWS: [f64; 2] = [30.0, 90.0];

/// Adds the summaries of `past` to `table`, each name starting with `prefix`.
pub fn add(table: &mut Table, past: &Past, prefix: &str) {
    let mut add = |name: String, provenance: &Provenance, of: &dyn Fn(&[Event]) -> f64| {
        table.columns.push(
            Column::of_numbers(format!("{prefix}{name}"), past.histories.iter().map(|events| of(events)))
                .coming_from(provenance.clone()),
        )
    };
    let age = |event: Option<&Event>| event.map_or(f64::NAN, |event| past.as_of - event.day);
    let active_days = |events: &[Event]| events.chunk_by(|a, b| a.day == b.day).count() as f64;
    let mean_gap =
        |events: &[Event]| (age(events.first()) - age(events.last())) / (active_days(events) - 1.0);
    let two_places = |value: f64| (value * 100.0).round() / 100.0;

    let all = past.provenance(None, None);
    add("days since last event".into(), &all, &|events| age(events.last()));
    add("days since first event".into(), &all, &|events| age(events.first()));
    add("events".into(), &all, &|events| events.len() as f64);
    add("active days".into(), &all, &active_days);
    add("active days per 30 days".into(), &all, &|events| {
        two_places(active_days(events) * 30.0 / (age(events.first()) + 30.0))
    });
    add("mean days between events".into(), &all, &|events| two_places(mean_gap(events)));
    add("days between last two events".into(), &all, &|events| {
        age(events.chunk_by(|a, b| a.day == b.day).nth_back(1).and_then(<[Event]>::last)) - age(events.last())
    });
    add("silence in mean gaps".into(), &all, &|events| two_places(age(events.last()) / mean_gap(events)));
    for days in EVENT_WINDOWS {
        add(format!("events in last {days} days"), &past.provenance(None, Some(days)), &|events| {
            past.within(events, days).len() as f64
        });
    }
    for days in WINDOWS {
        // The last window less the one before it.
        add(format!("change in events over {days} days"), &all, &|events| {
            2.0 * past.within(events, days).len() as f64 - past.within(events, 2.0 * days).len() as f64
        });
        add(format!("active days, halved every {days} days"), &all, &|events| {
            two_places(
                events.chunk_by(|a, b| a.day == b.day).map(|day| (-age(day.first()) / days).exp2()).sum(),
            )
        });
    }

    for amount in past.amounts {
        let all = past.provenance(Some(&amount.name), None);
        let name = &amount.name;
        add(format!("total {name}"), &all, &|events| amount.sum(events));
        add(format!("mean {name}"), &all, &|events| {
            amount.sum(events) / events.iter().filter(|event| !amount.of(event).is_nan()).count() as f64
        });
        add(format!("last {name}"), &all, &|events| events.last().map_or(f64::NAN, |event| amount.of(event)));
        for days in WINDOWS {
            add(
                format!("{name} in last {days} days"),
                &past.provenance(Some(&amount.name), Some(days)),
                &|events| amount.sum(past.within(events, days)),
            );
            add(format!("change in {name} over {days} days"), &all, &|events| {
                2.0 * amount.sum(past.within(events, days)) - amount.sum(past.within(events, 2.0 * days))
            });
        }
    }
    for date in past.dates {
        let all = past.provenance(Some(&date.name), None);
        add(format!("days to last {}", date.name), &all, &|events| {
            events.last().map_or(f64::NAN, |event| date.of(event) - past.as_of)
        });
    }
    for category in past.categories {
        let all = past.provenance(Some(&category.name), None);
        for (level, key) in category.levels.iter().enumerate() {
            let name = format!("{} = {key}", category.name);
            add(format!("{name}, events"), &all, &|events| category.count(events, level));
            WINDOWS.into_iter().for_each(|days| {
                add(
                    format!("{name}, in last {days} days"),
                    &past.provenance(Some(&category.name), Some(days)),
                    &|events| category.count(past.within(events, days), level),
                )
            });
        }
    }
    for category in past.categories {
        let last = past.histories.iter().map(|events| events.last().map_or("", |event| category.text(event)));
        table.columns.push(
            Column::of_texts(format!("{prefix}last {}", category.name), Kind::Category, Notation::Text, last)
                .coming_from(past.provenance(Some(&category.name), None)),
        );
    }
}
