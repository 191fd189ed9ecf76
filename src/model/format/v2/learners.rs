//! The stored learners, and the small ones in full.

use serde::{Deserialize, Serialize};

use super::design::{Design, read_matrix, write_matrix};
use super::networks::{Networks, Stack};
use super::storage::{Array, Reader, Real, Writer, read_all};
use super::trees::{Curves, Link, Trees};
use crate::learners::{self, Fitted, linear, neighbours};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Learner {
    Linear(Linear),
    Trees(Trees),
    Curves(Curves),
    Likelihoods(Likelihoods),
    Neighbours(Neighbours),
    Kernel(Kernel),
    Networks(Networks),
    Stack(Stack),
}

impl Learner {
    pub fn write(fitted: &Fitted, file: &mut Writer) -> Self {
        match fitted {
            Fitted::Linear(model) => Self::Linear(Linear::write(model, file)),
            Fitted::Trees(model) => Self::Trees(Trees::write(model, file)),
            Fitted::Curves(model) => Self::Curves(Curves::write(model, file)),
            Fitted::Likelihoods(model) => Self::Likelihoods(Likelihoods::write(model, file)),
            Fitted::Neighbours(model) => Self::Neighbours(Neighbours::write(model, file)),
            Fitted::Kernel(model) => Self::Kernel(Kernel::write(model, file)),
            Fitted::Networks(model) => Self::Networks(Networks::write(model, file)),
            Fitted::Stack(model) => Self::Stack(Stack::write(model, file)),
        }
    }

    pub fn read(self, file: &Reader) -> Option<Fitted> {
        match self {
            Self::Linear(model) => model.read(file).map(Fitted::Linear),
            Self::Trees(model) => model.read(file).map(Fitted::Trees),
            Self::Curves(model) => model.read(file).map(Fitted::Curves),
            Self::Likelihoods(model) => model.read(file).map(Fitted::Likelihoods),
            Self::Neighbours(model) => model.read(file).map(Fitted::Neighbours),
            Self::Kernel(model) => model.read(file).map(Fitted::Kernel),
            Self::Networks(model) => model.read(file).map(Fitted::Networks),
            Self::Stack(model) => model.read(file).map(Fitted::Stack),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Linear {
    design: Design,
    weights: Array<f32>,
    intercept: Real,
}

impl Linear {
    fn write(linear::Linear { design, weights, intercept }: &linear::Linear, file: &mut Writer) -> Self {
        file.require("learner/linear");
        Self {
            design: Design::write(design, file),
            weights: file.array(weights),
            intercept: Real(*intercept),
        }
    }

    fn read(self, file: &Reader) -> Option<linear::Linear> {
        Some(linear::Linear {
            design: self.design.read(file)?,
            weights: file.array(self.weights)?,
            intercept: self.intercept.0,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Likelihoods {
    prior: Real,
    terms: Vec<Likelihood>,
}

#[derive(Serialize, Deserialize)]
struct Likelihood {
    evidence: Evidence,
    average: Real,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Evidence {
    /// Each of the non-hits, and then of the hits.
    Normal {
        means: [Real; 2],
        deviations: [Real; 2],
    },
    Levels {
        ratios: Array<f64>,
    },
}

impl Likelihoods {
    fn write(learners::Likelihoods { prior, terms }: &learners::Likelihoods, file: &mut Writer) -> Self {
        file.require("learner/likelihoods");
        let write_term = |(evidence, average): &(learners::Evidence, f64)| Likelihood {
            evidence: match evidence {
                learners::Evidence::Normal(classes) => Evidence::Normal {
                    means: classes.map(|(mean, _)| Real(mean)),
                    deviations: classes.map(|(_, deviation)| Real(deviation)),
                },
                learners::Evidence::Levels(ratios) => Evidence::Levels { ratios: file.array(ratios) },
            },
            average: Real(*average),
        };
        Self { prior: Real(*prior), terms: terms.iter().map(write_term).collect() }
    }

    fn read(self, file: &Reader) -> Option<learners::Likelihoods> {
        let read_term = |Likelihood { evidence, average }| {
            let evidence = match evidence {
                Evidence::Normal { means, deviations } => {
                    learners::Evidence::Normal([0, 1].map(|class| (means[class].0, deviations[class].0)))
                }
                Evidence::Levels { ratios } => learners::Evidence::Levels(file.array(ratios)?),
            };
            Some((evidence, average.0))
        };
        Some(learners::Likelihoods { prior: self.prior.0, terms: read_all(self.terms, read_term)? })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Neighbours {
    design: Design,
    rows: Array<f32>,
    labels: Array<u8>,
    vote: Vote,
    link: Link,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Vote {
    Nearest { k: usize },
    Inverse,
    Dudani,
}

impl Neighbours {
    fn write(model: &neighbours::Neighbours, file: &mut Writer) -> Self {
        file.require("learner/neighbours");
        Self {
            design: Design::write(&model.design, file),
            rows: write_matrix(&model.rows, file),
            labels: file.array(bytemuck::cast_slice(&model.labels)),
            vote: match model.vote {
                neighbours::Vote::Nearest(k) => Vote::Nearest { k },
                neighbours::Vote::Improved(neighbours::Weights::Inverse) => Vote::Inverse,
                neighbours::Vote::Improved(neighbours::Weights::Dudani) => Vote::Dudani,
            },
            link: Link::write(model.link),
        }
    }

    fn read(self, file: &Reader) -> Option<neighbours::Neighbours> {
        let design = self.design.read(file)?;
        let labels: Vec<_> = file.bytes(self.labels)?.iter().map(|&label| label != 0).collect();
        let rows = read_matrix(self.rows, labels.len(), design.width(), file)?;
        let vote = match self.vote {
            Vote::Nearest { k } => neighbours::Vote::Nearest(k),
            Vote::Inverse => neighbours::Vote::Improved(neighbours::Weights::Inverse),
            Vote::Dudani => neighbours::Vote::Improved(neighbours::Weights::Dudani),
        };
        Some(neighbours::Neighbours::from_parts(design, rows, labels, vote, self.link.read()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Kernel {
    design: Design,
    support: Array<f32>,
    weights: Array<f32>,
    gamma: Real,
    intercept: Real,
}

impl Kernel {
    fn write(model: &neighbours::Kernel, file: &mut Writer) -> Self {
        let neighbours::Kernel { design, support, weights, gamma, intercept } = model;
        file.require("learner/kernel");
        Self {
            design: Design::write(design, file),
            support: write_matrix(support, file),
            weights: file.array(weights),
            gamma: Real::of_single(*gamma),
            intercept: Real(*intercept),
        }
    }

    fn read(self, file: &Reader) -> Option<neighbours::Kernel> {
        let design = self.design.read(file)?;
        let weights = file.array(self.weights)?;
        let support = read_matrix(self.support, weights.len(), design.width(), file)?;
        let gamma = self.gamma.single();
        Some(neighbours::Kernel { design, support, weights, gamma, intercept: self.intercept.0 })
    }
}
