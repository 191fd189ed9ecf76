//! Each row's gradient and hessian as the two halves of one integer.
//!
//! Adding a row to a histogram is then one addition, and taking a child from its parent is exact.

use wide::{f32x4, i32x4};

use crate::base::math::{ROUNDER, sum_lanes};

/// The total of either half is scaled to this, which leaves room in 31 bits for rounding.
const FULL_SCALE: f64 = (1 << 30) as f64;

/// No row is scaled past this, up to which [`ROUNDER`] works.
const LARGEST_ROW: f64 = 4_000_000.0;

/// Fixed-point gradients in the high halves, and hessians of at least one unit in the low halves.
#[derive(Default)]
pub struct Sums {
    /// By row.
    pub rows: Vec<i64>,
    /// What one unit of gradient is worth.
    pub gradient_unit: f64,
    /// What one unit of hessian is worth.
    pub hessian_unit: f64,
}

/// The gradient and the hessian of a packed sum, in units.
#[inline]
pub fn halves(sum: i64) -> (i32, i32) {
    ((sum >> 32) as i32, sum as i32)
}

impl Sums {
    /// Packs real gradients and hessians, scaled by their own totals so that rare positives keep their precision.
    pub fn quantise(&mut self, gradients: &[f32x4], hessians: &[f32x4]) {
        let mut largest = [f32x4::ZERO; 2];
        let totals = sum_lanes(gradients.len(), |at| {
            let sizes = [gradients[at].abs(), hessians[at]];
            largest = [0, 1].map(|half| largest[half].fast_max(sizes[half]));
            sizes
        });
        let largest = largest.map(|lanes| f64::from(lanes.to_array().into_iter().fold(1e-20, f32::max)));
        let [gradient, hessian] =
            [0, 1].map(|half| (totals[half] / FULL_SCALE).max(largest[half] / LARGEST_ROW));
        (self.gradient_unit, self.hessian_unit) = (gradient, hessian);
        let [per_gradient, per_hessian] = [gradient, hessian].map(|unit| f32x4::splat((1.0 / unit) as f32));
        // Many rows share one gradient, so plain rounding would err the same way for all. An evenly spread
        // offset (multiples of the golden ratio) makes the errors cancel.
        const GOLDEN: i32 = 0x9E37_79B9_u32 as i32;
        let mut phase = i32x4::from_array([0, 1, 2, 3]) * i32x4::splat(GOLDEN);
        self.rows.resize(gradients.len() * 4, 0);
        for ((packed, &gradient), &hessian) in
            self.rows.as_chunks_mut::<4>().0.iter_mut().zip(gradients).zip(hessians)
        {
            let offset = f32x4::from_i32x4(phase) * (1.0 / 4_294_967_296.0);
            phase += i32x4::splat(GOLDEN.wrapping_mul(4));
            let round = |value: f32x4| {
                bytemuck::cast::<_, i32x4>(value + offset + ROUNDER) - i32x4::splat(ROUNDER.to_bits() as i32)
            };
            let (high, low) =
                (round(gradient * per_gradient), round(hessian * per_hessian).max(i32x4::splat(1)));
            *packed = bytemuck::cast([low.interleave_low(high), low.interleave_high(high)]);
        }
    }

    /// Packs rows that count `weight` times each, such that the gain of a split is its fall in Gini impurity
    /// and a leaf's value is its mean of +1 for a hit and −1 for a non-hit.
    pub fn count(&mut self, labels: &[bool], weights: impl Iterator<Item = u32>) {
        (self.gradient_unit, self.hessian_unit) = (1.0, 1.0);
        self.rows.clear();
        self.rows.extend(
            labels
                .iter()
                .zip(weights)
                .map(|(&hit, weight)| i64::from(weight) * if hit { 1 - (1 << 32) } else { 1 + (1 << 32) }),
        );
    }
}
