//! How well one column alone ranks the outcome.

use super::purity::Counts;
use crate::base::cuts;
use crate::metrics::Ranking;
use crate::question::Outcome;
use crate::sampling::Seed;
use crate::table::Column;

const FOLDS: usize = 5;

/// The rows that a column is judged on.
pub struct Sample<'a> {
    /// Those whose outcome is known.
    pub rows: &'a [u32],
    /// By row of the table.
    pub labels: &'a [bool],
    /// Their classes.
    pub totals: Counts,
    /// By position in `rows`.
    folds: Vec<u8>,
}

impl<'a> Sample<'a> {
    /// Rows of one of `groups` share a fold, so that copies cannot vouch for each other.
    pub fn new(rows: &'a [u32], labels: &'a [bool], groups: &[u32]) -> Self {
        let folds = rows
            .iter()
            .map(|&row| (Seed(0).at(groups[row as usize] as usize).0 % FOLDS as u64) as u8)
            .collect();
        let hits = rows.iter().filter(|&&row| labels[row as usize]).count() as u32;
        Self { rows, labels, totals: Counts([rows.len() as u32 - hits, hits]), folds }
    }

    /// The rows that have each code of `column`.
    pub fn by_code(&self, column: &Column) -> Vec<Counts> {
        let mut by_code = vec![Counts::default(); column.dictionary.len()];
        for &row in self.rows {
            by_code[column.codes.get(row as usize)].0[usize::from(self.labels[row as usize])] += 1;
        }
        by_code
    }

    /// The better AUC of a column's `values`, by their order or by the hit rates of their bins.
    pub fn auc_of_values(&self, column: &Column, values: &[f64], by_code: &[Counts]) -> f64 {
        let rows: Vec<_> = by_code.iter().map(|counts| counts.rows()).collect();
        // Few enough bins that each holds several rows.
        let most = (self.rows.len() / 10).clamp(4, cuts::MOST_CUTS);
        let bins = cuts::bins(&cuts::choose(&cuts::tally(values, &rows), most), values);
        ordered_auc(values, by_code)
            .max(self.auc_of_buckets(column, &Vec::from_iter(bins.into_iter().map(u32::from))))
    }

    /// The cross-validated AUC of scoring each row by the hit rate of its bucket.
    pub fn auc_of_buckets(&self, column: &Column, bucket_of_code: &[u32]) -> f64 {
        let buckets = bucket_of_code.iter().max().map_or(0, |&last| last as usize + 1);
        let mut counts = vec![[Counts::default(); FOLDS]; buckets];
        for (&row, &fold) in self.rows.iter().zip(&self.folds) {
            let bucket = bucket_of_code[column.codes.get(row as usize)] as usize;
            counts[bucket][usize::from(fold)].0[usize::from(self.labels[row as usize])] += 1;
        }
        let rate = f64::from(self.totals.0[1]) / self.rows.len() as f64;
        let scored = counts.iter().flat_map(|folds| {
            let all: Counts = folds.iter().copied().sum();
            let rate_without = move |own: &Counts| {
                (f64::from(all.0[1] - own.0[1]) + rate) / (f64::from(all.rows() - own.rows()) + 1.0)
            };
            folds.iter().map(move |own| (rate_without(own), own.0))
        });
        Ranking::of_buckets(scored.collect()).auc()
    }
}

/// The AUC of the values as they stand, in the better direction and with blanks at the better end.
fn ordered_auc(values: &[f64], by_code: &[Counts]) -> f64 {
    let with_blanks_at = |end: f64| {
        let buckets = values
            .iter()
            .zip(by_code)
            .map(|(&value, counts)| (if value.is_nan() { end } else { value }, counts.0));
        Ranking::of_buckets(buckets.collect()).auc()
    };
    let has_blanks = values.iter().zip(by_code).any(|(value, counts)| value.is_nan() && counts.rows() > 0);
    let ends = [f64::INFINITY, f64::NEG_INFINITY].into_iter().take(1 + usize::from(has_blanks));
    ends.map(with_blanks_at).map(|auc| auc.max(1.0 - auc)).fold(0.5, f64::max)
}

/// How far the hit rate ranges over the values of a column of numbers or dates, as a multiple of the rarer class's
/// share. It is 0 where chance explains that.
pub fn sway(column: &Column, outcome: &Outcome) -> f64 {
    const RANGES: usize = 8;
    // Chance reaches this, half of a chi-square with seven degrees of freedom, once in a hundred columns.
    const BY_CHANCE: f64 = 9.2;
    let values = column.values(column.notation);
    let bins = cuts::bins(&cuts::choose(&cuts::tally(&values, &column.counts()), RANGES - 1), &values);
    let mut by_bin = [Counts::default(); RANGES + 1];
    for &row in &outcome.known {
        by_bin[usize::from(bins[column.codes.get(row as usize)])].0
            [usize::from(outcome.labels[row as usize])] += 1;
    }
    // Bin 0 holds the blanks, which no date of the data changes.
    let filled = &by_bin[1..];
    let all: Counts = filled.iter().copied().sum();
    if filled.iter().map(|counts| counts.log_likelihood()).sum::<f64>() - all.log_likelihood() <= BY_CHANCE {
        return 0.0;
    }
    let rate = |counts: &Counts| f64::from(counts.0[1]) / f64::from(counts.rows());
    let rates = || filled.iter().filter(|counts| counts.rows() > 0).map(rate);
    (rates().fold(0.0, f64::max) - rates().fold(1.0, f64::min)) / rate(&all).min(1.0 - rate(&all))
}
