//! Chooses weights for the candidates from their out-of-fold margins.

use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::base::math::{
    log_loss_lanes, sigmoid, softplus, sum_lanes, to_lanes, {self},
};
use crate::calibration::platt;
use crate::metrics::auc;

/// Each greedy step adds one twentieth of the blend.
const STEPS: usize = 20;
/// More rows than this would not change the weights.
const MOST_ROWS: usize = 100_000;

/// The most that a blend's log-odds are stretched by.
const MOST_STRETCH: f64 = 1.6;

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

/// What a mix is chosen on: the candidates' margins and the outcomes of some rows.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    margins: Vec<Vec<f64>>,
    are_log_odds: Vec<bool>,
    labels: Vec<bool>,
}

impl Sample {
    /// Those of `rows`, or of an even selection if they are many.
    pub fn of(columns: &[Column], labels: &[bool], rows: &[u32]) -> Self {
        let rows: Vec<_> = rows.iter().copied().step_by(rows.len().div_ceil(MOST_ROWS).max(1)).collect();
        Self {
            margins: columns.iter().map(|column| math::pick(column.margins, &rows)).collect(),
            are_log_odds: columns.iter().map(|column| column.are_log_odds).collect(),
            labels: math::pick(labels, &rows),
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
    pub fn choose(choice: Choice, Sample { margins, are_log_odds, labels }: Sample) -> Self {
        let is_mixed = choice == Choice::Blend && margins.len() > 1;
        // A margin that only ranks, such as an SVM's, is brought to log-odds before it is mixed with others.
        let scaled = |(&are_log_odds, margins): (&bool, &Vec<f64>)| {
            if are_log_odds || !is_mixed { (1.0, 0.0) } else { platt(margins, &labels) }
        };
        let scales: Vec<_> = are_log_odds.iter().zip(&margins).map(scaled).collect();
        let lanes: Vec<_> = margins
            .iter()
            .zip(&scales)
            .map(|(margins, (slope, intercept))| {
                to_lanes(margins.iter().map(|margin| (slope * margin + intercept) as f32))
            })
            .collect();
        let only = |chosen: usize| (0..margins.len()).map(|at| f64::from(u8::from(at == chosen))).collect();
        let errors = |margins: &Vec<f64>| {
            margins.iter().zip(&labels).filter(|&(&margin, &hit)| (margin >= 0.0) != hit).count() as f64
        };
        let shares: Vec<f64> = match choice {
            Choice::Blend => greedy(&lanes, &targets(&labels)),
            Choice::LeastError => only(math::position_of_least(margins.iter().map(errors))),
            Choice::HighestAuc => {
                only(math::position_of_least(margins.iter().map(|margins| -auc(&labels, margins))))
            }
            Choice::First => only(0),
        };
        let intercept = shares.iter().zip(&scales).map(|(share, scale)| share * scale.1).sum();
        let mean = Self {
            weights: shares.iter().zip(&scales).map(|(share, scale)| share * scale.0).collect(),
            shares,
            intercept,
        };
        if is_mixed { mean.stretched(&margins, &labels) } else { mean }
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

fn targets(labels: &[bool]) -> Vec<f32x4> {
    to_lanes(labels.iter().map(|&hit| f32::from(u8::from(hit))))
}

/// Which candidates, by their margins on one fold, are clearly worse than the blend of all and would not help it.
/// One without margins has failed, and is left for its failure to be reported.
pub fn plainly_losing(margins: &[Option<&[f64]>], labels: &[bool]) -> Vec<bool> {
    let columns: Vec<_> =
        margins.iter().flatten().map(|&margins| Column { margins, are_log_odds: true }).collect();
    if columns.len() < 2 {
        return vec![false; margins.len()];
    }
    let mix =
        Mix::choose(Choice::Blend, Sample::of(&columns, labels, &Vec::from_iter(0..labels.len() as u32)));
    let blended: Vec<_> =
        (0..labels.len()).map(|row| mix.margin(|candidate| columns[candidate].margins[row])).collect();
    let is_losing = |(margins, share): (&[f64], f64)| {
        let rows = || {
            margins
                .iter()
                .zip(&blended)
                .zip(labels)
                .map(|((&own, &blend), &hit)| if hit { (-own, -blend) } else { (own, blend) })
        };
        // How much worse it is, and how fast the loss would rise if a little of it were mixed in.
        let (worse, harmful) = (
            rows().map(|(own, blend)| softplus(own) - softplus(blend)),
            rows().map(|(own, blend)| sigmoid(blend) * (own - blend)),
        );
        share < 0.06 && math::standard_errors(worse) > 2.5 && math::standard_errors(harmful) > 0.0
    };
    let mut shares = mix.shares.iter().copied();
    margins
        .iter()
        .map(|margins| margins.and_then(|margins| Some((margins, shares.next()?))).is_some_and(is_losing))
        .collect()
}

/// Caruana's selection with replacement: each step adds whichever candidate lowers the log-loss of the mean most.
fn greedy(candidates: &[Vec<f32x4>], targets: &[f32x4]) -> Vec<f64> {
    let steps = if candidates.len() == 1 { 1 } else { STEPS };
    let (mut picks, mut sum) = (vec![0.0; candidates.len()], vec![f32x4::ZERO; targets.len()]);
    for step in 1..=steps {
        let loss_with = |added: &Vec<f32x4>| {
            sum_lanes(targets.len(), |at| {
                [log_loss_lanes((sum[at] + added[at]) * (1.0 / step as f32), targets[at])]
            })[0]
        };
        let best = math::position_of_least(candidates.iter().map(loss_with));
        sum.iter_mut().zip(&candidates[best]).for_each(|(sum, &added)| *sum += added);
        picks[best] += 1.0;
    }
    picks.into_iter().map(|picks| picks / steps as f64).collect()
}
