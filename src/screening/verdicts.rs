//! Decides which columns a model may use and which rows must share a fold.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::groups::{
    Groups, {self},
};
use super::leaks::{Examiner, Finding};
use super::trend;
use crate::base::problem::{Problem, Result};
use crate::problem;
use crate::question::Outcome;
use crate::table::{Kind, Steps, Table};

/// Why a column is not used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Exclusion {
    /// It names rows or customers.
    Id,
    /// It gives the outcome away.
    Leak,
    /// It never varies.
    Constant,
    /// It is free text.
    Text,
    /// The user left it out.
    Ignored,
    /// It dates the rows, for validation.
    Time,
    /// Feature selection dropped it.
    Unselected,
}

/// A column that is not used.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Excluded {
    /// Its name.
    pub column: String,
    /// Why.
    pub code: Exclusion,
}

/// What the user said of the columns.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    /// Columns to leave out.
    pub ignore: &'a [String],
    /// Columns to use although they look like an ID or a leak.
    pub keep: &'a [String],
    /// The customer ID.
    pub customer: Option<&'a str>,
    /// The column to validate along.
    pub time: Option<&'a str>,
    /// Whether to look for leaks, copies and drift.
    pub inspect: bool,
}

/// What may be learnt from.
pub struct Screening {
    /// The columns to use, in the file's order.
    pub used: Vec<usize>,
    /// The others, the outcome aside.
    pub excluded: Vec<Excluded>,
    /// The customer ID column.
    pub customer: Option<usize>,
    /// The date over which customers repeat.
    pub snapshot: Option<usize>,
    /// Each row's group; rows of a group stay in one fold.
    pub groups: Vec<u32>,
    /// How the outcome drifts, if it does and the test is not in time already.
    pub trend: Option<trend::Trend>,
    /// What the user should know of these decisions.
    pub notices: Vec<Problem>,
}

/// Screens every column of `table` against `outcome`.
pub fn screen(table: &Table, outcome: &Outcome, wishes: Wishes) -> Result<Screening> {
    let marked = |names: &[String]| -> Result<Vec<bool>> {
        let mut marked = vec![false; table.columns.len()];
        for name in names {
            marked[table.position(name)?] = true;
        }
        Ok(marked)
    };
    let (ignored, kept) = (marked(wishes.ignore)?, marked(wishes.keep)?);
    let time = wishes.time.map(|name| table.position(name)).transpose()?;
    let named_customer = wishes.customer.map(|name| table.position(name)).transpose()?;
    let detect = || {
        groups::find_customer(table, outcome.position)
            .filter(|&at| table.columns[at].kind == Kind::Id || (wishes.inspect && !kept[at]))
    };
    let origin = table.origin.as_ref();
    let customer = named_customer.or_else(|| table.find(&origin?.customer)).or_else(detect);
    let repeating = customer.map(|at| &table.columns[at]).filter(|column| groups::repeats(column));
    let snapshot =
        repeating.filter(|_| wishes.inspect).and_then(|customer| groups::find_snapshot(table, customer));

    let mut verdicts: Vec<_> = (0..table.columns.len())
        .map(|at| match table.columns[at].kind {
            _ if ignored[at] => Some(Exclusion::Ignored),
            _ if Some(at) == customer && repeating.is_some() => Some(Exclusion::Id),
            Kind::Constant => Some(Exclusion::Constant),
            _ if table.columns[at].steps.as_deref().is_some_and(Steps::is_constant) => {
                Some(Exclusion::Constant)
            }
            _ if kept[at] => None,
            _ if Some(at) == time || Some(at) == snapshot => Some(Exclusion::Time),
            _ if Some(at) == customer => Some(Exclusion::Id),
            Kind::Id => Some(Exclusion::Id),
            Kind::Text => Some(Exclusion::Text),
            Kind::Number | Kind::Category | Kind::Date | Kind::Sequence => None,
        })
        .collect();
    let used = |verdicts: &[Option<Exclusion>]| {
        (0..verdicts.len()).filter(|&at| at != outcome.position && verdicts[at].is_none()).collect::<Vec<_>>()
    };

    let (mut notices, mut groups) = (Vec::new(), Groups::new(table.rows));
    if let Some(customer) = repeating {
        groups.join_by(customer);
        notices.push(problem!("repeated-customers", "Customers occur in several rows, going by “{column}”. Each customer's rows were kept together in testing, and that column is not used to predict.", column = customer.name));
    }
    let mut trend = None;
    if wishes.inspect {
        let copies = groups.join_copies(
            &used(&verdicts)
                .iter()
                .map(|&at| &table.columns[at])
                .filter(|column| column.steps.is_none())
                .collect::<Vec<_>>(),
            outcome,
        );
        if copies * 100 >= table.rows && origin.is_none() {
            notices.push(problem!("copied-rows", "{count} rows repeat another row. Copies were kept together in testing, so that they do not flatter the model.", count = copies));
        }
        let examiner = Examiner::new(outcome, &groups.roots());
        for at in
            used(&verdicts).into_iter().filter(|&at| !kept[at] && table.columns[at].provenance.is_given())
        {
            match examiner.examine(&table.columns[at]) {
                Some(Finding::Leak(notice)) => {
                    verdicts[at] = Some(Exclusion::Leak);
                    notices.push(notice);
                }
                Some(Finding::Suspicious(notice)) => notices.push(notice),
                None => {}
            }
        }
        if time.or(snapshot).is_none() && origin.is_none() {
            let honest: Vec<_> =
                (0..verdicts.len()).filter(|&at| verdicts[at] != Some(Exclusion::Leak)).collect();
            trend = trend::find(table, outcome, &honest);
        }
    }
    // A sequence would bring back whatever it was folded from.
    for (at, steps) in
        table.columns.iter().enumerate().filter_map(|(at, column)| Some((at, column.steps.as_ref()?)))
    {
        let sources = table.find_all(&steps.folding.values().flatten().collect::<Vec<_>>());
        let is_leak = |source: usize| source == outcome.position || verdicts[source] == Some(Exclusion::Leak);
        if !kept[at] && sources.into_iter().flatten().any(is_leak) {
            verdicts[at] = verdicts[at].or(Some(Exclusion::Leak));
        }
    }
    if outcome.known.len() < table.rows {
        notices.push(problem!(
            "blank-outcomes",
            "{count|# row has|# rows have} no outcome in “{column}”. {count|It is|They are} scored but not learnt from.",
            count = table.rows - outcome.known.len(),
            column = outcome.target.column
        ));
    }
    let others = table.columns.iter().zip(&verdicts).enumerate().filter(|&(at, _)| at != outcome.position);
    let excluded = others
        .filter_map(|(_, (column, verdict))| {
            Some(Excluded { column: column.name.clone(), code: (*verdict)? })
        })
        .collect();
    Ok(Screening {
        used: used(&verdicts),
        excluded,
        customer,
        snapshot,
        groups: groups.roots(),
        trend,
        notices,
    })
}
