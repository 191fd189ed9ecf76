//! What is tried for one head, and how.

use super::{Candidate, Choice, Effort, Rows, portfolio};
use crate::base::problem::Result;
use crate::calibration::Method;
use crate::learners::Size;
use crate::sampling::{Seed, Split};

/// The folds for candidates that the caller chose.
const USUAL_FOLDS: usize = 5;

/// Everything about a head that is settled before the first job.
#[derive(Clone)]
pub struct Plan {
    /// What to try.
    pub candidates: Vec<Candidate>,
    /// How they become one model.
    pub choice: Choice,
    /// Whether candidates that are plainly losing after one fold are dropped.
    pub races: bool,
    /// What the candidates are compared on.
    pub inner: Inner,
    /// None to choose.
    pub calibration: Option<Method>,
    /// The root seed.
    pub seed: Seed,
}

/// The splits that candidates are compared on, and that the blend and the calibrator learn from.
#[derive(Clone)]
pub enum Inner {
    /// This many folds.
    Folds(usize),
    /// This one.
    Given(Split),
}

impl Plan {
    /// Blends these `candidates`.
    pub fn of(candidates: Vec<Candidate>, seed: Seed) -> Self {
        Self {
            candidates,
            choice: Choice::Blend,
            races: false,
            inner: Inner::Folds(USUAL_FOLDS),
            calibration: None,
            seed,
        }
    }

    /// Races and blends the default candidates that suit these `rows`.
    pub fn usual(effort: Effort, data: &Rows, rows: &[u32], seed: Seed) -> Result<Self> {
        let portfolio = portfolio::choose(
            effort,
            Size::of(&data.frame, rows.len()),
            data.targets.take(rows).information(),
        );
        let mut candidates = Candidate::parse_all(&portfolio.candidates)?;
        candidates.retain(|candidate| candidate.suits(&data.targets));
        Ok(Self { races: true, inner: Inner::Folds(portfolio.folds), ..Self::of(candidates, seed) })
    }

    /// About how many candidates and folds [`Plan::usual`] has for a table of this `size`, before its outcome is read.
    pub fn usual_extent(effort: Effort, size: Size) -> (usize, usize) {
        let portfolio = portfolio::choose(effort, size, size.rows / 4.0);
        (portfolio.candidates.len(), portfolio.folds)
    }

    /// The same plan with no candidate getting these `inputs`.
    pub fn without(&self, inputs: &[usize]) -> Self {
        let without = |candidate: &Candidate| Candidate { withheld: inputs.to_vec(), ..candidate.clone() };
        Self { candidates: self.candidates.iter().map(without).collect(), ..self.clone() }
    }

    /// The seed that divides this many rows.
    pub fn seed_of_splits(&self, rows: usize) -> Seed {
        self.seed.of("folds").at(rows)
    }

    /// The splits of `rows` that the candidates are compared on.
    pub fn splits(&self, data: &Rows, rows: &[u32]) -> Result<Vec<Split>> {
        match &self.inner {
            Inner::Folds(count) => data.folds(rows, *count, self.seed_of_splits(rows.len())),
            Inner::Given(split) => Ok(vec![split.clone()]),
        }
    }

    /// Roughly the nanoseconds of fitting the head on `rows`.
    pub fn cost(&self, data: &Rows, rows: &[u32]) -> Result<f64> {
        let splits = self.splits(data, rows)?;
        let of_all = |rows: usize| {
            self.candidates
                .iter()
                .map(|candidate| candidate.costs(Size::of(&data.frame, rows)).total())
                .sum::<f64>()
        };
        Ok(of_all(splits[0].train.len()) * splits.len() as f64
            + of_all(rows.len()) / self.candidates.len() as f64)
    }
}
