//! Turns a table and the caller's options into the rows, the plan and the test of one run of `train`.

use super::memory;
use super::options::{self, TrainOptions};
use super::preset::Preset;
use super::validation::{Designer, Test};
use crate::base::math::{self, logit, pick};
use crate::base::problem::{Problem, Result};
use crate::learners::Size;
use crate::learners::neural::needs_sequence;
use crate::report::{Customers, Standing, Study, Subject, TestMethod};
use crate::table::Table;
use crate::training::{Candidate, Inner, Inputs, Plan, Rows};
use crate::{metrics, problem};

/// The share of rows that is tested on where one split stands in for folds.
const SLOW_TEST_SHARE: f64 = 0.25;

/// Everything that is settled before the first job.
pub struct Setup {
    pub inputs: Inputs,
    pub plan: Plan,
    pub test: Test,
    pub study: Option<Study>,
    pub standing: Standing,
    /// The features that may hold what happened after the outcome.
    pub unvouched: Vec<usize>,
    customers: Customers,
    metrics: metrics::Options,
}

impl Setup {
    /// Checks `options` and sets the run up. `other` is the table of `validation: { table }`.
    pub fn new(table: &Table, other: Option<&Table>, options: &TrainOptions) -> Result<(Self, Rows)> {
        let preset = Preset::of(options.study);
        let seed = options::seed(options.seed.as_ref())?;
        let calibration = options.calibration.as_ref().map_or(Ok(None), options::calibration)?;
        let given = options
            .learners
            .as_deref()
            .or(preset.learners.as_deref())
            .map(Candidate::parse_all)
            .transpose()?;
        let metrics =
            metrics::Options { base_rate: options.base_rate, bins: preset.bins, ..Default::default() };
        metrics.check()?;
        let asked = options.validation.clone().unwrap_or_default();
        asked.check()?;
        memory::check(table, options.effort, given.as_ref().map(Vec::len), asked.folds)?;

        let (mut inputs, mut data) = Inputs::new(table, options.asked())?;
        if preset.needs_sequence && data.frame.sequences.is_empty() {
            return Err(needs_sequence());
        }
        let plan = match given {
            Some(candidates) => Plan::of(candidates, seed),
            None => Plan::usual(options.effort, &data, &inputs.known, seed)?,
        };
        let inner = asked.folds.or(preset.folds).map_or(plan.inner, Inner::Folds);
        let plan = Plan { choice: preset.choice, inner, calibration, ..plan };
        inputs.notices.extend(cautions(&inputs, &plan, &data));

        let test =
            Designer { table, inputs: &mut inputs, data: &mut data, seed }.choose(other, options, &preset)?;
        let reads_sequences =
            plan.candidates.iter().any(|candidate| candidate.learner.capabilities().sequences);
        let mut setup = Self {
            unvouched: unvouched(table, &inputs, &options.keep)?,
            customers: Customers::of(table, &inputs.question),
            inputs,
            plan,
            test,
            study: options.study,
            standing: preset.standing,
            metrics,
        };
        if asked.folds.is_none() && (preset.is_slow || reads_sequences) {
            setup.use_one_split(&data)?;
        }
        Ok((setup, data))
    }

    /// Where one fit takes minutes, the candidates are compared on one split: the test's own, unless that is another table.
    fn use_one_split(&mut self, data: &Rows) -> Result<()> {
        let Test { split, rows, described } = &mut self.test;
        let own = split.take_if(|_| described.method != TestMethod::Table);
        let drawn = || {
            data.usable(data.population().holdout(
                rows,
                SLOW_TEST_SHARE,
                self.plan.seed_of_splits(rows.len()),
            ))
        };
        self.plan.inner = Inner::Given(own.map_or_else(drawn, Ok)?);
        if described.method == TestMethod::Folds {
            described.method = TestMethod::Holdout;
        }
        Ok(())
    }

    /// Whether the head is fitted a second time, on all rows, after the one that was tested.
    pub fn fits_again(&self) -> bool {
        self.test.split.is_some() && self.test.described.method != TestMethod::Table
    }

    /// The rows that the tested head is fitted on.
    pub fn first_rows(&self) -> &[u32] {
        self.test.split.as_ref().map_or(&self.test.rows, |split| &split.train)
    }

    /// The rows that the tested models learn from: under folds, all.
    pub fn learning_rows(&self) -> &[u32] {
        if let Inner::Given(split) = &self.plan.inner { &split.train } else { self.first_rows() }
    }

    /// What the report is about.
    pub fn subject<'a>(&'a self, data: &'a Rows) -> Subject<'a> {
        let shift =
            self.metrics.base_rate.map_or(0.0, |real| logit(real) - logit(data.hit_rate(&self.test.rows)));
        Subject { inputs: &self.inputs, data, customers: &self.customers, metrics: &self.metrics, shift }
    }
}

/// What the user should know of the rows and the candidates, before any is fitted.
fn cautions(inputs: &Inputs, plan: &Plan, data: &Rows) -> Vec<Problem> {
    let size = Size::of(&data.frame, inputs.known.len());
    let drift = inputs.trend.as_ref().map(|trend| trend.notice.clone());
    let of_learners = plan.candidates.iter().filter_map(|candidate| candidate.learner.notice(size));
    drift.into_iter().chain(of_learners).chain(few_cases(&pick(data.labels(), &inputs.known))).collect()
}

/// The features that come from the user's own columns, but for those that the user has said to `keep`.
fn unvouched(table: &Table, inputs: &Inputs, keep: &[String]) -> Result<Vec<usize>> {
    let kept = keep.iter().map(|name| table.position(name)).collect::<Result<Vec<_>>>()?;
    let positions =
        table.find_all(&inputs.schema.features.iter().map(|feature| &feature.name).collect::<Vec<_>>());
    let is_open = |at: usize| table.columns[at].provenance.is_given() && !kept.contains(&at);
    Ok((0..positions.len()).filter(|&feature| positions[feature].is_some_and(is_open)).collect())
}

fn few_cases(labels: &[bool]) -> Option<Problem> {
    let (hits, others) = (math::hits(labels), labels.len() - math::hits(labels));
    (hits.min(others) < 50).then(|| problem!("few-cases", "With {hits|# hit|# hits} and {others|# non-hit|# non-hits}, every figure here is very uncertain. A dependable model needs at least 50 of each, and better 500.", hits = hits, others = others))
}
