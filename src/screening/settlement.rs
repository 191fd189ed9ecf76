//! Settles the question and the columns, from what the user said and from the table.

use super::{Screening, Wishes, leaks, screen};
use crate::base::problem::Result;
use crate::cells::{Notation, dates};
use crate::problem;
use crate::question::{Dating, Days, Eligibility, Goal, Outcome, Positive, Question, Role, Witness};
use crate::table::{Column, Table};

/// What the user said. Whatever is left out is guessed.
pub struct Asked<'a> {
    /// The outcome column.
    pub target: &'a str,
    /// Its hits.
    pub positive: Option<&'a Positive>,
    /// What is wanted of them.
    pub goal: Option<Goal>,
    /// Who is eligible.
    pub eligibility: Eligibility,
    /// The date of the data.
    pub as_of: Option<&'a str>,
    /// What was said of the other columns.
    pub wishes: Wishes<'a>,
}

/// A table with every guess made.
pub struct Settlement {
    /// What is asked.
    pub question: Question,
    /// Each row's outcome.
    pub outcome: Outcome,
    /// What may be learnt from.
    pub screening: Screening,
    /// What the dates show; none if no date is used.
    pub dating: Option<Dating>,
}

/// Makes every guess that `asked` leaves open.
pub fn settle(table: &Table, asked: Asked) -> Result<Settlement> {
    let mut outcome = Outcome::read(table, asked.target, asked.positive)?;
    let blanks = table.rows - outcome.known.len();
    keep_eligible(&mut outcome, &asked.eligibility, table)?;
    let mut screening = screen(table, &outcome, asked.wishes)?;
    screening.notices.extend((blanks > 0).then(|| problem!(
        "blank-outcomes",
        "{count|# row has|# rows have} no outcome in “{column}”. {count|It is|They are} scored but not learnt from.",
        count = blanks,
        column = outcome.target.column
    )));

    let origin = table.origin.as_deref();
    let given = asked
        .as_of
        .map(|text| dates::parse_day("asOf", text))
        .transpose()?
        .or(origin.map(|origin| origin.as_of));
    let uses_dates =
        screening.used.iter().any(|&at| matches!(table.columns[at].notation, Notation::Date(..)));
    let name = |at: usize| table.columns[at].name.clone();
    let mut question = Question {
        customer: screening.customer.map(name),
        eligibility: asked.eligibility,
        as_of: None,
        snapshot: screening.snapshot.map(name),
        target: outcome.target.clone(),
        goal: asked.goal.unwrap_or(outcome.goal),
        horizon_days: origin
            .filter(|origin| origin.outcome.as_ref() == Some(&outcome.target.column))
            .map(|origin| origin.horizon_days),
    };
    let dating = uses_dates.then(|| Dating::of(&witnesses(table, &question, &outcome, &screening), given));
    question.as_of = dating.as_ref().and_then(|dating| dating.day).map(dates::iso);
    Ok(Settlement { question, outcome, screening, dating })
}

/// Forgets the outcomes of those who are not eligible, so that they are scored but not learnt from.
fn keep_eligible(outcome: &mut Outcome, eligibility: &Eligibility, table: &Table) -> Result<()> {
    let is_eligible = eligibility.of_rows(table)?;
    outcome.known.retain(|&row| is_eligible[row as usize]);
    if outcome.known.is_empty() {
        return Err(problem!(
            "nobody-eligible",
            "No customer with an outcome meets the conditions of “{option}”. Check its values against the file's.",
            option = "where"
        ));
    }
    Ok(())
}

/// Every column of dates but the outcome. One that the model may not use can still show the date.
fn witnesses(table: &Table, question: &Question, outcome: &Outcome, screening: &Screening) -> Vec<Witness> {
    let dated = table.columns.iter().enumerate().filter(|(_, column)| {
        question.role_of(&column.name) != Role::Outcome && matches!(column.notation, Notation::Date(..))
    });
    let witness = |(at, column): (usize, &Column)| {
        let is_used = screening.used.binary_search(&at).is_ok();
        Some(Witness {
            name: column.name.clone(),
            notation: column.notation,
            days: Days::of(column, column.notation)?,
            is_snapshot: question.role_of(&column.name) == Role::Snapshot,
            is_used,
            sway: if is_used { leaks::sway(column, outcome) } else { 0.0 },
        })
    };
    dated.filter_map(witness).collect()
}
