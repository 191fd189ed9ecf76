//! Tries each combination of a candidate's parameters on inner folds.

use futures_util::future::try_join_all;
use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::trial::Search;
use crate::base::jobs::Budget;
use crate::base::math;
use crate::base::problem::Result;
use crate::learners::Learner;
use crate::training::Dataset;
use crate::training::jobs::Recipe;

/// The folds of a grid search.
pub const GRID_FOLDS: usize = 5;

/// One combination of parameters.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct GridPoint {
    /// The values.
    #[tsify(type = "Record<string, unknown>")]
    pub parameters: Value,
    /// Its mean AUC over the inner folds.
    pub auc: f64,
}

impl Search<'_> {
    /// `recipe` with the best learner of the `grid`, and how each did.
    pub(super) async fn tune(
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
        points.sort_by(|a, b| b.auc.total_cmp(&a.auc));
        Ok((recipes[math::position_of_least(means.iter().map(|auc| -auc))].clone(), points))
    }
}
