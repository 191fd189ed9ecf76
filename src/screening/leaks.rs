//! Finds columns that give the outcome away because they were written down after it.

use crate::base::problem::{Problem, percent};
use crate::base::{cuts, math};
use crate::cells::{Notation, words};
use crate::metrics::Ranking;
use crate::problem;
use crate::question::Outcome;
use crate::table::Column;

/// A column whose AUC alone reaches this is left out.
const DECISIVE_AUC: f64 = 0.985;
/// One that reaches this is pointed out.
const SUSPICIOUS_AUC: f64 = 0.95;
const FOLDS: usize = 5;

/// What is wrong with a column.
pub enum Finding {
    /// It must be left out.
    Leak(Problem),
    /// It may be honest, but deserves a look.
    Suspicious(Problem),
}

/// Examines columns against one outcome.
pub struct Examiner<'a> {
    rows: Vec<u32>,
    labels: &'a [bool],
    /// By position in `rows`.
    folds: Vec<u8>,
    totals: [u32; 2],
}

impl<'a> Examiner<'a> {
    /// Rows of one of `groups` share a fold, so that copies cannot vouch for each other.
    pub fn new(outcome: &'a Outcome, groups: &[u32]) -> Self {
        let rows = outcome.known.clone();
        let folds = rows
            .iter()
            .map(|&row| (crate::sampling::Seed(0).at(groups[row as usize] as usize).0 % FOLDS as u64) as u8)
            .collect();
        let hits = math::hits(&outcome.labels) as u32;
        Self { totals: [rows.len() as u32 - hits, hits], rows, labels: &outcome.labels, folds }
    }

    /// The column's fault, if it has one.
    pub fn examine(&self, column: &Column) -> Option<Finding> {
        // With a handful of hits, some column always separates them by chance.
        if self.totals[0].min(self.totals[1]) < 8 {
            return None;
        }
        let mut by_code = vec![[0u32; 2]; column.dictionary.len()];
        self.rows.iter().for_each(|&row| {
            by_code[column.codes.get(row as usize)][usize::from(self.labels[row as usize])] += 1
        });
        let values = matches!(column.notation, Notation::Number(..) | Notation::Date(..))
            .then(|| column.values(column.notation));
        let auc = match &values {
            Some(values) => {
                self.ordered_auc(values, &by_code).max(self.bucket_auc(column, &self.bins(values, &by_code)))
            }
            None => self.bucket_auc(
                column,
                &column
                    .levels()
                    .of_code
                    .iter()
                    .map(|level| level.map_or(0, |level| level + 1))
                    .collect::<Vec<_>>(),
            ),
        };
        let (name, shown) = (&column.name, format!("{auc:.3}"));
        if auc >= DECISIVE_AUC {
            return Some(Finding::Leak(problem!(
                "leak",
                "“{column}” was left out: alone it all but gives the outcome away (AUC {auc}), so it was probably recorded afterwards. Keep it only if it is known beforehand.",
                column = name,
                auc = shown
            )));
        }

        let is_blank = |code: usize| {
            values
                .as_ref()
                .map_or_else(|| words::is_empty(column.dictionary.get(code)), |values| values[code].is_nan())
        };
        let is_nothing = |code: usize| {
            let text = column.dictionary.get(code);
            is_blank(code)
                || values.as_ref().map_or_else(
                    || words::means_nothing(text) || words::yes_no(text) == Some(false),
                    |values| values[code] == 0.0,
                )
        };
        let sum = |chosen: &dyn Fn(usize) -> bool| {
            (0..by_code.len())
                .filter(|&code| chosen(code))
                .fold([0, 0], |sum, code| [sum[0] + by_code[code][0], sum[1] + by_code[code][1]])
        };
        let (blank, filled) = (sum(&is_blank), sum(&|code| !is_blank(code)));
        // Among reasons, one such as "Still a customer" stands for none.
        let usual = (0..by_code.len()).max_by_key(|&code| by_code[code][0]);
        let is_reasons = values.is_none() && by_code.len() > 4;
        let unusual = sum(&|code| is_reasons && Some(code) != usual && !is_blank(code));
        if let Some(counts) = [filled, sum(&|code| !is_nothing(code)), unusual]
            .into_iter()
            .find(|&counts| self.only_with(counts, 1))
        {
            return Some(Finding::Leak(problem!(
                "leak-filled",
                "“{column}” was left out: it has a value in {count} rows, and those are hits, so it was probably filled in after the outcome. Keep it only if it is known beforehand.",
                column = name,
                count = counts[0] + counts[1]
            )));
        }
        if self.only_with(blank, 1) {
            return Some(Finding::Leak(problem!(
                "leak-blank",
                "“{column}” was left out: it is blank in {count} rows, and those are hits, so it was probably cleared after the outcome. Keep it only if it is known beforehand.",
                column = name,
                count = blank[0] + blank[1]
            )));
        }
        if auc >= SUSPICIOUS_AUC {
            return Some(Finding::Suspicious(problem!(
                "suspicious-column",
                "“{column}” alone predicts the outcome unusually well (AUC {auc}). Check that it is known before the outcome, and leave it out if not.",
                column = name,
                auc = shown
            )));
        }
        let holds_all_hits = |counts: &[u32; 2]| {
            counts[1] == self.totals[1] && counts[1] >= 30 && counts[0] * 5 <= self.totals[0]
        };
        if let Some(code) = by_code.iter().position(holds_all_hits) {
            return Some(Finding::Suspicious(problem!(
                "suspicious-step",
                "Every hit has “{value}” in “{column}”, and few others do, so it may be a step on the way to the outcome. Check that it is known beforehand, and leave it out if not.",
                column = name,
                value = column.dictionary.get(code),
            )));
        }
        let telling = (0..by_code.len())
            .find(|&code| self.only_with(by_code[code], 1) && by_code[code][1] * 10 >= self.totals[1])?;
        Some(Finding::Suspicious(problem!(
            "suspicious-value",
            "Where “{column}” is “{value}”, every customer is a hit, and that covers {share} of all hits. Check that it is known before the outcome, and leave it out if not.",
            column = name,
            value = column.dictionary.get(telling),
            share = percent(f64::from(by_code[telling][1]) / f64::from(self.totals[1])),
        )))
    }

    /// Whether rows with these counts are of one `class`, a slip in a hundred aside, and too many for that to be chance.
    fn only_with(&self, counts: [u32; 2], class: usize) -> bool {
        let rate = f64::from(self.totals[class]) / self.rows.len() as f64;
        let expected_others = f64::from(counts[class]) * (1.0 - rate) / rate;
        counts[class] >= 10
            && f64::from(counts[class]) * rate.ln() < -16.0
            && f64::from(counts[1 - class]) <= 0.01 * expected_others.min(f64::from(counts[class]))
    }

    /// The AUC of the values as they stand, in the better direction and with blanks at the better end.
    fn ordered_auc(&self, values: &[f64], by_code: &[[u32; 2]]) -> f64 {
        let with_blanks_at = |end: f64| {
            Ranking::of_buckets(
                values
                    .iter()
                    .map(|&value| if value.is_nan() { end } else { value })
                    .zip(by_code.iter().copied())
                    .collect(),
            )
            .auc()
        };
        let any_blank = values.iter().zip(by_code).any(|(value, counts)| value.is_nan() && *counts != [0, 0]);
        [f64::INFINITY, f64::NEG_INFINITY]
            .into_iter()
            .take(1 + usize::from(any_blank))
            .map(with_blanks_at)
            .map(|auc| auc.max(1.0 - auc))
            .fold(0.5, f64::max)
    }

    /// Each code's bin, with few enough bins that each holds several rows.
    fn bins(&self, values: &[f64], by_code: &[[u32; 2]]) -> Vec<u32> {
        let counts: Vec<_> = by_code.iter().map(|counts| counts[0] + counts[1]).collect();
        let most = (self.rows.len() / 10).clamp(4, cuts::MOST_CUTS);
        cuts::bins(&cuts::choose(&cuts::tally(values, &counts), most), values)
            .into_iter()
            .map(u32::from)
            .collect()
    }

    /// The cross-validated AUC of scoring each row by the hit rate of its bucket.
    fn bucket_auc(&self, column: &Column, bucket_of_code: &[u32]) -> f64 {
        let mut counts =
            vec![[[0u32; 2]; FOLDS]; bucket_of_code.iter().max().map_or(0, |&last| last as usize + 1)];
        for (&row, &fold) in self.rows.iter().zip(&self.folds) {
            counts[bucket_of_code[column.codes.get(row as usize)] as usize][usize::from(fold)]
                [usize::from(self.labels[row as usize])] += 1;
        }
        let rate = f64::from(self.totals[1]) / self.rows.len() as f64;
        let scored = counts.iter().flat_map(|folds| {
            let all = [0, 1].map(|class| folds.iter().map(|fold| fold[class]).sum::<u32>());
            folds.iter().map(move |own| {
                (
                    (f64::from(all[1] - own[1]) + rate)
                        / (f64::from(all[0] + all[1] - own[0] - own[1]) + 1.0),
                    *own,
                )
            })
        });
        Ranking::of_buckets(scored.collect()).auc()
    }
}
