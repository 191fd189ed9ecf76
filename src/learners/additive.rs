//! An additive model: one smooth curve for each column, fitted in turn to what the others leave.
//!
//! A curve is a value per bin with a penalty on each step between neighbours; a category's levels are each
//! drawn towards zero. How hard is chosen per column by its marginal likelihood, so a column that says nothing
//! goes flat by itself and there is nothing to tune.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;
use wide::f32x4;

use super::{Capabilities, Curves, Fit, Fitted, Learn, Size, Training};
use crate::base::jobs::Step;
use crate::base::math::position_of_least;
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Input, Scale};
use crate::loss::{Lanes, Loss};

/// The penalties that are tried: inverse variances of a curve from end to end, or of one level.
const PENALTIES: [f64; 10] = [0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 500.0, 5000.0];
/// The penalty on the blanks' own value.
const BLANK_PENALTY: f64 = 2.0;

/// An additive model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Additive {
    /// How many times each curve is refitted. Default 10.
    pub sweeps: usize,
}

impl Default for Additive {
    fn default() -> Self {
        Self { sweeps: 10 }
    }
}

impl Learn for Additive {
    fn capabilities(&self) -> Capabilities {
        Capabilities::FITS_ANY_LOSS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("sweeps", self.sweeps, 1..=1000)
    }

    fn cost(&self, size: Size) -> f64 {
        self.sweeps as f64 * size.columns * (4.0 * size.rows + 20_000.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        Ok(Fitted::Curves(self.curves(training)).into())
    }
}

impl Additive {
    pub(super) fn curves(&self, training: &Training) -> Curves {
        let Training { frame, targets, .. } = *training;
        let lanes = targets.lanes(1.0);
        let mut intercept = targets.start();
        let mut margins = vec![f32x4::splat(intercept as f32); lanes.values.len()];
        let shares: Vec<Vec<f64>> = frame
            .inputs
            .iter()
            .map(|input| {
                input.bin_counts().into_iter().map(|count| f64::from(count) / frame.rows as f64).collect()
            })
            .collect();
        let mut curves: Vec<_> = shares.iter().map(|shares| vec![0.0; shares.len()]).collect();
        for sweep in 0..self.sweeps {
            // Short first steps keep the earliest columns from claiming all that they share with later ones.
            let pace = (0.3 + 0.15 * sweep as f64).min(1.0);
            // The evidence for a curve is weighed against the noise, which for amounts must be estimated.
            let dispersion = targets.dispersion(|row| margins[row / 4].as_array()[row % 4].into());
            for ((input, curve), shares) in frame.inputs.iter().zip(&mut curves).zip(&shares) {
                let sums = if targets.is_plain() {
                    sums_by_bin(input, &margins, &lanes, |margin, target, _| {
                        Loss::Logistic.derivatives(margin, target)
                    })
                } else {
                    sums_by_bin(input, &margins, &lanes, |margin, target, weight| {
                        let (gradient, hessian) = lanes.loss.derivatives(margin, target);
                        let trust = weight * (1.0 / dispersion) as f32;
                        (gradient * trust, hessian * trust)
                    })
                };
                // The working response of each bin, times its weight: Newton's step for the bin alone.
                let working: Vec<_> = sums
                    .iter()
                    .zip(curve.iter())
                    .map(|([gradient, hessian], value)| (hessian * value - gradient, *hessian))
                    .collect();
                let best = if let Scale::Category(_) = input.scale() {
                    shrunken(&working)
                } else {
                    smoothed(&working, shares)
                };
                let mut changes = [0.0; 256];
                for ((change, value), best) in changes.iter_mut().zip(curve.iter_mut()).zip(best) {
                    *change = (pace * (best - *value).clamp(-1.5, 1.5)) as f32;
                    *value += f64::from(*change);
                }
                margins.iter_mut().zip(input.bins().as_chunks::<4>().0).for_each(|(margin, bins)| {
                    *margin += f32x4::from_array(bins.map(|bin| changes[usize::from(bin)]))
                });
                let mean: f64 = curve.iter().zip(shares).map(|(value, share)| value * share).sum();
                curve.iter_mut().for_each(|value| *value -= mean);
                intercept += mean;
            }
            (training.progress)(Step::of(sweep + 1, self.sweeps));
        }
        Curves {
            intercept,
            curves: curves
                .into_iter()
                .map(|curve| curve.into_iter().map(|value| value as f32).collect())
                .collect(),
        }
    }
}

/// For each bin, the sums of the gradients and of the hessians, which `derivatives` gives for margins, targets and weights.
#[inline(never)]
fn sums_by_bin(
    input: &Input,
    margins: &[f32x4],
    lanes: &Lanes,
    derivatives: impl Fn(f32x4, f32x4, f32x4) -> (f32x4, f32x4),
) -> Vec<[f64; 2]> {
    // Each lane has its own totals, so that rows of one bin do not wait for each other.
    let mut totals = [[[0.0f64; 2]; 256]; 4];
    let rows = input.codes.len();
    let vectors =
        margins.iter().zip(input.bins().as_chunks::<4>().0).zip(lanes.values.iter().zip(&lanes.weights));
    for (at, ((&margin, bins), (&target, &weight))) in vectors.enumerate() {
        let (gradients, hessians) = derivatives(margin, target, weight);
        let [gradients, hessians] = [gradients, hessians].map(f32x4::to_array);
        let mut add = |lane: usize| {
            let total = &mut totals[lane][usize::from(bins[lane])];
            *total = [total[0] + f64::from(gradients[lane]), total[1] + f64::from(hessians[lane])];
        };
        if at * 4 + 4 <= rows { (0..4).for_each(add) } else { (0..rows - at * 4).for_each(&mut add) }
    }
    (0..input.scale().bins())
        .map(|bin| [0, 1].map(|half| totals.iter().map(|lane| lane[bin][half]).sum()))
        .collect()
}

/// Each level drawn towards the weighted mean of all, under the penalty whose cost, twice its negative log evidence, is least.
fn shrunken(working: &[(f64, f64)]) -> Vec<f64> {
    let mut fits = PENALTIES.map(|penalty| {
        let trust = |weight: f64| penalty / (weight + penalty);
        let precision = working.iter().map(|&(_, weight)| weight * trust(weight)).sum::<f64>() + 1e-9;
        let mean =
            working.iter().map(|&(response, weight)| response * trust(weight)).sum::<f64>() / precision;
        let values: Vec<_> = working
            .iter()
            .map(|&(response, weight)| (response + penalty * mean) / (weight + penalty))
            .collect();
        let cost = working
            .iter()
            .zip(&values)
            .map(|(&(response, weight), value)| -trust(weight).ln() - response * value)
            .sum::<f64>();
        (values, cost + precision.ln())
    });
    std::mem::take(&mut fits[position_of_least(fits.iter().map(|fit| fit.1))].0)
}

/// A random walk along the bins, whose steps vary with the share of rows that they pass. Bin 0, the blanks, stands apart.
fn smoothed(working: &[(f64, f64)], shares: &[f64]) -> Vec<f64> {
    let ((blank, working), shares) = ((working[0], &working[1..]), &shares[1..]);
    let lengths: Vec<_> =
        shares.windows(2).map(|pair| (pair[0] + pair[1]) / 4.0 + 0.5 / shares.len() as f64).collect();
    // A tridiagonal system, solved by one pass of elimination and one back. The first gives the cost too. It goes for
    // all the penalties in step, so that their divisions overlap, and takes a logarithm only of several factors at once.
    const TRIED: usize = PENALTIES.len();
    let (mut responses, mut weights) = ([0.0; TRIED], [1e-9; TRIED]);
    let (mut costs, mut products) = ([0.0; TRIED], [1.0; TRIED]);
    let mut eliminated = vec![[(0.0, 0.0); TRIED]; working.len()];
    for (at, (&(response, weight), eliminated)) in working.iter().zip(&mut eliminated).enumerate() {
        let stiffness = lengths.get(at).map_or(0.0, |length| 1.0 / length);
        for tried in 0..TRIED {
            let (response, weight) = (response + responses[tried], weight + weights[tried]);
            let link = PENALTIES[tried] * stiffness;
            let inverse = 1.0 / (weight + link);
            let (kept, value) = (link * inverse, response * inverse);
            (responses[tried], weights[tried], eliminated[tried]) =
                (response * kept, weight * kept, (kept, value));
            costs[tried] -= response * value;
            products[tried] *= if stiffness > 0.0 { kept } else { inverse };
        }
        if at % 16 == 15 || at + 1 == working.len() {
            costs
                .iter_mut()
                .zip(&mut products)
                .for_each(|(cost, product)| *cost -= f64::ln(std::mem::replace(product, 1.0)));
        }
    }
    let (best, mut next) = (position_of_least(costs), 0.0);
    let mut values = vec![0.0; working.len()];
    for (value, eliminated) in values.iter_mut().zip(&eliminated).rev() {
        next = eliminated[best].1 + eliminated[best].0 * next;
        *value = next;
    }
    let mean = values.iter().zip(shares).map(|(value, share)| value * share).sum::<f64>()
        / shares.iter().sum::<f64>().max(1e-9);
    values.insert(0, (blank.0 + BLANK_PENALTY * mean) / (blank.1 + BLANK_PENALTY));
    values
}
