//! The calibration table: predicted against observed rates, in ten bins.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Ranking;

const BINS: usize = 10;

/// How the calibration bins are cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum BinWidth {
    /// A tenth of the customers each.
    #[default]
    EqualCount,
    /// 0.1 of probability each; empty bins are left out.
    EqualWidth,
}

/// Customers with like probabilities.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct CalibrationBin {
    /// The lowest probability of the bin.
    pub from: f64,
    /// The highest.
    pub to: f64,
    /// Its customers.
    pub customers: f64,
    /// Their mean probability.
    pub predicted: f64,
    /// Their share of hits.
    pub observed: f64,
    /// The lower 95% Wilson bound of `observed`.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

pub(super) fn table(ranking: &Ranking, width: BinWidth) -> Vec<CalibrationBin> {
    // Until the end, `predicted` and `observed` hold sums.
    let mut bins = vec![CalibrationBin::default(); BINS];
    let edge = |bin: usize| (bin as f64 * ranking.rows() as f64 / BINS as f64).round();
    let (mut at, mut passed) = (0, 0.0);
    for block in ranking.blocks().rev() {
        let size = block.hits + block.others;
        let mut add = |bin: usize, customers: f64| {
            let bin = &mut bins[bin];
            bin.from = if bin.customers == 0.0 { block.score } else { bin.from };
            bin.to = block.score;
            bin.customers += customers;
            bin.predicted += customers * block.score;
            bin.observed += customers * block.hits / size;
        };
        if width == BinWidth::EqualWidth {
            add(((block.score * BINS as f64) as usize).min(BINS - 1), size);
            continue;
        }
        // A tie that straddles an edge is shared out, as in the depth table.
        let end = passed + size;
        while at + 1 < BINS && end > edge(at + 1) {
            if edge(at + 1) > passed {
                add(at, edge(at + 1) - passed);
                passed = edge(at + 1);
            }
            at += 1;
        }
        add(at, end - passed);
        passed = end;
    }
    let finish = |(at, bin): (usize, CalibrationBin)| {
        let [low, high] = ranking.interval(bin.observed, bin.customers);
        let (from, to) = if width == BinWidth::EqualWidth {
            (at as f64 / 10.0, (at + 1) as f64 / 10.0)
        } else {
            (bin.from, bin.to)
        };
        let predicted = (bin.predicted / bin.customers).clamp(bin.from, bin.to);
        CalibrationBin {
            from,
            to,
            customers: bin.customers,
            predicted,
            observed: bin.observed / bin.customers,
            low,
            high,
        }
    };
    bins.into_iter().enumerate().filter(|(_, bin)| bin.customers > 1e-6).map(finish).collect()
}
