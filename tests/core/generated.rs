//! Small generated rows for every loss, and the losses as textbooks give them.

use propensity::features::{Coding, Frame, Input, Scale};
use propensity::learners::{Fitted, Learner, Training};
use propensity::loss::{Loss, Targets};
use propensity::sampling::{Random, Seed};
use rand::RngExt;
use serde_json::Value;

pub const LOSSES: [Loss; 3] = [Loss::Logistic, Loss::Squared, Loss::Tweedie(1.5)];

/// Columns of whole numbers from zero.
pub type Columns = Vec<Vec<usize>>;

/// A column for each of these numbers of `values`.
pub fn columns(rows: usize, values: &[usize], random: &mut Random) -> Columns {
    values.iter().map(|&count| (0..rows).map(|_| random.random_range(0..count)).collect()).collect()
}

/// The first so many columns are `numbers`, each value with a bin of its own. The rest are categories.
pub fn frame(columns: &Columns, numbers: usize) -> Frame {
    let input = |(at, column): (usize, &Vec<usize>)| {
        let count = column.iter().max().unwrap() + 1;
        let values: Vec<_> = (0..count).map(|value| value as f64).collect();
        let cuts = values[1..].iter().map(|value| value - 0.5).collect();
        let coding =
            if at < numbers { Coding::new(values, Scale::Number(cuts)) } else { Coding::of_levels(count) };
        Input::new(column.iter().map(|&value| value as u32).collect(), coding)
    };
    Frame {
        rows: columns[0].len(),
        inputs: columns.iter().enumerate().map(input).collect(),
        sequences: Vec::new(),
    }
}

/// The mean outcome of a row with this `signal`: a chance, or an amount in the hundreds.
pub fn true_mean(loss: Loss, signal: f64) -> f64 {
    match loss {
        Loss::Logistic => 1.0 / (1.0 + (-signal).exp()),
        Loss::Squared => 500.0 + 200.0 * signal,
        Loss::Tweedie(_) => 100.0 * (signal / 2.0).exp(),
    }
}

/// An outcome for each of the `signals`. Most Tweedie amounts are zero.
pub fn outcomes(loss: Loss, signals: &[f64], random: &mut Random) -> Vec<f64> {
    let outcome = |&signal: &f64| {
        let mean = true_mean(loss, signal);
        match loss {
            Loss::Logistic => f64::from(random.random_bool(mean)),
            Loss::Squared => mean + random.random_range(-300.0..300.0),
            Loss::Tweedie(_) => f64::from(random.random_bool(0.4)) * mean * random.random_range(1.0..4.0),
        }
    };
    signals.iter().map(outcome).collect()
}

pub fn targets(loss: Loss, outcomes: &[f64]) -> Targets {
    match loss {
        Loss::Logistic => Targets::hits(outcomes.iter().map(|&outcome| outcome > 0.0).collect()),
        Loss::Squared => Targets::squared(outcomes),
        Loss::Tweedie(power) => Targets::tweedie(outcomes, power),
    }
}

/// The negative log-likelihood, but for terms without the margin.
pub fn loss_of(loss: Loss, margin: f64, target: f64) -> f64 {
    match loss {
        Loss::Logistic => margin.exp().ln_1p() - target * margin,
        Loss::Squared => (target - margin).powi(2) / 2.0,
        Loss::Tweedie(power) => {
            let (mean, power) = (margin.exp(), f64::from(power));
            mean.powf(2.0 - power) / (2.0 - power) - target * mean.powf(1.0 - power) / (1.0 - power)
        }
    }
}

/// Each row's weighted gradient and hessian, by finite differences.
pub fn derivatives(targets: &Targets, margins: &[f64]) -> Vec<[f64; 2]> {
    const STEP: f64 = 1e-4;
    let of_row = |(row, margin): (usize, &f64)| {
        let [below, at, above] = [-STEP, 0.0, STEP]
            .map(|step| targets.weight(row) * loss_of(targets.loss, margin + step, targets.value(row)));
        [(above - below) / (2.0 * STEP), (above - 2.0 * at + below) / (STEP * STEP)]
    };
    margins.iter().enumerate().map(of_row).collect()
}

pub fn fit(kind: &str, parameters: Value, frame: &Frame, targets: &Targets, seed: u64) -> Fitted {
    let training = Training {
        frame,
        targets,
        groups: &frame.all_rows(),
        watched: None,
        seed: Seed(seed),
        progress: &|_| {},
    };
    Learner::parse(kind, &parameters, "learner").unwrap().fit(&training).unwrap().fitted
}

pub fn widest_gap(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f64::total_cmp).unwrap()
}
