//! Who may be on a list: one row for each customer who is eligible, still there, and willing to be contacted.

use serde::Serialize;
use tsify::Tsify;

use super::latest::{customers_of, dating_column, latest_rows, times_of};
use super::matching::{GivenSheet, Roster};
use super::options::ListOptions;
use super::suppression::{Suppression, suppress};
use crate::base::options::invalid;
use crate::base::problem::{Problem, Result};
use crate::cells::names;
use crate::problem;
use crate::question::{Goal, Outcome, Question};
use crate::table::{Column, Kind, Table};

/// The customers who may be listed, and why the others may not.
pub struct Audience<'a> {
    /// The ID column.
    pub id: Option<&'a Column>,
    /// The column that puts a customer's rows in order.
    pub dating: Option<&'a Column>,
    /// Whether each row of the table may be listed.
    pub is_listable: Vec<bool>,
    pub left_out: LeftOut,
    pub suppression: Vec<Suppression>,
    pub notices: Vec<Problem>,
}

/// What was left out of a list. Each is counted under the first cause that applies.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LeftOut {
    /// The rows that are not their customer's latest.
    pub earlier_rows: usize,
    /// The customers whom `where` rules out.
    pub ineligible: usize,
    /// Those who have already left or bought.
    pub hits: usize,
    /// Those who must not be contacted.
    pub suppressed: usize,
}

impl<'a> Audience<'a> {
    /// `sheets` are those of the do-not-contact files.
    pub fn new(
        table: &'a Table,
        question: &Question,
        options: &ListOptions,
        sheets: &[GivenSheet],
    ) -> Result<Self> {
        let id = id_column(table, question, options)?;
        let dating = id.map(|id| dating_column(table, id, question, options.latest_by.as_deref()));
        let dating = dating.transpose()?.flatten();
        let roster = Roster::new(table, id.map(|id| customers_of(id, dating)));
        let times = dating.map(times_of);
        let latest = latest_rows(0..table.rows as u32, &roster.of_row, roster.count, times.as_deref());
        let mut rows: Vec<u32> = latest.into_iter().flatten().collect();
        let earlier_rows = table.rows - rows.len();

        let is_eligible = eligible_rows(table, question, options)?;
        let is_hit = known_hits(table, question, options, &roster, times.as_deref())?;
        let mut notices = Vec::new();
        let barred = suppress(&roster, &options.suppress, sheets, &mut notices)?;
        let customer = |row: usize| roster.of_row[row] as usize;
        let mut leave_out = |is_out: &dyn Fn(usize) -> bool| {
            let before = rows.len();
            rows.retain(|&row| !is_out(row as usize));
            before - rows.len()
        };
        let left_out = LeftOut {
            earlier_rows,
            ineligible: leave_out(&|row| !is_eligible[row]),
            hits: leave_out(&|row| is_hit[customer(row)]),
            suppressed: leave_out(&|row| barred.customers[customer(row)]),
        };
        if earlier_rows > 0 {
            notices.extend(match dating.zip(times) {
                Some((column, times)) => dropped_out(column, &times, &rows),
                None => id.map(undated),
            });
        }
        let mut is_listable = vec![false; table.rows];
        rows.iter().for_each(|&row| is_listable[row as usize] = true);
        Ok(Self { id, dating, is_listable, left_out, suppression: barred.matches, notices })
    }
}

fn id_column<'a>(table: &'a Table, question: &Question, options: &ListOptions) -> Result<Option<&'a Column>> {
    if let Some(choice) = &options.id {
        return choice.name("id")?.map(|name| table.column(name)).transpose();
    }
    let Some(name) = &question.customer else {
        let ids = || table.columns.iter().filter(|column| column.kind == Kind::Id);
        return Ok(ids().find(|column| names::names_customer(&column.name)).or(ids().next()));
    };
    let missing = |_| {
        problem!(
            "needs-id",
            "The model knew customers by “{column}”, which this file lacks. Say which column identifies them (the option “id”), or give false to list row numbers.",
            column = name,
            option = "id"
        )
    };
    table.column(name).map(Some).map_err(missing)
}

fn eligible_rows(table: &Table, question: &Question, options: &ListOptions) -> Result<Vec<bool>> {
    let asked = options.eligibility.of_rows(table)?;
    if options.model_where == Some(false) {
        return Ok(asked);
    }
    if let Some(name) = question.eligibility.0.keys().find(|name| table.find(name).is_none()) {
        return Err(problem!(
            "needs-eligibility",
            "The model is only for customers with certain values of “{column}”, which this file lacks. Add that column or, if everyone here is eligible, set the option “modelWhere” to false.",
            column = name,
            option = "modelWhere"
        ));
    }
    Ok(question.eligibility.of_rows(table)?.into_iter().zip(asked).map(|(model, own)| model && own).collect())
}

/// For each customer, whether to leave them out as a hit.
fn known_hits(
    table: &Table,
    question: &Question,
    options: &ListOptions,
    roster: &Roster,
    times: Option<&[f64]>,
) -> Result<Vec<bool>> {
    let mut is_hit = vec![false; roster.count];
    let has_outcome = table.find(&question.target.column).is_some();
    if !options.omit_hits.unwrap_or(has_outcome && question.goal == Goal::Keep) {
        return Ok(is_hit);
    }
    if !has_outcome {
        let reason = format!("the table has no column “{}” to say who is a hit", question.target.column);
        return Err(invalid("omitHits", &reason));
    }
    let Outcome { labels, known, .. } = Outcome::read_again(table, &question.target)?;
    // A leaver with a later row that says otherwise has come back. A buyer has bought for good.
    let times = times.filter(|_| question.goal == Goal::Keep);
    let last_known = latest_rows(known.iter().copied(), &roster.of_row, roster.count, times);
    for row in (0..table.rows).filter(|&row| labels[row]) {
        let customer = roster.of_row[row] as usize;
        let later = times.zip(last_known[customer]);
        is_hit[customer] |= later.is_none_or(|(times, last)| times[row] >= times[last as usize]);
    }
    Ok(is_hit)
}

fn undated(id: &Column) -> Problem {
    problem!(
        "undated-repeats",
        "Some values of “{column}” have several rows, and no date puts them in order. Each customer's last row in the file is listed.",
        column = id.name,
        option = "latestBy"
    )
}

/// The notice of customers whose `rows` stop before the last snapshot, although most reach it.
fn dropped_out(dating: &Column, times: &[f64], rows: &[u32]) -> Option<Problem> {
    let last = times.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let count = rows.iter().filter(|&&row| times[row as usize] < last).count();
    (count > 0 && count * 2 < rows.len()).then(|| {
        problem!(
            "stale-customers",
            "{count|# customer has|# customers have} no row for the latest “{column}”, and {count|is|are} ranked by an earlier one. Check that they are still customers.",
            count = count,
            column = dating.name
        )
    })
}
