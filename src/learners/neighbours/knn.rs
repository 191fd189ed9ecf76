//! k nearest neighbours, and the fitted form that it shares with the improved rule.

use std::cell::OnceCell;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::improved::{
    Weights, {self},
};
use super::{Points, Sieve};
use crate::base::options::in_range;
use crate::base::problem::Result;
use crate::features::{Design, Frame, Matrix, Scaling};
use crate::learners::trees::Link;
use crate::learners::{Fit, Fitted, Learn, Predict, Shape, Size, Training, unsuitable, vote_edge};

/// Scoring takes this many distances for each row.
const MOST_ROWS: usize = 100_000;

/// k nearest neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Knn {
    /// The number of neighbours, whose votes are equal. Default 5.
    pub k: usize,
    /// How numbers are scaled before distances are taken. Default `"standard"`.
    pub scaling: Scaling,
}

impl Default for Knn {
    fn default() -> Self {
        Self { k: 5, scaling: Scaling::Standard }
    }
}

impl Learn for Knn {
    fn check(&self) -> Result<()> {
        in_range("k", self.k, 1..=1000)
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * size.rows / 4.0 * (0.3 + size.columns / 12.0)
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        Ok(Fitted::Neighbours(Neighbours::new("knn", training, self.scaling, Vote::Nearest(self.k))?).into())
    }
}

/// The training rows themselves, which vote.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Neighbours {
    pub(crate) design: Design,
    pub(crate) rows: Matrix,
    pub(crate) labels: Vec<bool>,
    pub(crate) vote: Vote,
    pub(crate) link: Link,
    /// The rows, laid out for each kind of vote when it is first taken.
    #[serde(skip)]
    points: OnceCell<Points>,
    #[serde(skip)]
    sieve: OnceCell<Sieve>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Vote {
    /// This many, equally.
    Nearest(usize),
    /// As many as the distance curve says, weighted.
    Improved(Weights),
}

/// The training rows that voted on one customer. It names none of them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Neighbourhood {
    /// How many they were.
    pub k: u32,
    /// The hits among them.
    pub hits: u32,
    /// Their weighted vote.
    pub vote: f32,
}

impl Neighbours {
    pub(super) fn new(kind: &str, training: &Training, scaling: Scaling, vote: Vote) -> Result<Self> {
        if training.frame.rows > MOST_ROWS {
            return Err(unsuitable(kind, training.frame.rows, MOST_ROWS, "rows"));
        }
        let design = Design::fit(training.frame, scaling)?;
        let rows = design.matrix(training.frame);
        let link = Link::Probability(vote_edge(training.labels));
        Ok(Self::from_parts(design, rows, training.labels.to_vec(), vote, link))
    }

    pub(crate) fn from_parts(
        design: Design,
        rows: Matrix,
        labels: Vec<bool>,
        vote: Vote,
        link: Link,
    ) -> Self {
        Self { design, rows, labels, vote, link, points: OnceCell::new(), sieve: OnceCell::new() }
    }

    /// Who votes on each row.
    pub fn neighbourhoods(&self, frame: &Frame) -> Vec<Neighbourhood> {
        self.around(&self.design.matrix(frame))
    }

    fn around(&self, queries: &Matrix) -> Vec<Neighbourhood> {
        match self.vote {
            Vote::Nearest(count) => {
                let tally = |nearest: Vec<(f32, u32)>| {
                    let hits = nearest.iter().filter(|&&(_, row)| self.labels[row as usize]).count() as u32;
                    Neighbourhood {
                        k: nearest.len() as u32,
                        hits,
                        vote: hits as f32 / nearest.len().max(1) as f32,
                    }
                };
                let sieve = self.sieve.get_or_init(|| Sieve::new(&self.rows));
                sieve.nearest(&self.rows, queries, count, false).into_iter().map(tally).collect()
            }
            Vote::Improved(weights) => {
                let mut all = Vec::with_capacity(queries.rows());
                self.points
                    .get_or_init(|| Points::new(&self.rows))
                    .for_each_query(queries, |_, distances| {
                        all.push(improved::vote(distances, &self.labels, weights))
                    });
                all
            }
        }
    }

    fn margins_of(&self, queries: &Matrix) -> Vec<f64> {
        self.around(queries).into_iter().map(|around| self.link.margin(around.vote)).collect()
    }
}

impl Predict for Neighbours {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        self.margins_of(&self.design.matrix(frame))
    }

    fn effects(&self, frame: &Frame) -> Array2<f32> {
        self.design.effects_by_removal(frame, |queries| self.margins_of(queries))
    }

    fn cost_per_row(&self) -> f64 {
        self.labels.len() as f64
            * (self.rows.width as f64 / 12.0 + if let Vote::Improved(_) = self.vote { 4.0 } else { 0.3 })
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        let counted = !matches!(self.vote, Vote::Nearest(count) if !(1..=1000).contains(&count));
        shape.is_flat(&self.design)
            && self.rows.is_valid(self.design.width())
            && self.rows.rows() == self.labels.len()
            && !self.labels.is_empty()
            && counted
    }
}
