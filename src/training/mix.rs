//! Chooses weights for the candidates from their out-of-fold margins.

use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::base::math::{self, position_of_least, standard_errors, to_lanes};
use crate::calibration::platt;
use crate::loss::{Lanes, Targets};
use crate::metrics::auc;

/// Each greedy step adds one twentieth of the blend.
const STEPS: usize = 20;
/// More rows than this would not change the weights.
const MOST_ROWS: usize = 100_000;

/// The most that a blend's log-odds are stretched by.
const MOST_STRETCH: f64 = 1.6;

/// Weights are chosen only where the candidates' plain mean follows the targets by this many standard errors.
const LEAST_SIGNAL: f64 = 3.0;

/// How the candidates become one model.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// A weighted mean, stretched.
    Blend,
    /// The one with the fewest errors at a threshold of one half.
    LeastError,
    /// The one that ranks best.
    HighestAuc,
    /// The first.
    First,
}

/// One candidate's margins on the rows at hand.
pub struct Column<'a> {
    /// Out of fold.
    pub margins: &'a [f64],
    /// Whether they are log-odds as they stand.
    pub are_log_odds: bool,
}

/// What a mix is chosen on: the candidates' margins and the targets of some rows.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    margins: Vec<Vec<f64>>,
    are_log_odds: Vec<bool>,
    targets: Targets,
}

impl Sample {
    /// Those of `rows`, or of an even selection if they are many.
    pub fn of(columns: &[Column], targets: &Targets, rows: &[u32]) -> Self {
        let rows: Vec<_> = rows.iter().copied().step_by(rows.len().div_ceil(MOST_ROWS).max(1)).collect();
        Self {
            margins: columns.iter().map(|column| math::pick(column.margins, &rows)).collect(),
            are_log_odds: columns.iter().map(|column| column.are_log_odds).collect(),
            targets: targets.take(&rows),
        }
    }
}

/// A weighted sum of the candidates' margins.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mix {
    /// Each candidate's share; they add up to one.
    pub shares: Vec<f64>,
    /// What each candidate's margin is multiplied by.
    pub weights: Vec<f64>,
    /// Added to the sum.
    pub intercept: f64,
}

impl Mix {
    /// The mix that does best on the sample.
    pub fn choose(choice: Choice, sample: &Sample) -> Self {
        let Sample { margins, targets, .. } = sample;
        let labels = &targets.labels;
        let errors = |margins: &Vec<f64>| {
            margins.iter().zip(labels).filter(|&(&margin, &hit)| (margin >= 0.0) != hit).count() as f64
        };
        let chosen = match choice {
            Choice::Blend if margins.len() > 1 => return Self::blend(sample),
            Choice::Blend | Choice::First => 0,
            Choice::LeastError => position_of_least(margins.iter().map(errors)),
            Choice::HighestAuc => position_of_least(margins.iter().map(|margins| -auc(labels, margins))),
        };
        let shares: Vec<_> = (0..margins.len()).map(|at| f64::from(u8::from(at == chosen))).collect();
        Self { weights: shares.clone(), shares, intercept: 0.0 }
    }

    fn blend(Sample { margins, are_log_odds, targets }: &Sample) -> Self {
        // A margin that only ranks, such as an SVM's, is brought to log-odds before it is mixed with others.
        let scale = |(&are_log_odds, margins): (&bool, &Vec<f64>)| {
            if are_log_odds { (1.0, 0.0) } else { platt(margins, &targets.labels) }
        };
        let (slopes, intercepts): (Vec<_>, Vec<_>) = are_log_odds.iter().zip(margins).map(scale).unzip();
        let scaled = |at: usize| {
            to_lanes(margins[at].iter().map(|margin| (slopes[at] * margin + intercepts[at]) as f32))
        };
        let candidates: Vec<_> = (0..margins.len()).map(scaled).collect();
        // With no signal, the best weights are those of the luckiest candidates. Cross-fitting does not undo that, since
        // the rows that are left out have taught the models whose luck is measured.
        let has_signal = signal(&candidates, targets) >= LEAST_SIGNAL;
        let shares = if has_signal {
            greedy(&candidates, &targets.lanes(1.0))
        } else {
            vec![1.0 / margins.len() as f64; margins.len()]
        };
        let mean = Self {
            weights: shares.iter().zip(&slopes).map(|(share, slope)| share * slope).collect(),
            intercept: shares.iter().zip(&intercepts).map(|(share, intercept)| share * intercept).sum(),
            shares,
        };
        if has_signal && targets.is_plain() { mean.stretched(margins, &targets.labels) } else { mean }
    }

    /// Each candidate is as cautious as its own noise demands, and averaging takes much of that noise away. So a mean
    /// is too timid, and its log-odds are multiplied by whatever factor above one fits best.
    fn stretched(self, margins: &[Vec<f64>], labels: &[bool]) -> Self {
        let mixed: Vec<_> =
            (0..labels.len()).map(|row| self.margin(|candidate| margins[candidate][row])).collect();
        let (slope, intercept) = platt(&mixed, labels);
        if slope <= 1.0 {
            return self;
        }
        let stretch = slope.min(MOST_STRETCH);
        Self {
            weights: self.weights.iter().map(|weight| weight * stretch).collect(),
            intercept: self.intercept * stretch + intercept * (stretch - 1.0) / (slope - 1.0),
            ..self
        }
    }

    /// The mixed margin, given each candidate's.
    pub fn margin(&self, of_candidate: impl Fn(usize) -> f64) -> f64 {
        self.intercept
            + self
                .weights
                .iter()
                .enumerate()
                .filter(|(_, weight)| **weight != 0.0)
                .map(|(at, weight)| weight * of_candidate(at))
                .sum::<f64>()
    }
}

/// Which candidates, by their margins on one fold, are clearly worse than the blend of all and would not help it.
pub fn plainly_losing(columns: &[Column], targets: &Targets) -> Vec<bool> {
    if columns.len() < 2 {
        return vec![false; columns.len()];
    }
    let (rows, loss) = (0..targets.labels.len(), targets.loss);
    let mix = Mix::choose(Choice::Blend, &Sample::of(columns, targets, &Vec::from_iter(0..rows.end as u32)));
    let blended: Vec<_> =
        rows.clone().map(|row| mix.margin(|candidate| columns[candidate].margins[row])).collect();
    let is_losing = |(Column { margins, .. }, &share): (&Column, &f64)| {
        let worse = rows.clone().map(|row| {
            let target = targets.value(row);
            targets.weight(row) * (loss.value(margins[row], target) - loss.value(blended[row], target))
        });
        // How fast the loss would rise if a little of it were mixed in.
        let harm = rows.clone().map(|row| {
            targets.weight(row) * loss.slope(blended[row], targets.value(row)) * (margins[row] - blended[row])
        });
        share < 0.06 && standard_errors(worse) > 2.5 && standard_errors(harm) > 0.0
    };
    columns.iter().zip(&mix.shares).map(is_losing).collect()
}

/// By how many standard errors the sum of the `candidates` rises with the targets.
fn signal(candidates: &[Vec<f32x4>], targets: &Targets) -> f64 {
    let sum_at =
        |row: usize| candidates.iter().map(|margins| f64::from(margins[row / 4].as_array()[row % 4])).sum();
    let sums: Vec<f64> = (0..targets.labels.len()).map(sum_at).collect();
    let (centre, mean) = (sums.iter().sum::<f64>() / sums.len() as f64, targets.mean());
    standard_errors(
        sums.iter()
            .enumerate()
            .map(|(row, sum)| targets.weight(row) * (targets.value(row) - mean) * (sum - centre)),
    )
}

/// Caruana's selection with replacement: each step adds whichever candidate lowers the loss of the mean most.
fn greedy(candidates: &[Vec<f32x4>], targets: &Lanes) -> Vec<f64> {
    let mut picks = vec![0.0; candidates.len()];
    let mut sum = vec![f32x4::ZERO; targets.values.len()];
    for step in 1..=STEPS {
        let loss_with =
            |added: &Vec<f32x4>| targets.total_loss(|at| (sum[at] + added[at]) * (1.0 / step as f32));
        let best = position_of_least(candidates.iter().map(loss_with));
        sum.iter_mut().zip(&candidates[best]).for_each(|(sum, &added)| *sum += added);
        picks[best] += 1.0;
    }
    picks.into_iter().map(|picks| picks / STEPS as f64).collect()
}
