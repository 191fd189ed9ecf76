//! A network: a branch for each sequence, joined with the columns, then dense ReLU layers and one output.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::convolution::{
    Convolution, {self},
};
use super::dense::{Backward, Dense, Places, copy_row, rectify, rectify_errors, zero};
use super::encoder::Encoded;
use super::lstm::{
    Recurrent, {self},
};
use crate::sampling::Random;

/// Rows go through this many at a time, so that their activations stay in the cache for the backward pass.
pub const ROWS_AT_ONCE: usize = 32;

/// The sizes of a network, beside those of its inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Architecture {
    /// What reads each sequence.
    pub branches: Vec<BranchKind>,
    /// The units of each dense layer.
    pub hidden: Vec<usize>,
}

/// What reads a sequence. Units and filters are multiples of four.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum BranchKind {
    Recurrent { units: usize, layers: usize },
    Convolution { filters: usize, steps: usize },
}

pub enum Branch {
    Recurrent(Recurrent),
    Convolution(Convolution),
}

/// The layers, with their places in a vector of parameters.
pub struct Network {
    /// Each with its place among the joined inputs, in vectors.
    pub branches: Vec<(Branch, Range<usize>)>,
    /// Where the columns start among the joined inputs.
    pub columns: usize,
    /// Each with its number of units. The last has one.
    pub head: Vec<(Dense, usize)>,
    pub places: Places,
}

/// The activations of one batch. It is reused, so a pass allocates nothing.
#[derive(Default)]
pub struct Memory {
    branches: Vec<(lstm::Memory, convolution::Memory)>,
    /// The joined inputs, and then each dense layer's outputs.
    pub signals: Vec<Vec<f32x4>>,
    /// After a backward pass, the errors of the joined inputs.
    pub errors: Vec<f32x4>,
    errors_below: Vec<f32x4>,
}

impl Architecture {
    /// Whether the sizes in a file are ones that training allows.
    pub fn is_valid(&self) -> bool {
        let sound = |branch: &BranchKind| match *branch {
            BranchKind::Recurrent { units, layers } => {
                units % 4 == 0 && (4..=256).contains(&units) && (1..=4).contains(&layers)
            }
            BranchKind::Convolution { filters, steps } => {
                filters % 4 == 0
                    && (4..=256).contains(&filters)
                    && (1..=crate::base::limits::STEPS.most).contains(&steps)
            }
        };
        self.branches.len() <= 16
            && self.branches.iter().all(sound)
            && self.hidden.len() <= 6
            && self.hidden.iter().all(|units| (1..=1024).contains(units))
    }
}

impl Network {
    /// The network for `columns` matrix columns and sequences with these numbers of `channels`.
    pub fn new(architecture: &Architecture, columns: usize, channels: impl Iterator<Item = usize>) -> Self {
        let (mut places, mut joined) = (Places::default(), 0);
        let branch = |(&kind, channels): (&BranchKind, usize)| {
            let (width, branch) = match kind {
                BranchKind::Recurrent { units, layers } => (
                    units / 4,
                    Branch::Recurrent(Recurrent::new(&mut places, channels.max(1), units, layers)),
                ),
                BranchKind::Convolution { filters, steps } => {
                    let convolution = Convolution::new(&mut places, channels.max(1), steps, filters);
                    (convolution.width(), Branch::Convolution(convolution))
                }
            };
            joined += width;
            (branch, joined - width..joined)
        };
        let branches = architecture.branches.iter().zip(channels).map(branch).collect();
        let mut inputs = (joined * 4 + columns).max(1);
        let head = architecture
            .hidden
            .iter()
            .chain([&1])
            .map(|&units| (places.dense(std::mem::replace(&mut inputs, units), units), units))
            .collect();
        Self { branches, columns: joined, head, places }
    }

    /// Random parameters that start out predicting `margin` for everyone, or nearly.
    pub fn initial(&self, margin: f32, random: &mut Random) -> Vec<f32x4> {
        let mut parameters = vec![f32x4::ZERO; self.places.parameters];
        for (branch, _) in &self.branches {
            match branch {
                Branch::Recurrent(branch) => branch.initialise(&mut parameters, random),
                Branch::Convolution(branch) => branch.layers.iter().for_each(|layer| {
                    layer.initialise(&mut parameters, layer.width * 4, layer.glorot(), random)
                }),
            }
        }
        for (at, (layer, units)) in self.head.iter().enumerate() {
            let is_last = at + 1 == self.head.len();
            layer.initialise(
                &mut parameters,
                *units,
                layer.glorot() * if is_last { 0.3 } else { 1.0 },
                random,
            );
            if is_last {
                layer.parts_mut(&mut parameters).1[0].as_mut_array()[0] = margin;
            }
        }
        parameters
    }

    /// Transposes the weights that errors pass back through; the first layer's only `to_inputs`.
    pub fn turn(&self, parameters: &[f32x4], turned: &mut Vec<f32x4>, to_inputs: bool) {
        turned.resize(self.places.turned, f32x4::ZERO);
        let mut turn = |layer: &Dense| layer.turn(parameters, turned);
        for (branch, _) in &self.branches {
            match branch {
                Branch::Recurrent(branch) => branch
                    .layers
                    .iter()
                    .flat_map(|layer| [&layer.from_below, &layer.from_before])
                    .skip(1)
                    .for_each(&mut turn),
                Branch::Convolution(branch) => turn(&branch.layers[1]),
            }
        }
        self.head
            .iter()
            .skip(usize::from(!to_inputs && self.branches.is_empty()))
            .for_each(|(layer, _)| turn(layer));
    }

    /// Runs the branches on `rows`, and leaves the joined inputs as the first of the memory's signals.
    pub fn join(&self, parameters: &[f32x4], data: &Encoded, rows: &[u32], memory: &mut Memory) {
        memory.signals.resize_with(self.head.len() + 1, Vec::new);
        memory.branches.resize_with(self.branches.len(), Default::default);
        let (joined, stride) = (&mut memory.signals[0], self.head[0].0.stride());
        zero(joined, rows.len() * stride);
        for (((branch, place), steps), memory) in
            self.branches.iter().zip(&data.sequences).zip(&mut memory.branches)
        {
            let finish =
                |at: usize, outputs: &[f32x4]| copy_row(&mut joined[at * stride..][place.clone()], outputs);
            match branch {
                Branch::Recurrent(branch) => branch.forward(parameters, steps, rows, &mut memory.0, finish),
                Branch::Convolution(branch) => branch.forward(parameters, steps, rows, &mut memory.1, finish),
            }
        }
        joined
            .chunks_exact_mut(stride)
            .zip(rows)
            .for_each(|(joined, &row)| copy_row(&mut joined[self.columns..], data.columns.row(row as usize)));
    }

    /// Runs the dense layers on the joined inputs, and gives each row's margin.
    pub fn finish<'a>(
        &self,
        parameters: &[f32x4],
        memory: &'a mut Memory,
    ) -> impl Iterator<Item = f32> + use<'a> {
        for (at, (layer, _)) in self.head.iter().enumerate() {
            let (below, above) = memory.signals.split_at_mut(at + 1);
            layer.forward(parameters, &below[at], &mut above[0]);
            if at + 1 < self.head.len() {
                rectify(&mut above[0]);
            }
        }
        memory.signals[self.head.len()].iter().map(|output| output.as_array()[0])
    }

    /// The margins of `rows`.
    pub fn margins(
        &self,
        parameters: &[f32x4],
        data: &Encoded,
        rows: &[u32],
        memory: &mut Memory,
    ) -> Vec<f32> {
        let mut margins = Vec::with_capacity(rows.len());
        for rows in rows.chunks(ROWS_AT_ONCE) {
            self.join(parameters, data, rows, memory);
            margins.extend(self.finish(parameters, memory));
        }
        margins
    }

    /// Passes back the errors of the last batch's margins. Without a gradient to add to, it stops at the joined inputs.
    pub fn backward(&self, backward: &mut Backward, margin_errors: &[f32], memory: &mut Memory) {
        let Memory { branches, signals, errors, errors_below } = memory;
        errors.clear();
        errors.extend(margin_errors.iter().map(|&error| f32x4::from_array([error, 0.0, 0.0, 0.0])));
        for (at, (layer, _)) in self.head.iter().enumerate().rev() {
            layer.learn(backward, &signals[at], errors, true);
            if at == 0 && self.branches.is_empty() && backward.gradient.is_some() {
                return;
            }
            zero(errors_below, signals[at].len());
            layer.pass_back(backward, errors, errors_below);
            std::mem::swap(errors, errors_below);
            if at > 0 {
                rectify_errors(errors, &signals[at]);
            }
        }
        let (stride, learning) = (self.head[0].0.stride(), backward.gradient.is_some());
        for ((branch, place), memory) in self.branches.iter().zip(branches).filter(|_| learning) {
            let errors_of = |at: usize| &errors[at * stride..][place.clone()];
            match branch {
                Branch::Recurrent(branch) => branch.backward(backward, &mut memory.0, errors_of),
                Branch::Convolution(branch) => branch.backward(backward, &mut memory.1, errors_of),
            }
        }
    }
}
