//! CART, which splits by Gini impurity, and random forests of such trees.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::bounds::vote_edge;
use super::trees::{Ensemble, Grower, Limits, Link, RowSet, Sums, Usage};
use super::{Capabilities, Fit, Fitted, Learn, Size, Training};
use crate::base::jobs::Step;
use crate::base::limits;
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};

const DEEPEST: usize = 200;

/// One decision tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Cart {
    /// The most questions on a path. Default 200, which grows it until its leaves are pure.
    pub depth: usize,
    /// The fewest rows in a leaf. Default 1.
    pub min_leaf: usize,
}

/// A random forest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Forest {
    /// The number of trees, each on rows drawn with replacement. Default 200.
    pub trees: usize,
    /// The most questions on a path. Default 10.
    pub depth: usize,
    /// The fewest draws in a leaf. Default 1.
    pub min_leaf: usize,
    /// The columns that each split chooses among. Default: the square root of their number.
    pub columns_per_split: Option<usize>,
}

impl Default for Cart {
    fn default() -> Self {
        Self { depth: DEEPEST, min_leaf: 1 }
    }
}

impl Default for Forest {
    fn default() -> Self {
        Self { trees: 200, depth: 10, min_leaf: 1, columns_per_split: None }
    }
}

impl Learn for Cart {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("depth", self.depth, 1..=DEEPEST)?;
        in_range("minLeaf", self.min_leaf, 1..=1_000_000)
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * size.columns * self.depth.min(50) as f64
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        self.grow(training, 1, None)
    }
}

impl Learn for Forest {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("trees", self.trees, 1..=5000)?;
        in_range("columnsPerSplit", self.columns_per_split.unwrap_or(1), 1..=limits::COLUMNS.most)?;
        Cart { depth: self.depth, min_leaf: self.min_leaf }.check()
    }

    fn cost(&self, size: Size) -> f64 {
        self.trees as f64 * size.rows * self.depth.min(25) as f64 * (4.0 + 1.5 * size.columns.sqrt())
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let columns = self.columns_per_split.unwrap_or(training.frame.inputs.len().isqrt().max(1));
        Cart { depth: self.depth, min_leaf: self.min_leaf }.grow(training, self.trees, Some(columns))
    }
}

impl Cart {
    /// The mean of `count` trees. With `columns_per_node` they are a forest's, each on a bootstrap sample.
    fn grow(&self, training: &Training, count: usize, columns_per_node: Option<usize>) -> Result<Fit> {
        let (frame, labels) = (training.frame, training.labels());
        let limits = Limits {
            depth: self.depth,
            lambda: 0.0,
            gamma: -1.0,
            min_child_weight: self.min_leaf as f64,
            columns_per_node,
            random_cuts: false,
            symmetric: false,
        };
        let (mut grower, mut sums, mut random) =
            (Grower::new(frame), Sums::default(), training.seed.random());
        let (columns, mut draws) = ((0..frame.inputs.len()).collect::<Vec<_>>(), vec![1; frame.rows]);
        let (mut trees, mut splits, mut nodes) = (Vec::new(), Vec::new(), 0);
        while trees.len() < count {
            if columns_per_node.is_some() {
                draws.fill(0);
                (0..frame.rows).for_each(|_| draws[random.random_range(0..frame.rows as u32) as usize] += 1);
            }
            sums.count(labels, draws.iter().copied());
            let rows = RowSet::filtered(frame.rows, |row| draws[row] > 0);
            let mut tree = grower.grow(rows, &columns, &sums, limits, &mut random, &mut splits);
            tree.map_values(|mean_sign| (1.0 + mean_sign) / 2.0 / count as f32);
            nodes += tree.nodes.len();
            trees.push(tree);
            limits::TREE_NODES.check((nodes / trees.len()).saturating_mul(count))?;
            (training.progress)(Step::of(trees.len(), count));
        }
        let ensemble = Ensemble { base: 0.0, start: None, trees, link: Link::Probability(vote_edge(labels)) };
        Ok(Fit { usage: Usage::by_input(splits, columns.len()), ..Fitted::Trees(ensemble).into() })
    }
}
