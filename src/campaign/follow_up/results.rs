//! What each listed customer did, from all their rows among the outcomes.

use super::hits::{Guess, Hits, Labels, needs_target};
use super::options::{Absent, FollowUpOptions};
use super::past_list::PastList;
use super::records::Records;
use crate::base::options::invalid;
use crate::base::problem::{Problem, Result};
use crate::campaign::options::ColumnOrNone;
use crate::campaign::worth::amounts_in;
use crate::cells::dates;
use crate::problem;

/// A file that has this share of a list is one of all customers, and not of the hits.
const EVERYONE: f64 = 0.9;
/// A file with this share of non-hits was not meant to hold only hits.
const SOME: f64 = 0.2;

/// The results of a list.
pub struct Results {
    /// For each customer of its roster, whether they are a hit; `None` if that is not known.
    pub hit: Vec<Option<bool>>,
    /// For each, the sum of their amounts.
    pub amounts: Option<Vec<f64>>,
    /// The column of those.
    pub amount: Option<String>,
    pub positive: Vec<String>,
    pub absent: Absent,
    /// The customers who have any row.
    pub found: usize,
    /// `None` if the hits were not guessed.
    pub guess: Option<Guess>,
}

impl Results {
    pub fn of(
        list: &PastList,
        records: &Records,
        options: &FollowUpOptions,
        notices: &mut Vec<Problem>,
    ) -> Result<Self> {
        let customers = list.roster.count;
        let mut is_found = vec![false; customers];
        records.customers.iter().flatten().for_each(|&customer| is_found[customer as usize] = true);
        let found = is_found.iter().filter(|&&is_found| is_found).count();
        let coverage = found as f64 / customers as f64;
        let hits = match &records.target {
            Some(column) => Hits::of(column, options, coverage >= EVERYONE)?,
            None => presence(records, options, coverage)?,
        };
        let money =
            records.amount.as_ref().or(records.target.as_ref().filter(|_| matches!(hits, Hits::Amount)));
        let money_of_row = money.map(amounts_in).transpose()?;
        let is_amount = matches!(hits, Hits::Amount);
        let Labels { of_row, positive, guess } = match hits {
            Hits::Labels(labels) => labels,
            Hits::Amount => {
                let moved = |amount: &f64| Some(*amount != 0.0 && !amount.is_nan());
                Labels {
                    of_row: money_of_row.iter().flatten().map(moved).collect(),
                    positive: Vec::new(),
                    guess: guess_at_presence(options),
                }
            }
        };
        let absent = options.absent.map_or_else(|| absent_of(&of_row, is_amount, coverage), Ok)?;
        let counts = rows_in_window(records, options, &of_row, notices)?;
        let is_own_date = records.date.as_ref().map(|date| &date.name)
            == records.target.as_ref().map(|target| &target.name);

        let mut hit = vec![None; customers];
        let mut has_row = vec![false; customers];
        let mut amounts = vec![0.0; customers];
        for (row, customer) in records.customers.iter().enumerate() {
            // A customer whose own date of leaving or buying is outside the window is known not to be a hit.
            let Some(customer) = customer.filter(|_| counts[row] || is_own_date) else { continue };
            let customer = customer as usize;
            has_row[customer] = true;
            hit[customer] =
                hit[customer].max(of_row[row].map(|is_hit| is_hit && (counts[row] || !is_own_date)));
            let amount = money_of_row
                .as_ref()
                .map(|money| money[row])
                .filter(|amount| counts[row] && !amount.is_nan());
            amounts[customer] += amount.unwrap_or(0.0);
        }
        let named = list.roster.named.as_ref().map_or(0, |named| named.ids.len());
        for customer in 0..customers {
            if !has_row[customer] {
                // Without an ID, a customer could not have been found.
                hit[customer] =
                    (absent != Absent::Unknown && customer < named).then_some(absent == Absent::Hit);
            } else if is_amount {
                // A purchase and its refund may leave a rounding error.
                let has_bought = amounts[customer] > 1e-9;
                hit[customer] = Some(has_bought != (absent == Absent::Hit));
            }
        }
        notices.extend(assumed(absent, options, customers - found, found));
        let amount = money.map(|column| column.name.clone());
        Ok(Self { hit, amounts: money.map(|_| amounts), amount, positive, absent, found, guess })
    }
}

/// The hits of a file that has no outcome column.
fn presence(records: &Records, options: &FollowUpOptions, coverage: f64) -> Result<Hits> {
    let is_said = options.absent.is_some();
    if coverage >= EVERYONE && !is_said && !matches!(options.target, Some(ColumnOrNone::Flag(_))) {
        return Err(needs_target());
    }
    let of_row = vec![Some(options.absent != Some(Absent::Hit)); records.customers.len()];
    Ok(Hits::Labels(Labels { of_row, positive: Vec::new(), guess: guess_at_presence(options) }))
}

/// Those who are in a file are taken for its hits, though they may be the ones who stayed.
fn guess_at_presence(options: &FollowUpOptions) -> Option<Guess> {
    options.absent.is_none().then(|| Guess { question: needs_absent(), has_rival: false })
}

fn needs_absent() -> Problem {
    problem!(
        "needs-absent",
        "The outcomes do not show what it means to be missing from them. Say what such a listed customer counts as (the option “absent”): “miss” if the file has only the hits, “hit” if it has only the others, or “unknown”.",
        option = "absent"
    )
}

/// What those who are not in a file count as, going by whether it has anyone but hits.
fn absent_of(rows: &[Option<bool>], is_amount: bool, coverage: f64) -> Result<Absent> {
    let misses = rows.iter().filter(|&&row| row == Some(false)).count();
    match misses {
        0 => Ok(Absent::Miss),
        // A file of non-hits alone may be one of those who stayed.
        _ if misses == rows.len() && coverage < EVERYONE => Err(needs_absent()),
        _ if misses as f64 >= SOME * rows.len() as f64 => Ok(Absent::Unknown),
        // A file of orders has a few that were free.
        _ if is_amount => Ok(Absent::Miss),
        _ if coverage >= 1.0 - SOME => Ok(Absent::Unknown),
        _ => Err(needs_absent()),
    }
}

/// The notice that the `absent` customers were taken not to be hits.
fn assumed(rule: Absent, options: &FollowUpOptions, absent: usize, found: usize) -> Option<Problem> {
    if rule != Absent::Miss || options.absent.is_some() || absent == 0 {
        return None;
    }
    Some(match found {
        0 => problem!(
            "nobody-found",
            "No listed customer is among the outcomes, so none counts as a hit. Check that it is the right file."
        ),
        _ => problem!(
            "only-hits",
            "The outcomes were read as a file of hits alone, so the {count|# listed customer who is not in it counts|# listed customers who are not in it count} as no hit.",
            count = absent
        ),
    })
}

/// Whether each row's date lies between `from` and `to`.
fn rows_in_window(
    records: &Records,
    options: &FollowUpOptions,
    labels: &[Option<bool>],
    notices: &mut Vec<Problem>,
) -> Result<Vec<bool>> {
    let end =
        |name, given: &Option<String>| given.as_deref().map(|text| dates::parse_day(name, text)).transpose();
    let (from, to) = (end("from", &options.from)?, end("to", &options.to)?);
    let window = from.unwrap_or(f64::NEG_INFINITY)..=to.unwrap_or(f64::INFINITY);
    if window.is_empty() {
        return Err(invalid("to", "it is before “from”"));
    }
    let Some(column) = &records.date else { return Ok(vec![true; labels.len()]) };
    let days: Vec<_> =
        column.codes.look_up(&column.values(column.notation)).into_iter().map(f64::floor).collect();
    let days_of_hits =
        || days.iter().zip(labels).filter(|&(_, &label)| label == Some(true)).map(|(&day, _)| day);
    if from.is_none() && to.is_none() {
        let (first, last) =
            (days_of_hits().fold(f64::NAN, f64::min), days_of_hits().fold(f64::NAN, f64::max));
        // In a file of all customers, the one date is as likely to be that of joining.
        let dates_hits =
            !labels.contains(&Some(false)) || days.iter().any(|day| day.is_nan()) || options.date.is_some();
        notices.extend((first < last && dates_hits).then(|| {
            problem!(
                "no-window",
                "Every row counts, from {from} to {to} by “{column}”. If the campaign began later, give its first day, or earlier outcomes are counted too.",
                from = dates::iso(first),
                to = dates::iso(last),
                column = column.name
            )
        }));
        return Ok(vec![true; labels.len()]);
    }
    let undated = days_of_hits().filter(|day| day.is_nan()).count();
    notices.extend((undated > 0).then(|| {
        problem!(
            "undated-outcomes",
            "{count|# hit has|# hits have} no date in “{column}”, and {count|is|are} not counted.",
            count = undated,
            column = column.name
        )
    }));
    // A customer who did nothing has no date to give.
    Ok(days
        .iter()
        .zip(labels)
        .map(|(day, &label)| window.contains(day) || (day.is_nan() && label != Some(true)))
        .collect())
}
