//! The rows that training jobs share, and what a job does with them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use super::rows::Rows;
use crate::base::jobs::{Step, Work};
use crate::base::math::pick;
use crate::base::packed;
use crate::base::problem::Result;
use crate::calibration::{Calibrator, Method};
use crate::features::TargetStatistic;
use crate::learners::trees::Usage;
use crate::learners::{Details, Fit, Learner, Training};
use crate::model::{Blend, Member};
use crate::sampling::{Seed, Split};
use crate::training::mix::{Choice, Mix, Sample};
use crate::training::resampling::Resample;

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

/// Exactly what to fit, with every search already done.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// The learner.
    pub learner: Learner,
    /// The inputs that it gets, ascending.
    pub inputs: Vec<usize>,
    /// How its rows are evened out.
    pub resample: Option<Resample>,
}

/// One piece of training.
#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Fits on the split's training rows and scores its test rows.
    Fit {
        /// What to fit.
        recipe: Recipe,
        /// On which rows.
        split: Split,
        /// What is wanted back.
        wanted: Wanted,
    },
    /// Gives the margins of rows.
    Predict(Blend, Rc<[u32]>),
    /// Gives, for each input, the summed size of its effects on rows.
    Weigh(Blend, Rc<[u32]>),
    /// Chooses the candidates' weights.
    Mix(Choice, Sample),
    /// Fits every calibration method to the margins and outcomes of the split's training rows, and gives the
    /// test rows' calibrated margins, method after method.
    Calibrate(Rc<[f64]>, Rc<[bool]>, Split),
}

/// What a fit sends back beside the test rows' margins.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    /// Nothing more.
    Margins,
    /// The model.
    Model,
    /// The model, stopped by the test rows, and their loss after each tree. Those margins are not fit to report.
    Curve,
}

/// What a job gives.
#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    /// The model, if it was wanted.
    pub member: Option<Rc<Member>>,
    /// Margins or sizes of effects, as the job says.
    #[serde(with = "packed")]
    pub values: Vec<f64>,
    /// The loss after each tree, if it was wanted.
    pub curve: Vec<f64>,
    /// By input of the dataset, if the learner tells.
    pub usage: Vec<Usage>,
    /// What the learner can show.
    pub details: Details,
    /// The weights, if they were asked for.
    pub mix: Mix,
    /// The calibrators, likewise.
    pub calibrators: Vec<Calibrator>,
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
        let values = match job {
            Job::Fit { recipe, split, wanted } => return self.fit(recipe, &split, wanted, progress),
            Job::Predict(blend, rows) => blend.margins(&self.frame, &rows),
            Job::Weigh(blend, rows) => blend
                .effects(&self.frame, &rows)
                .columns()
                .into_iter()
                .map(|column| column.iter().map(|&effect| f64::from(effect.abs())).sum())
                .collect(),
            Job::Mix(choice, sample) => {
                return Ok(Answer { mix: Mix::choose(choice, sample), ..Answer::default() });
            }
            Job::Calibrate(margins, labels, split) => return Ok(calibrate(&margins, &labels, &split)),
        };
        Ok(Answer { values, ..Answer::default() })
    }
}

fn calibrate(margins: &[f64], labels: &[bool], Split { train, test, .. }: &Split) -> Answer {
    let (known, labels) = (pick(margins, train), pick(labels, train));
    let calibrators = Vec::from(Method::ALL.map(|method| method.fit(&known, &labels)));
    let mut values = Vec::with_capacity(calibrators.len() * test.len());
    for calibrator in &calibrators {
        values.extend(test.iter().map(|&row| calibrator.apply(margins[row as usize])));
    }
    Answer { values, calibrators, ..Answer::default() }
}

impl Dataset {
    fn fit(&self, recipe: Recipe, split: &Split, wanted: Wanted, progress: &dyn Fn(Step)) -> Result<Answer> {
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
                pick(&self.labels, &split.test),
            )
        });
        let Rows { frame, labels, groups } = &prepared.rows;
        let watched = test.as_ref().map(|(frame, labels)| (frame, &labels[..]));
        // The seed follows from the learner and the split, so a candidate gives the same figures in any company.
        let seed = split.seed.of(&recipe.learner.parameters().to_string());
        let Fit { fitted, usage, curve, watched, details } = recipe.learner.fit(&Training {
            frame: &frame.select(&recipe.inputs),
            labels,
            groups,
            watched,
            seed,
            progress,
        })?;

        let inputs = if usage.is_empty() { 0 } else { self.frame.width() };
        let usage = Usage::by_input(recipe.inputs.iter().map(|&input| input as u32).zip(usage), inputs);
        let member = Rc::new(Member { inputs: recipe.inputs, statistics, fitted });
        let values = if wanted == Wanted::Curve {
            watched
        } else {
            Blend::mean(vec![member.clone()]).margins(&self.frame, &split.test)
        };
        Ok(Answer {
            member: (wanted != Wanted::Margins).then_some(member),
            values,
            curve,
            usage,
            details,
            ..Answer::default()
        })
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
            let (statistic, held_out) = TargetStatistic::fit(at, input, &rows.labels, parts);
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
