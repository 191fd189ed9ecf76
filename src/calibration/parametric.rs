//! Platt and beta calibration: logistic fits with two or three weights.

use linfa_linalg::cholesky::SolveC;
use ndarray::Array2;
use wide::f32x4;

use crate::base::math::{
    log_loss_lanes, logit, sigmoid, sigmoid_lanes, softplus, sum_lanes, to_lanes, {self},
};

/// The slope for scores that say nothing or the reverse: flat, yet still in order.
const LEAST_SLOPE: f64 = 1e-6;

/// The slope and intercept of Platt scaling.
pub fn platt(margins: &[f64], labels: &[bool]) -> (f64, f64) {
    let term = Term::new(margins.to_vec());
    let (slopes, intercept) = fit_rising(&[&term], labels);
    (slopes[0], intercept)
}

/// The weights of ln p and −ln(1 − p), and the intercept, of beta calibration.
pub fn beta(margins: &[f64], labels: &[bool]) -> [f64; 3] {
    let low = Term::new(margins.iter().map(|&margin| -softplus(-margin)).collect());
    let high = Term::new(margins.iter().map(|&margin| softplus(margin)).collect());
    let (slopes, intercept) = fit_rising(&[&low, &high], labels);
    [slopes[0], slopes[1], intercept]
}

/// What to add to `margins` so that their mean probability is `rate`.
pub fn shift_to_rate(margins: &[f64], rate: f64) -> f64 {
    let (mut low, mut high, mut shift) = (-40.0, 40.0, 0.0);
    for _ in 0..60 {
        let probabilities = margins.iter().map(|margin| sigmoid(margin + shift));
        let (sum, slope) = probabilities.fold((0.0, 0.0), |(sum, slope), p| (sum + p, slope + p * (1.0 - p)));
        let excess = sum - rate * margins.len() as f64;
        if excess.abs() <= 1e-7 * sum {
            break;
        }
        *(if excess > 0.0 { &mut high } else { &mut low }) = shift;
        shift = Some(shift - excess / slope)
            .filter(|next| (low..high).contains(next))
            .unwrap_or((low + high) / 2.0);
    }
    shift
}

/// One predictor, standardised so that margins in the millions fit as well as any.
struct Term {
    lanes: Vec<f32x4>,
    mean: f64,
    spread: f64,
}

impl Term {
    fn new(values: Vec<f64>) -> Self {
        let count = values.len().max(1) as f64;
        let mean = values.iter().sum::<f64>() / count;
        let spread = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt();
        let spread = if spread > 1e-9 * mean.abs() { spread } else { 1.0 };
        Self { lanes: to_lanes(values.iter().map(|value| ((value - mean) / spread) as f32)), mean, spread }
    }
}

/// Slopes and an intercept in the terms' own units. A term whose slope would fall is held flat.
fn fit_rising(terms: &[&Term], labels: &[bool]) -> (Vec<f64>, f64) {
    let mut free = vec![true; terms.len()];
    loop {
        let kept: Vec<_> =
            terms.iter().zip(&free).filter(|(_, free)| **free).map(|(term, _)| &term.lanes[..]).collect();
        let weights = newton(&kept, labels);
        let mut fitted = weights[1..].iter();
        let slopes: Vec<f64> = free
            .iter()
            .map(|&free| if free { fitted.next().copied().unwrap_or(0.0) } else { LEAST_SLOPE })
            .collect();
        let lowest = math::position_of_least(slopes.iter().copied());
        if slopes[lowest] >= LEAST_SLOPE {
            let slopes: Vec<_> = slopes.iter().zip(terms).map(|(slope, term)| slope / term.spread).collect();
            let intercept =
                weights[0] - slopes.iter().zip(terms).map(|(slope, term)| slope * term.mean).sum::<f64>();
            return (slopes, intercept);
        }
        free[lowest] = false;
    }
}

/// The intercept and up to two slopes of greatest likelihood, with targets smoothed by the class counts as Platt advises.
fn newton(terms: &[&[f32x4]], labels: &[bool]) -> [f64; 3] {
    let (hits, others) = (math::hits(labels) as f64, (labels.len() - math::hits(labels)) as f64);
    let targets = to_lanes(
        labels.iter().map(|&hit| if hit { (hits + 1.0) / (hits + 2.0) } else { 1.0 / (others + 2.0) } as f32),
    );
    let present = to_lanes(labels.iter().map(|_| 1.0));
    // The loss, its gradient and the upper triangle of its Hessian.
    let assess = |weights: [f64; 3]| {
        let [intercept, first, second] = weights.map(|weight| f32x4::splat(weight as f32));
        sum_lanes(targets.len(), |at| {
            let [a, b] = [0, 1].map(|term| terms.get(term).map_or(f32x4::ZERO, |lanes| lanes[at]));
            let margin = intercept + first * a + second * b;
            let p = sigmoid_lanes(margin);
            let (g, h) = ((p - targets[at]) * present[at], p * (1.0 - p) * present[at]);
            [
                log_loss_lanes(margin, targets[at]) * present[at],
                g,
                g * a,
                g * b,
                h,
                h * a,
                h * b,
                h * a * a,
                h * a * b,
                h * b * b,
            ]
        })
    };
    let mut weights = [logit((hits + 1.0) / (hits + others + 2.0)), 0.0, 0.0];
    let mut now = assess(weights);
    for _ in 0..50 {
        let [loss, g0, g1, g2, h00, h01, h02, h11, h12, h22] = now;
        let mut hessian = ndarray::arr2(&[[h00, h01, h02], [h01, h11, h12], [h02, h12, h22]])
            + Array2::<f64>::eye(3) * (1e-6 * h00 + 1e-12);
        let Ok(step) = hessian.solvec(&ndarray::arr2(&[[g0], [g1], [g2]])) else { break };
        let tried = (0..20)
            .map(|halvings| [0, 1, 2].map(|at| weights[at] - step[[at, 0]] / f64::from(1 << halvings)));
        let Some(better) =
            tried.map(|next| (next, assess(next))).find(|(_, then)| then[0] <= loss * (1.0 + 1e-6))
        else {
            break;
        };
        (weights, now) = better;
        if step.iter().all(|change| change.abs() < 1e-4) {
            break;
        }
    }
    weights
}
