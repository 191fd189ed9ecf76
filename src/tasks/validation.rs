//! Decides which rows are tested on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::options::{TrainOptions, Validation};
use super::preset::Preset;
use crate::base::math::{self, pick};
use crate::base::privacy::Crowd;
use crate::base::problem::{Problem, Result};
use crate::cells::{Notation, dates};
use crate::problem;
use crate::question::Outcome;
use crate::report::{Described, TestMethod};
use crate::sampling::{Seed, Split};
use crate::table::{Column, Table};
use crate::training::{Inputs, Rows};

/// The share of rows that a test in time aims for.
const LATEST_SHARE: f64 = 0.25;
/// With fewer hits or non-hits than this on a side, a test for drift would say less than folds do.
const FEWEST_FOR_DRIFT: usize = 20;

/// How a run is tested.
pub struct Test {
    /// The rows kept out of everything until the end; none for a test by folds.
    pub split: Option<Split>,
    /// The rows that the final model learns from: the known ones, and any earlier snapshot of an event log.
    pub rows: Vec<u32>,
    /// What the report says of it, but for the number of folds.
    pub described: Described,
}

/// What a test is chosen from. Rows that come from another table are added to `data`.
pub struct Designer<'a> {
    pub table: &'a Table,
    pub inputs: &'a mut Inputs,
    pub data: &'a mut Rows,
    pub seed: Seed,
}

impl Designer<'_> {
    /// The test that `options` ask for, or else the one that the table calls for. `other` is the table to test on.
    pub fn choose(mut self, other: Option<&Table>, options: &TrainOptions, preset: &Preset) -> Result<Test> {
        match (other, &options.validation) {
            (Some(other), asked) => {
                self.on_table(other, asked.as_ref().and_then(|asked| asked.as_of.as_deref()))
            }
            (_, Some(Validation { holdout: Some(share), .. })) => self.on_holdout(*share),
            (_, Some(Validation { time: Some(name), .. })) => self.on_latest(self.table.column(name)?),
            (_, Some(_)) => Ok(self.by_folds()),
            (None, None) => Ok(self.unasked(preset)?.unwrap_or_else(|| self.by_folds())),
        }
    }

    /// A test in time is tried wherever there is a calendar. Nobody asked for it, so if it cannot be made, folds will do.
    fn unasked(&mut self, preset: &Preset) -> Result<Option<Test>> {
        let target = &self.inputs.question.target.column;
        if let Some(origin) =
            self.table.origin.as_deref().filter(|origin| origin.outcome.as_ref() == Some(target))
            && let Some((day, earlier)) = &origin.earlier
        {
            return Ok(self.on_history(earlier, *day, &origin.customer, origin.as_of).ok());
        }
        if let Some(name) = &self.inputs.question.snapshot {
            return Ok(self.on_latest(self.table.column(name)?).ok());
        }
        match preset.holdout {
            Some(share) => self.on_holdout(share).map(Some),
            None => Ok(if preset.heeds_drift { self.on_drift() } else { None }),
        }
    }

    fn test(&self, method: TestMethod, split: Option<Split>) -> Test {
        let described = Described {
            method,
            folds: 0,
            training_rows: self.inputs.known.len(),
            time: None,
            tested_from: None,
            drift: false,
            quotes_few: false,
        };
        Test { split, rows: self.inputs.known.clone(), described }
    }

    fn by_folds(&self) -> Test {
        self.test(TestMethod::Folds, None)
    }

    fn on_holdout(&self, share: f64) -> Result<Test> {
        let split = self.data.population().holdout(&self.inputs.known, share, self.seed.of("holdout"));
        Ok(self.test(TestMethod::Holdout, Some(self.data.usable(split)?)))
    }

    fn on_table(&mut self, other: &Table, as_of: Option<&str>) -> Result<Test> {
        const OPTION: &str = "validation.asOf";
        let given = as_of.map(|text| dates::parse_day(OPTION, text)).transpose()?;
        let as_of =
            self.inputs.schema.date_of_table(other, given).map_err(|clock| clock.cannot_tell(OPTION))?;
        let (tested, notices) = self.append(other, as_of)?;
        self.inputs.notices.extend(notices);
        let split =
            Split { train: self.inputs.known[..].into(), test: tested.into(), seed: self.seed.of("table") };
        Ok(self.test(TestMethod::Table, Some(self.data.usable(split)?)))
    }

    /// Learns from the `earlier` table of an event log, as it stood on `day`, and tests on the table of `as_of`.
    fn on_history(&mut self, earlier: &Table, day: f64, customer: &str, as_of: f64) -> Result<Test> {
        let (learnt, _) = self.append(earlier, Some(day))?;
        let split = Split {
            train: learnt[..].into(),
            test: self.inputs.known[..].into(),
            seed: self.seed.of("time"),
        };
        let split = self.data.usable(split)?;
        // One customer's two rows must share a fold.
        let (ids, earlier_ids) = (self.table.column(customer)?, earlier.column(customer)?);
        let row_of: FxHashMap<_, _> = (0..self.table.rows).map(|row| (ids.text(row), row)).collect();
        for row in 0..earlier.rows {
            if let Some(&later) = row_of.get(earlier_ids.text(row)) {
                self.data.groups[self.table.rows + row] = self.data.groups[later];
            }
        }
        let mut test = self.test(TestMethod::Time, Some(split));
        test.rows.extend(learnt);
        test.described.training_rows = test.rows.len();
        test.described.tested_from = Some(dates::iso(as_of));
        Ok(test)
    }

    /// Tests the latest rows by `column`, never cutting through one date.
    fn on_latest(&self, column: &Column) -> Result<Test> {
        let known = &self.inputs.known;
        let times = match column.notation {
            Notation::Number(..) | Notation::Date(..) => {
                pick(&column.codes.look_up(&column.values(column.notation)), known)
            }
            _ => Vec::new(),
        };
        let first = first_of_latest(&times).ok_or_else(|| {
            problem!(
                "unusable-time",
                "“{column}” cannot order the rows in time: it needs at least two different dates or numbers.",
                column = column.name
            )
        })?;
        let split = self.data.usable(Split::by(known, self.seed.of("time"), |at| times[at] >= first))?;
        let holders = known.iter().zip(&times).filter(|(_, time)| **time == first);
        let holders: Crowd = holders.map(|(&row, _)| self.data.groups[row as usize]).collect();

        let mut test = self.test(TestMethod::Time, Some(split));
        test.described.time = Some(column.name.clone());
        test.described.tested_from = Some(if let Notation::Date(..) = column.notation {
            dates::iso(first)
        } else {
            first.to_string()
        });
        test.described.quotes_few = !holders.is_anonymous();
        Ok(test)
    }

    /// Tests the latest rows, if the outcome drifts in time and they are enough to judge by.
    fn on_drift(&self) -> Option<Test> {
        let trend = self.inputs.trend.as_ref().filter(|trend| trend.is_in_time)?;
        let mut test = match &trend.column {
            Some(name) => self.on_latest(self.table.column(name).ok()?).ok()?,
            None => {
                let first = (self.inputs.known.len() as f64 * (1.0 - LATEST_SHARE)) as usize;
                self.test(
                    TestMethod::Time,
                    Some(Split::by(&self.inputs.known, self.seed.of("time"), |at| at >= first)),
                )
            }
        };
        test.described.drift = true;
        // As in folds, no test row has a copy or another row of its customer among those learnt from.
        let split = test.split.as_mut()?;
        let tested: FxHashSet<_> = pick(&self.data.groups, &split.test).into_iter().collect();
        split.train = split
            .train
            .iter()
            .copied()
            .filter(|&row| !tested.contains(&self.data.groups[row as usize]))
            .collect();
        let is_enough = |rows: &[u32]| {
            let hits = math::hits(&pick(self.data.labels(), rows));
            hits.min(rows.len() - hits) >= FEWEST_FOR_DRIFT
        };
        (is_enough(&split.train) && is_enough(&split.test) && split.train.len() >= split.test.len())
            .then_some(test)
    }

    /// Adds the rows of `other`, read as any later file would be, and gives those whose outcome is known.
    fn append(&mut self, other: &Table, as_of: Option<f64>) -> Result<(Vec<u32>, Vec<Problem>)> {
        let outcome = Outcome::read_again(other, &self.inputs.question.target)?;
        let (frame, notices) = self.inputs.schema.read(other, &vec![true; self.data.frame.width()], as_of)?;
        let first = self.data.frame.rows as u32;
        let groups = (first..first + other.rows as u32).collect();
        *self.data = self.data.followed_by(&Rows::of_hits(frame, outcome.labels, groups));
        Ok((outcome.known.iter().map(|row| first + row).collect(), notices))
    }
}

/// The time from which about [`LATEST_SHARE`] of `times` are; none unless they differ.
fn first_of_latest(times: &[f64]) -> Option<f64> {
    let mut sorted: Vec<_> = times.iter().copied().filter(|time| !time.is_nan()).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let wanted = (sorted.len() as f64 * (1.0 - LATEST_SHARE)) as usize;
    let starts = (1..sorted.len()).filter(|&at| sorted[at] > sorted[at - 1]);
    Some(sorted[starts.min_by_key(|&at| at.abs_diff(wanted))?])
}
