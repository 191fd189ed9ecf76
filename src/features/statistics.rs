//! Replaces a many-valued category by how each level's hit rate differs from the whole's.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Coding, Frame, Input, Scale};
use crate::base::math::{hit_rate, logit};

/// For each level of one input, its shrunken log-odds against the base rate.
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
    pub fn fit(input: usize, source: &Input, labels: &[bool], parts: &[u8]) -> (Self, Rc<Input>) {
        let levels = source.scale().bins();
        let mut by_part = vec![[0.0; 2]; levels * Self::PARTS];
        let code_of = |row: usize| source.codes.get(row) * Self::PARTS + usize::from(parts[row]);
        labels.iter().enumerate().for_each(|(row, &hit)| by_part[code_of(row)][usize::from(hit)] += 1.0);
        let totals: Vec<[f64; 2]> = by_part
            .chunks(Self::PARTS)
            .map(|parts| [0, 1].map(|class| parts.iter().map(|part| part[class]).sum()))
            .collect();

        let rate = hit_rate(labels).clamp(1e-6, 1.0 - 1e-6);
        let prior = prior_rows(&totals, rate);
        let shrunken =
            |[others, hits]: [f64; 2]| logit((hits + prior * rate) / (hits + others + prior)) - logit(rate);
        let without_own = |(code, own): (usize, &[f64; 2])| {
            shrunken([0, 1].map(|class| totals[code / Self::PARTS][class] - own[class]))
        };
        let held_out: Vec<_> = by_part.iter().enumerate().map(without_own).collect();
        let counts: Vec<_> = by_part.iter().map(|[others, hits]| (others + hits) as u32).collect();
        // Fine bins would let a tree tell the parts of one level apart, and read its outcome backwards from that.
        let scale =
            Scale::Number(crate::base::cuts::choose(&crate::base::cuts::tally(&held_out, &counts), 15));
        let training = Input::new(
            (0..labels.len()).map(|row| code_of(row) as u32).collect(),
            Coding::new(held_out, scale.clone()),
        );
        (Self { input, coding: Coding::new(totals.into_iter().map(shrunken).collect(), scale) }, training)
    }

    /// `frame` with the levels replaced, for each of `statistics`.
    pub fn apply_all(statistics: &[Self], mut frame: Frame) -> Frame {
        for Self { input, coding } in statistics {
            frame.inputs[*input] = Input::new(frame.inputs[*input].codes.clone(), coding.clone());
        }
        frame
    }
}

/// How many rows' worth of weight the base rate gets: a beta prior fitted by the method of moments.
fn prior_rows(totals: &[[f64; 2]], rate: f64) -> f64 {
    let seen: Vec<_> =
        totals.iter().map(|[others, hits]| (others + hits, *hits)).filter(|&(rows, _)| rows > 0.0).collect();
    let rows: f64 = seen.iter().map(|level| level.0).sum();
    let scatter: f64 = seen.iter().map(|&(rows, hits)| (hits - rows * rate).powi(2) / rows).sum();
    let noise = rate * (1.0 - rate);
    let between = (scatter - (seen.len() as f64 - 1.0) * noise)
        / (rows - seen.iter().map(|level| level.0.powi(2)).sum::<f64>() / rows).max(1.0);
    (noise / between.max(1e-12) - 1.0).clamp(1.0, 1000.0)
}
