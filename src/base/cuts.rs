//! Cuts a column of numbers into at most 255 bins of about equal count.

/// With the bin for blanks, this many cuts make 256 bins.
pub const MOST_CUTS: usize = 254;

/// The distinct finite values in ascending order, each with its number of rows.
pub fn tally(values: &[f64], counts: &[u32]) -> Vec<(f64, u32)> {
    let mut pairs: Vec<_> = values
        .iter()
        .copied()
        .zip(counts.iter().copied())
        .filter(|&(value, count)| count > 0 && !value.is_nan())
        .collect();
    pairs.sort_unstable_by_key(|&(value, _)| super::math::order_of(value));
    pairs.dedup_by(|next, kept| {
        next.0 == kept.0 && {
            kept.1 += next.1;
            true
        }
    });
    pairs
}

/// Up to `most` ascending cuts, each midway between two values. A value at or below a cut lies left of it.
pub fn choose(tally: &[(f64, u32)], most: usize) -> Vec<f64> {
    let rows: f64 = tally.iter().map(|&(_, count)| f64::from(count)).sum();
    // A very common value has a bin to itself, and counts for no more than that in sharing out the rest.
    let mut fair = rows / (most + 1) as f64;
    for _ in 0..8 {
        let (common, rest) = tally.iter().fold((0, 0.0), |(common, rest), &(_, count)| {
            if f64::from(count) > fair { (common + 1, rest) } else { (common, rest + f64::from(count)) }
        });
        fair = (rest / (most + 1).saturating_sub(common).max(1) as f64).max(1.0);
    }
    let weight = |count: u32| f64::from(count).min(fair);
    let mut left: f64 = tally.iter().map(|&(_, count)| weight(count)).sum();
    let (mut cuts, mut filled) = (Vec::new(), 0.0);
    for (at, pair) in tally.windows(2).enumerate() {
        let spare = most - cuts.len();
        filled += weight(pair[0].1);
        let full = filled + weight(pair[1].1) / 2.0 >= left / (spare + 1) as f64;
        if spare > 0 && (full || tally.len() - at - 1 <= spare) {
            let middle = pair[0].0 / 2.0 + pair[1].0 / 2.0;
            cuts.push(if middle < pair[1].0 { middle } else { pair[0].0 });
            left -= std::mem::take(&mut filled);
        }
    }
    cuts
}

/// The bin of each value: 0 for NaN, or else one more than the number of `cuts` below it.
///
/// Eight searches go in step and without a branch, so that each waits for its loads while the others work.
pub fn bins(cuts: &[f64], values: &[f64]) -> Vec<u8> {
    let mut padded = [f64::INFINITY; 256];
    padded[..cuts.len()].copy_from_slice(cuts);
    let mut bins = Vec::with_capacity(values.len() + 8);
    for values in values.chunks(8) {
        let values: [f64; 8] = std::array::from_fn(|at| values.get(at).copied().unwrap_or(0.0));
        let (mut below, mut step) = ([0usize; 8], (cuts.len() + 1).next_power_of_two() / 2);
        while step > 0 {
            below = std::array::from_fn(|at| {
                below[at] + step * usize::from(padded[(below[at] + step - 1) & 255] < values[at])
            });
            step /= 2;
        }
        bins.extend((0..8).map(|at| if values[at].is_nan() { 0 } else { below[at] as u8 + 1 }));
    }
    bins.truncate(values.len());
    bins
}

/// The least value with at least `share` of the rows at or below it.
pub fn quantile(tally: &[(f64, u32)], share: f64) -> f64 {
    let mut left = share * tally.iter().map(|&(_, count)| f64::from(count)).sum::<f64>();
    let reached = tally.iter().find(|&&(_, count)| {
        left -= f64::from(count);
        left <= 0.0
    });
    reached.or(tally.last()).map_or(0.0, |&(value, _)| value)
}
