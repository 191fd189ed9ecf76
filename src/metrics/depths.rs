//! The hit-rate-by-depth table.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Options, Ranking, wilson};
use crate::base::options::OneOrMany;

const DEFAULT_PERCENTS: [u8; 17] = [1, 2, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100];
const CURVE_POINTS: usize = 200;

/// What contacting the top of the list would have found.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Depth {
    /// The fraction of the list.
    pub depth: f64,
    /// The customers in it.
    pub customers: usize,
    /// The hits among them; fractional where the cut falls inside a tie.
    pub hits: f64,
    /// Hits per customer.
    pub hit_rate: f64,
    /// The lower 95% Wilson bound of the hit rate.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
    /// The hit rate over the base rate.
    pub lift: f64,
    /// The share of all hits.
    pub captured: f64,
}

/// The hits among the top `customers`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub struct CurvePoint {
    /// Counted from the top.
    pub customers: f64,
    /// The hits among them.
    pub hits: f64,
}

/// How many of `rows` customers are in the top `depth`.
pub fn customers_at(depth: f64, rows: usize) -> usize {
    ((depth * rows as f64).round() as usize).max(1)
}

/// The depths of the table, unless others are asked for.
pub fn usual_depths() -> impl Iterator<Item = f64> {
    DEFAULT_PERCENTS.into_iter().map(|percent| f64::from(percent) / 100.0)
}

pub(super) fn table(ranking: &Ranking, options: &Options) -> Vec<Depth> {
    let rows = ranking.rows();
    let usual = || usual_depths().filter(|_| options.top.is_none()).collect();
    let by_depth = options
        .depths
        .clone()
        .unwrap_or_else(usual)
        .into_iter()
        .map(|depth| (depth, customers_at(depth, rows)));
    let by_count = options
        .top
        .iter()
        .flat_map(OneOrMany::as_slice)
        .map(|&count| (count.min(rows) as f64 / rows as f64, count.min(rows)));
    by_depth.chain(by_count).map(|(depth, customers)| ranking.depth(depth, customers)).collect()
}

pub(super) fn curve(ranking: &Ranking) -> Vec<CurvePoint> {
    let points = ranking.rows().min(CURVE_POINTS);
    let customers = (0..=points).map(|point| (point as f64 * ranking.rows() as f64 / points as f64).round());
    customers.map(|customers| CurvePoint { customers, hits: ranking.hits_in_top(customers) }).collect()
}

impl Ranking {
    fn depth(&self, depth: f64, customers: usize) -> Depth {
        let hits = self.hits_in_top(customers as f64);
        let hit_rate = (hits / customers as f64).min(1.0);
        let [low, high] = self.interval(hits, customers as f64);
        Depth {
            depth,
            customers,
            hits,
            hit_rate,
            low,
            high,
            lift: hit_rate / (self.hits() / self.rows() as f64),
            captured: hits / self.hits(),
        }
    }

    /// The 95% bounds of a weighted hit rate: those of the rows really seen, reweighted.
    pub(super) fn interval(&self, hits: f64, customers: f64) -> [f64; 2] {
        let [other_weight, hit_weight] = self.weights;
        let seen = hits / hit_weight;
        wilson(seen, seen + (customers - hits).max(0.0) / other_weight)
            .map(|rate| rate * hit_weight / (rate * hit_weight + (1.0 - rate) * other_weight))
    }
}
