//! The vote of improved kNN: how far a customer's neighbourhood reaches, and what its rows say.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

const BUCKETS: usize = 1024;
/// Added to a distance before it is inverted, since a customer often equals a training row.
const EPSILON: f32 = 0.01;

/// The training rows that voted on one customer. It names none of them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Neighbourhood {
    /// How many they were.
    pub k: u32,
    /// The hits among them.
    pub hits: u32,
    /// Their weighted vote.
    pub vote: f32,
}

/// How a neighbour's vote falls with its distance d.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Weights {
    /// 1 ÷ d.
    Inverse,
    /// Dudani's (d_K − d) ÷ (d_K − d₁).
    Dudani,
}

/// The sorted distances of the training row whose K is the median.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct DistanceCurve {
    /// A neighbour's place, from 1, and its distance.
    pub points: Vec<(usize, f32)>,
    /// Where the curve is cut.
    pub k: usize,
    /// The weights in use.
    pub weights: Weights,
}

/// The vote of the rows at these `distances`.
pub(super) fn vote(distances: &[f32], labels: &[bool], weights: Weights) -> Neighbourhood {
    tally(distances, labels, reach(distances), weights)
}

/// The least distance, and the one at which the sorted distances stand furthest above the chord from the
/// least to the greatest: there the curve's slope has fallen to the chord's.
///
/// A histogram bounds that height for each bucket, so only the few buckets that could hold the top are sorted.
pub(super) fn reach(distances: &[f32]) -> (f32, f32) {
    // Distances are not negative, so their bits are in their order; integer minima vectorise.
    let (low, high) = distances.iter().fold((u32::MAX, 0), |(low, high), distance| {
        (low.min(distance.to_bits()), high.max(distance.to_bits()))
    });
    let (low, high) = (f32::from_bits(low), f32::from_bits(high));
    if distances.len() < 3 || high <= low {
        return (low, high);
    }
    let per_bucket = (BUCKETS - 1) as f32 / (high - low);
    let bucket_of = |distance: f32| {
        (((distance - low) * per_bucket + crate::base::math::ROUNDER).to_bits() as usize) % BUCKETS
    };
    let mut before = [0u32; BUCKETS + 1];
    distances.iter().for_each(|&distance| before[bucket_of(distance) + 1] += 1);
    (0..BUCKETS).for_each(|bucket| before[bucket + 1] += before[bucket]);

    let slope = (BUCKETS - 1) as f32 / (distances.len() - 1) as f32;
    let heights = || {
        (0..BUCKETS)
            .filter(|&bucket| before[bucket + 1] > before[bucket])
            .map(|bucket| (bucket, bucket as f32 - slope * before[bucket] as f32))
    };
    let top = heights().map(|(_, height)| height).fold(f32::MIN, f32::max);
    let (first, last) = heights()
        .filter(|&(_, height)| height + 1.01 >= top)
        .fold((BUCKETS, 0), |(first, _), (bucket, _)| (first.min(bucket), bucket));
    let mut near: Vec<_> = distances
        .iter()
        .filter(|&&distance| bucket_of(distance).wrapping_sub(first) <= last.wrapping_sub(first))
        .map(|distance| distance.to_bits())
        .collect();
    near.sort_unstable();
    let depth = |(at, &bits): (usize, &u32)| {
        f64::from(slope) * at as f64 - f64::from(f32::from_bits(bits) - low) * f64::from(per_bucket)
    };
    (
        low,
        near.get(crate::base::math::position_of_least(near.iter().enumerate().map(depth)))
            .map_or(low, |&bits| f32::from_bits(bits)),
    )
}

pub(super) fn tally(
    distances: &[f32],
    labels: &[bool],
    (nearest, reach): (f32, f32),
    weights: Weights,
) -> Neighbourhood {
    let (mut counts, mut sums) = ([0u32; 2], [0f32; 2]);
    for (distances, labels) in distances.chunks(64).zip(labels.chunks(64)) {
        // Few rows are within reach, and gathering their places takes no branch to mispredict.
        let (mut within, mut found) = ([0u8; 64], 0);
        for (&distance, at) in distances.iter().zip(0..) {
            within[found % 64] = at;
            found += usize::from(distance <= reach);
        }
        for &at in &within[..found] {
            let (distance, hit) = (distances[usize::from(at)], usize::from(labels[usize::from(at)]));
            counts[hit] += 1;
            sums[hit] += match weights {
                Weights::Inverse => 1.0 / (distance + EPSILON),
                Weights::Dudani if reach > nearest => reach - distance,
                Weights::Dudani => 1.0,
            };
        }
    }
    Neighbourhood {
        k: counts[0] + counts[1],
        hits: counts[1],
        vote: sums[1] / (sums[0] + sums[1]).max(f32::MIN_POSITIVE),
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn finds_the_point_that_a_full_sort_finds() {
        let mut random = Seed(5).random();
        for round in 0..200 {
            let coarse = if round % 2 == 0 { 1e6 } else { 20.0 };
            let mut distances: Vec<f32> = (0..random.random_range(3..3000))
                .map(|_| ((0..6).map(|_| random.random::<f32>()).sum::<f32>() * coarse).round() / coarse)
                .collect();
            let (_, found) = reach(&distances);
            distances.sort_by(f32::total_cmp);
            let slope =
                f64::from(distances[distances.len() - 1] - distances[0]) / (distances.len() - 1) as f64;
            let height = |at: usize| f64::from(distances[at]) - slope * at as f64;
            let highest = (0..distances.len()).map(height).fold(f64::MIN, f64::max);
            assert!(highest - height(distances.partition_point(|&distance| distance < found)) < 1e-6);
        }
    }
}
