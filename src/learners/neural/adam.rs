//! The Adam optimiser (Kingma and Ba, 2015), with decoupled weight decay.

use wide::f32x4;

const MEMORY: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;

pub struct Adam {
    /// The running means of each gradient and of its square.
    moments: Vec<[f32x4; 2]>,
    /// Each of `MEMORY` to the power of the steps taken.
    faded: [f32; 2],
}

impl Adam {
    pub fn new(parameters: usize) -> Self {
        Self { moments: vec![[f32x4::ZERO; 2]; parameters], faded: [1.0; 2] }
    }

    /// Takes a step along `gradient × scale`, and clears the gradient.
    pub fn step(
        &mut self,
        parameters: &mut [f32x4],
        gradient: &mut [f32x4],
        scale: f32,
        rate: f32,
        decay: f32,
    ) {
        self.faded = [0, 1].map(|at| self.faded[at] * MEMORY[at]);
        let (pace, correction, kept) =
            (rate / (1.0 - self.faded[0]), 1.0 / (1.0 - self.faded[1]).sqrt(), 1.0 - rate * decay);
        // A unit that has died would let its moments fade into denormal numbers, which are very slow.
        let flushed = |value: f32x4, least: f32| value & value.abs().simd_gt(f32x4::splat(least));
        for ((parameter, gradient), [mean, square]) in
            parameters.iter_mut().zip(gradient).zip(&mut self.moments)
        {
            let gradient = flushed(std::mem::take(gradient) * scale, 1e-15);
            *mean = flushed(*mean * MEMORY[0] + gradient * (1.0 - MEMORY[0]), 1e-20);
            *square = flushed(*square * MEMORY[1] + gradient * gradient * (1.0 - MEMORY[1]), 1e-33);
            *parameter =
                flushed(*parameter * kept - *mean * pace / (square.sqrt() * correction + EPSILON), 1e-12);
        }
    }
}
