//! The fitted form of both kNN rules.

use std::cell::OnceCell;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Neighbourhood, Points, Sieve, Weights, reach};
use crate::base::problem::Result;
use crate::features::{Design, Frame, Matrix, Scaling};
use crate::learners::bounds::{too_large, vote_edge};
use crate::learners::trees::Link;
use crate::learners::{Predict, Shape};

/// Scoring takes this many distances for each row.
const MOST_ROWS: usize = 100_000;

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

impl Neighbours {
    pub(super) fn new(
        kind: &str,
        frame: &Frame,
        labels: &[bool],
        scaling: Scaling,
        vote: Vote,
    ) -> Result<Self> {
        if frame.rows > MOST_ROWS {
            return Err(too_large(kind, frame.rows, MOST_ROWS, "rows"));
        }
        let design = Design::fit(frame, scaling)?;
        let rows = design.matrix(frame);
        let link = Link::Probability(vote_edge(labels));
        Ok(Self::from_parts(design, rows, labels.to_vec(), vote, link))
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
                        all.push(reach::vote(distances, &self.labels, weights))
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
