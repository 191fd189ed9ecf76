//! Two 1-D convolutions of width 2, each followed by ReLU and max-pooling of 2.
//!
//! Sequences are aligned at their ends, a pooled length is rounded up, and places before a sequence's first
//! step give zero whatever the bias.

use wide::f32x4;

use super::dense::{Backward, Dense, Places, copy_row, rectify, rectify_errors, zero};
use super::encoder::Steps;

pub struct Convolution {
    /// Each takes a step and the one before it, side by side.
    pub layers: [Dense; 2],
    /// The places before each layer, and after the last.
    lengths: [usize; 3],
}

/// The activations of one batch. Each row has its places from the last step backwards.
#[derive(Default)]
pub struct Memory {
    /// What goes into each layer, and what comes out of the last.
    signals: [Vec<f32x4>; 3],
    pairs: [Vec<f32x4>; 2],
    outputs: [Vec<f32x4>; 2],
    errors: Vec<f32x4>,
    output_errors: Vec<f32x4>,
    pair_errors: Vec<f32x4>,
}

impl Convolution {
    pub fn new(places: &mut Places, channels: usize, length: usize, filters: usize) -> Self {
        Self {
            layers: [
                places.dense(2 * channels.next_multiple_of(4), filters),
                places.dense(2 * filters, filters),
            ],
            lengths: [length, length.div_ceil(2), length.div_ceil(4)],
        }
    }

    /// The vectors that it gives for a row.
    pub fn width(&self) -> usize {
        self.lengths[2] * self.layers[1].width
    }

    /// Runs the sequences of `rows`, and calls `finish(position in rows, outputs)` for each.
    pub fn forward(
        &self,
        parameters: &[f32x4],
        steps: &Steps,
        rows: &[u32],
        memory: &mut Memory,
        mut finish: impl FnMut(usize, &[f32x4]),
    ) {
        let stride = self.layers[0].stride() / 2;
        zero(&mut memory.signals[0], rows.len() * self.lengths[0] * stride);
        for (places, &row) in memory.signals[0].chunks_exact_mut(self.lengths[0] * stride).zip(rows) {
            places
                .chunks_exact_mut(stride)
                .zip(steps.span(row).rev())
                .for_each(|(place, step)| copy_row(place, steps.matrix.row(step)));
        }
        for (at, layer) in self.layers.iter().enumerate() {
            let (stride, length, width) = (layer.stride() / 2, self.lengths[at], layer.width);
            zero(&mut memory.pairs[at], rows.len() * length * 2 * stride);
            for (pairs, signal) in memory.pairs[at]
                .chunks_exact_mut(length * 2 * stride)
                .zip(memory.signals[at].chunks_exact(length * stride))
            {
                pairs
                    .chunks_exact_mut(2 * stride)
                    .enumerate()
                    .for_each(|(place, pair)| copy_row(pair, &signal[place * stride..]));
            }
            layer.forward(parameters, &memory.pairs[at], &mut memory.outputs[at]);
            rectify(&mut memory.outputs[at]);
            zero(&mut memory.signals[at + 1], rows.len() * self.lengths[at + 1] * width);
            let rows = memory.outputs[at]
                .chunks_exact_mut(length * width)
                .zip(memory.signals[at + 1].chunks_exact_mut(self.lengths[at + 1] * width))
                .zip(rows);
            for ((outputs, pooled), &row) in rows {
                outputs[steps.span(row).len().div_ceil(1 << at).min(length) * width..].fill(f32x4::ZERO);
                for (place, outputs) in outputs.chunks_exact(width).enumerate() {
                    pooled[place / 2 * width..]
                        .iter_mut()
                        .zip(outputs)
                        .for_each(|(pooled, &output)| *pooled = pooled.fast_max(output));
                }
            }
        }
        memory.signals[2]
            .chunks_exact(self.width())
            .enumerate()
            .for_each(|(at, outputs)| finish(at, outputs));
    }

    /// Adds the gradient, given the errors of the outputs at each position of the batch.
    pub fn backward<'a>(
        &self,
        backward: &mut Backward,
        memory: &mut Memory,
        errors_of: impl Fn(usize) -> &'a [f32x4],
    ) {
        let Memory { signals, pairs, outputs, errors, output_errors, pair_errors } = memory;
        zero(errors, signals[2].len());
        errors
            .chunks_exact_mut(self.width())
            .enumerate()
            .for_each(|(at, errors)| copy_row(errors, errors_of(at)));
        for (at, layer) in self.layers.iter().enumerate().rev() {
            let (stride, length, width) = (layer.stride() / 2, self.lengths[at], layer.width);
            zero(output_errors, outputs[at].len());
            for (place, (output_errors, outputs)) in
                output_errors.chunks_exact_mut(width).zip(outputs[at].chunks_exact(width)).enumerate()
            {
                let pool = (place / length * self.lengths[at + 1] + place % length / 2) * width;
                for (((output_error, output), &pooled), error) in output_errors
                    .iter_mut()
                    .zip(outputs)
                    .zip(&signals[at + 1][pool..])
                    .zip(&mut errors[pool..])
                {
                    // The first place that reached the maximum takes the whole error.
                    *output_error = *error & output.simd_eq(pooled);
                    *error -= *output_error;
                }
            }
            rectify_errors(output_errors, &outputs[at]);
            layer.learn(backward, &pairs[at], output_errors, true);
            if at > 0 {
                zero(pair_errors, pairs[at].len());
                layer.pass_back(backward, output_errors, pair_errors);
                zero(errors, signals[at].len());
                for (errors, pair_errors) in errors
                    .chunks_exact_mut(length * stride)
                    .zip(pair_errors.chunks_exact(length * 2 * stride))
                {
                    for (place, pair) in pair_errors.chunks_exact(2 * stride).enumerate() {
                        errors[place * stride..]
                            .iter_mut()
                            .zip(pair)
                            .for_each(|(error, &part)| *error += part);
                    }
                }
            }
        }
    }
}
