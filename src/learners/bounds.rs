//! Bounds that several learners keep to.

use crate::base::math;
use crate::base::problem::Problem;
use crate::problem;

/// The error for a table that has more of some `unit` than a learner can take.
pub fn too_large(kind: &str, count: usize, most: usize, unit: &str) -> Problem {
    problem!(
        "learner-too-large",
        "This table is too large for “{value}”: it has {count} {unit}, and the most is {limit}. Choose another learner, or a smaller table.",
        value = kind,
        count = count,
        unit = unit,
        unitCode = unit.replace(' ', "-"),
        limit = most
    )
}

/// How far a share of votes is kept from 0 and 1: little beside the rarer class's own share.
pub fn vote_edge(labels: &[bool]) -> f64 {
    let rate = math::hit_rate(labels);
    (rate.min(1.0 - rate) / 200.0).clamp(1e-7, 1e-3)
}
