//! Support vector machines: linear, by the squared hinge loss, and with a radial kernel, by SMO.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wide::f32x4;

use super::{Points, smo};
use crate::base::math::{pick, to_lanes, total};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Design, Frame, Matrix, Scaling};
use crate::learners::linear::{Linear, Loss, Objective};
use crate::learners::{Fit, Fitted, Learn, Predict, Shape, Size, Training};
use crate::problem;

/// A support vector machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Svm {
    /// Default `"rbf"`.
    pub kernel: KernelKind,
    /// The cost of a margin error. Default 1.
    pub c: f64,
    /// The γ of exp(−γ × distance²). Default: one over the summed variance of the columns.
    pub gamma: Option<f64>,
    /// The radial kernel learns from a random sample of this many rows at most, since its time grows with their square. Default 20,000.
    pub max_rows: usize,
}

/// The shape of an SVM's boundary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum KernelKind {
    /// Flat.
    Linear,
    /// Curved: the radial basis function.
    Rbf,
}

impl Default for Svm {
    fn default() -> Self {
        Self { kernel: KernelKind::Rbf, c: 1.0, gamma: None, max_rows: 20_000 }
    }
}

/// A fitted radial SVM: its support vectors, which are training rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kernel {
    pub(crate) design: Design,
    pub(crate) support: Matrix,
    pub(crate) weights: Vec<f32>,
    pub(crate) gamma: f32,
    pub(crate) intercept: f64,
}

impl Learn for Svm {
    fn check(&self) -> Result<()> {
        in_range("c", self.c, 1e-4..=1e4)?;
        in_range("gamma", self.gamma.unwrap_or(1.0), 1e-9..=1e4)?;
        in_range("maxRows", self.max_rows, 100..=100_000)
    }

    fn cost(&self, size: Size) -> f64 {
        match self.kernel {
            KernelKind::Linear => crate::learners::Logistic::default().cost(size),
            KernelKind::Rbf => size.rows.min(self.max_rows as f64).powi(2) * (3.0 + size.columns / 6.0),
        }
    }

    fn notice(&self, size: Size) -> Option<Problem> {
        (self.kernel == KernelKind::Rbf && size.rows > self.max_rows as f64)
            .then(|| problem!("svm-sampled", "The support vector machine learns from a random sample of {count} rows, because its time grows with the square of the rows.", count = self.max_rows))
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        if self.kernel == KernelKind::Linear {
            let design = Design::fit(training.frame, Scaling::Standard)?;
            let objective = Objective {
                loss: Loss::SquaredHinge,
                labels: training.labels,
                positive_weight: 1.0,
                lambda: 1.0 / self.c,
            };
            let (weights, intercept) = objective.minimise(design.matrix(training.frame), training.progress);
            return Ok(Fitted::Linear(Linear { design, weights, intercept }).into());
        }
        let rows = training.seed.sample(&training.frame.all_rows(), self.max_rows);
        let frame = training.frame.take(&rows);
        let design = Design::fit(&frame, Scaling::Standard)?;
        let matrix = design.matrix(&frame);
        let variance = matrix.each_row().map(|row| f64::from(crate::base::math::dot(row, row))).sum::<f64>()
            / rows.len() as f64;
        let gamma = self.gamma.unwrap_or(1.0 / variance.max(1e-9)) as f32;
        let (weights, intercept) =
            smo::solve(&matrix, &pick(training.labels, &rows), self.c as f32, gamma, training.progress);
        let support: Vec<_> = (0..rows.len() as u32).filter(|&row| weights[row as usize] != 0.0).collect();
        Ok(Fitted::Kernel(Kernel {
            design,
            support: matrix.take(&support),
            weights: pick(&weights, &support),
            gamma,
            intercept,
        })
        .into())
    }
}

impl Kernel {
    fn margins_of(&self, queries: &Matrix) -> Vec<f64> {
        let points = Points::new(&self.support);
        let mut weights = to_lanes(self.weights.iter().copied());
        weights.resize(points.vectors(), f32x4::ZERO);
        let mut margins = vec![self.intercept; queries.rows()];
        points.scan(queries, 0..queries.rows(), |query, at, squares| {
            let sum = squares
                .iter()
                .zip(&weights[at..])
                .fold(f32x4::ZERO, |sum, (&square, &weight)| sum + weight * smo::radial(square, self.gamma));
            margins[query] += f64::from(total(sum));
        });
        margins
    }
}

impl Predict for Kernel {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        self.margins_of(&self.design.matrix(frame))
    }

    fn effects(&self, frame: &Frame) -> Array2<f32> {
        self.design.effects_by_removal(frame, |queries| self.margins_of(queries))
    }

    fn cost_per_row(&self) -> f64 {
        self.weights.len() as f64 * (1.0 + self.support.width as f64 / 12.0)
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        shape.is_flat(&self.design)
            && self.support.is_valid(self.design.width())
            && self.support.rows() == self.weights.len()
    }
}
