//! Isotonic regression, by pooling adjacent violators.

use crate::metrics::Ranking;

struct Pool {
    from: f64,
    to: f64,
    hits: f64,
    rows: f64,
}

/// The corners of the rising curve that fits the labels best.
pub fn fit(scores: &[f64], labels: &[bool]) -> Vec<(f64, f64)> {
    let mut pools: Vec<Pool> = Vec::new();
    for block in Ranking::new(labels, scores, [1.0; 2]).blocks().rev() {
        let mut pool =
            Pool { from: block.score, to: block.score, hits: block.hits, rows: block.hits + block.others };
        while let Some(lower) = pools.pop_if(|lower| lower.hits * pool.rows >= pool.hits * lower.rows) {
            pool = Pool {
                from: lower.from,
                to: pool.to,
                hits: lower.hits + pool.hits,
                rows: lower.rows + pool.rows,
            };
        }
        pools.push(pool);
    }
    let rate = |at: usize| pools.get(at).map(|pool| pool.hits / pool.rows);
    let mut corners = Vec::new();
    for (at, pool) in pools.iter().enumerate() {
        // An end with no hits, or nothing else, shows only that its rate is beyond its neighbour's.
        let margin = 0.5 / (pool.rows + 1.0);
        let probability = match pool.hits / pool.rows {
            0.0 => margin.min(rate(at + 1).unwrap_or(1.0) / 2.0),
            1.0 => (1.0 - margin).max((1.0 + at.checked_sub(1).and_then(rate).unwrap_or(0.0)) / 2.0),
            rate => rate,
        };
        corners.push((pool.from, probability));
        corners.extend((pool.to > pool.from).then_some((pool.to, probability)));
    }
    corners
}

/// The curve's height at `score`.
pub fn interpolate(corners: &[(f64, f64)], score: f64) -> f64 {
    let above = corners.partition_point(|corner| corner.0 <= score);
    match (above.checked_sub(1).map(|below| corners[below]), corners.get(above)) {
        (Some(low), Some(high)) => low.1 + (high.1 - low.1) * (score - low.0) / (high.0 - low.0),
        (Some(end), None) | (None, Some(&end)) => end.1,
        (None, None) => 0.5,
    }
}
