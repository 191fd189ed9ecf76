//! The improved kNN rule of Wang and Zhu: each customer's K is read from its own curve of sorted distances.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::knn::Vote;
use super::{Neighbourhood, Neighbours, Points};
use crate::base::math::pick;
use crate::base::problem::Result;
use crate::base::sorting::Sorting;
use crate::features::Scaling;
use crate::learners::{Details, Fit, Fitted, Learn, Size, Training};
use crate::metrics::auc;

/// How many training rows are left out in turn, to choose the weights and to show a typical curve.
const TRIAL_ROWS: usize = 1500;
const BUCKETS: usize = 1024;
const CURVE_POINTS: usize = 100;
/// Added to a distance before it is inverted, since a customer often equals a training row.
const EPSILON: f32 = 0.01;

/// Improved kNN.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct ImprovedKnn {
    /// How a neighbour's vote falls with distance. Default: whichever ranks better on left-out training rows.
    pub weights: Option<Weights>,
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

impl Learn for ImprovedKnn {
    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * (size.rows / 4.0 + 2.0 * TRIAL_ROWS as f64) * (4.0 + size.columns / 12.0)
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        const BOTH: [Weights; 2] = [Weights::Dudani, Weights::Inverse];
        let mut model =
            Neighbours::new("improved-knn", training, Scaling::Range, Vote::Improved(Weights::Dudani))?;
        let (points, trial) =
            (Points::new(&model.rows), training.seed.sample(&training.frame.all_rows(), TRIAL_ROWS));
        // A row's copies and the rest of its customer's rows are left out with it.
        let without_own = |row: u32, distances: &[f32]| -> (Vec<f32>, Vec<bool>) {
            let others = distances
                .iter()
                .zip(&model.labels)
                .zip(training.groups)
                .filter(|&(_, &group)| group != training.groups[row as usize]);
            others.map(|((&distance, &hit), _)| (distance, hit)).unzip()
        };
        let mut votes = Vec::new();
        points.for_each_query(&model.rows.take(&trial), |at, distances| {
            let (distances, labels) = without_own(trial[at], distances);
            let reach = reach(&distances);
            votes.push(BOTH.map(|weights| tally(&distances, &labels, reach, weights)));
        });
        let quality = |at: usize| {
            auc(
                &pick(&model.labels, &trial),
                &votes.iter().map(|votes| votes[at].vote.into()).collect::<Vec<_>>(),
            )
        };
        let weights = self.weights.unwrap_or(BOTH[usize::from(quality(1) > quality(0))]);

        let mut by_k: Vec<_> = votes.iter().map(|votes| votes[0].k as usize).zip(trial).collect();
        by_k.order_by_integer(|&(k, _)| k as i64);
        let (k, typical) = by_k[by_k.len() / 2];
        let mut sorted = Vec::new();
        points.for_each_query(&model.rows.take(&[typical]), |_, distances| {
            sorted = without_own(typical, distances).0
        });
        sorted.order_by_number(|&distance| distance.into());
        // The ends are where the curve bends, so the points crowd there.
        let place = |step: usize| {
            ((1.0 - (step as f64 / CURVE_POINTS as f64 * std::f64::consts::PI).cos()) / 2.0
                * (sorted.len() as f64 - 1.0))
                .round() as usize
        };
        let mut curve: Vec<_> =
            (0..=CURVE_POINTS).map(place).filter_map(|at| Some((at + 1, *sorted.get(at)?))).collect();
        curve.dedup();
        model.vote = Vote::Improved(weights);
        Ok(Fit {
            details: Details {
                distance_curve: Some(DistanceCurve { points: curve, k, weights }),
                ..Details::default()
            },
            ..Fitted::Neighbours(model).into()
        })
    }
}

/// The vote of the rows at these `distances`.
pub(super) fn vote(distances: &[f32], labels: &[bool], weights: Weights) -> Neighbourhood {
    tally(distances, labels, reach(distances), weights)
}

/// The least distance, and the one at which the sorted distances stand furthest above the chord from the
/// least to the greatest: there the curve's slope has fallen to the chord's.
///
/// A histogram bounds that height for each bucket, so only the few buckets that could hold the top are sorted.
fn reach(distances: &[f32]) -> (f32, f32) {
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

fn tally(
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
