//! AdaBoost (SAMME for two classes): small Gini trees, each on rows weighted by the mistakes so far.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;
use wide::f32x4;

use super::trees::{Ensemble, Grower, Limits, Link, RowSet, Sums, Usage};
use super::{Capabilities, Fit, Fitted, Learn, Size, Training};
use crate::base::jobs::Step;
use crate::base::math::{sum_lanes, to_lanes};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::BLOCK;

/// AdaBoost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AdaBoost {
    /// The number of trees. Default 50.
    pub trees: usize,
    /// Their depth. Default 1.
    pub depth: usize,
    /// What each tree's vote is multiplied by. Default 1.
    pub learning_rate: f64,
}

impl Default for AdaBoost {
    fn default() -> Self {
        Self { trees: 50, depth: 1, learning_rate: 1.0 }
    }
}

impl Learn for AdaBoost {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("trees", self.trees, 1..=20_000)?;
        in_range("depth", self.depth, 1..=10)?;
        in_range("learningRate", self.learning_rate, 0.0001..=2.0)
    }

    fn cost(&self, size: Size) -> f64 {
        (self.trees * self.depth) as f64 * size.rows * (8.0 + size.columns / 2.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let (frame, labels) = (training.frame, training.labels());
        let limits = Limits {
            depth: self.depth,
            lambda: 0.0,
            gamma: 0.0,
            min_child_weight: 0.0,
            columns_per_node: None,
            random_cuts: false,
            symmetric: false,
        };
        let (mut grower, mut sums, mut random) =
            (Grower::new(frame), Sums::default(), training.seed.random());
        let signs = to_lanes(labels.iter().map(|&hit| if hit { 1.0 } else { -1.0 }));
        let (mut weights, mut votes) =
            (to_lanes(labels.iter().map(|_| 1.0)), vec![f32x4::ZERO; frame.rows.next_multiple_of(BLOCK) / 4]);
        let columns: Vec<_> = (0..frame.inputs.len()).collect();
        let (mut trees, mut splits, mut all_say) = (Vec::new(), Vec::new(), 0.0);
        while trees.len() < self.trees {
            sums.quantise(
                &weights.iter().zip(&signs).map(|(&weight, &sign)| -weight * sign).collect::<Vec<_>>(),
                &weights,
            );
            let mut own_splits = Vec::new();
            let mut tree =
                grower.grow(RowSet::all(frame.rows), &columns, &sums, limits, &mut random, &mut own_splits);
            tree.map_values(|mean_sign| if mean_sign > 0.0 { 1.0 } else { -1.0 });
            votes.fill(f32x4::ZERO);
            tree.add_to(&grower.bins, 0, bytemuck::cast_slice_mut(&mut votes));
            let is_wrong = |at: usize| (votes[at] * signs[at]).simd_lt(f32x4::ZERO);
            let [wrong, all] = sum_lanes(weights.len(), |at| [is_wrong(at) & weights[at], weights[at]]);
            if wrong * 2.0 >= all {
                break;
            }
            let say = if wrong > 0.0 { self.learning_rate * ((all - wrong) / wrong).ln() } else { 1.0 };
            // Rescaled to a mean of one as they grow, so that they neither overflow nor vanish.
            let scale = frame.rows as f64 / (all + wrong * say.exp_m1());
            let [raised, kept] = [scale * say.exp(), scale].map(|factor| f32x4::splat(factor as f32));
            weights
                .iter_mut()
                .enumerate()
                .for_each(|(at, weight)| *weight *= is_wrong(at).select(raised, kept));

            // A tree's say is shared among its splits by their gains.
            let gain = own_splits
                .iter()
                .map(|(_, usage): &(u32, Usage)| usage.gain)
                .sum::<f64>()
                .max(f64::MIN_POSITIVE);
            splits.extend(
                own_splits
                    .into_iter()
                    .map(|(input, usage)| (input, Usage { gain: say * usage.gain / gain, ..usage })),
            );
            tree.map_values(|vote| vote * say as f32);
            trees.push(tree);
            all_say += say;
            (training.progress)(Step::of(trees.len(), self.trees));
            if wrong == 0.0 {
                break;
            }
        }
        // The margin is twice the weighted mean vote, as in scikit-learn. It ranks well but needs calibrating.
        trees.iter_mut().for_each(|tree| tree.map_values(|vote| vote * 2.0 / all_say as f32));
        Ok(Fit {
            usage: Usage::by_input(splits, columns.len()),
            ..Fitted::Trees(Ensemble { base: 0.0, start: None, trees, link: Link::LogOdds }).into()
        })
    }
}
