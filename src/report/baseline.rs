//! The best that one column can do alone, against which the model is set.

use serde::Serialize;
use tsify::Tsify;

use super::subject::{Subject, total};
use crate::base::math::{logit, pick};
use crate::features::{Input, Scale};
use crate::metrics::{self, Evaluation, Ranking};
use crate::sampling::{Seed, Split};

/// The depth whose hit rate a report leads with.
const TOP: f64 = 0.1;
/// Columns are compared on at most this many rows, in this many folds.
const MOST_ROWS: usize = 50_000;
const FOLDS: usize = 5;
/// A number is cut into this many ranges of about equal count.
const RANGES: usize = 20;
/// The weight of the base rate in each range's or level's hit rate, in rows.
const PRIOR_ROWS: f64 = 10.0;

/// Ranking customers by the past hit rate of their value in one column.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Baseline {
    /// The column whose top 10% had the highest hit rate.
    pub column: String,
    /// Its figures, on the same rows as the model's.
    pub evaluation: Evaluation,
}

/// How well one column ranks customers by itself.
#[derive(Clone, Copy)]
pub struct Strength {
    pub auc: f64,
    top_hit_rate: f64,
}

/// The hit rate of the top 10%, from an evaluation with the usual depths.
pub fn top_hit_rate(evaluation: &Evaluation) -> f64 {
    evaluation.depths.iter().find(|depth| depth.depth == TOP).expect("it is a usual depth").hit_rate
}

impl Strength {
    /// For each plain column, by cross-validation on `rows`.
    pub fn of_columns(subject: &Subject, rows: &[u32]) -> Vec<Self> {
        let data = subject.data;
        let rows = Seed(0).sample(rows, MOST_ROWS);
        let folds = data.population().assign(&rows, &[1.0; FOLDS], Seed(0));
        let weights = subject.metrics.weights(data.hit_rate(&rows));
        let strength = |input: &Input| {
            let mut by_fold = vec![vec![[0; 2]; input.scale().bins()]; FOLDS];
            for (&row, &fold) in rows.iter().zip(&folds) {
                by_fold[usize::from(fold)][bin_of(input, row)][usize::from(data.labels()[row as usize])] += 1;
            }
            Self::across_folds(input.scale(), &by_fold, weights)
        };
        data.frame.inputs.iter().map(|input| strength(input)).collect()
    }

    /// From the non-hits and hits of each fold and bin.
    fn across_folds(scale: &Scale, by_fold: &[Vec<[u32; 2]>], weights: [f64; 2]) -> Self {
        let all: Vec<_> = (0..scale.bins()).map(|bin| total(by_fold.iter().map(|fold| fold[bin]))).collect();
        let ranges = Ranges::new(scale, &all);
        let all = ranges.totals(&all);
        let (mut auc, mut top_hit_rate) = (0.0, 0.0);
        for fold in by_fold {
            let own = ranges.totals(fold);
            let rest: Vec<_> =
                all.iter().zip(&own).map(|(all, own)| [all[0] - own[0], all[1] - own[1]]).collect();
            let ranking =
                Ranking::of_buckets(rates(&rest).into_iter().zip(own).collect()).reweighted(weights);
            let top = TOP * ranking.rows().max(1) as f64;
            auc += ranking.auc();
            top_hit_rate += ranking.hits_in_top(top) / top;
        }
        Self { auc: auc / by_fold.len() as f64, top_hit_rate: top_hit_rate / by_fold.len() as f64 }
    }
}

impl Baseline {
    /// Learns the rule of the strongest column on each split's training rows, and judges it on the test rows.
    pub fn new(subject: &Subject, strengths: &[Strength], splits: &[Split]) -> Option<Self> {
        let data = subject.data;
        let by_top = |a: &Strength, b: &Strength| {
            a.top_hit_rate.total_cmp(&b.top_hit_rate).then(a.auc.total_cmp(&b.auc))
        };
        let best = (0..strengths.len()).rev().max_by(|&a, &b| by_top(&strengths[a], &strengths[b]))?;
        let input = &data.frame.inputs[best];
        let (mut labels, mut margins, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for split in splits {
            let mut counts = vec![[0; 2]; input.scale().bins()];
            split
                .train
                .iter()
                .for_each(|&row| counts[bin_of(input, row)][usize::from(data.labels()[row as usize])] += 1);
            let ranges = Ranges::new(input.scale(), &counts);
            let rates = rates(&ranges.totals(&counts));
            let own_margins: Vec<_> = rates.iter().map(|&rate| logit(rate)).collect();
            let tested: Vec<_> = split.test.iter().map(|&row| ranges.of_bin[bin_of(input, row)]).collect();
            margins.extend(pick(&own_margins, &tested));
            places.extend(pick(&places_of(&rates), &tested));
            labels.extend(pick(data.labels(), &split.test));
        }
        Some(Self {
            column: subject.inputs.schema.features[best].name.clone(),
            evaluation: metrics::measure(&labels, &subject.probabilities(&margins), &places, subject.metrics),
        })
    }
}

/// The ranges of a number, or the levels of a category.
struct Ranges {
    of_bin: Vec<u32>,
    count: usize,
}

impl Ranges {
    /// From each bin's non-hits and hits.
    fn new(scale: &Scale, counts: &[[u32; 2]]) -> Self {
        if let Scale::Category(levels) = *scale {
            return Self { of_bin: (0..levels as u32).collect(), count: levels };
        }
        let size = |counts: [u32; 2]| f64::from(counts[0] + counts[1]);
        let rows = size(total(counts.iter().copied()));
        let mut passed = 0.0;
        let range_of = |(bin, &counts): (usize, &[u32; 2])| {
            passed += size(counts);
            if bin == 0 {
                0
            } else {
                1 + ((passed - size(counts) / 2.0) / (rows + 1.0) * RANGES as f64) as u32
            }
        };
        Self { of_bin: counts.iter().enumerate().map(range_of).collect(), count: RANGES + 1 }
    }

    /// Each range's non-hits and hits, from each bin's.
    fn totals(&self, counts: &[[u32; 2]]) -> Vec<[u32; 2]> {
        let mut totals = vec![[0; 2]; self.count];
        for (&range, &counts) in self.of_bin.iter().zip(counts) {
            totals[range as usize] = total([totals[range as usize], counts]);
        }
        totals
    }
}

fn bin_of(input: &Input, row: u32) -> usize {
    let code = input.codes.get(row as usize);
    if input.scale().is_many_valued() { code } else { input.coding.bins()[code].into() }
}

/// The hit rate of each of some sets of non-hits and hits, drawn towards that of all.
fn rates(counts: &[[u32; 2]]) -> Vec<f64> {
    let [others, hits] = total(counts.iter().copied()).map(f64::from);
    let prior_hits = PRIOR_ROWS * hits / (others + hits).max(1.0);
    counts
        .iter()
        .map(|&[others, hits]| (f64::from(hits) + prior_hits) / (f64::from(others + hits) + PRIOR_ROWS))
        .collect()
}

/// For each rate, minus the number of higher ones. Folds are ranked together by this and not by the rates, since the
/// fold that learnt the highest rate for a value is the one left with the fewest of its hits to test on.
fn places_of(rates: &[f64]) -> Vec<f64> {
    let mut falling = rates.to_vec();
    falling.sort_unstable_by(|a, b| b.total_cmp(a));
    rates.iter().map(|rate| -(falling.partition_point(|other| other > rate) as f64)).collect()
}
