//! Version 1 has no calendar, so one is worked out from what it does keep of its dates.

use crate::features::{Feature, Reading, Schema};
use crate::question::{Calendar, Dating, Days, Witness};

/// The calendar of `schema`. `latest` has each feature's last day in training, if it is a date.
pub fn of(schema: &Schema, latest: &[Option<f64>]) -> Option<Calendar> {
    let as_of = schema.as_of?;
    let witness = |feature: &Feature| {
        let Reading::Age { notation } = feature.reading else { return None };
        let (days, counts): (Vec<_>, Vec<_>) =
            feature.tally().into_iter().map(|(age, count)| (as_of - age, count)).unzip();
        let days = Days::new(&days, &counts)?;
        Some(Witness {
            name: feature.name.clone(),
            notation,
            days,
            is_snapshot: false,
            is_used: true,
            sway: 1.0,
        })
    };
    let snapshot = schema.snapshot.clone().and_then(|(name, notation)| {
        Some(Witness {
            name,
            notation,
            days: Days::new(&[as_of], &[1])?,
            is_snapshot: true,
            is_used: false,
            sway: 0.0,
        })
    });
    let witnesses: Vec<_> = schema.features.iter().filter_map(witness).chain(snapshot).collect();
    let mut calendar = Dating::of(&witnesses, Some(as_of)).calendar;
    // Bins only say roughly where a column ended.
    for clock in &mut calendar.clocks {
        let stored = schema.features.iter().zip(latest).find(|(feature, _)| feature.name == clock.column);
        clock.edge = stored.and_then(|(_, &latest)| latest).unwrap_or(clock.edge);
    }
    Some(calendar)
}
