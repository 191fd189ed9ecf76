//! The rows of a training run, and the ways to divide them.

use serde::{Deserialize, Serialize};

use crate::base::math::{self, pick};
use crate::base::packed;
use crate::base::problem::{Problem, Result};
use crate::features::Frame;
use crate::loss::{Loss, Targets};
use crate::problem;
use crate::sampling::{Population, Seed, Split};

/// With fewer hits or non-hits than this, no fold would have one to learn from and one to test on.
const FEWEST_OF_A_CLASS: usize = 2;

/// Inputs with their targets.
#[derive(Serialize, Deserialize)]
pub struct Rows {
    /// The inputs.
    pub frame: Frame,
    /// What is to be learnt.
    pub targets: Targets,
    /// Each row's group. The rows of a group stay in one fold.
    #[serde(with = "packed")]
    pub groups: Vec<u32>,
}

impl Rows {
    /// Rows with a yes-or-no outcome.
    pub fn of_hits(frame: Frame, labels: Vec<bool>, groups: Vec<u32>) -> Self {
        Self { frame, targets: Targets::hits(labels), groups }
    }

    /// Whether each row is a hit.
    pub fn labels(&self) -> &[bool] {
        &self.targets.labels
    }

    /// The share of hits among `rows`.
    pub fn hit_rate(&self, rows: &[u32]) -> f64 {
        math::hit_rate(&pick(self.labels(), rows))
    }

    /// The rows, for splitting.
    pub fn population(&self) -> Population<'_> {
        Population { strata: self.targets.strata(), groups: &self.groups }
    }

    /// Some of the rows.
    pub fn take(&self, rows: &[u32]) -> Self {
        Self {
            frame: self.frame.take(rows),
            targets: self.targets.take(rows),
            groups: pick(&self.groups, rows),
        }
    }

    /// These rows and then `more`. Both have plain hits for targets.
    pub fn followed_by(&self, more: &Self) -> Self {
        Self::of_hits(
            self.frame.followed_by(&more.frame),
            [self.labels(), more.labels()].concat(),
            [&self.groups[..], &more.groups].concat(),
        )
    }

    /// Up to `wanted` folds of `rows`: fewer if there are not that many groups with a hit, or with a non-hit.
    pub fn folds(&self, rows: &[u32], wanted: usize, seed: Seed) -> Result<Vec<Split>> {
        let groups_with = |classes: &[bool]| {
            let mut seen = Vec::new();
            for &row in rows.iter().filter(|&&row| classes.contains(&self.labels()[row as usize])) {
                let group = self.groups[row as usize];
                if seen.len() < wanted && !seen.contains(&group) {
                    seen.push(group);
                }
            }
            seen.len()
        };
        let count = match self.targets.loss {
            Loss::Logistic => groups_with(&[true]).min(groups_with(&[false])),
            Loss::Squared => groups_with(&[true, false]),
            Loss::Tweedie(_) => groups_with(&[true]),
        };
        if count < FEWEST_OF_A_CLASS {
            return Err(self.too_few(rows));
        }
        Ok(self.population().folds(rows, count, seed))
    }

    /// `split`, if both its sides have hits and non-hits.
    pub fn usable(&self, split: Split) -> Result<Split> {
        let is_mixed = |rows: &[u32]| (1..rows.len()).contains(&math::hits(&pick(self.labels(), rows)));
        if !is_mixed(&split.train) {
            return Err(self.too_few(&split.train));
        }
        if !is_mixed(&split.test) {
            return Err(problem!(
                "one-outcome-in-test",
                "The {count|# row set aside for testing does|# rows set aside for testing do} not hold both hits and non-hits, so nothing can be judged on them. Test on more rows, or by folds.",
                count = split.test.len()
            ));
        }
        Ok(split)
    }

    fn too_few(&self, rows: &[u32]) -> Problem {
        let hits = math::hits(&pick(self.labels(), rows));
        problem!(
            "too-few-rows",
            "There are only {hits|# hit|# hits} and {others|# non-hit|# non-hits} to learn from, or they are all copies of one customer. A useful model needs at least 50 of each.",
            hits = hits,
            others = rows.len() - hits
        )
    }
}
