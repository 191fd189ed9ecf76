//! The fully connected layer, of which every other layer is made.

use rand::RngExt;
use wide::f32x4;

use crate::base::gemm::{Left, add_product};
use crate::sampling::Random;

/// `outputs = bias + inputs × weights`. The numbers themselves lie in the network's one vector of parameters:
/// a row of weights for each input, and then the bias.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    /// The number of inputs.
    pub inputs: usize,
    /// The number of outputs, in vectors of four.
    pub width: usize,
    /// Where its parameters start.
    start: usize,
    /// Where its transposed weights start, in the vector of those.
    turned: usize,
}

/// Hands out places in the vectors of parameters.
#[derive(Default)]
pub struct Places {
    pub parameters: usize,
    pub turned: usize,
}

/// What a backward pass reads and writes beside its activations.
pub struct Backward<'a> {
    /// Every layer's weights, transposed.
    pub turned: &'a [f32x4],
    /// The sums for the gradient, laid out as the parameters are; none if only the inputs' errors are wanted.
    pub gradient: Option<&'a mut [f32x4]>,
}

impl Places {
    pub fn dense(&mut self, inputs: usize, outputs: usize) -> Dense {
        let layer = Dense { inputs, width: outputs.div_ceil(4), start: self.parameters, turned: self.turned };
        self.parameters += (inputs + 1) * layer.width;
        self.turned += layer.width * 4 * layer.stride();
        layer
    }
}

impl Dense {
    /// The vectors in a row of its inputs.
    pub fn stride(&self) -> usize {
        self.inputs.div_ceil(4)
    }

    /// Its weights, a row for each input, and its bias.
    pub fn parts<'a>(&self, parameters: &'a [f32x4]) -> (&'a [f32x4], &'a [f32x4]) {
        parameters[self.start..][..(self.inputs + 1) * self.width].split_at(self.inputs * self.width)
    }

    pub(super) fn parts_mut<'a>(&self, parameters: &'a mut [f32x4]) -> (&'a mut [f32x4], &'a mut [f32x4]) {
        parameters[self.start..][..(self.inputs + 1) * self.width].split_at_mut(self.inputs * self.width)
    }

    /// Draws the weights of the first `outputs` outputs evenly within ±`reach`. Padding stays zero, and so never learns.
    pub(super) fn initialise(
        &self,
        parameters: &mut [f32x4],
        outputs: usize,
        reach: f32,
        random: &mut Random,
    ) {
        for row in
            bytemuck::cast_slice_mut::<_, f32>(self.parts_mut(parameters).0).chunks_exact_mut(self.width * 4)
        {
            row[..outputs].fill_with(|| (random.random::<f32>() * 2.0 - 1.0) * reach);
        }
    }

    /// Glorot's reach, which keeps the variance of signals and of errors about level.
    pub(super) fn glorot(&self) -> f32 {
        (6.0 / (self.inputs + self.width * 4) as f32).sqrt()
    }

    /// Sets `outputs` from `inputs`.
    pub(super) fn forward(&self, parameters: &[f32x4], inputs: &[f32x4], outputs: &mut Vec<f32x4>) {
        outputs.resize(inputs.len() / self.stride() * self.width, f32x4::ZERO);
        let bias = self.parts(parameters).1;
        outputs.iter_mut().zip(bias.iter().cycle()).for_each(|(output, &bias)| *output = bias);
        self.add_to(parameters, inputs, outputs);
    }

    /// Adds `inputs × weights` to `outputs`.
    pub(super) fn add_to(&self, parameters: &[f32x4], inputs: &[f32x4], outputs: &mut [f32x4]) {
        add_product(
            Left::new(inputs, self.stride(), self.inputs),
            self.parts(parameters).0,
            self.width,
            outputs,
        );
    }

    /// Adds the gradient of its weights, and of its bias if it `has_bias`, given the `errors` of its outputs.
    pub(super) fn learn(&self, backward: &mut Backward, inputs: &[f32x4], errors: &[f32x4], has_bias: bool) {
        let Some(gradient) = backward.gradient.as_deref_mut() else { return };
        let (weights, bias) = self.parts_mut(gradient);
        add_product(Left::new(inputs, self.stride(), self.inputs).transposed(), errors, self.width, weights);
        for errors in errors.chunks_exact(self.width).filter(|_| has_bias) {
            bias.iter_mut().zip(errors).for_each(|(bias, &error)| *bias += error);
        }
    }

    /// Adds to `input_errors` what the `errors` of its outputs imply.
    pub(super) fn pass_back(&self, backward: &Backward, errors: &[f32x4], input_errors: &mut [f32x4]) {
        add_product(
            Left::new(errors, self.width, self.width * 4),
            &backward.turned[self.turned..],
            self.stride(),
            input_errors,
        );
    }

    /// Brings its transposed weights up to date.
    pub(super) fn turn(&self, parameters: &[f32x4], turned: &mut [f32x4]) {
        let weights = self.parts(parameters).0;
        for (four, column) in
            (0..self.stride()).flat_map(|four| (0..self.width).map(move |column| (four, column)))
        {
            let block = std::array::from_fn(|row| {
                weights.get((four * 4 + row) * self.width + column).copied().unwrap_or(f32x4::ZERO)
            });
            for (row, values) in f32x4::transpose(block).into_iter().enumerate() {
                turned[self.turned + (column * 4 + row) * self.stride() + four] = values;
            }
        }
    }
}

/// Makes `buffer` this many zeros. It allocates only while it is still growing.
pub fn zero(buffer: &mut Vec<f32x4>, length: usize) {
    buffer.clear();
    buffer.resize(length, f32x4::ZERO);
}

/// Applies ReLU.
pub fn rectify(values: &mut [f32x4]) {
    values.iter_mut().for_each(|value| *value = value.fast_max(f32x4::ZERO));
}

/// Passes `errors` back through the ReLU that gave `outputs`.
pub fn rectify_errors(errors: &mut [f32x4], outputs: &[f32x4]) {
    errors.iter_mut().zip(outputs).for_each(|(error, output)| *error &= output.simd_gt(f32x4::ZERO));
}

/// Copies a short row. A plain copy of unknown length is a call out of WebAssembly, which costs more than the row.
#[inline]
pub fn copy_row(to: &mut [f32x4], from: &[f32x4]) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = from + f32x4::ZERO);
}
