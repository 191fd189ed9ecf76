//! Sets a past list against what then happened.

mod figures;
mod hits;
mod options;
mod past_list;
mod records;
mod results;

use figures::{Amounts, Comparison, Rate};
use options::{Absent, FollowUpOptions};
use past_list::PastList;
use records::Records;
use results::Results;
use serde::Serialize;
use tsify::Tsify;

use super::GivenSheet;
use crate::base::math;
use crate::base::problem::{Problem, Result};
use crate::metrics::{self, Evaluation};
use crate::problem;
use crate::table::Table;

/// How many standard errors worse than chance a list must do for a guess at the hits to be doubted.
const BACKWARDS: f64 = 2.6;
/// Between the promised and the actual rate: more than campaigns bring about.
const WIDE_GAP: f64 = 0.3;

/// What became of a list.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FollowUp {
    /// How the outcomes were read.
    pub reading: OutcomeReading,
    /// The listed customers whose outcome is known.
    pub matched: usize,
    /// The IDs of those whose outcome is not.
    pub unmatched: Vec<String>,
    /// The mean probability of the matched customers.
    pub promised: f64,
    /// How they really did.
    pub observed: Rate,
    /// The real depth table and calibration of the matched customers; null unless there are both hits and non-hits.
    pub evaluation: Option<Evaluation>,
    /// For each row of that depth table, the hit rate that the probabilities promised.
    pub promised_by_depth: Vec<f64>,
    /// Null if the list had no control group.
    pub comparison: Option<Comparison>,
    /// Null if the outcomes have no amount.
    pub amounts: Option<Amounts>,
    /// What to know before reading the figures.
    pub notices: Vec<Problem>,
}

/// The options of a follow-up, with each guess filled in.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OutcomeReading {
    /// The list's column that was joined.
    pub id: String,
    /// The outcomes' column that it was joined to; null if they have no rows.
    pub outcome_id: Option<String>,
    /// The outcome column; null if being in the file is the outcome.
    pub target: Option<String>,
    /// Its values that are hits; none for an amount or a date.
    pub positive: Vec<String>,
    /// The column of money.
    pub amount: Option<String>,
    /// The column that dates the rows.
    pub date: Option<String>,
    /// What a listed customer who is not among the outcomes counts as.
    pub absent: Absent,
    /// The sheets that were read.
    pub sheets: Vec<String>,
    /// The listed customers who are among the outcomes.
    pub found: usize,
}

/// Joins `list`, as `toCsv` wrote it, to the `sheets` of a file of outcomes.
pub fn follow_up(list: &Table, sheets: &[GivenSheet], options: &FollowUpOptions) -> Result<FollowUp> {
    let mut notices = Vec::new();
    let list = PastList::read(list, options, &mut notices)?;
    let records = Records::join(&list, sheets, options, &mut notices)?;
    let results = Results::of(&list, &records, options, &mut notices)?;
    let (known, unknown): (Vec<_>, Vec<_>) =
        list.customers.iter().partition(|listed| results.hit[listed.customer].is_some());
    if known.is_empty() {
        return Err(records::no_match(&list));
    }
    let labels: Vec<_> = known.iter().map(|listed| results.hit[listed.customer] == Some(true)).collect();
    let probabilities: Vec<_> = known.iter().map(|listed| listed.probability).collect();
    let evaluation = (1..labels.len()).contains(&math::hits(&labels)).then(|| {
        let priorities: Vec<_> = known.iter().map(|listed| listed.priority).collect();
        metrics::measure(&labels, &probabilities, &priorities, &Default::default())
    });
    let guess = results.guess.as_ref().filter(|_| evaluation.is_some());
    if let Some(guess) = guess.filter(|guess| is_backwards(&labels, &probabilities, guess.has_rival)) {
        return Err(guess.question.clone());
    }
    notices.extend((!unknown.is_empty()).then(|| {
        problem!(
            "unmatched-ids",
            "{count|# listed customer has no outcome and is|# listed customers have no outcome and are} left out of these figures. If they are missing because they left, the figures are too low.",
            count = unknown.len()
        )
    }));
    let mean_of_top = |customers: usize| probabilities[..customers].iter().sum::<f64>() / customers as f64;
    let depths = evaluation.iter().flat_map(|evaluation| &evaluation.depths);
    Ok(FollowUp {
        matched: known.len(),
        unmatched: unknown.iter().map(|listed| list.id.text(listed.row).to_owned()).collect(),
        promised: mean_of_top(known.len()),
        observed: Rate::of(known.iter().copied(), &results),
        promised_by_depth: depths.map(|depth| mean_of_top(depth.customers)).collect(),
        evaluation,
        comparison: Comparison::of(&known, &results),
        amounts: results.amounts.as_deref().map(|amounts| Amounts::of(&known, amounts)),
        reading: OutcomeReading {
            id: records.id,
            outcome_id: records.outcome_id,
            target: records.target.map(|column| column.name),
            positive: results.positive,
            amount: results.amount,
            date: records.date.map(|column| column.name),
            absent: results.absent,
            sheets: records.sheets,
            found: results.found,
        },
        notices,
    })
}

/// Whether the hits had lower probabilities than the others, as they would if they were the wrong value: clearly
/// so, or with a rate far from the promise that their rival's rate would keep.
fn is_backwards(labels: &[bool], probabilities: &[f64], has_rival: bool) -> bool {
    let count = labels.len() as f64;
    let hits = math::hits(labels) as f64;
    let promised = probabilities.iter().sum::<f64>() / count;
    let gap = (hits / count - promised).abs();
    let suits_rival = has_rival && gap > WIDE_GAP && (1.0 - hits / count - promised).abs() < gap / 3.0;
    // The standard error of the Mann-Whitney statistic, were there no relation.
    let error = ((count + 1.0) / (12.0 * hits * (count - hits))).sqrt();
    metrics::auc(labels, probabilities) < if suits_rival { 0.5 } else { 0.5 - BACKWARDS * error }
}
