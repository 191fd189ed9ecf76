//! Decides which columns a model may use and which rows must share a fold.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::groups::Groups;
use super::leaks::{self, Examiner, Finding};
use super::trend;
use crate::base::problem::{Problem, Result};
use crate::cells::dates;
use crate::problem;
use crate::question::{Customers, Outcome, customer};
use crate::table::{Column, Folding, Kind, Provenance, Steps, Table};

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
    /// The used sequences that were folded again, without the columns that are left out.
    refolded: Vec<Column>,
}

impl Screening {
    /// The columns to use.
    pub fn columns<'a>(&'a self, table: &'a Table) -> Vec<&'a Column> {
        let as_screened =
            |column: &'a Column| self.refolded.iter().find(|own| own.name == column.name).unwrap_or(column);
        self.used.iter().map(|&at| as_screened(&table.columns[at])).collect()
    }
}

/// Screens every column of `table` against `outcome`.
pub fn screen(table: &Table, outcome: &Outcome, wishes: Wishes) -> Result<Screening> {
    let mut verdicts = Verdicts::new(table, outcome, wishes)?;
    let position = |name: Option<&str>| name.map(|name| table.position(name)).transpose();
    let time = position(wishes.time)?;
    let guess_customer = || {
        let is_id =
            |at: usize| table.columns[at].kind == Kind::Id || (wishes.inspect && !verdicts.is_kept[at]);
        customer::find_customer(table, outcome.position).filter(|&at| is_id(at))
    };
    let given_customer = wishes.customer.or(table.origin.as_ref().map(|origin| origin.customer.as_str()));
    let customer = position(given_customer)?.or_else(guess_customer);
    let repeating = customer.filter(|&at| customer::repeats(&table.columns[at]));
    let snapshot = repeating
        .filter(|_| wishes.inspect)
        .and_then(|at| customer::find_snapshot(table, &table.columns[at]));

    for at in time.into_iter().chain(snapshot) {
        verdicts.leave_out(at, Exclusion::Time);
    }
    customer.inspect(|&at| verdicts.leave_out(at, Exclusion::Id));
    verdicts.leave_out_by_kind();
    let mut groups = Groups::new(table.rows);
    if let Some(customer) = repeating {
        verdicts.join_customers(&mut groups, customer, snapshot);
    }
    let mut trend = None;
    if wishes.inspect {
        verdicts.join_copies(&mut groups);
        verdicts.leave_out_leaks(&groups.roots(), snapshot);
        if time.or(snapshot).is_none() && table.origin.is_none() {
            let honest: Vec<_> = (0..table.columns.len())
                .filter(|&at| at != outcome.position && verdicts.of_columns[at] != Some(Exclusion::Leak))
                .collect();
            trend = trend::find(table, outcome, &honest);
        }
    }
    let refolded = verdicts.refold()?;
    let (used, excluded) = (verdicts.used(), verdicts.excluded());
    Ok(Screening {
        used,
        excluded,
        customer,
        snapshot,
        groups: groups.roots(),
        trend,
        notices: verdicts.notices,
        refolded,
    })
}

/// A screening in progress. A column keeps the first reason that is found to leave it out.
struct Verdicts<'a> {
    table: &'a Table,
    outcome: &'a Outcome,
    of_columns: Vec<Option<Exclusion>>,
    is_kept: Vec<bool>,
    notices: Vec<Problem>,
}

impl<'a> Verdicts<'a> {
    /// Leaves out what the user did, and what never varies.
    fn new(table: &'a Table, outcome: &'a Outcome, wishes: Wishes) -> Result<Self> {
        let is_constant = |column: &Column| {
            column.kind == Kind::Constant || column.steps.as_deref().is_some_and(Steps::is_constant)
        };
        let mut of_columns: Vec<_> =
            table.columns.iter().map(|column| is_constant(column).then_some(Exclusion::Constant)).collect();
        let mut is_kept = vec![false; table.columns.len()];
        for name in wishes.ignore {
            of_columns[table.position(name)?] = Some(Exclusion::Ignored);
        }
        for name in wishes.keep {
            is_kept[table.position(name)?] = true;
        }
        Ok(Self { table, outcome, of_columns, is_kept, notices: Vec::new() })
    }

    /// Leaves a column out, unless the user keeps it.
    fn leave_out(&mut self, at: usize, why: Exclusion) {
        if !self.is_kept[at] {
            self.of_columns[at].get_or_insert(why);
        }
    }

    fn leave_out_by_kind(&mut self) {
        for (at, column) in self.table.columns.iter().enumerate() {
            match column.kind {
                Kind::Id => self.leave_out(at, Exclusion::Id),
                Kind::Text => self.leave_out(at, Exclusion::Text),
                Kind::Number | Kind::Category | Kind::Date | Kind::Sequence | Kind::Constant => {}
            }
        }
    }

    /// Joins each customer's rows, and leaves out whatever names them, which not even `keep` brings back.
    fn join_customers(&mut self, groups: &mut Groups, customer: usize, snapshot: Option<usize>) {
        let columns = &self.table.columns;
        groups.join_by(&match snapshot {
            Some(date) => Customers::of_snapshots(&columns[customer], &columns[date]),
            None => Customers::of_file(&columns[customer]),
        });
        let customer_of = groups.roots();
        for at in self.used().into_iter().filter(|&at| {
            at == customer || (!self.is_kept[at] && customer::identifies(&columns[at], &customer_of))
        }) {
            self.of_columns[at] = Some(Exclusion::Id);
        }
        self.notices.push(problem!("repeated-customers", "Customers occur in several rows, going by “{column}”. Each customer's rows were kept together in testing, and that column is not used to predict.", column = columns[customer].name));
    }

    fn join_copies(&mut self, groups: &mut Groups) {
        let columns =
            self.used().into_iter().map(|at| &self.table.columns[at]).filter(|column| column.steps.is_none());
        let copies = groups.join_copies(&Vec::from_iter(columns), self.outcome);
        if copies * 100 >= self.table.rows && self.table.origin.is_none() {
            self.notices.push(problem!("copied-rows", "{count} rows repeat another row. Copies were kept together in testing, so that they do not flatter the model.", count = copies));
        }
    }

    /// Examines each of the user's own columns alone, and then in pairs. What is computed from a log's past is honest.
    fn leave_out_leaks(&mut self, groups: &[u32], snapshot: Option<usize>) {
        let table = self.table;
        let given = |verdicts: &Self| {
            let columns = verdicts.used().into_iter().map(|at| (at, &table.columns[at]));
            Vec::from_iter(columns.filter(|(_, column)| column.provenance.is_given()))
        };
        if let Some(origin) = &table.origin {
            for (at, column) in
                given(self).into_iter().filter(|(_, column)| origin.hindsight.contains(&column.name))
            {
                self.leave_out_leak(at, problem!(
                    "leak-later",
                    "“{column}” was left out: it shows events after {date}, so it was exported later. Keep it only if it is as it stood on that day.",
                    column = column.name,
                    date = dates::iso(origin.as_of)
                ));
            }
        }
        let examiner = Examiner::new(self.outcome, groups);
        for (at, column) in given(self) {
            match (!self.is_kept[at]).then(|| examiner.examine(column)).flatten() {
                Some(Finding::Leak(notice)) => self.leave_out_leak(at, notice),
                Some(Finding::Suspicious(notice)) => self.notices.push(notice),
                None => {}
            }
        }
        for (at, notice) in leaks::paired_columns(
            &given(self),
            &self.is_kept,
            self.outcome,
            snapshot.map(|at| &table.columns[at]),
        ) {
            self.leave_out_leak(at, notice);
        }
    }

    fn leave_out_leak(&mut self, at: usize, notice: Problem) {
        self.leave_out(at, Exclusion::Leak);
        self.notices.extend((!self.is_kept[at]).then_some(notice));
    }

    /// A sequence would bring back whatever it was folded from, so it is folded again without what is left out.
    fn refold(&mut self) -> Result<Vec<Column>> {
        let (table, mut refolded) = (self.table, Vec::new());
        for at in self.used().into_iter().filter(|&at| !self.is_kept[at]).collect::<Vec<_>>() {
            let column = &table.columns[at];
            let (Provenance::Folded { sources }, Some(steps)) = (&column.provenance, &column.steps) else {
                continue;
            };
            let why_out = |name: &String| match table.find(name)? {
                source if source == self.outcome.position => Some(Exclusion::Leak),
                source => {
                    self.of_columns[source].filter(|why| matches!(why, Exclusion::Leak | Exclusion::Ignored))
                }
            };
            let Some(why) = sources.iter().find_map(why_out) else { continue };
            let folding = without(&steps.folding, |name| why_out(name).is_some());
            if folding.values().all(Vec::is_empty) {
                self.of_columns[at] = Some(why);
                continue;
            }
            let provenance = Provenance::Folded { sources: folding.values().flatten().cloned().collect() };
            refolded.push(
                Steps::fold(table, &column.name, &folding)?
                    .into_column(column.name.clone())
                    .coming_from(provenance),
            );
        }
        Ok(refolded)
    }

    fn used(&self) -> Vec<usize> {
        (0..self.of_columns.len())
            .filter(|&at| at != self.outcome.position && self.of_columns[at].is_none())
            .collect()
    }

    fn excluded(&self) -> Vec<Excluded> {
        let others = (0..self.of_columns.len()).filter(|&at| at != self.outcome.position);
        others
            .filter_map(|at| {
                Some(Excluded { column: self.table.columns[at].name.clone(), code: self.of_columns[at]? })
            })
            .collect()
    }
}

/// `folding` without the channels that are wholly out, and then without the steps in which any column is.
fn without(folding: &Folding, is_out: impl Fn(&String) -> bool) -> Folding {
    let channels: Vec<_> = folding.iter().filter(|(_, columns)| !columns.iter().all(&is_out)).collect();
    let is_whole = |step: usize| channels.iter().all(|(_, columns)| !is_out(&columns[step]));
    let whole_steps = |columns: &[String]| {
        (0..columns.len()).filter(|&step| is_whole(step)).map(|step| columns[step].clone()).collect()
    };
    channels.iter().map(|&(name, columns)| (name.clone(), whole_steps(columns))).collect()
}
