//! The rows that training jobs share, and what a job does with them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::features::{Frame, TargetStatistic};
use crate::jobs::{Step, Work};
use crate::learners::trees::Usage;
use crate::learners::{Fit, Learner, Training};
use crate::math::pick;
use crate::model::{Blend, Member};
use crate::packed;
use crate::problem::Result;
use crate::sampling::{Population, Split};

/// Every row that training or testing uses.
#[derive(Serialize, Deserialize)]
pub struct Dataset {
    /// The inputs.
    pub frame: Frame,
    /// Whether each row is a hit.
    pub labels: Vec<bool>,
    /// Each row's group.
    #[serde(with = "packed")]
    pub groups: Vec<u32>,
}

/// Exactly what to fit, with every search already done.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// The learner.
    pub learner: Learner,
    /// The inputs that it gets.
    pub inputs: Vec<usize>,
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
}

/// What a fit sends back beside the inputs' usage.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    /// The test rows' margins.
    Margins,
    /// Those and the model.
    Model,
    /// The model, and in place of margins the test rows' loss after each tree.
    Curve,
}

/// What a job gives.
#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    /// The model, if it was wanted.
    pub member: Option<Rc<Member>>,
    /// Margins, a curve or sizes of effects, as the job says.
    #[serde(with = "packed")]
    pub values: Vec<f64>,
    /// For a tree learner, by input of the dataset.
    pub usage: Vec<Usage>,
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
        };
        Ok(Answer { values, ..Answer::default() })
    }
}

impl Dataset {
    /// The rows, for splitting.
    pub fn population(&self) -> Population<'_> {
        Population { labels: &self.labels, groups: &self.groups }
    }

    /// Everything that uses the outcome is fitted here, on the split's training rows alone.
    fn fit(&self, recipe: Recipe, split: &Split, wanted: Wanted, progress: &dyn Fn(Step)) -> Result<Answer> {
        let chosen = self.frame.select(&recipe.inputs);
        let (mut frame, labels, groups) =
            (chosen.take(&split.train), pick(&self.labels, &split.train), pick(&self.groups, &split.train));
        let mut statistics = Vec::new();
        let mut parts = None;
        for (at, input) in
            frame.inputs.iter_mut().enumerate().filter(|(_, input)| input.scale().is_many_valued())
        {
            let parts = parts.get_or_insert_with(|| {
                self.population().assign(
                    &split.train,
                    &[1.0; TargetStatistic::PARTS],
                    split.seed.of("statistics"),
                )
            });
            let (statistic, held_out) = TargetStatistic::fit(at, input, &labels, parts);
            statistics.push(statistic);
            *input = held_out;
        }
        let test = (wanted == Wanted::Curve).then(|| {
            (
                TargetStatistic::apply_all(&statistics, chosen.take(&split.test)),
                pick(&self.labels, &split.test),
            )
        });
        let watched = test.as_ref().map(|(frame, labels)| (frame, &labels[..]));
        let training = Training {
            frame: &frame,
            labels: &labels,
            groups: &groups,
            watched,
            seed: split.seed.of(recipe.learner.kind()),
            progress,
        };
        let Fit { fitted, usage, curve } = recipe.learner.fit(&training)?;

        let inputs = if usage.is_empty() { 0 } else { self.frame.inputs.len() };
        let usage = Usage::by_input(recipe.inputs.iter().map(|&input| input as u32).zip(usage), inputs);
        let member = Rc::new(Member { inputs: recipe.inputs, statistics, fitted });
        let values = if wanted == Wanted::Curve {
            curve
        } else {
            Blend::mean(vec![member.clone()]).margins(&self.frame, &split.test)
        };
        Ok(Answer { member: (wanted != Wanted::Margins).then_some(member), values, usage })
    }
}
