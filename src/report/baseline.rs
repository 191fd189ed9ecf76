//! The best that one column can do alone, against which the model is set.

use serde::Serialize;
use tsify::Tsify;

use crate::base::math::{
    pick, {self},
};
use crate::features::Input;
use crate::metrics::{
    Evaluation, Ranking, {self},
};
use crate::sampling::Split;
use crate::training::dataset::Rows;

/// A number is cut into this many ranges of about equal count.
const RANGES: usize = 20;
/// The weight of the base rate in each range's or level's hit rate, in rows.
const PRIOR_ROWS: f64 = 10.0;

/// Ranking customers by the past hit rate of their value in one column.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Baseline {
    /// The column that did best.
    pub column: String,
    /// Its figures, on the same rows as the model's.
    pub evaluation: Evaluation,
}

/// The rule of one column: a hit rate for each bin.
struct Rule {
    rates: Vec<f64>,
    /// On the rows that it was learnt from, each left out of its own range.
    auc: f64,
}

impl Rule {
    /// From each bin's non-hits and hits.
    fn learn(input: &Input, counts: &[[u32; 2]]) -> Self {
        let [others, hits] =
            [0, 1].map(|class| counts.iter().map(|counts| f64::from(counts[class])).sum::<f64>());
        let is_number = matches!(input.scale(), crate::features::Scale::Number(_));
        let mut passed = 0.0;
        let range_of = |(bin, counts): (usize, &[u32; 2])| {
            let rows = f64::from(counts[0] + counts[1]);
            passed += rows;
            if is_number && bin > 0 {
                1 + ((passed - rows / 2.0) / (others + hits + 1.0) * RANGES as f64) as usize
            } else {
                bin
            }
        };
        let ranges: Vec<_> = counts.iter().enumerate().map(range_of).collect();
        let mut totals = vec![[0; 2]; ranges.iter().max().map_or(0, |last| last + 1)];
        ranges.iter().zip(counts).for_each(|(&range, counts)| {
            totals[range] = [0, 1].map(|class| totals[range][class] + counts[class])
        });
        let rate = |[own_others, own_hits]: [f64; 2]| {
            (own_hits + PRIOR_ROWS * hits / (others + hits).max(1.0)) / (own_others + own_hits + PRIOR_ROWS)
        };
        // A range that only just beats another by its own rows gains nothing from that here.
        let left_out = |&[others, hits]: &[u32; 2]| {
            [
                (rate([f64::from(others) - 1.0, hits.into()]), [others, 0]),
                (rate([others.into(), f64::from(hits) - 1.0]), [0, hits]),
            ]
        };
        let pooled = Ranking::of_buckets(totals.iter().flat_map(left_out).collect()).auc();
        let plain =
            Ranking::of_buckets(totals.iter().map(|&counts| (rate(counts.map(f64::from)), counts)).collect())
                .auc();
        // Leaving out also loses every tie within a range, which is given back.
        let ties = totals.iter().map(|counts| f64::from(counts[0]) * f64::from(counts[1])).sum::<f64>()
            / (others * hits).max(1.0);
        Self {
            rates: ranges.iter().map(|&range| rate(totals[range].map(f64::from))).collect(),
            auc: plain.min(pooled + ties / 2.0),
        }
    }
}

impl Baseline {
    /// Learns a rule on each split's training rows, from the column that is best over all of them, and judges it on the test rows.
    pub fn new(
        data: &Rows,
        names: &[String],
        splits: &[Split],
        shift: f64,
        options: &metrics::Options,
    ) -> Option<Self> {
        let bin_of = |input: &Input, row: u32| {
            let code = input.codes.get(row as usize);
            if input.scale().is_many_valued() { code } else { input.coding.bins()[code].into() }
        };
        let learn = |input: &Input, rows: &[u32]| {
            let mut counts = vec![[0; 2]; input.scale().bins()];
            rows.iter()
                .for_each(|&row| counts[bin_of(input, row)][usize::from(data.labels[row as usize])] += 1);
            Rule::learn(input, &counts)
        };
        let sample = splits[0].seed.sample(&splits[0].train, 50_000);
        let best = math::position_of_least(data.frame.inputs.iter().map(|input| -learn(input, &sample).auc));
        let input = data.frame.inputs.get(best)?;
        let (mut labels, mut probabilities) = (Vec::new(), Vec::new());
        for split in splits {
            let rates: Vec<_> = learn(input, &split.train)
                .rates
                .into_iter()
                .map(|rate| math::sigmoid(math::logit(rate) + shift))
                .collect();
            probabilities.extend(split.test.iter().map(|&row| rates[bin_of(input, row)]));
            labels.extend(pick(&data.labels, &split.test));
        }
        Some(Self {
            column: names[best].clone(),
            evaluation: metrics::measure(&labels, &probabilities, &probabilities, options),
        })
    }
}
