//! Support vector machines: linear, by the squared hinge loss, and with a radial kernel, by SMO.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::{Kernel, smo};
use crate::base::math::pick;
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Design, Scaling};
use crate::learners::linear::{Cost, Linear, Objective};
use crate::learners::{Capabilities, Fit, Fitted, Learn, Size, Training};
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

impl Learn for Svm {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({ "kernel": [KernelKind::Rbf, KernelKind::Linear] })
    }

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
                cost: Cost::SquaredHinge,
                targets: training.targets,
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
            smo::solve(&matrix, &pick(training.labels(), &rows), self.c as f32, gamma, training.progress);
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
