//! The learners that go by bins: trees, all walked together a level at a time, and curves.

use rustc_hash::FxHashMap;

use super::Dialect;
use super::query::{Query, number};
use crate::features::MOST_NATIVE_LEVELS;
use crate::learners::Curves;
use crate::learners::trees::{Ensemble, Link, Node, Rule};

/// Every member's trees. A row answers each distinct question once; then a node's successor is
/// `node + jump + answer`, and a leaf, with no jump and a question that is never true, is its own.
#[derive(Default)]
pub struct Forest {
    roots: Vec<usize>,
    depth: usize,
    // By node.
    jumps: Vec<i32>,
    questions: Vec<usize>,
    values: Vec<f32>,
    // By question.
    inputs: Vec<usize>,
    low_bins: Vec<i32>,
    last_left: Vec<i32>,
    known: FxHashMap<u64, usize>,
    /// The trees that have been summed.
    summed: usize,
}

impl Forest {
    /// Adds the trees of a member whose inputs are at `places`.
    pub fn plant(&mut self, ensemble: &Ensemble, places: &[usize]) {
        let never = self.question(0, Rule::Among(0));
        for tree in &ensemble.trees {
            self.roots.push(self.jumps.len());
            let mut depths = vec![0; tree.nodes.len()];
            for (at, node) in tree.nodes.iter().enumerate() {
                let (jump, question, value) = match *node {
                    Node::Leaf { value, .. } => (0, never, value),
                    Node::Split { input, rule, left } => {
                        let (left, below) = (left as usize, depths[at] + 1);
                        depths[left..left + 2].fill(below);
                        self.depth = self.depth.max(below);
                        (left - at, self.question(places[input as usize], rule), 0.0)
                    }
                };
                self.jumps.push(jump as i32);
                self.questions.push(question);
                self.values.push(value);
            }
        }
    }

    /// The question that `rule` asks. Its answers are taken from [`Rule::goes_right`]: a bit for each of
    /// the low bins, which hold the blanks and every level, and a threshold for the bins above those.
    fn question(&mut self, input: usize, rule: Rule) -> usize {
        const LOW: u8 = MOST_NATIVE_LEVELS as u8;
        let low_bins = (0..LOW).fold(0, |bits, bin| bits | u32::from(rule.goes_right(bin)) << bin);
        let last_left = (LOW..=u8::MAX).rfind(|&bin| !rule.goes_right(bin)).unwrap_or(0);
        let key = (input as u64) << 40 | u64::from(last_left) << 32 | u64::from(low_bins);
        *self.known.entry(key).or_insert_with(|| {
            self.inputs.push(input);
            self.low_bins.push(low_bins as i32);
            self.last_left.push(last_left.into());
            self.inputs.len() - 1
        })
    }

    /// Adds the step `leaves`: the value that each tree gives the row.
    pub fn walk(&self, query: &mut Query) {
        if self.roots.is_empty() {
            return;
        }
        let inputs = query.positions(&self.inputs);
        query.step("asked", "each{$0; bins[v]}", &[&inputs]);
        let [low_bins, last_left] = [query.integers(&self.low_bins), query.integers(&self.last_left)];
        query.step(
            "answers",
            "each{asked; CASE WHEN v < 32 THEN bit{$0[i]; v} WHEN v > $1[i] THEN 1 ELSE 0 END}",
            &[&low_bins, &last_left],
        );
        let [jumps, questions] = [query.integers(&self.jumps), query.positions(&self.questions)];
        let (mut nodes, values) = (query.positions(&self.roots), query.reals(&self.values));
        const DOWN: &str = "each{$0; v + $1[v] + answers[$2[v]]}";
        if query.dialect == Dialect::Spark {
            // Spark's constants have no names, so a loop saves writing them out for every level.
            let down = query.expand(DOWN, &["nodes", &jumps, &questions]);
            let levels = query.position(self.depth.max(1));
            nodes = query.numbered_step(
                "nodes",
                "aggregate(sequence(1, $0), $1, (nodes, k) -> $2)",
                &[&levels, &nodes, &down],
            );
        } else {
            for _ in 0..self.depth {
                nodes = query.numbered_step("nodes", DOWN, &[&nodes, &jumps, &questions]);
            }
        }
        query.step("leaves", "each{$0; $1[v]}", &[&nodes, &values]);
    }

    /// The margin of the next of the ensembles that were planted.
    pub fn next_margin(&mut self, query: &mut Query, ensemble: &Ensemble, places: &[usize]) -> String {
        let mut sum = query.expand("real{double{$0}}", &[&number(ensemble.base.into())]);
        if let Some(start) = &ensemble.start {
            let start = curves(query, start, places);
            sum = query.expand("$0 + real{$1}", &[&sum, &start]);
        }
        if !ensemble.trees.is_empty() {
            let first = query.position(self.summed);
            self.summed += ensemble.trees.len();
            sum = query.numbered_step(
                "trees",
                "sum{$0 - 1; $1; CASE WHEN k < $0 THEN $2 ELSE leaves[k] END; real{0}}",
                &[&first, &query.position(self.summed - 1), &sum],
            );
        }
        match ensemble.link {
            Link::LogOdds => query.expand("double{$0}", &[&sum]),
            Link::Probability(edge) => query.expand(
                "logit{$1 + $2 * clamp{double{$0}; 0; 1}}",
                &[&sum, &number(edge), &number(1.0 - 2.0 * edge)],
            ),
        }
    }
}

/// The margin of an additive model whose inputs are at `places`.
pub fn curves(query: &mut Query, curves: &Curves, places: &[usize]) -> String {
    let intercept = query.expand("double{$0}", &[&number(curves.intercept)]);
    if places.is_empty() {
        return intercept;
    }
    let (mut starts, mut heights) = (Vec::new(), Vec::new());
    for curve in &curves.curves {
        starts.push(heights.len());
        heights.extend_from_slice(curve);
    }
    let last = query.position(places.len() - 1);
    let [heights, starts, places] =
        [query.reals(&heights), query.positions(&starts), query.positions(places)];
    query.numbered_step(
        "curves",
        "$0 + sum{first{}; $1; double{$2[$3[k] + bins[$4[k]]]}; double{0}}",
        &[&intercept, &last, &heights, &starts, &places],
    )
}
