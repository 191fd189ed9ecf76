//! Grows one tree from packed gradients and hessians.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::histogram::{Kernel, Layout};
use super::packing::Packed;
use super::partition::partition;
use super::split::{Choice, Search};
use super::sums::halves;
use super::{Node, Sums, Tree, Usage};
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
    spare_rows: Vec<u32>,
}

/// A node whose fate is not yet decided.
struct Open {
    node: usize,
    rows: std::ops::Range<usize>,
    total: i64,
    depth: usize,
    histogram: Option<Vec<i64>>,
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
            spare_rows: vec![0; frame.rows + 4],
        }
    }

    /// Grows a tree on `rows`, which it reorders, and `columns`. A leaf's value is −G/(H + λ).
    /// Each split is added to `usage`, with its input.
    pub fn grow(
        &mut self,
        rows: &mut [u32],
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
        let real = |sum: i64| {
            (f64::from(halves(sum).0) * sums.gradient_unit, f64::from(halves(sum).1) * sums.hessian_unit)
        };
        let score = |sum: i64| real(sum).0.powi(2) / (real(sum).1 + limits.lambda);
        let leaf = |sum: i64| Node::Leaf {
            value: (-real(sum).0 / (real(sum).1 + limits.lambda)) as f32,
            cover: real(sum).1 as f32,
        };
        // A hair is taken off, so that rounding does not turn away a child of exactly the least weight.
        let least = ((limits.min_child_weight / sums.hessian_unit * (1.0 - 1e-6)).ceil() as i32).max(1);
        let is_final = |sum: i64, depth: usize| {
            let (gradient, hessian) = halves(sum);
            depth >= limits.depth || hessian / 2 < least || (limits.gamma < 0.0 && gradient.abs() == hessian)
        };
        let search = |total: i64| {
            let floor = (score(total) + limits.gamma) * sums.hessian_unit / sums.gradient_unit.powi(2);
            Search::new(
                total,
                (limits.lambda / sums.hessian_unit).min(1e18) as f32,
                least,
                (floor as f32).max(-0.5),
            )
        };

        let total = if rows.len() == self.rows {
            sums.rows[..self.rows].iter().sum()
        } else {
            rows.iter().map(|&row| sums.rows[row as usize]).sum()
        };
        let mut nodes = vec![leaf(total)];
        let mut open = Vec::from_iter((!is_final(total, 0)).then_some(Open {
            node: 0,
            rows: 0..rows.len(),
            total,
            depth: 0,
            histogram: None,
        }));
        while let Some(parent) = open.pop() {
            let (within, mut search) = (&mut rows[parent.rows.clone()], search(parent.total));
            let mut histogram = match limits.columns_per_node {
                Some(count) => self.search_some(&mut search, &mut columns, count, within, sums, random),
                None => {
                    let histogram = parent.histogram.unwrap_or_else(|| self.histogram(within, sums));
                    self.search(&mut search, &histogram, limits.random_cuts.then_some(random));
                    histogram
                }
            };
            let choice = search.choice(|place| &histogram[self.layout.columns[place].1.clone()]);
            let gain = |choice: &Choice| {
                score(choice.left) + score(parent.total - choice.left) - score(parent.total)
            };
            let Some(choice) = choice.filter(|choice| gain(choice) > limits.gamma) else {
                self.spare_histograms.push(histogram);
                continue;
            };
            let (input, first) = (self.layout.columns[choice.place].0, nodes.len());
            let totals = [choice.left, parent.total - choice.left];
            usage.push((
                input as u32,
                Usage { splits: 1.0, gain: gain(&choice).max(0.0), cover: real(parent.total).1 },
            ));
            nodes[parent.node] = Node::Split { input: input as u32, rule: choice.rule, left: first as u32 };
            nodes.extend(totals.map(leaf));

            let goes_on = totals.map(|total| !is_final(total, parent.depth + 1));
            if goes_on == [false; 2] {
                self.spare_histograms.push(histogram);
                continue;
            }
            let middle =
                parent.rows.start + partition(within, &mut self.spare_rows, self.bins[input], choice.rule);
            let ranges = [parent.rows.start..middle, middle..parent.rows.end];
            let smaller = usize::from(ranges[1].len() < ranges[0].len());
            let histograms = if limits.columns_per_node.is_some() {
                self.spare_histograms.push(histogram);
                [None, None]
            } else {
                let of_smaller = self.histogram(&rows[ranges[smaller].clone()], sums);
                histogram.iter_mut().zip(&of_smaller).for_each(|(parent, child)| *parent -= child);
                [Some(histogram), Some(of_smaller)]
            };
            // The smaller child is taken first, which keeps the pile of waiting histograms to the logarithm of the rows.
            for (side, histogram) in [1 - smaller, smaller].into_iter().zip(histograms) {
                match goes_on[side] {
                    true => open.push(Open {
                        node: first + side,
                        rows: ranges[side].clone(),
                        total: totals[side],
                        depth: parent.depth + 1,
                        histogram,
                    }),
                    false => self.spare_histograms.extend(histogram),
                }
            }
        }
        breadth_first(&nodes)
    }

    fn spare_histogram(&mut self) -> Vec<i64> {
        let mut histogram = self.spare_histograms.pop().unwrap_or_default();
        histogram.resize(self.layout.length(), 0);
        histogram
    }

    fn histogram(&mut self, rows: &[u32], sums: &Sums) -> Vec<i64> {
        let mut histogram = self.spare_histogram();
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
        rows: &[u32],
        sums: &Sums,
        random: &mut Random,
    ) -> Vec<i64> {
        let mut untried = columns;
        loop {
            let (chosen, rest) = untried.partial_shuffle(random, count);
            self.layout.arrange(chosen, &self.widths);
            let mut histogram = self.spare_histogram();
            self.layout.fill_by_column(&self.bins, rows, &sums.rows, &mut histogram);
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
