//! Trees whose values add up: the fitted form of every tree learner.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::tree::BLOCKS_IN_CACHE;
use super::{Node, Tree};
use crate::base::math::logit;
use crate::features::{BLOCK, Frame};
use crate::learners::{Curves, Predict, Shape};

/// A sum of trees.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ensemble {
    /// What the sum starts from.
    pub base: f32,
    /// An additive model that the trees correct, for log-odds.
    pub start: Option<Curves>,
    /// The trees.
    pub trees: Vec<Tree>,
    /// What the sum is.
    pub link: Link,
}

/// What an ensemble's sum is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Link {
    /// A margin as it stands: log-odds, for a yes-or-no outcome.
    LogOdds,
    /// A probability, to be kept this far from 0 and 1.
    Probability(f64),
}

/// How much an input was used in splits.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// The number of splits.
    pub splits: f64,
    /// Their total gain.
    pub gain: f64,
    /// The total hessian of the rows that they divided.
    pub cover: f64,
}

impl Usage {
    /// Totals `splits` for each of `inputs` inputs.
    pub fn by_input(splits: impl IntoIterator<Item = (u32, Self)>, inputs: usize) -> Vec<Self> {
        let mut totals = vec![Self::default(); inputs];
        for (input, more) in splits {
            let total = &mut totals[input as usize];
            *total = Self {
                splits: total.splits + more.splits,
                gain: total.gain + more.gain,
                cover: total.cover + more.cover,
            };
        }
        totals
    }
}

impl Link {
    /// The log-odds for a sum.
    pub fn margin(self, sum: f32) -> f64 {
        match self {
            Self::LogOdds => sum.into(),
            Self::Probability(edge) => logit(edge + (1.0 - 2.0 * edge) * f64::from(sum.clamp(0.0, 1.0))),
        }
    }
}

impl Predict for Ensemble {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        let bins: Vec<_> = frame.inputs.iter().map(|input| input.bins()).collect();
        let mut sums = vec![self.base; frame.rows.next_multiple_of(BLOCK)];
        self.start
            .iter()
            .flat_map(|curves| curves.margins(frame))
            .zip(&mut sums)
            .for_each(|(margin, sum)| *sum += margin as f32);
        for (at, sums) in sums.chunks_mut(BLOCKS_IN_CACHE * BLOCK).enumerate() {
            self.trees.iter().for_each(|tree| tree.add_to(&bins, at * BLOCKS_IN_CACHE, sums));
        }
        sums[..frame.rows].iter().map(|&sum| self.link.margin(sum)).collect()
    }

    /// Every step down a tree is credited to the input asked about.
    fn effects(&self, frame: &Frame) -> Array2<f32> {
        let bins: Vec<_> = frame.inputs.iter().map(|input| input.bins()).collect();
        let (width, blocks) = (frame.width(), frame.rows.div_ceil(BLOCK));
        let mut effects = vec![0.0; blocks * BLOCK * width];
        let mut expected = self.base;
        for tree in &self.trees {
            let means = tree.expectations();
            expected += means[0];
            // For each node, its parent, the input asked about there, and what the step changed.
            let mut steps = vec![(0, 0, 0.0); means.len()];
            for (at, node) in tree.nodes.iter().enumerate() {
                if let Node::Split { input, left, .. } = *node {
                    (left as usize..left as usize + 2)
                        .for_each(|child| steps[child] = (at as u32, input, means[child] - means[at]));
                }
            }
            tree.route(&bins, 0..blocks, |first, leaves| {
                for (effects, &leaf) in effects[first * width..].chunks_exact_mut(width.max(1)).zip(leaves) {
                    let mut node = leaf;
                    while node != 0 {
                        let (parent, input, change) = steps[node as usize];
                        effects[input as usize] += change;
                        node = parent;
                    }
                }
            });
        }
        effects.truncate(frame.rows * width);
        let mut effects = Array2::from_shape_vec((frame.rows, width), effects).expect("whole rows");
        if let Some(curves) = &self.start {
            curves.effects(frame).indexed_iter().for_each(|(place, effect)| effects[place] += effect);
        }
        if let Link::Probability(_) = self.link {
            for mut row in effects.rows_mut() {
                let change = row.sum();
                row *= if change == 0.0 {
                    0.0
                } else {
                    (self.link.margin(expected + change) - self.link.margin(expected)) as f32 / change
                };
            }
        }
        effects
    }

    fn cost_per_row(&self) -> f64 {
        self.trees.iter().map(|tree| 1.0 + (tree.nodes.len() as f64 / 30.0).min(30.0)).sum()
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        self.start.iter().all(|curves| curves.is_valid(shape))
            && self.trees.iter().all(|tree| tree.is_valid(&shape.scales))
    }
}
