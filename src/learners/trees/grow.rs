//! Grows one tree from packed gradients and hessians.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::histogram::{Kernel, Layout};
use super::packing::Packed;
use super::split::{Choice, Search};
use super::sums::halves;
use super::symmetric::{common_rule, sum_to_left};
use super::{Node, RowSet, Sums, Tree, Usage};
use crate::features::{Frame, Scale};
use crate::sampling::Random;

/// Below this many rows, a node is summed column by column: the kernel's fixed costs would outweigh it.
const FEW_ROWS: usize = 24;

/// The limits on a tree.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most questions on a path.
    pub depth: usize,
    /// The L2 penalty on leaf values.
    pub lambda: f64,
    /// A split must gain more than this. Below zero, a node is split until it is pure.
    pub gamma: f64,
    /// The least hessian in a leaf.
    pub min_child_weight: f64,
    /// If set, each node looks at this many columns, drawn afresh.
    pub columns_per_node: Option<usize>,
    /// Whether a number is offered one random threshold rather than all.
    pub random_cuts: bool,
    /// Whether all the nodes of a level ask the same question.
    pub symmetric: bool,
}

/// Grows trees on one frame, reusing its buffers.
pub struct Grower<'a> {
    /// Each input's bins.
    pub bins: Vec<&'a [u8]>,
    widths: Vec<usize>,
    ordered: Vec<bool>,
    rows: usize,
    kernel: Option<Kernel>,
    layout: Layout,
    spare_histograms: Vec<Vec<i64>>,
    spare_sets: Vec<RowSet>,
    /// Room to list one node's rows.
    listed: Vec<u32>,
}

/// A node whose fate is not yet decided.
struct Open {
    node: usize,
    rows: RowSet,
    total: i64,
    depth: usize,
    /// Empty where each node has its own columns.
    histogram: Vec<i64>,
}

/// One tree being grown: its nodes so far, and the arithmetic of its limits.
struct Growth<'a> {
    sums: &'a Sums,
    limits: Limits,
    /// The least hessian of a child, in units.
    least: i32,
    nodes: Vec<Node>,
    open: Vec<Open>,
    usage: &'a mut Vec<(u32, Usage)>,
}

impl Growth<'_> {
    /// The gradient and hessian of a packed sum.
    fn real(&self, sum: i64) -> (f64, f64) {
        (
            f64::from(halves(sum).0) * self.sums.gradient_unit,
            f64::from(halves(sum).1) * self.sums.hessian_unit,
        )
    }

    fn score(&self, sum: i64) -> f64 {
        self.real(sum).0.powi(2) / (self.real(sum).1 + self.limits.lambda)
    }

    fn gain(&self, total: i64, left: i64) -> f64 {
        self.score(left) + self.score(total - left) - self.score(total)
    }

    fn leaf(&self, sum: i64) -> Node {
        let (gradient, hessian) = self.real(sum);
        Node::Leaf { value: (-gradient / (hessian + self.limits.lambda)) as f32, cover: hessian as f32 }
    }

    fn is_final(&self, sum: i64, depth: usize) -> bool {
        let (gradient, hessian) = halves(sum);
        depth >= self.limits.depth
            || hessian / 2 < self.least
            || (self.limits.gamma < 0.0 && gradient.abs() == hessian)
    }

    fn search(&self, total: i64) -> Search {
        let Sums { gradient_unit, hessian_unit, .. } = *self.sums;
        let floor = (self.score(total) + self.limits.gamma) * hessian_unit / gradient_unit.powi(2);
        Search::new(
            total,
            (self.limits.lambda / hessian_unit).min(1e18) as f32,
            self.least,
            (floor as f32).max(-0.5),
        )
    }
}

impl<'a> Grower<'a> {
    /// A grower for `frame`, which has no many-valued categories.
    pub fn new(frame: &'a Frame) -> Self {
        Self {
            bins: frame.inputs.iter().map(|input| input.bins()).collect(),
            widths: frame.inputs.iter().map(|input| input.scale().bins()).collect(),
            ordered: frame.inputs.iter().map(|input| matches!(input.scale(), Scale::Number(_))).collect(),
            rows: frame.rows,
            kernel: None,
            layout: Layout::default(),
            spare_histograms: Vec::new(),
            spare_sets: Vec::new(),
            listed: vec![0; frame.rows + 64],
        }
    }

    /// Grows a tree on `rows` and `columns`. A leaf's value is −G/(H + λ).
    /// Each split is added to `usage`, with its input.
    pub fn grow(
        &mut self,
        rows: RowSet,
        columns: &[usize],
        sums: &Sums,
        limits: Limits,
        random: &mut Random,
        usage: &mut Vec<(u32, Usage)>,
    ) -> Tree {
        let mut columns = columns.to_vec();
        if limits.columns_per_node.is_none()
            && !self.layout.columns.iter().map(|(column, _)| column).eq(&columns)
        {
            self.layout.arrange(&columns, &self.widths);
            self.kernel
                .get_or_insert_with(|| Kernel::new(Packed::new(&self.bins, &self.widths, self.rows)))
                .prepare(&self.layout);
        }
        // A hair is taken off, so that rounding does not turn away a child of exactly the least weight.
        let least = ((limits.min_child_weight / sums.hessian_unit * (1.0 - 1e-6)).ceil() as i32).max(1);
        let (histogram, total) = if limits.columns_per_node.is_none() && !columns.is_empty() {
            let histogram = self.histogram(&rows, sums);
            // Any column's last running total is that of all the rows.
            let total = histogram[histogram.len() - 1];
            (histogram, total)
        } else {
            (Vec::new(), rows.list(&mut self.listed).iter().map(|&row| sums.rows[row as usize]).sum())
        };
        let mut growth = Growth { sums, limits, least, nodes: Vec::new(), open: Vec::new(), usage };
        growth.nodes.push(growth.leaf(total));
        self.open_or_close(&mut growth, Open { node: 0, rows, total, depth: 0, histogram });
        while limits.symmetric && !growth.open.is_empty() {
            self.split_level(&mut growth);
        }
        while let Some(mut parent) = growth.open.pop() {
            let mut search = growth.search(parent.total);
            match limits.columns_per_node {
                Some(count) => {
                    parent.histogram =
                        self.search_some(&mut search, &mut columns, count, &parent.rows, sums, random)
                }
                None => self.search(&mut search, &parent.histogram, limits.random_cuts.then_some(random)),
            }
            let choice = search.choice(|place| &parent.histogram[self.layout.columns[place].1.clone()]);
            match choice.filter(|choice| growth.gain(parent.total, choice.left) > limits.gamma) {
                Some(choice) => self.split(&mut growth, parent, choice),
                None => self.close(parent),
            }
        }
        breadth_first(&growth.nodes)
    }

    /// Asks every open node the question that gains most over all of them. One that it cannot divide waits for the next.
    fn split_level(&mut self, growth: &mut Growth) {
        let level = std::mem::take(&mut growth.open);
        let nodes: Vec<_> =
            level.iter().map(|node| (growth.search(node.total), &node.histogram[..])).collect();
        let Some((place, rule)) = common_rule(&nodes, &self.layout, &self.ordered) else {
            return level.into_iter().for_each(|node| self.close(node));
        };
        for node in level {
            let left = sum_to_left(rule, &node.histogram[self.layout.columns[place].1.clone()]);
            if halves(left).1.min(halves(node.total - left).1) >= growth.least {
                self.split(growth, node, Choice { place, rule, left });
            } else {
                self.open_or_close(growth, Open { depth: node.depth + 1, ..node });
            }
        }
    }

    /// Makes `parent` a split, and opens those of its children that may be split in turn.
    fn split(&mut self, growth: &mut Growth, mut parent: Open, choice: Choice) {
        let (input, first, totals) = (
            self.layout.columns[choice.place].0,
            growth.nodes.len(),
            [choice.left, parent.total - choice.left],
        );
        let usage = Usage {
            splits: 1.0,
            gain: growth.gain(parent.total, choice.left).max(0.0),
            cover: growth.real(parent.total).1,
        };
        growth.usage.push((input as u32, usage));
        growth.nodes[parent.node] =
            Node::Split { input: input as u32, rule: choice.rule, left: first as u32 };
        growth.nodes.extend(totals.map(|total| growth.leaf(total)));
        let depth = parent.depth + 1;
        if totals.iter().all(|&total| growth.is_final(total, depth)) {
            return self.close(parent);
        }

        let mut right = self.spare_sets.pop().unwrap_or_default();
        parent.rows.divide(self.bins[input], choice.rule, &mut right);
        let child = |side: usize, rows| Open {
            node: first + side,
            rows,
            total: totals[side],
            depth,
            histogram: Vec::new(),
        };
        let mut children = [child(0, parent.rows), child(1, right)];
        // The smaller child is taken first, which keeps the pile of waiting histograms to the logarithm of the rows.
        if children[0].rows.count() <= children[1].rows.count() {
            children.swap(0, 1);
        }
        if growth.limits.columns_per_node.is_some() {
            self.spare_histograms.push(parent.histogram);
        } else {
            let of_smaller = self.histogram(&children[1].rows, growth.sums);
            parent.histogram.iter_mut().zip(&of_smaller).for_each(|(parent, child)| *parent -= child);
            (children[0].histogram, children[1].histogram) = (parent.histogram, of_smaller);
        }
        children.into_iter().for_each(|child| self.open_or_close(growth, child));
    }

    fn open_or_close(&mut self, growth: &mut Growth, node: Open) {
        if growth.is_final(node.total, node.depth) { self.close(node) } else { growth.open.push(node) }
    }

    /// Leaves `node` as it is, and keeps its buffers for another.
    fn close(&mut self, node: Open) {
        self.spare_histograms.extend(Some(node.histogram).filter(|histogram| !histogram.is_empty()));
        // Each tree brings its root's set, so there would otherwise be one more for every tree.
        self.spare_sets.extend(Some(node.rows).filter(|_| self.spare_sets.len() < 64));
    }

    fn spare_histogram(&mut self) -> Vec<i64> {
        let mut histogram = self.spare_histograms.pop().unwrap_or_default();
        histogram.resize(self.layout.length(), 0);
        histogram
    }

    fn histogram(&mut self, rows: &RowSet, sums: &Sums) -> Vec<i64> {
        let mut histogram = self.spare_histogram();
        let rows = rows.list(&mut self.listed);
        match &mut self.kernel {
            Some(kernel) if rows.len() > FEW_ROWS => kernel.fill(rows, &sums.rows, &mut histogram),
            _ => self.layout.fill_by_column(&self.bins, rows, &sums.rows, &mut histogram),
        }
        histogram
    }

    #[inline(never)]
    fn search(&self, search: &mut Search, histogram: &[i64], mut random_cuts: Option<&mut Random>) {
        for (place, (column, range)) in self.layout.columns.iter().enumerate() {
            let running = &histogram[range.clone()];
            match &mut random_cuts {
                _ if !self.ordered[*column] => search.try_levels(place, running),
                Some(random) => search.try_cut(place, running, random.random()),
                None => search.try_ordered(place, running),
            }
        }
    }

    /// Searches `count` random columns, and then further batches for as long as none can split the node.
    fn search_some(
        &mut self,
        search: &mut Search,
        columns: &mut [usize],
        count: usize,
        rows: &RowSet,
        sums: &Sums,
        random: &mut Random,
    ) -> Vec<i64> {
        let mut untried = columns;
        loop {
            let (chosen, rest) = untried.partial_shuffle(random, count);
            self.layout.arrange(chosen, &self.widths);
            let mut histogram = self.spare_histogram();
            self.layout.fill_by_column(&self.bins, rows.list(&mut self.listed), &sums.rows, &mut histogram);
            self.search(search, &histogram, None);
            if search.has_found() || rest.is_empty() {
                return histogram;
            }
            self.spare_histograms.push(histogram);
            untried = rest;
        }
    }
}

fn breadth_first(grown: &[Node]) -> Tree {
    let mut nodes = Vec::with_capacity(grown.len());
    nodes.push(grown[0]);
    for at in 0..grown.len() {
        let next = nodes.len() as u32;
        if let Node::Split { left, .. } = &mut nodes[at] {
            let children = std::mem::replace(left, next) as usize;
            nodes.extend(&grown[children..children + 2]);
        }
    }
    Tree { nodes }
}
