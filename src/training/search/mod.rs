//! Settles a candidate's recipe on some training rows: its grid of parameters, then its columns.

mod elsa;
pub mod selection;

use std::cell::Cell;
use std::rc::Rc;

use futures_util::FutureExt;
use futures_util::future::try_join_all;
use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use crate::base::jobs::{
    Budget, {self},
};
use crate::base::math::{
    pick, {self},
};
use crate::base::problem::Result;
use crate::base::sorting::Sorting;
use crate::learners::Learner;
use crate::learners::trees::Usage;
use crate::metrics::{Ranking, customers_at};
use crate::sampling::Split;
use crate::training::Candidate;
use crate::training::Dataset;
use crate::training::cross_validation::Trainer;
use crate::training::dataset::{Job, Recipe, Wanted};
use crate::training::search::selection::PathStep;

/// The folds of a grid search.
pub const GRID_FOLDS: usize = 5;

/// What the searches of one fit found.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Searched {
    /// Each combination of the grid, the best first.
    pub grid: Vec<GridPoint>,
    /// The columns that selection kept; null without selection.
    pub kept: Option<Vec<String>>,
    /// For XGB-BFS, each column in the order tried.
    pub path: Vec<PathStep>,
}

/// One combination of parameters.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct GridPoint {
    /// The values.
    #[tsify(type = "Record<string, unknown>")]
    pub parameters: Value,
    /// Its mean AUC over the inner folds.
    pub auc: f64,
}

/// How one recipe did on one inner split.
pub struct Trial {
    pub auc: f64,
    /// The share of hits found at the depth that was asked about.
    pub captured: f64,
    pub usage: Vec<Usage>,
    /// Where boosting stopped early, its best number of trees.
    pub trees: Option<usize>,
    seconds: f64,
}

/// The searches within the training rows of one split. They never see its test rows.
pub struct Search<'a> {
    pub trainer: &'a Trainer,
    pub outer: &'a Split,
    /// The time of the trials so far.
    pub seconds: Cell<f64>,
}

impl Search<'_> {
    /// The recipe for `candidate`.
    pub async fn settle(&self, candidate: &Candidate, budget: Budget<Dataset>) -> Result<(Recipe, Searched)> {
        let frame = &self.trainer.data.frame;
        let reads = candidate.learner.reads();
        if frame.inputs.is_empty() && !reads.sequences {
            return Err(crate::problem!(
                "needs-columns",
                "Only a sequence is left to predict from, which “{value}” cannot read. Add columns that describe the customers, or choose a sequence learner such as “lstm”.",
                value = candidate.learner.kind()
            ));
        }
        let inputs = (0..frame.width())
            .filter(|&at| if at < frame.inputs.len() { reads.columns } else { reads.sequences })
            .collect();
        let (mut recipe, mut searched) = (
            Recipe { learner: candidate.learner.clone(), inputs, resample: candidate.resample },
            Searched::default(),
        );
        let [for_grid, for_selection, for_agents, _] =
            candidate.costs(crate::learners::Size::of(frame, self.outer.train.len()));
        let mut budgets = budget.divide([for_grid, for_selection, for_agents]).into_iter();
        let mut next_budget = || budgets.next().expect("one for each search");

        (recipe, searched.grid) = self.tune(recipe, &candidate.grid, next_budget()).await?;
        let for_selection = next_budget();
        if let Some(selection) = &candidate.select {
            (recipe.inputs, searched.path) = self.select(selection, &recipe, for_selection).await?;
        }
        if let Learner::ElsaAnn(elsa) = &recipe.learner {
            recipe.inputs = self.evolve(elsa, &recipe, next_budget()).await?;
        }
        searched.kept = candidate
            .selects()
            .then(|| recipe.inputs.iter().map(|&input| self.trainer.names[input].clone()).collect());
        Ok((recipe, searched))
    }

    async fn tune(
        &self,
        recipe: Recipe,
        grid: &[(Value, Learner)],
        budget: Budget<Dataset>,
    ) -> Result<(Recipe, Vec<GridPoint>)> {
        if grid.is_empty() {
            return Ok((recipe, Vec::new()));
        }
        let folds =
            self.trainer.data.population().folds(&self.outer.train, GRID_FOLDS, self.outer.seed.of("grid"));
        let recipes: Vec<_> =
            grid.iter().map(|(_, learner)| Recipe { learner: learner.clone(), ..recipe.clone() }).collect();
        let means = try_join_all(
            recipes
                .iter()
                .zip(budget.evenly(grid.len()))
                .map(|(recipe, budget)| self.mean(recipe, &folds, 1.0, |trial| trial.auc, budget)),
        )
        .await?;
        let mut points: Vec<_> = grid
            .iter()
            .zip(&means)
            .map(|((parameters, _), &auc)| GridPoint { parameters: parameters.clone(), auc })
            .collect();
        points.order_by_number(|point| -point.auc);
        Ok((recipes[math::position_of_least(means.iter().map(|auc| -auc))].clone(), points))
    }

    /// The mean of `figure` over the trials of `recipe` on `folds`.
    pub async fn mean(
        &self,
        recipe: &Recipe,
        folds: &[Split],
        depth: f64,
        figure: fn(&Trial) -> f64,
        budget: Budget<Dataset>,
    ) -> Result<f64> {
        let trials = try_join_all(
            folds
                .iter()
                .zip(budget.evenly(folds.len()))
                .map(|(split, budget)| self.trial(recipe, split, depth, budget)),
        )
        .await?;
        Ok(trials.iter().map(|trial| figure(trial)).sum::<f64>() / folds.len() as f64)
    }

    /// Fits `recipe` on `split`. A job's result follows from the job, so one that any search has asked for is not run again.
    pub async fn trial(
        &self,
        recipe: &Recipe,
        split: &Split,
        depth: f64,
        budget: Budget<Dataset>,
    ) -> Result<Rc<Trial>> {
        let wanted = if recipe.learner.stops_early() && !split.test.is_empty() {
            Wanted::Curve
        } else {
            Wanted::Margins
        };
        let (data, test, job) = (
            self.trainer.data.clone(),
            split.test.clone(),
            Job::Fit { recipe: recipe.clone(), split: split.clone(), wanted },
        );
        let run = async move {
            let answer = budget.run(job).await?;
            let ranking = Ranking::new(&pick(&data.labels, &test), &answer.value.values, [1.0; 2]);
            let captured =
                ranking.hits_in_top(customers_at(depth, test.len()) as f64) / ranking.hits().max(1.0);
            let trees = (wanted == Wanted::Curve).then(|| math::position_of_least(answer.value.curve) + 1);
            Ok(Rc::new(Trial {
                auc: ranking.auc(),
                captured,
                usage: answer.value.usage,
                trees,
                seconds: answer.seconds,
            }))
        };
        let shared = self
            .trainer
            .trials
            .borrow_mut()
            .entry(jobs::encode(&(recipe, split.seed, depth)))
            .or_insert_with(|| run.boxed_local().shared())
            .clone();
        shared.await.inspect(|trial| self.seconds.set(self.seconds.get() + trial.seconds))
    }
}
