//! Turns a table and the caller's options into the rows, candidates and splits of one training run.

use super::blending::Choice;
use super::options::{self, Effort, TrainOptions};
use super::validation::{self, Described, TestMethod};
use super::{Candidate, Dataset, portfolio};
use crate::calibration::Method;
use crate::features::{Excluded, Exclusion, Frame, Outcome, Schema, Screening, Target, Wishes, screen};
use crate::model::parse_day;
use crate::problem::{Problem, Result, quoted_list};
use crate::sampling::{Seed, Split};
use crate::table::Table;
use crate::{math, metrics, problem};

/// What a model will read, and the rows that it may learn from.
pub struct Inputs {
    /// What is predicted.
    pub target: Target,
    /// The customer ID column.
    pub customer: Option<String>,
    /// How columns are read.
    pub schema: Schema,
    /// The names of the columns in the schema, in the file's order.
    pub used: Vec<String>,
    /// The other columns.
    pub excluded: Vec<Excluded>,
    /// The rows whose outcome is known.
    pub known: Vec<u32>,
    /// The number of rows in the table.
    pub rows: usize,
    /// What the user should know so far.
    pub notices: Vec<Problem>,
}

impl Inputs {
    /// Encodes the columns that passed `screening`.
    pub fn new(
        table: &Table,
        outcome: Outcome,
        screening: Screening,
        as_of: Option<&str>,
    ) -> Result<(Self, Dataset)> {
        let Screening { used, excluded, customer, snapshot, groups, notices } = screening;
        let leaks: Vec<_> = excluded
            .iter()
            .filter(|excluded| excluded.code == Exclusion::Leak)
            .map(|excluded| &excluded.column)
            .collect();
        if used.is_empty() && !leaks.is_empty() {
            return Err(problem!(
                "only-leaks",
                "No column is left to predict from: {columns} gave the outcome away. Add other columns, or keep these if they are known beforehand.",
                columns = quoted_list(leaks)
            ));
        }
        if used.is_empty() {
            return Err(problem!(
                "no-features",
                "No column is left to predict from: all are IDs, free text, constant or left out. Add columns that describe the customers."
            ));
        }
        let as_of = as_of.map(|text| parse_day("asOf", text)).transpose()?;
        let (schema, frame) = Schema::fit(table, &used, as_of, snapshot.map(|at| &table.columns[at]));
        let name = |at: usize| table.columns[at].name.clone();
        let inputs = Self {
            target: outcome.target,
            customer: customer.map(name),
            schema,
            used: used.into_iter().map(name).collect(),
            excluded,
            known: outcome.known,
            rows: table.rows,
            notices,
        };
        Ok((inputs, Dataset { frame, labels: outcome.labels, groups }))
    }
}

/// Everything that is settled before the first job.
pub struct Plan {
    /// The columns and rows.
    pub inputs: Inputs,
    /// What to try.
    pub candidates: Vec<Candidate>,
    /// How they become one model.
    pub choice: Choice,
    /// None to choose.
    pub calibration: Option<Method>,
    /// The rows kept out of everything until the end, if the report is not by folds.
    pub outer: Option<Split>,
    /// How the report was obtained.
    pub validation: Described,
    /// How figures are computed.
    pub metrics: metrics::Options,
    /// The root seed.
    pub seed: Seed,
}

impl Plan {
    /// Checks `options` and plans the run. `test` is the table of `validation: { table }`.
    pub fn new(table: &Table, test: Option<&Table>, options: &TrainOptions) -> Result<(Self, Dataset)> {
        let seed = options::seed(options.seed.as_ref())?;
        let calibration = options.calibration.as_ref().map_or(Ok(None), options::calibration)?;
        let given = options.learners.as_deref().map(Candidate::parse_all).transpose()?;
        let metrics = metrics::Options { base_rate: options.base_rate, ..Default::default() };
        metrics.check()?;
        let asked = options.validation.clone().unwrap_or_default();
        asked.check()?;

        let outcome = Outcome::read(table, &options.target, options.positive.as_ref())?;
        let wishes = Wishes {
            ignore: &options.ignore,
            keep: &options.keep,
            customer: options.customer.as_deref(),
            time: asked.time.as_deref(),
            inspect: true,
        };
        let screening = screen(table, &outcome, wishes)?;
        let snapshot =
            screening.snapshot.filter(|_| options.validation.is_none()).map(|at| &table.columns[at]);
        let (mut inputs, mut data) = Inputs::new(table, outcome, screening, options.as_of.as_deref())?;

        let folds = asked.folds.unwrap_or(if options.effort == Effort::Quick { 3 } else { 5 });
        let mut described = Described {
            method: TestMethod::Folds,
            folds,
            training_rows: inputs.known.len(),
            time: None,
            tested_from: None,
        };
        let mut outer = None;
        if let Some(test) = test {
            (described.method, outer) =
                (TestMethod::Table, Some(append_test_table(&mut inputs, &mut data, test, seed)?));
        } else if let Some(share) = asked.holdout {
            (described.method, outer) = (
                TestMethod::Holdout,
                Some(data.usable(data.population().holdout(&inputs.known, share, seed.of("holdout")))?),
            );
        } else if let Some(column) =
            asked.time.as_deref().map(|name| table.column(name)).transpose()?.or(snapshot)
        {
            match validation::latest(column, &inputs.known, seed.of("time"))
                .and_then(|(split, from)| Ok((data.usable(split)?, from)))
            {
                Ok((split, from)) => {
                    (described.method, described.time, described.tested_from, outer) =
                        (TestMethod::Time, Some(column.name.clone()), Some(from), Some(split))
                }
                // Nobody asked for a test in time, so folds will do.
                Err(_) if asked.time.is_none() => {}
                Err(problem) => return Err(problem),
            }
        }
        inputs.notices.extend(few_cases(&math::pick(&data.labels, &inputs.known)));
        let candidates = given.map_or_else(
            || Candidate::parse_all(&portfolio::candidates(options.effort, inputs.known.len())),
            Ok,
        )?;
        Ok((
            Self {
                inputs,
                candidates,
                choice: Choice::Blend,
                calibration,
                outer,
                validation: described,
                metrics,
                seed,
            },
            data,
        ))
    }
}

/// Adds the rows of `test` to the dataset, read as any later file would be, and gives the split that tests on them.
fn append_test_table(inputs: &mut Inputs, data: &mut Dataset, test: &Table, seed: Seed) -> Result<Split> {
    let outcome = Outcome::read_again(test, &inputs.target)?;
    let (frame, notices) =
        inputs.schema.read(test, &vec![true; inputs.schema.features.len()], inputs.schema.as_of_for(test))?;
    inputs.notices.extend(notices);
    let first = data.frame.rows as u32;
    data.frame = Frame::followed_by(&data.frame, &frame);
    data.labels.extend(outcome.labels);
    data.groups.extend(first..first + test.rows as u32);
    data.usable(Split {
        train: inputs.known[..].into(),
        test: outcome.known.iter().map(|row| first + row).collect(),
        seed: seed.of("table"),
    })
}

fn few_cases(labels: &[bool]) -> Option<Problem> {
    let (hits, others) = (math::hits(labels), labels.len() - math::hits(labels));
    (hits.min(others) < 50).then(|| problem!("few-cases", "With {hits} hit(s) and {others} non-hit(s), every figure here is very uncertain. A dependable model needs at least 50 of each, and better 500.", hits = hits, others = others))
}
