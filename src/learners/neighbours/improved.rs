//! The improved kNN rule of Wang and Zhu: each customer's K is read from its own curve of sorted distances.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::reach::{reach, tally};
use super::{DistanceCurve, Neighbours, Points, Vote, Weights};
use crate::base::math::pick;
use crate::base::problem::{Problem, Result};
use crate::features::Scaling;
use crate::learners::{Capabilities, Details, Fit, Fitted, Learn, Size, Training};
use crate::metrics::auc;

/// How many training rows are left out in turn, to choose the weights and to show a typical curve.
const TRIAL_ROWS: usize = 1500;
const CURVE_POINTS: usize = 100;
/// Improved kNN.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct ImprovedKnn {
    /// How a neighbour's vote falls with distance. Default: whichever ranks better on left-out training rows.
    pub weights: Option<Weights>,
}

impl Learn for ImprovedKnn {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({ "weights": [Weights::Inverse, Weights::Dudani] })
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * (size.rows / 4.0 + 2.0 * TRIAL_ROWS as f64) * (4.0 + size.columns / 12.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        const BOTH: [Weights; 2] = [Weights::Dudani, Weights::Inverse];
        let mut model = Neighbours::new(
            "improved-knn",
            training.frame,
            training.labels(),
            Scaling::Range,
            Vote::Improved(Weights::Dudani),
        )?;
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
        by_k.sort_by_key(|&(k, _)| k);
        let (k, typical) = by_k[by_k.len() / 2];
        let mut sorted = Vec::new();
        points.for_each_query(&model.rows.take(&[typical]), |_, distances| {
            sorted = without_own(typical, distances).0
        });
        sorted.sort_unstable_by(f32::total_cmp);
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
