//! ELSA, the evolutionary local selection algorithm of Kim, Street, Russell and Menczer.
//!
//! Agents are sets of columns. They feed on energy from two objectives, few columns and many hits captured,
//! and a crowded level of either runs dry, so the population spreads along the trade-off between the two.

use futures_util::future::try_join_all;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::trial::Search;
use crate::base::jobs::Budget;
use crate::base::problem::Result;
use crate::learners::neural::ElsaAnn;
use crate::training::Dataset;
use crate::training::jobs::Recipe;

/// What an agent pays for each clone that it tries.
const COST: f64 = 0.2;
/// The energy above which it shares with that clone.
const THRESHOLD: f64 = 0.3;
/// The levels of each objective.
const BINS: usize = 10;

struct Agent {
    mask: Vec<bool>,
    energy: f64,
}

impl Search<'_> {
    /// The inputs of `recipe` that captured most hits, of all the sets tried.
    pub(super) async fn evolve(
        &self,
        elsa: &ElsaAnn,
        recipe: &Recipe,
        mut budget: Budget<Dataset>,
    ) -> Result<Vec<usize>> {
        let folds = self.trainer.data.population().folds(&self.outer.train, 2, self.outer.seed.of("agents"));
        let (mut random, columns) = (self.outer.seed.of("evolution").random(), recipe.inputs.len());
        let chosen = |mask: &[bool]| {
            recipe.inputs.iter().zip(mask).filter(|(_, on)| **on).map(|(&input, _)| input).collect::<Vec<_>>()
        };
        let (mut agents, mut stores) = (Vec::new(), [[0.0; BINS]; 2]);
        let (mut best, mut left) = ((f64::NEG_INFINITY, recipe.inputs.clone()), elsa.evaluations);
        while left > 0 && columns > 1 {
            if agents.is_empty() {
                let mut founder = |density: f64| Agent {
                    mask: (0..columns).map(|_| random.random_bool(density)).collect(),
                    energy: THRESHOLD / 2.0,
                };
                agents.extend((1..=elsa.agents).map(|at| founder(at as f64 / elsa.agents as f64)));
            }
            agents.shuffle(&mut random);
            agents.truncate(left);
            let mutate = |agent: &Agent| {
                let (mut mask, flipped) =
                    (agent.mask.clone(), random.random_range(0..columns as u32) as usize);
                mask[flipped] = !mask[flipped];
                mask[(flipped + 1) % columns] |= !mask.contains(&true);
                mask
            };
            let clones: Vec<_> = agents.iter().map(mutate).collect();
            let recipes: Vec<_> =
                clones.iter().map(|mask| Recipe { inputs: chosen(mask), ..recipe.clone() }).collect();
            let budgets = budget.take(clones.len() as f64 / left as f64).evenly(clones.len());
            let captured = try_join_all(recipes.iter().zip(budgets).map(|(recipe, budget)| {
                self.mean(recipe, &folds, elsa.depth, |trial| trial.captured, budget)
            }))
            .await?;
            left -= clones.len();

            // A round brings what `elsa.agents` agents spend, shared between the objectives and by each level's value.
            let refill =
                |bin: usize| elsa.agents as f64 * COST / 2.0 * (bin as f64 + 0.5) / (BINS * BINS / 2) as f64;
            stores.iter_mut().for_each(|store| {
                store.iter_mut().enumerate().for_each(|(bin, energy)| *energy += refill(bin))
            });
            let top = captured.iter().copied().fold(best.0, f64::max);
            for (at, ((mask, recipe), captured)) in clones.into_iter().zip(recipes).zip(captured).enumerate()
            {
                // Capture runs from chance to the best yet.
                let objectives = [
                    1.0 - (recipe.inputs.len() - 1) as f64 / (columns - 1) as f64,
                    ((captured - elsa.depth) / (top - elsa.depth).max(1e-9)).clamp(0.0, 1.0),
                ];
                for (store, value) in stores.iter_mut().zip(objectives) {
                    let held = &mut store[((value * BINS as f64) as usize).min(BINS - 1)];
                    let taken = value.min(*held);
                    *held -= taken;
                    agents[at].energy += taken;
                }
                agents[at].energy -= COST;
                if agents[at].energy > THRESHOLD {
                    agents[at].energy /= 2.0;
                    agents.push(Agent { mask, energy: agents[at].energy });
                }
                if captured > best.0 || (captured == best.0 && recipe.inputs.len() < best.1.len()) {
                    best = (captured, recipe.inputs);
                }
            }
            agents.retain(|agent| agent.energy > 0.0);
        }
        Ok(best.1)
    }
}
