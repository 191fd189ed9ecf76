//! Tells a spreadsheet's serial days and Unix time from salaries and IDs of the same size.

use std::ops::Range;

use super::spread::Spread;
use crate::cells::dates::{DAY_SECONDS, SERIAL_OF_1970, UNIX_TIMES};
use crate::cells::{Notation, names, words};
use crate::table::Column;

/// The days since 1970 that the values alone can vouch for: 2005 to 2035.
const RECENT: Range<f64> = 12_784.0..24_106.0;
/// Those that they can with the help of the name: 1995 to 2045.
const PLAUSIBLE: Range<f64> = 9_131.0..27_759.0;
/// Numbers that cover more than eleven years need that help.
const LONGEST_SPAN: f64 = 4_018.0;
/// Fewer different numbers than this fall among the dates by chance.
const ENOUGH_VALUES: usize = 12;

/// How a number counts time.
#[derive(Clone, Copy, PartialEq)]
enum Clock {
    SerialDays,
    /// With this many ticks a second.
    Unix(f64),
}

impl Clock {
    fn of(number: f64) -> Self {
        let ticks = [1.0, 1e3].into_iter().find(|ticks| UNIX_TIMES.contains(&(number / ticks)));
        ticks.map_or(Self::SerialDays, Self::Unix)
    }

    fn day(self, number: f64) -> f64 {
        match self {
            Self::SerialDays => number - SERIAL_OF_1970,
            Self::Unix(ticks) => number / ticks / DAY_SECONDS,
        }
    }
}

/// Whether the numbers of a column that is not plainly named for dates are dates all the same.
pub fn are_dates(column: &Column, counts: &[u32]) -> bool {
    let is_hinted = names::hints_at_time(&column.name);
    let Some(clock) = common_clock(column, is_hinted) else { return false };
    if names::names_measure(&column.name) || names::names_thing(&column.name) {
        return false;
    }
    let Some(spread) = Spread::of(column, counts, Notation::PLAIN, |number| number != 0.0) else {
        return false;
    };
    let [first, late, last] = [0.0, 0.95, 1.0].map(|share| clock.day(spread.quantile(share)));
    let span = last - first;
    // Dates stop short at the day of the export, where measurements thin out.
    let stops_short =
        last - late <= (0.15 * span).max(1.0) || spread.rows() < 100.0 && last - late <= 0.3 * span;
    let is_shaped = match clock {
        Clock::SerialDays => are_like_days(&spread, is_hinted),
        Clock::Unix(ticks) => span >= 2.0 && are_like_moments(&spread, ticks),
    };
    spread.values().len() >= if is_hinted { ENOUGH_VALUES / 2 } else { ENOUGH_VALUES }
        && is_shaped
        && (is_hinted || (span <= LONGEST_SPAN && stops_short))
}

/// The clock by which every cell is a likely date. Most columns fail at their first cell.
fn common_clock(column: &Column, is_hinted: bool) -> Option<Clock> {
    let likely = if is_hinted { PLAUSIBLE } else { RECENT };
    let mut found = None;
    for text in column.dictionary.iter() {
        // A zero may stand for "never".
        if words::means_nothing(text) || (is_hinted && text == "0") {
            continue;
        }
        let is_bare = text.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let number = Notation::PLAIN.value(text).filter(|_| is_bare)?;
        let clock = *found.get_or_insert(Clock::of(number));
        if !likely.contains(&clock.day(number)) {
            return None;
        }
    }
    found
}

fn are_like_days(spread: &Spread, is_hinted: bool) -> bool {
    let is_whole = |number: f64| number.fract() == 0.0;
    if spread.share(is_whole) < 0.5 {
        // Money has cents, and a time of day has many more places.
        return spread.share(|number| (number * 100.0 - (number * 100.0).round()).abs() < 1e-6) < 0.5;
    }
    if spread.share(|number| number % 5.0 == 0.0) > 0.6 {
        return false;
    }
    let mut gaps: Vec<_> = spread.gaps().collect();
    gaps.sort_unstable_by(f64::total_cmp);
    let Some(&usual_gap) = gaps.get(gaps.len() / 2) else { return false };
    let span = spread.quantile(1.0) - spread.quantile(0.0);
    // Rows that repeat leave few days out, unless they are weekly or monthly. Postcodes leave out most.
    let is_filled = usual_gap <= (2.0 * span / spread.rows()).max(1.0);
    let is_periodic = usual_gap == 7.0 || (28.0..=31.0).contains(&gaps[0]);
    // Days drawn so closely would often be the same day; serial numbers never are.
    let distinct = spread.values().len() as f64;
    let is_numbering = distinct == spread.rows() && distinct * distinct > 10.0 * span;
    is_hinted || ((is_filled || is_periodic) && !is_numbering)
}

fn are_like_moments(spread: &Spread, ticks: f64) -> bool {
    let are_minutes = spread.share(|number| number % (60.0 * ticks) == 0.0) > 0.9;
    let are_round = spread.share(|number| number % (10.0 * ticks) == 0.0) > 0.6;
    let first_gap = spread.gaps().next();
    let is_numbering = spread.gaps().all(|gap| Some(gap) == first_gap);
    are_minutes || !(are_round || is_numbering)
}
