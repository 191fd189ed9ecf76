//! Fits a candidate on one split: its grid of parameters, then its columns, then the model.

use serde::Serialize;
use tsify::Tsify;

use super::grid::GridPoint;
use super::selection::PathStep;
use super::trial::Search;
use crate::base::jobs::Budget;
use crate::base::problem::Result;
use crate::learners::{Learner, Size};
use crate::problem;
use crate::sampling::Split;
use crate::training::jobs::{Recipe, SplitFit, Wanted};
use crate::training::{Candidate, Dataset, Trainer};

/// One fit of a candidate, with its searches.
pub struct Attempt {
    pub fit: SplitFit,
    pub searched: Searched,
    pub seconds: f64,
}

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

impl Trainer {
    /// Runs the candidate's searches on the split's training rows, and fits it there.
    pub(crate) async fn fit(
        &self,
        candidate: &Candidate,
        split: &Split,
        wanted: Wanted,
        budget: Budget<Dataset>,
    ) -> Result<Attempt> {
        let mut recipe = self.first_recipe(candidate)?;
        let costs = candidate.costs(Size::of(&self.data.frame, split.train.len()));
        let [for_grid, for_selection, for_evolution, for_fit] =
            budget.labelled(&candidate.name).split([costs.grid, costs.selection, costs.evolution, costs.fit]);
        let search = Search { trainer: self, outer: split, seconds: Default::default() };
        let mut searched = Searched::default();

        (recipe, searched.grid) = search.tune(recipe, &candidate.grid, for_grid).await?;
        if let Some(selection) = &candidate.select {
            (recipe.inputs, searched.path) = search.select(selection, &recipe, for_selection).await?;
        }
        if let Learner::ElsaAnn(elsa) = &recipe.learner {
            recipe.inputs = search.evolve(elsa, &recipe, for_evolution).await?;
        }
        let names = || recipe.inputs.iter().map(|&input| self.names[input].clone()).collect();
        searched.kept = candidate.selects().then(names);
        let fit = for_fit.fit(recipe, split.clone(), wanted).await?;
        Ok(Attempt { fit: fit.value, searched, seconds: fit.seconds + search.seconds.get() })
    }

    /// The recipe before any search, if the candidate can learn from these rows at all.
    fn first_recipe(&self, candidate: &Candidate) -> Result<Recipe> {
        let Candidate { learner, resample, .. } = candidate;
        if !candidate.suits(&self.data.targets) {
            return Err(problem!(
                "yes-or-no-only",
                "“{value}” is for yes-or-no outcomes only, with all rows counting alike. Choose “boosting”, “additive” or “logistic”, with no search, resampling or positiveWeight.",
                value = candidate.name
            ));
        }
        if self.data.frame.inputs.is_empty() && !learner.capabilities().sequences {
            return Err(problem!(
                "needs-columns",
                "Only a sequence is left to predict from, which “{value}” cannot read. Add columns that describe the customers, or choose a sequence learner such as “lstm”.",
                value = learner.kind()
            ));
        }
        Ok(Recipe {
            learner: learner.clone(),
            inputs: candidate.inputs(&self.data.frame),
            resample: *resample,
        })
    }
}
