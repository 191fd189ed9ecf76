//! How the outcome moves with each of the columns that matter most.

use serde::Serialize;
use tsify::Tsify;

use crate::base::math::{logit, sigmoid};
use crate::base::sorting::Sorting;
use crate::features::{BLANK, Feature, FeatureKind, Input, OTHER, Reading};
use crate::metrics::wilson;
use crate::training::dataset::Rows;

const MOST_RANGES: usize = 8;
const MOST_LEVELS: usize = 10;

/// The outcome by the value of one column, among the training rows.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Driver {
    /// The column.
    pub column: String,
    /// What its values are.
    pub kind: FeatureKind,
    /// Its ranges in order, or its commonest values by hit rate; then the rest and the blanks.
    pub bands: Vec<Band>,
}

/// The customers with one value, or in one range.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Band {
    /// For a category, the value.
    pub value: Option<String>,
    /// For a number, the least and the greatest value.
    pub range: Option<(f64, f64)>,
    /// Whether these are the blanks. With no value or range either, they are the rarer values together.
    pub blank: bool,
    /// How they did.
    #[serde(flatten)]
    pub outcome: Share,
}

/// The size and hit rate of some customers.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
pub struct Share {
    /// Their share of all customers.
    pub share: f64,
    /// Their hit rate.
    pub rate: f64,
    /// Its lower 95% bound.
    pub low: f64,
    /// Its upper bound.
    pub high: f64,
}

impl Share {
    /// Of these non-hits and hits among `all`. `shift` takes log-odds to the real base rate.
    pub fn new(counts: [u32; 2], all: [u32; 2], shift: f64) -> Self {
        let weighted = |[others, hits]: [u32; 2]| f64::from(others) + f64::from(hits) * shift.exp();
        let (hits, rows) = (f64::from(counts[1]), f64::from(counts[0] + counts[1]));
        let real = |rate: f64| if shift == 0.0 { rate } else { sigmoid(logit(rate) + shift) };
        let [low, high] = wilson(hits, rows).map(real);
        Self {
            share: weighted(counts) / weighted(all).max(1e-9),
            rate: real(hits / rows.max(1.0)),
            low,
            high,
        }
    }
}

fn sum(counts: impl IntoIterator<Item = [u32; 2]>) -> [u32; 2] {
    counts.into_iter().fold([0, 0], |sum, more| [sum[0] + more[0], sum[1] + more[1]])
}

impl Driver {
    /// The driver for `feature`, whose values are `input`, over `rows`.
    pub fn new(feature: &Feature, input: &Input, data: &Rows, rows: &[u32], shift: f64) -> Self {
        let mut by_code = vec![[0; 2]; input.coding.values.len()];
        rows.iter().for_each(|&row| {
            by_code[input.codes.get(row as usize)][usize::from(data.labels[row as usize])] += 1
        });
        let mut by_bin = vec![([0; 2], f64::INFINITY, f64::NEG_INFINITY); input.scale().bins()];
        for (&value, &counts) in
            input.coding.values.iter().zip(&by_code).filter(|(_, counts)| **counts != [0; 2])
        {
            let (total, low, high) = &mut by_bin[input.scale().bin(value)];
            (*total, *low, *high) = (sum([*total, counts]), value.min(*low), value.max(*high));
        }
        let all = sum(by_code);
        let band = |counts: [u32; 2]| Band { outcome: Share::new(counts, all, shift), ..Band::default() };
        let size = |bin: usize| by_bin[bin].0[0] + by_bin[bin].0[1];
        let mut bands: Vec<_> = if let Reading::Category(levels) = &feature.reading {
            let mut order: Vec<_> = (OTHER + 1..by_bin.len()).collect();
            order.order_by_integer(|&level| -i64::from(size(level)));
            let rest =
                sum(order.drain(order.len().min(MOST_LEVELS)..).chain([OTHER]).map(|level| by_bin[level].0));
            let mut named: Vec<_> = order
                .into_iter()
                .map(|level| Band {
                    value: Some(levels[level - OTHER - 1].1.clone()),
                    ..band(by_bin[level].0)
                })
                .collect();
            named.order_by_number(|band| -band.outcome.rate);
            named.into_iter().chain([band(rest)]).collect()
        } else {
            let (filled, mut passed) = ((1..by_bin.len()).map(size).sum::<u32>(), 0);
            let is_few = by_bin.len() <= MOST_RANGES + 1;
            let range_of = |bin: usize| {
                passed += size(bin);
                (
                    if is_few {
                        bin
                    } else {
                        (f64::from(passed - size(bin) / 2) / f64::from(filled + 1) * MOST_RANGES as f64)
                            as usize
                    },
                    bin,
                )
            };
            let ranges: Vec<_> = (1..by_bin.len()).filter(|&bin| size(bin) > 0).map(range_of).collect();
            let joined = |bins: &[(usize, usize)]| Band {
                range: Some((by_bin[bins[0].1].1, by_bin[bins[bins.len() - 1].1].2)),
                ..band(sum(bins.iter().map(|&(_, bin)| by_bin[bin].0)))
            };
            ranges.chunk_by(|a, b| a.0 == b.0).map(joined).collect()
        };
        bands.push(Band { blank: true, ..band(by_bin[BLANK].0) });
        // A band of a customer or two would show their outcomes, and teach nothing.
        bands.retain(|band| band.outcome.share * rows.len() as f64 >= 4.5);
        Self { column: feature.name.clone(), kind: feature.kind(), bands }
    }
}
