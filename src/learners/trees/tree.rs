//! A decision tree over binned inputs, and how rows are routed through it.

use serde::{Deserialize, Serialize};
use wide::i8x16;

use super::rule::{Rule, WithLanes};
use crate::features::{BLOCK, Scale};

/// Nodes in breadth-first order: the root is first, and a split's two children are adjacent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tree {
    /// The nodes.
    pub nodes: Vec<Node>,
}

/// A question or an answer.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Node {
    /// An answer.
    Leaf {
        /// What the tree gives the rows that end here.
        value: f32,
        /// The weight of the training rows that ended here.
        cover: f32,
    },
    /// A question.
    Split {
        /// The input asked about.
        input: u32,
        /// Which of its bins go right.
        rule: Rule,
        /// The left child; the right one follows it.
        left: u32,
    },
}

/// Moves the rows that stand at one node to its children.
struct Advance<'a> {
    positions: &'a mut [[u8; BLOCK]],
    bins: &'a [[u8; BLOCK]],
    node: usize,
    left: usize,
}

impl WithLanes for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, goes_right: impl Fn(i8x16) -> i8x16) {
        let (here, step) = (i8x16::splat(self.node as i8), i8x16::splat((self.left - self.node) as i8));
        for (positions, bins) in self.positions.iter_mut().zip(self.bins) {
            for (positions, &bins) in
                positions.as_chunks_mut::<16>().0.iter_mut().zip(bins.as_chunks::<16>().0)
            {
                let before: i8x16 = bytemuck::cast(*positions);
                *positions = bytemuck::cast(
                    before + (before.simd_eq(here) & (step - goes_right(bytemuck::cast(bins)))),
                );
            }
        }
    }
}

/// A split is asked of this many blocks at a time, whose positions stay in the cache meanwhile.
pub(super) const BLOCKS_IN_CACHE: usize = 16;
/// Positions are tracked in bytes, so the vector pass covers the splits whose children come before this.
const BYTE_NODES: usize = 256;

impl Tree {
    /// Calls `visit(first row, leaves)` for each block of rows. `bins` are padded as `Input::bins` pads them.
    #[inline]
    pub fn route(
        &self,
        bins: &[&[u8]],
        blocks: std::ops::Range<usize>,
        mut visit: impl FnMut(usize, &[u32; BLOCK]),
    ) {
        self.route_top(bins, blocks, |block, positions| {
            let mut leaves = positions.map(u32::from);
            if self.nodes.len() > BYTE_NODES {
                self.route_rest(bins, block * BLOCK, &mut leaves);
            }
            visit(block * BLOCK, &leaves);
        });
    }

    /// Adds each row's leaf value to `scores`, whose first entry is the row `first_block × BLOCK`.
    pub fn add_to(&self, bins: &[&[u8]], first_block: usize, scores: &mut [f32]) {
        let value = |node: &Node| if let Node::Leaf { value, .. } = node { *value } else { 0.0 };
        let blocks = scores.as_chunks_mut::<BLOCK>().0;
        if self.nodes.len() > BYTE_NODES {
            return self.route(bins, first_block..first_block + blocks.len(), |first, leaves| {
                blocks[first / BLOCK - first_block]
                    .iter_mut()
                    .zip(leaves)
                    .for_each(|(score, &leaf)| *score += value(&self.nodes[leaf as usize]));
            });
        }
        let mut values = [0.0; BYTE_NODES];
        values.iter_mut().zip(&self.nodes).for_each(|(slot, node)| *slot = value(node));
        self.route_top(bins, first_block..first_block + blocks.len(), |block, leaves| {
            let scores = &mut blocks[block - first_block];
            for (scores, leaves) in scores.as_chunks_mut::<8>().0.iter_mut().zip(leaves.as_chunks::<8>().0) {
                *scores = std::array::from_fn(|at| scores[at] + values[usize::from(leaves[at])]);
            }
        });
    }

    /// Calls `visit(block, positions)` with the nodes that each block's rows reach among the first [`BYTE_NODES`].
    #[inline(always)]
    fn route_top(
        &self,
        bins: &[&[u8]],
        blocks: std::ops::Range<usize>,
        mut visit: impl FnMut(usize, &[u8; BLOCK]),
    ) {
        for first in blocks.clone().step_by(BLOCKS_IN_CACHE) {
            let positions = &mut [[0; BLOCK]; BLOCKS_IN_CACHE][..BLOCKS_IN_CACHE.min(blocks.end - first)];
            self.advance(bins, first, positions);
            (first..).zip(positions).for_each(|(block, positions)| visit(block, positions));
        }
    }

    /// Asks every split of every row, sixteen rows to an instruction, and moves the rows that stand at it.
    /// That is more questions than a walk would ask, but it has no branch and no dependent load.
    #[inline(never)]
    fn advance(&self, bins: &[&[u8]], first_block: usize, positions: &mut [[u8; BLOCK]]) {
        for (at, node) in self.nodes.iter().enumerate() {
            let Node::Split { input, rule, left } = *node else { continue };
            if left as usize + 1 >= BYTE_NODES {
                break;
            }
            let bins = &bins[input as usize].as_chunks().0[first_block..][..positions.len()];
            rule.with_lanes(Advance { positions, bins, node: at, left: left as usize });
        }
    }

    /// Walks the rows down the rest of a large tree, a level at a time so that their loads overlap.
    fn route_rest(&self, bins: &[&[u8]], first: usize, positions: &mut [u32; BLOCK]) {
        let mut moving: [u8; BLOCK] = std::array::from_fn(|at| at as u8);
        let mut count = BLOCK;
        while count > 0 {
            let mut kept = 0;
            for at in 0..count {
                let row = usize::from(moving[at]);
                if let Node::Split { input, rule, left } = self.nodes[positions[row] as usize] {
                    positions[row] = left + u32::from(rule.goes_right(bins[input as usize][first + row]));
                    moving[kept] = row as u8;
                    kept += 1;
                }
            }
            count = kept;
        }
    }

    /// Replaces each leaf's value.
    pub fn map_values(&mut self, change: impl Fn(f32) -> f32) {
        for node in &mut self.nodes {
            if let Node::Leaf { value, .. } = node {
                *value = change(*value);
            }
        }
    }

    /// For each node, the mean value of the training rows that reached it.
    pub fn expectations(&self) -> Vec<f32> {
        let mut weighted = vec![(0.0, 0.0); self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().rev() {
            weighted[at] = match *node {
                Node::Leaf { value, cover } => (value, cover.max(f32::MIN_POSITIVE)),
                Node::Split { left, .. } => {
                    let [(left, left_cover), (right, right_cover)] =
                        [0, 1].map(|side| weighted[left as usize + side]);
                    (
                        left + (right - left) * (right_cover / (left_cover + right_cover)),
                        left_cover + right_cover,
                    )
                }
            };
        }
        weighted.into_iter().map(|(value, _)| value).collect()
    }

    /// Whether a tree from a file is in breadth-first order and asks only what inputs of these scales can answer.
    pub fn is_valid(&self, scales: &[&Scale]) -> bool {
        let mut next = 1;
        let sound = self.nodes.iter().enumerate().all(|(at, node)| match *node {
            Node::Leaf { value, cover } => value.is_finite() && cover.is_finite(),
            Node::Split { input, rule, left } => {
                next += 2;
                let suited = matches!(
                    (rule, scales.get(input as usize)),
                    (Rule::Among(_), Some(Scale::Category(_)))
                        | (Rule::Above(_) | Rule::AboveOrBlank(1..), Some(Scale::Number(_)))
                );
                suited && left as usize == next - 2 && left as usize > at
            }
        });
        sound && next == self.nodes.len()
    }
}
