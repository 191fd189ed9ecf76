//! Sets a past list against what then happened.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::math::{
    pick, {self},
};
use crate::base::problem::{Problem, Result};
use crate::base::sorting::Sorting;
use crate::cells::{Notation, words};
use crate::metrics::{
    Evaluation, wilson, {self},
};
use crate::problem;
use crate::question::{Outcome, Positive};
use crate::table::{Column, Table};

/// How a list and its outcomes are joined.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FollowUpOptions {
    /// The customer ID column of the list.
    pub id: String,
    /// That of the outcomes, if it has another name.
    #[tsify(optional)]
    pub outcome_id: Option<String>,
    /// The outcome column.
    pub target: String,
    /// The value, or values, that count as a hit.
    #[tsify(optional, type = "OneOrMany<Value>")]
    pub positive: Option<Positive>,
}

/// What became of a list.
#[derive(Debug, Serialize, Tsify)]
pub struct FollowUp {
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
    #[serde(rename = "promisedByDepth")]
    pub promised_by_depth: Vec<f64>,
    /// Null if the list had no control group.
    pub comparison: Option<Comparison>,
    /// What to know before reading the figures.
    pub notices: Vec<Problem>,
}

/// The contacted customers against the control group.
#[derive(Debug, Serialize, Tsify)]
pub struct Comparison {
    /// Those marked to be contacted.
    pub contacted: Rate,
    /// Those held back.
    pub control: Rate,
    /// The contacted rate less the control's.
    pub difference: f64,
    /// The lower 95% bound of the difference, by Newcombe's method.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

/// A share of hits.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Rate {
    /// The customers.
    pub customers: usize,
    /// The hits among them.
    pub hits: usize,
    /// Their share.
    pub rate: f64,
    /// Its lower 95% Wilson bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl Rate {
    fn of(labels: &[bool]) -> Self {
        let [low, high] = wilson(math::hits(labels) as f64, labels.len() as f64);
        Self { customers: labels.len(), hits: math::hits(labels), rate: math::hit_rate(labels), low, high }
    }
}

/// Joins `list`, as `toCsv` wrote it, to `outcomes`.
pub fn follow_up(list: &Table, outcomes: &Table, options: &FollowUpOptions) -> Result<FollowUp> {
    let not_a_list = || {
        problem!(
            "not-a-list",
            "This is not a ranked list from Propensity: it needs a column “probability” with a number from 0 to 1 in every row."
        )
    };
    let numbers = |name: &str| {
        list.column(name)
            .ok()
            .map(|column| column.codes.look_up(&column.values(column.notation)))
            .filter(|values| values.iter().all(|value| value.is_finite()))
    };
    let probabilities = numbers("probability")
        .filter(|values| values.iter().all(|value| (0.0..=1.0).contains(value)))
        .ok_or_else(not_a_list)?;
    let order =
        numbers("rank").map_or(probabilities.clone(), |ranks| ranks.into_iter().map(|rank| -rank).collect());

    let id = list.column(&options.id)?;
    let found = outcomes_by_code(id, outcomes, options)?;
    let (mut rows, unmatched): (Vec<u32>, Vec<u32>) =
        (0..list.rows as u32).partition(|&row| found[id.codes.get(row as usize)].is_some());
    if rows.is_empty() {
        return Err(problem!(
            "no-match",
            "No customer of the list is among the outcomes. Check that “{column}” holds the same IDs in both files.",
            column = id.name
        ));
    }
    rows.order_by_number(|&row| -order[row as usize]);
    let labels: Vec<_> = rows.iter().map(|&row| found[id.codes.get(row as usize)] == Some(true)).collect();
    let probabilities = pick(&probabilities, &rows);
    let mean_of_top = |customers: usize| probabilities[..customers].iter().sum::<f64>() / customers as f64;
    let evaluation = (1..labels.len())
        .contains(&math::hits(&labels))
        .then(|| metrics::measure(&labels, &probabilities, &pick(&order, &rows), &Default::default()));

    let in_group = |group: &str| {
        let column = list.column("group").ok()?;
        let is_member: Vec<_> =
            column.dictionary.iter().map(|text| Notation::Text.key(text).as_deref() == Some(group)).collect();
        let members: Vec<_> = rows
            .iter()
            .zip(&labels)
            .filter(|&(&row, _)| is_member[column.codes.get(row as usize)])
            .map(|(_, &hit)| hit)
            .collect();
        (!members.is_empty()).then(|| Rate::of(&members))
    };
    let comparison = in_group("contact").zip(in_group("control")).map(|(contacted, control)| {
        let difference = contacted.rate - control.rate;
        let (below, above) = (
            (contacted.rate - contacted.low).hypot(control.high - control.rate),
            (contacted.high - contacted.rate).hypot(control.rate - control.low),
        );
        Comparison { contacted, control, difference, low: difference - below, high: difference + above }
    });
    let notice = problem!(
        "unmatched-ids",
        "{count|# listed customer has no outcome and is|# listed customers have no outcome and are} left out of these figures. If they are missing because they left, the figures are too low.",
        count = unmatched.len()
    );
    Ok(FollowUp {
        matched: rows.len(),
        promised: mean_of_top(rows.len()),
        observed: Rate::of(&labels),
        promised_by_depth: evaluation
            .iter()
            .flat_map(|evaluation| &evaluation.depths)
            .map(|depth| mean_of_top(depth.customers))
            .collect(),
        evaluation,
        comparison,
        notices: Vec::from_iter((!unmatched.is_empty()).then_some(notice)),
        unmatched: unmatched.into_iter().map(|row| id.text(row as usize).to_owned()).collect(),
    })
}

/// For each code of the list's `id`, whether that customer has a hit in any row of `outcomes`.
fn outcomes_by_code(id: &Column, outcomes: &Table, options: &FollowUpOptions) -> Result<Vec<Option<bool>>> {
    let (theirs, outcome) = (
        outcomes.column(options.outcome_id.as_ref().unwrap_or(&options.id))?,
        Outcome::read(outcomes, &options.target, options.positive.as_ref())?,
    );
    let mut by_code = vec![None; theirs.dictionary.len()];
    outcome.known.iter().for_each(|&row| {
        *by_code[theirs.codes.get(row as usize)].get_or_insert(false) |= outcome.labels[row as usize]
    });
    let known =
        || theirs.dictionary.iter().zip(&by_code).skip(1).filter_map(|(text, hit)| Some((text, (*hit)?)));
    let (exact, mut loose) = (FxHashMap::from_iter(known()), None);
    let mut loosely = |text: &str| {
        loose
            .get_or_insert_with(|| {
                FxHashMap::from_iter(known().map(|(text, hit)| (words::id_key(text), hit)))
            })
            .get(&words::id_key(text))
            .copied()
    };
    Ok(id
        .dictionary
        .iter()
        .map(|text| exact.get(text).copied().or_else(|| if text.is_empty() { None } else { loosely(text) }))
        .collect())
}
