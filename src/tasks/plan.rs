//! Turns a table and the caller's options into the rows, candidates and splits of one training run.

use rustc_hash::FxHashMap;

use crate::base::math;
use crate::base::problem::{Problem, Result};
use crate::calibration::Method;
use crate::cells::dates;
use crate::learners::Size;
use crate::question::Outcome;
use crate::sampling::{Seed, Split};
use crate::table::Table;
use crate::tasks::memory;
use crate::tasks::options::{
    TrainOptions, {self},
};
use crate::tasks::study::Study;
use crate::tasks::validation::{
    Described, TestMethod, {self},
};
use crate::training::Candidate;
use crate::training::Dataset;
use crate::training::dataset::Rows;
use crate::training::inputs::Inputs;
use crate::training::mix::Choice;
use crate::training::portfolio;
use crate::{metrics, problem};

/// Everything that is settled before the first job.
pub struct Plan {
    /// The columns and rows.
    pub inputs: Inputs,
    /// The rows that the final model learns from: the known ones, and any earlier snapshot of an event log.
    pub rows: Vec<u32>,
    /// What to try.
    pub candidates: Vec<Candidate>,
    /// How they become one model.
    pub choice: Choice,
    /// Whether candidates that are plainly losing after one fold are dropped.
    pub races: bool,
    /// The protocol that is followed.
    pub study: Option<Study>,
    /// What the candidates are compared on.
    pub inner: Inner,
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

/// The splits that candidates are compared on, and that the blend and the calibrator learn from.
pub enum Inner {
    /// This many folds.
    Folds(usize),
    /// One random split with this share of test rows.
    Holdout(f64),
    /// This one.
    Given(Split),
}

impl Plan {
    /// Whether the procedure is run a second time, on all rows, after the one that was tested.
    pub fn builds_again(&self) -> bool {
        self.outer.is_some() && self.validation.method != TestMethod::Table
    }

    /// Checks `options` and plans the run. `test` is the table of `validation: { table }`.
    pub fn new(table: &Table, test: Option<&Table>, options: &TrainOptions) -> Result<(Self, Dataset)> {
        let seed = options::seed(options.seed.as_ref())?;
        let calibration = options.calibration.as_ref().map_or(Ok(None), options::calibration)?;
        let given = options
            .learners
            .clone()
            .or(options.study.map(Study::learners))
            .as_deref()
            .map(Candidate::parse_all)
            .transpose()?;
        let bins = if options.study == Some(Study::Calibration) {
            metrics::BinWidth::EqualWidth
        } else {
            metrics::BinWidth::EqualCount
        };
        let metrics = metrics::Options { base_rate: options.base_rate, bins, ..Default::default() };
        metrics.check()?;
        let mut asked = options.validation.clone().unwrap_or_default();
        asked.check()?;
        let rough = Size { rows: table.rows as f64, columns: table.columns.len() as f64, steps: 0.0 };
        let usual = portfolio::choose(options.effort, rough, 0.5);
        memory::check(
            table,
            given.as_ref().map_or(usual.candidates.len(), Vec::len),
            asked.folds.unwrap_or(usual.folds),
        )?;

        let (mut inputs, mut data) = Inputs::new(table, options.asked())?;
        inputs.notices.extend(inputs.trend.as_ref().map(|trend| trend.notice.clone()));
        let snapshot = inputs
            .question
            .snapshot
            .as_ref()
            .filter(|_| options.validation.is_none())
            .map(|name| table.column(name))
            .transpose()?;

        let size = Size::of(&data.frame, inputs.known.len());
        let portfolio =
            portfolio::choose(options.effort, size, math::hit_rate(&math::pick(&data.labels, &inputs.known)));
        let (races, folds) = if given.is_none() { (true, portfolio.folds) } else { (false, 5) };
        let candidates = given.map_or_else(|| Candidate::parse_all(&portfolio.candidates), Ok)?;
        if options.study == Some(Study::Sequences) && data.frame.sequences.is_empty() {
            return Err(crate::learners::neural::needs_sequence());
        }
        inputs.notices.extend(candidates.iter().filter_map(|candidate| candidate.learner.notice(size)));
        // Where one fit takes minutes there is one split in place of folds, unless folds were asked for.
        let is_slow = asked.folds.is_none()
            && (options.study == Some(Study::FeatureSelection)
                || candidates.iter().any(|candidate| candidate.learner.reads().sequences));
        if let Some(own) = options.study.and_then(Study::validation) {
            asked.folds = asked.folds.or(own.folds);
            asked.holdout =
                if options.validation.is_none() && snapshot.is_none() { own.holdout } else { asked.holdout };
        }
        let folds = asked.folds.unwrap_or(folds);
        let mut described = Described {
            method: TestMethod::Folds,
            folds,
            training_rows: inputs.known.len(),
            time: None,
            tested_from: None,
        };
        let (mut outer, mut rows) = (None, inputs.known.clone());
        let history = table
            .origin
            .as_deref()
            .filter(|origin| {
                options.validation.is_none()
                    && origin.outcome.as_ref() == Some(&inputs.question.target.column)
            })
            .and_then(|origin| Some((origin, origin.earlier.as_ref()?)));
        if let Some(test) = test {
            let as_of = test.origin.as_ref().map(|origin| origin.as_of).or(inputs.schema.as_of_for(test));
            let (tested, notices) = append(&inputs, &mut data, test, as_of)?;
            inputs.notices.extend(notices);
            (described.method, outer) = (
                TestMethod::Table,
                Some(data.usable(Split {
                    train: inputs.known[..].into(),
                    test: tested.into(),
                    seed: seed.of("table"),
                })?),
            );
        } else if let Some((origin, (day, earlier))) = history {
            // If the earlier table cannot be read or split, folds will do.
            let split = append(&inputs, &mut data, earlier, Some(*day)).and_then(|(rows, _)| {
                data.usable(Split {
                    train: rows.into(),
                    test: inputs.known[..].into(),
                    seed: seed.of("time"),
                })
            });
            if let Ok(split) = split {
                // One customer's two rows must share a fold.
                let (ids, earlier_ids) = (table.column(&origin.customer)?, earlier.column(&origin.customer)?);
                let row_of: FxHashMap<_, _> = (0..table.rows).map(|row| (ids.text(row), row)).collect();
                for row in 0..earlier.rows {
                    if let Some(&later) = row_of.get(earlier_ids.text(row)) {
                        data.groups[table.rows + row] = data.groups[later];
                    }
                }
                rows.extend(split.train.iter());
                described.training_rows = rows.len();

                (described.method, described.tested_from, outer) =
                    (TestMethod::Time, Some(dates::iso(origin.as_of)), Some(split));
            }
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
        let inner = match outer.take_if(|_| is_slow && described.method != TestMethod::Table) {
            Some(split) => Inner::Given(split),
            None if is_slow => Inner::Holdout(0.25),
            None => Inner::Folds(folds),
        };
        if is_slow && described.method == TestMethod::Folds {
            described.method = TestMethod::Holdout;
        }
        let choice = options.study.map_or(Choice::Blend, Study::choice);
        Ok((
            Self {
                inputs,
                rows,
                candidates,
                choice,
                races,
                study: options.study,
                inner,
                calibration,
                outer,
                validation: described,
                metrics,
                seed,
            },
            data.into(),
        ))
    }
}

/// Adds the rows of `other` to the dataset, read as any later file would be, and gives those whose outcome is known.
fn append(
    inputs: &Inputs,
    data: &mut Rows,
    other: &Table,
    as_of: Option<f64>,
) -> Result<(Vec<u32>, Vec<Problem>)> {
    let outcome = Outcome::read_again(other, &inputs.question.target)?;
    let (frame, notices) = inputs.schema.read(other, &vec![true; data.frame.width()], as_of)?;
    let first = data.frame.rows as u32;
    data.frame = data.frame.followed_by(&frame);
    data.labels.extend(outcome.labels);
    data.groups.extend(first..first + other.rows as u32);
    Ok((outcome.known.iter().map(|row| first + row).collect(), notices))
}

fn few_cases(labels: &[bool]) -> Option<Problem> {
    let (hits, others) = (math::hits(labels), labels.len() - math::hits(labels));
    (hits.min(others) < 50).then(|| problem!("few-cases", "With {hits|# hit|# hits} and {others|# non-hit|# non-hits}, every figure here is very uncertain. A dependable model needs at least 50 of each, and better 500.", hits = hits, others = others))
}
