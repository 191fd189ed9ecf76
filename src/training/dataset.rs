//! The rows that training jobs share, and what a job does with them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Rows;
use super::jobs::{Answer, Calibration, Job, Recipe, SplitFit, Wanted};
use super::mix::Mix;
use super::resampling::Resample;
use crate::base::jobs::{Step, Work};
use crate::base::math::pick;
use crate::base::problem::Result;
use crate::calibration::Method;
use crate::features::TargetStatistic;
use crate::learners::trees::Usage;
use crate::learners::{Fit, Training};
use crate::model::{Blend, Member};
use crate::sampling::{Seed, Split};

/// A worker keeps prepared training rows up to this many cells, and always the latest.
const CACHED_CELLS: usize = 16_000_000;

/// Every row that training or testing uses.
#[derive(Serialize, Deserialize)]
pub struct Dataset {
    rows: Rows,
    /// Candidates on one fold share its encodings, resampling and bins.
    #[serde(skip)]
    prepared: RefCell<VecDeque<Rc<Prepared>>>,
}

/// A split's training rows after everything that uses their outcomes.
struct Prepared {
    key: (Seed, Option<Resample>),
    rows: Rows,
    statistics: Vec<TargetStatistic>,
}

impl From<Rows> for Dataset {
    fn from(rows: Rows) -> Self {
        Self { rows, prepared: RefCell::default() }
    }
}

impl std::ops::Deref for Dataset {
    type Target = Rows;

    fn deref(&self) -> &Rows {
        &self.rows
    }
}

impl Work for Dataset {
    type Job = Job;
    type Output = Answer;

    fn run(&self, job: Job, progress: &dyn Fn(Step)) -> Result<Answer> {
        Ok(match job {
            Job::Fit { recipe, split, wanted } => {
                Answer::Fit(self.fit(recipe, &split, wanted, progress)?.into())
            }
            Job::Predict(blend, rows) => Answer::Values(blend.margins(&self.frame, &rows)),
            Job::Weigh(blend, rows) => Answer::Values(self.sizes_of_effects(&blend, &rows)),
            Job::Mix(choice, sample) => Answer::Mix(Mix::choose(choice, &sample)),
            Job::Calibrate(margins, labels, split) => {
                Answer::Calibrations(calibrate(&margins, &labels, &split))
            }
        })
    }
}

fn calibrate(margins: &[f64], labels: &[bool], Split { train, test, .. }: &Split) -> Vec<Calibration> {
    let (known, labels) = (pick(margins, train), pick(labels, train));
    let by = |method: Method| {
        let calibrator = method.fit(&known, &labels);
        let margins = test.iter().map(|&row| calibrator.apply(margins[row as usize])).collect();
        Calibration { calibrator, margins }
    };
    Method::ALL.map(by).into()
}

impl Dataset {
    fn sizes_of_effects(&self, blend: &Blend, rows: &[u32]) -> Vec<f64> {
        let effects = blend.effects(&self.frame, rows);
        effects
            .columns()
            .into_iter()
            .map(|column| column.iter().map(|&effect| f64::from(effect.abs())).sum())
            .collect()
    }

    fn fit(
        &self,
        recipe: Recipe,
        split: &Split,
        wanted: Wanted,
        progress: &dyn Fn(Step),
    ) -> Result<SplitFit> {
        let prepared = self.prepare(split, recipe.resample)?;
        let renumber = |statistic: &TargetStatistic| {
            Some(TargetStatistic {
                input: recipe.inputs.binary_search(&statistic.input).ok()?,
                ..statistic.clone()
            })
        };
        let statistics: Vec<_> = prepared.statistics.iter().filter_map(renumber).collect();
        let test = (wanted == Wanted::Curve).then(|| {
            (
                TargetStatistic::apply_all(&statistics, self.frame.select(&recipe.inputs).take(&split.test)),
                self.targets.take(&split.test),
            )
        });
        let Rows { frame, targets, groups } = &prepared.rows;
        let watched = test.as_ref().map(|(frame, targets)| (frame, targets));
        // The seed follows from the learner and the split, so a candidate gives the same figures in any company.
        let seed = split.seed.of(&recipe.learner.parameters().to_string());
        let Fit { fitted, usage, curve, watched, details } = recipe.learner.fit(&Training {
            frame: &frame.select(&recipe.inputs),
            targets,
            groups,
            watched,
            seed,
            progress,
        })?;

        let inputs = if usage.is_empty() { 0 } else { self.frame.width() };
        let usage = Usage::by_input(recipe.inputs.iter().map(|&input| input as u32).zip(usage), inputs);
        let member = Rc::new(Member { inputs: recipe.inputs, statistics, fitted });
        let margins = if wanted == Wanted::Curve {
            watched
        } else {
            Blend::mean(vec![member.clone()]).margins(&self.frame, &split.test)
        };
        Ok(SplitFit { member: (wanted != Wanted::Margins).then_some(member), margins, curve, usage, details })
    }

    /// Everything that uses the outcome is fitted here, on the split's training rows alone.
    fn prepare(&self, split: &Split, resample: Option<Resample>) -> Result<Rc<Prepared>> {
        let (mut cache, key) = (self.prepared.borrow_mut(), (split.seed, resample));
        if let Some(found) = cache.iter().find(|prepared| prepared.key == key) {
            return Ok(found.clone());
        }
        while !cache.is_empty()
            && (cache.iter().map(|prepared| prepared.rows.frame.rows).sum::<usize>() + split.train.len())
                .saturating_mul(self.frame.width() + 4)
                > CACHED_CELLS
        {
            cache.pop_front();
        }
        let (mut rows, mut statistics, mut parts) = (self.take(&split.train), Vec::new(), None);
        for (at, input) in
            rows.frame.inputs.iter_mut().enumerate().filter(|(_, input)| input.scale().is_many_valued())
        {
            let parts = parts.get_or_insert_with(|| {
                self.population().assign(
                    &split.train,
                    &[1.0; TargetStatistic::PARTS],
                    split.seed.of("statistics"),
                )
            });
            let (statistic, held_out) = TargetStatistic::fit(at, input, &rows.targets, parts);
            statistics.push(statistic);
            *input = held_out;
        }
        if let Some(resample) = resample {
            rows = resample.apply(&rows, split.seed.of("resampling"))?;
        }
        let prepared = Rc::new(Prepared { key, rows, statistics });
        cache.push_back(prepared.clone());
        Ok(prepared)
    }
}
