//! Stacked LSTM layers over sequences of different lengths.
//!
//! A batch's sequences are sorted by length and aligned at their ends, so at each time the ones under way
//! are the first few. Only those are stored and computed: a masked step costs nothing.

use wide::f32x4;

use super::dense::{Backward, Dense, Places, copy_row, zero};
use super::encoder::Steps;
use crate::base::math::sigmoid_lanes;
use crate::sampling::Random;

/// One layer. Each product gives all four gates at once, in the order input, forget, cell, output.
pub struct Layer {
    pub from_below: Dense,
    /// Its bias is not used.
    pub from_before: Dense,
}

pub struct Recurrent {
    pub layers: Vec<Layer>,
    /// The units of a layer, in vectors.
    pub width: usize,
}

/// The activations of one batch, step after step.
#[derive(Default)]
pub struct Memory {
    /// The batch's positions, the longest sequence first.
    order: Vec<usize>,
    /// For each time, where its rows start; then their total.
    starts: Vec<usize>,
    inputs: Vec<f32x4>,
    layers: Vec<LayerMemory>,
    errors: Vec<f32x4>,
    errors_below: Vec<f32x4>,
    cell_errors: Vec<f32x4>,
}

#[derive(Default)]
struct LayerMemory {
    /// After their activations; the backward pass replaces them with their errors.
    gates: Vec<f32x4>,
    /// The cell before each step, and the tanh of the cell after it.
    cells: Vec<[f32x4; 2]>,
    states: Vec<f32x4>,
    /// Each step's state before it, which is zero for a first step.
    before: Vec<f32x4>,
}

#[inline(always)]
fn tanh(x: f32x4) -> f32x4 {
    sigmoid_lanes(x + x) * 2.0 - 1.0
}

impl Recurrent {
    pub fn new(places: &mut Places, channels: usize, units: usize, layers: usize) -> Self {
        let layer = |at: usize| Layer {
            from_below: places.dense(if at == 0 { channels } else { units }, 4 * units),
            from_before: places.dense(units, 4 * units),
        };
        Self { layers: (0..layers).map(layer).collect(), width: units / 4 }
    }

    pub fn initialise(&self, parameters: &mut [f32x4], random: &mut Random) {
        for Layer { from_below, from_before } in &self.layers {
            from_below.initialise(parameters, 16 * self.width, from_below.glorot(), random);
            from_before.initialise(parameters, 16 * self.width, 0.5 / (self.width as f32).sqrt(), random);
            // Starting with the forget gate open lets early steps reach the end.
            from_below.parts_mut(parameters).1[self.width..2 * self.width].fill(f32x4::ONE);
        }
    }

    /// Runs the sequences of `rows`, and calls `finish(position in rows, last state)` for each that has a step.
    pub fn forward(
        &self,
        parameters: &[f32x4],
        steps: &Steps,
        rows: &[u32],
        memory: &mut Memory,
        mut finish: impl FnMut(usize, &[f32x4]),
    ) {
        let Memory { order, starts, inputs, layers, cell_errors: cells_now, .. } = memory;
        let (span, width, stride) =
            (|at: usize| steps.span(rows[at]), self.width, self.layers[0].from_below.stride());
        order.clear();
        order.extend((0..rows.len()).filter(|&at| !span(at).is_empty()));
        order.sort_unstable_by_key(|&at| (std::cmp::Reverse(span(at).len()), at));
        starts.clear();
        starts.push(0);
        inputs.resize(order.iter().map(|&at| span(at).len() * stride).sum(), f32x4::ZERO);
        let mut slots = inputs.chunks_exact_mut(stride);
        for left in (1..=order.first().map_or(0, |&at| span(at).len())).rev() {
            let under_way = &order[..order.partition_point(|&at| span(at).len() >= left)];
            under_way
                .iter()
                .zip(&mut slots)
                .for_each(|(&at, slot)| copy_row(slot, steps.matrix.row(span(at).end - left)));
            starts.push(starts[starts.len() - 1] + under_way.len());
        }

        layers.resize_with(self.layers.len(), LayerMemory::default);
        let total = starts[starts.len() - 1] * width;
        let mut below: &[f32x4] = inputs;
        for (layer, LayerMemory { gates, cells, states, before }) in self.layers.iter().zip(layers) {
            layer.from_below.forward(parameters, below, gates);
            cells.resize(total, [f32x4::ZERO; 2]);
            states.resize(total, f32x4::ZERO);
            zero(before, total);
            zero(cells_now, order.len() * width);
            let mut earlier = 0..0;
            for now in starts.windows(2).map(|pair| pair[0] * width..pair[1] * width) {
                let gates = &mut gates[now.start * 4..now.end * 4];
                before[now.start..][..earlier.len()].copy_from_slice(&states[earlier.clone()]);
                layer.from_before.add_to(parameters, &states[earlier], gates);
                step_forward(width, gates, cells_now, &mut cells[now.clone()], &mut states[now.clone()]);
                earlier = now;
            }
            below = states;
        }
        order
            .iter()
            .zip(below[total - order.len() * width..].chunks_exact(width))
            .for_each(|(&at, state)| finish(at, state));
    }

    /// Adds the gradient, given the errors of the last state at each position of the batch.
    pub fn backward<'a>(
        &self,
        backward: &mut Backward,
        memory: &mut Memory,
        errors_of: impl Fn(usize) -> &'a [f32x4],
    ) {
        let Memory { order, starts, inputs, layers, errors, errors_below, cell_errors } = memory;
        let (width, total) = (self.width, starts[starts.len() - 1] * self.width);
        zero(errors, total);
        order
            .iter()
            .zip(errors[total - order.len() * width..].chunks_exact_mut(width))
            .for_each(|(&at, errors)| copy_row(errors, errors_of(at)));
        for (at, layer) in self.layers.iter().enumerate().rev() {
            let (lower, own) = layers.split_at_mut(at);
            let LayerMemory { gates, cells, before, .. } = &mut own[0];
            zero(cell_errors, order.len() * width);
            for time in (0..starts.len() - 1).rev() {
                let (earlier, now) = (
                    starts[time.saturating_sub(1)] * width..starts[time] * width,
                    starts[time] * width..starts[time + 1] * width,
                );
                let gates = &mut gates[now.start * 4..now.end * 4];
                step_backward(width, gates, cell_errors, &cells[now.clone()], &errors[now]);
                layer.from_before.pass_back(backward, &gates[..earlier.len() * 4], &mut errors[earlier]);
            }
            layer.from_before.learn(backward, before, gates, false);
            layer.from_below.learn(backward, lower.last().map_or(inputs, |lower| &lower.states), gates, true);
            if at > 0 {
                zero(errors_below, total);
                layer.from_below.pass_back(backward, gates, errors_below);
                std::mem::swap(errors, errors_below);
            }
        }
    }
}

#[inline(never)]
fn step_forward(
    width: usize,
    gates: &mut [f32x4],
    cells_now: &mut [f32x4],
    cells: &mut [[f32x4; 2]],
    states: &mut [f32x4],
) {
    // One function to a loop keeps its constants in registers, and its turns independent.
    for gates in gates.chunks_exact_mut(4 * width) {
        gates[2 * width..3 * width].iter_mut().for_each(|gate| *gate += *gate);
    }
    gates.iter_mut().for_each(|gate| *gate = sigmoid_lanes(*gate));
    for ((gates, cells_now), cells) in gates
        .chunks_exact_mut(4 * width)
        .zip(cells_now.chunks_exact_mut(width))
        .zip(cells.chunks_exact_mut(width))
    {
        for (unit, (cell, kept)) in cells_now.iter_mut().zip(cells).enumerate() {
            let candidate = gates[2 * width + unit] * 2.0 - 1.0;
            gates[2 * width + unit] = candidate;
            let after = gates[width + unit] * *cell + gates[unit] * candidate;
            *kept = [std::mem::replace(cell, after), after];
        }
    }
    cells.iter_mut().for_each(|[_, after]| *after = tanh(*after));
    for ((gates, cells), states) in
        gates.chunks_exact(4 * width).zip(cells.chunks_exact(width)).zip(states.chunks_exact_mut(width))
    {
        states
            .iter_mut()
            .zip(cells)
            .zip(&gates[3 * width..])
            .for_each(|((state, [_, squashed]), &output)| *state = output * squashed);
    }
}

#[inline(never)]
fn step_backward(
    width: usize,
    gates: &mut [f32x4],
    cell_errors: &mut [f32x4],
    cells: &[[f32x4; 2]],
    errors: &[f32x4],
) {
    let rows = gates
        .chunks_exact_mut(4 * width)
        .zip(cell_errors.chunks_exact_mut(width))
        .zip(cells.chunks_exact(width))
        .zip(errors.chunks_exact(width));
    for (((gates, cell_errors), cells), errors) in rows {
        for (unit, ((cell_error, &[before, squashed]), &error)) in
            cell_errors.iter_mut().zip(cells).zip(errors).enumerate()
        {
            let [input, forget, candidate, output] = [0, 1, 2, 3].map(|gate| gates[gate * width + unit]);
            let through = *cell_error + error * output * (1.0 - squashed * squashed);
            *cell_error = through * forget;
            let errors = [
                through * candidate * input * (1.0 - input),
                through * before * forget * (1.0 - forget),
                through * input * (1.0 - candidate * candidate),
                error * squashed * output * (1.0 - output),
            ];
            // Errors that have faded to nothing would go on as denormal numbers, which are very slow.
            errors.into_iter().enumerate().for_each(|(gate, error)| {
                gates[gate * width + unit] = error & error.abs().simd_gt(f32x4::splat(1e-12))
            });
        }
    }
}
