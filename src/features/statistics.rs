//! Replaces a many-valued category by how each level's mean target differs from the whole's.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Coding, Frame, Input, Scale};
use crate::base::cuts;
use crate::loss::Targets;

/// For each level of one input, its shrunken margin against that of all rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TargetStatistic {
    /// The input's position.
    pub input: usize,
    /// By level.
    pub coding: Rc<Coding>,
}

impl TargetStatistic {
    /// The number of parts that the training rows are divided into.
    pub const PARTS: usize = 10;

    /// Learns the statistic of `source`, which stands at `input`. The input that comes with it is for
    /// training: there each row's value comes from the other `parts`, so it never holds the row's own outcome.
    pub fn fit(input: usize, source: &Input, targets: &Targets, parts: &[u8]) -> (Self, Rc<Input>) {
        let mut by_part = vec![Tally::default(); source.scale().bins() * Self::PARTS];
        let code_of = |row: usize| source.codes.get(row) * Self::PARTS + usize::from(parts[row]);
        for row in 0..parts.len() {
            let tally = &mut by_part[code_of(row)];
            tally.rows += 1;
            tally.weight += targets.weight(row);
            tally.sum += targets.weight(row) * targets.value(row);
        }
        let totals: Vec<_> = by_part.chunks(Self::PARTS).map(Tally::total).collect();

        let (loss, mean) = (targets.loss, targets.mean());
        let start = loss.link(mean);
        let prior = prior_rows(&totals, mean, loss.variance(mean) * targets.dispersion(|_| start));
        let shrunken = |sum: f64, weight: f64| loss.link((sum + prior * mean) / (weight + prior)) - start;
        let without_own = |(code, own): (usize, &Tally)| {
            let level = totals[code / Self::PARTS];
            shrunken(level.sum - own.sum, level.weight - own.weight)
        };
        let held_out: Vec<_> = by_part.iter().enumerate().map(without_own).collect();
        let counts: Vec<_> = by_part.iter().map(|tally| tally.rows).collect();
        // Fine bins would let a tree tell the parts of one level apart, and read its outcome backwards from that.
        let scale = Scale::Number(cuts::choose(&cuts::tally(&held_out, &counts), 15));
        let codes = (0..parts.len()).map(|row| code_of(row) as u32).collect();
        let training = Input::new(codes, Coding::new(held_out, scale.clone()));
        let by_level = totals.iter().map(|level| shrunken(level.sum, level.weight)).collect();
        (Self { input, coding: Coding::new(by_level, scale) }, training)
    }

    /// `frame` with the levels replaced, for each of `statistics`.
    pub fn apply_all(statistics: &[Self], mut frame: Frame) -> Frame {
        for Self { input, coding } in statistics {
            frame.inputs[*input] = Input::new(frame.inputs[*input].codes.clone(), coding.clone());
        }
        frame
    }
}

/// Some rows, their weight and their weighted targets.
#[derive(Clone, Copy, Default)]
struct Tally {
    rows: u32,
    weight: f64,
    sum: f64,
}

impl Tally {
    fn total(parts: &[Self]) -> Self {
        parts.iter().fold(Self::default(), |total, part| Self {
            rows: total.rows + part.rows,
            weight: total.weight + part.weight,
            sum: total.sum + part.sum,
        })
    }
}

/// How many rows' worth of weight the overall `mean` gets, by the method of moments. `noise` is one row's variance.
fn prior_rows(levels: &[Tally], mean: f64, noise: f64) -> f64 {
    let seen = || levels.iter().filter(|level| level.weight > 0.0);
    let rows: f64 = seen().map(|level| level.weight).sum();
    let scatter: f64 = seen().map(|level| (level.sum - level.weight * mean).powi(2) / level.weight).sum();
    let between = (scatter - (seen().count() as f64 - 1.0) * noise)
        / (rows - seen().map(|level| level.weight.powi(2)).sum::<f64>() / rows).max(1.0);
    (noise / between.max(1e-12) - 1.0).clamp(1.0, 1000.0)
}
