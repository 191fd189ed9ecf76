//! Finds pairs of columns of which one stopped counting when the customer left, and the other ran on.
//!
//! For those who stay, the time since the start equals the tenure, or the total paid over the monthly charge.
//! For those who left, the second falls short, so the two together rebuild the date of leaving.

use super::purity::{Counts, Standard};
use crate::base::problem::Problem;
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::question::Outcome;
use crate::sampling::Seed;
use crate::table::Column;

/// A day, a week, a month, a quarter and a year, in days.
const UNITS: [f64; 5] = [1.0, 7.0, 30.4375, 91.3125, 365.25];
const MOST_ROWS: usize = 5000;
/// How many non-hits a pair is first tried on.
const PROBED_ROWS: usize = 60;
/// A wide table has only its likeliest columns tried.
const MOST_CLOCKS: usize = 12;
const MOST_NUMBERS: usize = 40;
/// By how much a total may differ from its charge times its months, as prices change.
const PRICE_CHANGE: f64 = 0.08;
const SHORT: Standard = Standard { coverage: 0.25, exceptions: 0.12, precision: 0.0, surprise: 13.0 };

/// A column's values in the sampled rows. A date is the days since it, up to a constant.
struct Series<'a> {
    at: usize,
    name: &'a str,
    values: Vec<f64>,
    is_date: bool,
}

/// A count of time that may have stopped: a column, or a total over its charge.
#[derive(Clone, Copy)]
struct Count<'a> {
    series: &'a Series<'a>,
    charge: Option<&'a Series<'a>>,
}

/// One column of each such pair among `columns`, with its notice. It is the one that ran on, unless that `is_kept`:
/// alone, a start date says that the oldest customers have had longest to leave, which misranks those still here.
/// `snapshot` dates the rows, if they have dates of their own.
pub fn paired_columns(
    columns: &[(usize, &Column)],
    is_kept: &[bool],
    outcome: &Outcome,
    snapshot: Option<&Column>,
) -> Vec<(usize, Problem)> {
    // The non-hits come first, and are what an identity is looked for in.
    let mut rows = Seed(0).sample(&outcome.known, MOST_ROWS);
    rows.sort_by_key(|&row| (outcome.labels[row as usize], Seed(0).at(row as usize).0));
    let others = rows.partition_point(|&row| !outcome.labels[row as usize]);
    let all = series_of(columns, &rows, snapshot);
    let clocks: Vec<_> =
        all.iter().filter(|one| one.is_date || names_duration(one.name)).take(MOST_CLOCKS).collect();
    let plain = all.iter().map(|series| Count { series, charge: None });
    let amounts = || all.iter().filter(|one| !one.is_date && !names_duration(one.name));
    let ratios = amounts().flat_map(|series| {
        amounts()
            .filter(|charge| charge.at != series.at)
            .map(move |charge| Count { series, charge: Some(charge) })
    });

    let mut left_out: Vec<(usize, Problem)> = Vec::new();
    for (count, clock) in
        plain.chain(ratios).flat_map(|count| clocks.iter().map(move |&clock| (count, clock)))
    {
        let is_out = |series: &Series| left_out.iter().any(|&(at, _)| at == series.at);
        if !count.may_match(clock)
            || is_out(count.series)
            || is_out(clock)
            || !count.falls_short_of(clock, others)
        {
            continue;
        }
        let (column, other) = if is_kept[clock.at] { (count.series, clock) } else { (clock, count.series) };
        left_out.push((column.at, problem!(
            "leak-pair",
            "“{column}” was left out: it keeps pace with “{other}” except for the hits, so the two together tell who has left, and when. Keep both only if both are known beforehand.",
            column = column.name,
            other = other.name
        )));
    }
    left_out
}

fn series_of<'a>(
    columns: &[(usize, &'a Column)],
    rows: &[u32],
    snapshot: Option<&Column>,
) -> Vec<Series<'a>> {
    let values_of = |column: &Column| -> Vec<f64> {
        rows.iter().map(|&row| column.notation.value(column.text(row as usize)).unwrap_or(f64::NAN)).collect()
    };
    let is_date = |column: &Column| matches!(column.notation, Notation::Date(..));
    let mut ordered: Vec<_> = columns
        .iter()
        .filter(|(_, column)| {
            column.distinct >= 4 && (is_date(column) || matches!(column.notation, Notation::Number(..)))
        })
        .collect();
    ordered.sort_by_cached_key(|(_, column)| {
        (!is_date(column), !names_duration(&column.name), !names::names_measure(&column.name))
    });
    ordered.truncate(MOST_NUMBERS);
    if !ordered.iter().any(|(_, column)| is_date(column) || names_duration(&column.name)) {
        return Vec::new();
    }
    let todays = snapshot.map_or_else(|| vec![0.0; rows.len()], values_of);
    let series = |&&(at, column): &&(usize, &'a Column)| {
        let mut values = values_of(column);
        if is_date(column) {
            values.iter_mut().zip(&todays).for_each(|(day, today)| *day = today - *day);
        }
        Series { at, name: &column.name, values, is_date: is_date(column) }
    };
    ordered.iter().map(series).collect()
}

fn names_duration(name: &str) -> bool {
    let is_unit = |word: &String| {
        words::listed(
            "days|weeks|months|quarters|years|age|length|duration|period|lifetime|meses|monate|mois",
            word,
        )
    };
    let parts = names::split(name);
    // "Lifetime value" and "usage in 3 months" are amounts.
    let is_amount = parts
        .iter()
        .any(|word| words::listed("value|spend|revenue|amount|charge|charges|usage|orders", word));
    words::mentions("tenure|在网时长|月数|天数", &names::key(name))
        || (parts.iter().any(is_unit) && !is_amount)
}

impl Count<'_> {
    fn of(&self, row: usize) -> f64 {
        self.series.values[row] / self.charge.map_or(1.0, |charge| charge.values[row])
    }

    /// Whether both may be time. Two numbers may agree for other reasons, as an amount billed and an amount paid do.
    fn may_match(&self, clock: &Series) -> bool {
        let is_time = !self.series.is_date && (self.charge.is_some() || names_duration(self.series.name));
        clock.at != self.series.at && (clock.is_date || is_time)
    }

    /// Whether, in some unit, it equals `clock` for the first `others` rows and is less for many of the rest.
    fn falls_short_of(&self, clock: &Series, others: usize) -> bool {
        let clock_units = if clock.is_date { &UNITS[..1] } else { &UNITS[..] };
        let own_units = if self.series.is_date { &UNITS[..1] } else { &UNITS[..] };
        let mut units =
            clock_units.iter().flat_map(|&theirs| own_units.iter().map(move |&own| (theirs, own)));
        units.any(|(theirs, own)| {
            let shortfall = |row: usize| theirs * clock.values[row] - own * self.of(row);
            let rounding = 1.05 * theirs.max(own);
            let allowed =
                |row: usize| rounding + self.charge.map_or(0.0, |_| PRICE_CHANGE * own * self.of(row).abs());
            let elapsed = |row: usize| theirs * clock.values[row];
            keeps_pace(others.min(PROBED_ROWS), shortfall, elapsed, allowed)
                && only_hits_fall_short(others, clock.values.len(), shortfall, allowed)
        })
    }
}

/// Whether the `shortfall` of one row after another is the same, within what is `allowed`, while the time `elapsed` varies.
fn keeps_pace(
    rows: usize,
    shortfall: impl Fn(usize) -> f64,
    elapsed: impl Fn(usize) -> f64,
    allowed: impl Fn(usize) -> f64,
) -> bool {
    let (mut agreeing, mut differing) = (0, 0);
    for row in 1..rows {
        let room = allowed(row) + allowed(row - 1);
        let change = (shortfall(row) - shortfall(row - 1)).abs();
        if change.is_finite() && (elapsed(row) - elapsed(row - 1)).abs() > 2.0 * room {
            (agreeing, differing) =
                if change <= room { (agreeing + 1, differing) } else { (agreeing, differing + 1) };
        }
        // Nearly every pair of columns ends here, after a few rows.
        if differing > 3 + agreeing / 4 {
            return false;
        }
    }
    agreeing >= 8
}

/// Whether the rows whose `shortfall` is beyond that of the first `others` are many of the rest, which are the hits.
fn only_hits_fall_short(
    others: usize,
    rows: usize,
    shortfall: impl Fn(usize) -> f64,
    allowed: impl Fn(usize) -> f64,
) -> bool {
    let mut usual: Vec<_> = (0..others).map(&shortfall).filter(|shortfall| shortfall.is_finite()).collect();
    usual.sort_by(f64::total_cmp);
    let excess = |row: usize| (shortfall(row) - usual[usual.len() / 2]) / allowed(row);
    let all = Counts([others as u32, (rows - others) as u32]);
    // A tight identity shows a short absence, and a loose one only a long one.
    [0.1, 0.25, 0.5, 1.0, 2.0].into_iter().any(|least| {
        let count = |rows: std::ops::Range<usize>| rows.filter(|&row| excess(row) > least).count() as u32;
        Counts([count(0..others), count(others..rows)]).are_only(1, all, SHORT)
    })
}
