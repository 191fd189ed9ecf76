//! The logistic function and its kin, one value or four lanes at a time.
//!
//! Nothing here uses fused or approximate instructions, so every machine gives the same bits.

use wide::{f32x4, i32x4};

/// Adding 1.5 × 2²³ to an f32 of size below 2²² rounds it to a whole number, and leaves that in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// The probability for log-odds `margin`.
pub fn sigmoid(margin: f64) -> f64 {
    1.0 / (1.0 + (-margin).exp())
}

/// The log-odds of `probability`, finite even at 0 and 1.
pub fn logit(probability: f64) -> f64 {
    let probability = probability.clamp(1e-15, 1.0 - 1e-15);
    (probability / (1.0 - probability)).ln()
}

/// ln(1 + eˣ), which is the log-loss of a miss at margin x.
pub fn softplus(x: f64) -> f64 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}

/// Leaves ordinary margins alone and draws huge ones in, so that their probabilities stay inside (0, 1) and in order.
pub fn tame(margin: f64) -> f64 {
    const KNEE: f64 = 16.0;
    match margin.abs() {
        size if size <= KNEE => margin,
        size if size.is_nan() => 0.0,
        size => (KNEE + (size.min(f64::MAX) - KNEE).ln_1p().ln_1p()).copysign(margin),
    }
}

/// The share of `labels` that are hits.
pub fn hit_rate(labels: &[bool]) -> f64 {
    hits(labels) as f64 / labels.len().max(1) as f64
}

/// The number of `labels` that are hits.
pub fn hits(labels: &[bool]) -> usize {
    labels.iter().filter(|&&hit| hit).count()
}

/// The entries of `values` at `rows`.
pub fn pick<T: Copy>(values: &[T], rows: &[u32]) -> Vec<T> {
    rows.iter().map(|&row| values[row as usize]).collect()
}

/// By how many standard errors the mean of `values` is above zero.
pub fn standard_errors(values: impl Iterator<Item = f64>) -> f64 {
    let (count, sum, squares) = values.fold((0.0, 0.0, 0.0), |(count, sum, squares), value| {
        (count + 1.0, sum + value, squares + value * value)
    });
    sum / f64::max(squares - sum * sum / count, 1e-300).sqrt()
}

/// An integer that sorts as `value` does, and faster.
#[inline]
pub fn order_of(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

/// The position of the first least value.
pub fn position_of_least(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at)
}

/// Makes each row of `parts` add up to `total(row)`, sharing out the difference by the parts' sizes.
pub fn settle(parts: &mut ndarray::Array2<f32>, total: impl Fn(usize) -> f64) {
    for (at, mut row) in parts.rows_mut().into_iter().enumerate() {
        let (sum, size) = row.iter().fold((0.0, 0.0), |(sum, size), part| (sum + part, size + part.abs()));
        let (missing, count) = (total(at) as f32 - sum, row.len() as f32);
        row.mapv_inplace(|part| part + missing * if size > 0.0 { part.abs() / size } else { 1.0 / count });
    }
}

/// `values` four to a vector, the last one filled out with zeros.
pub fn to_lanes(values: impl IntoIterator<Item = f32>) -> Vec<f32x4> {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.resize(values.len().next_multiple_of(4), 0.0);
    values.as_chunks().0.iter().copied().map(f32x4::from_array).collect()
}

/// The sum of the lanes, in a fixed order.
#[inline]
pub fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// The sum of `term(0..count)`, carried in f64 between short runs so that long sums stay exact enough.
#[inline]
pub fn sum_lanes<const N: usize>(count: usize, mut term: impl FnMut(usize) -> [f32x4; N]) -> [f64; N] {
    let mut sums = [0.0; N];
    for start in (0..count).step_by(64) {
        let mut run = [f32x4::ZERO; N];
        for at in start..count.min(start + 64) {
            run.iter_mut().zip(term(at)).for_each(|(run, term)| *run += term);
        }
        sums.iter_mut().zip(run).for_each(|(sum, run)| *sum += f64::from(total(run)));
    }
    sums
}

/// The dot product of two rows of vectors.
#[inline]
pub fn dot(a: &[f32x4], b: &[f32x4]) -> f32 {
    let ((a_pairs, a_rest), (b_pairs, b_rest)) = (a.as_chunks::<2>(), b.as_chunks::<2>());
    let start = a_rest.first().zip(b_rest.first()).map_or(f32x4::ZERO, |(&a, &b)| a * b);
    let (even, odd) = a_pairs
        .iter()
        .zip(b_pairs)
        .fold((start, f32x4::ZERO), |(even, odd), (a, b)| (even + a[0] * b[0], odd + a[1] * b[1]));
    total(even + odd)
}

/// eˣ to a relative error of about 1e-6, for x clamped to ±80.
#[inline]
pub fn exp_lanes(x: f32x4) -> f32x4 {
    let x = x.fast_max(f32x4::splat(-80.0)).fast_min(f32x4::splat(80.0));
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    // A least-squares fit to eʳ on ±ln 2 / 2.
    let square = r * r;
    let near_zero =
        (r + 1.0) + square * ((r * 0.166_668_9 + 0.499_991_4) + square * (r * 0.008_333_8 + 0.041_898_6));
    let power: i32x4 = bytemuck::cast::<_, i32x4>(shifted) << 23;
    bytemuck::cast(bytemuck::cast::<_, i32x4>(near_zero) + power)
}

/// [`sigmoid`], four lanes wide.
#[inline]
pub fn sigmoid_lanes(margins: f32x4) -> f32x4 {
    f32x4::ONE / (exp_lanes(-margins) + 1.0)
}

/// The log-loss of each lane, for labels of 0 or 1.
#[inline]
pub fn log_loss_lanes(margins: f32x4, labels: f32x4) -> f32x4 {
    // ln(1 + e) = 2 artanh(z) with z = e / (2 + e), which is at most a third.
    let e = exp_lanes(-margins.abs());
    let z = e / (e + 2.0);
    let s = z * z;
    let series = z * (s * (s * (s * (s * 0.283_865_2 + 0.279_163_6) + 0.400_275_9) + 0.666_662_9) + 2.0);
    margins.fast_max(f32x4::ZERO) - margins * labels + series
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_agree_with_the_scalar_functions() {
        for step in -3000..3000 {
            let x = step as f32 / 100.0;
            let (lanes, x) = (f32x4::splat(x), f64::from(x));
            let first = |lanes: f32x4| f64::from(lanes.to_array()[0]);
            assert!((first(exp_lanes(lanes)) / x.exp() - 1.0).abs() < 3e-6, "exp {x}");
            assert!((first(sigmoid_lanes(lanes)) - sigmoid(x)).abs() < 3e-7, "sigmoid {x}");
            assert!((first(log_loss_lanes(lanes, f32x4::ZERO)) - softplus(x)).abs() < 3e-6, "loss {x}");
        }
    }

    #[test]
    fn huge_margins_keep_their_order_inside_the_unit_interval() {
        let probabilities = [-1e300, -1e6, -690.0, -20.0, 0.0, 20.0, 690.0, 1e6, 2e6, 1e300]
            .map(|margin| sigmoid(tame(margin)));
        assert!(probabilities.is_sorted_by(|a, b| a < b) && probabilities[0] > 0.0 && probabilities[9] < 1.0);
    }
}
