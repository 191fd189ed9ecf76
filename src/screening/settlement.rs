//! Settles the question and the columns, from what the user said and from the table.

use super::{Screening, Wishes, screen};
use crate::base::problem::Result;
use crate::cells::dates;
use crate::question::{Eligibility, Goal, Outcome, Positive, Question};
use crate::table::Table;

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
    /// The date of the data, as a day.
    pub as_of: Option<f64>,
}

/// Makes every guess that `asked` leaves open.
pub fn settle(table: &Table, asked: Asked) -> Result<Settlement> {
    let outcome = Outcome::read(table, asked.target, asked.positive)?;
    let screening = screen(table, &outcome, asked.wishes)?;
    let as_of = asked
        .as_of
        .map(|text| dates::parse_day("asOf", text))
        .transpose()?
        .or(table.origin.as_ref().map(|origin| origin.as_of));
    let origin =
        table.origin.as_ref().filter(|origin| origin.outcome.as_ref() == Some(&outcome.target.column));
    let name = |at: usize| table.columns[at].name.clone();
    let question = Question {
        customer: screening.customer.map(name),
        eligibility: asked.eligibility,
        as_of: as_of.map(dates::iso),
        snapshot: screening.snapshot.map(name),
        goal: asked.goal.unwrap_or_else(|| Goal::of(&outcome.target)),
        target: outcome.target.clone(),
        horizon_days: origin.map(|origin| origin.horizon_days),
    };
    Ok(Settlement { question, outcome, screening, as_of })
}
