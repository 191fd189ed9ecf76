//! Networks for plain tables: the multilayer perceptron, and the small one of ELSA/ANN.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::Networks;
use super::encoder::Encoder;
use super::learning::{Learning, Regime};
use super::network::Architecture;
use crate::base::jobs::Step;
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::Scaling;
use crate::learners::{Capabilities, Details, Fit, Fitted, Learn, Size, Training};

/// A multilayer perceptron, stopped early on rows that it holds out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Mlp {
    /// The units of each hidden layer. Default [64, 32].
    pub hidden: Vec<usize>,
    /// The most passes over the rows. Default 100.
    pub epochs: usize,
    /// The rows in a step. Default 128.
    pub batch: usize,
    /// Adam's rate. Default 0.003.
    pub learning_rate: f64,
    /// The share of each weight lost in a step, per unit of rate. Default 0.05.
    pub weight_decay: f64,
    /// Stop after this many epochs without progress. Default 4.
    pub early_stopping: usize,
    /// How numbers are encoded. Default `"smooth"`.
    pub scaling: Scaling,
}

impl Default for Mlp {
    fn default() -> Self {
        Self {
            hidden: vec![64, 32],
            epochs: 100,
            batch: 128,
            learning_rate: 0.003,
            weight_decay: 0.05,
            early_stopping: 4,
            scaling: Scaling::Smooth,
        }
    }
}

impl Regime {
    pub(super) fn check(&self) -> Result<()> {
        in_range("epochs", self.epochs, 1..=2000)?;
        in_range("batch", self.batch, 1..=65_536)?;
        in_range("learningRate", self.learning_rate, 1e-6..=0.1)?;
        in_range("weightDecay", self.weight_decay, 0.0..=5.0)
    }
}

impl Mlp {
    fn regime(&self) -> Regime {
        Regime {
            epochs: self.epochs,
            batch: self.batch,
            learning_rate: self.learning_rate,
            weight_decay: self.weight_decay,
        }
    }
}

impl Learn for Mlp {
    fn capabilities(&self) -> Capabilities {
        Capabilities { bagged: true, ..Capabilities::FITS_HITS }
    }

    fn choices(&self) -> Value {
        json!({ "scaling": Scaling::ALL })
    }

    fn check(&self) -> Result<()> {
        in_range("hidden.length", self.hidden.len(), 1..=6)?;
        self.hidden.iter().try_for_each(|&units| in_range("hidden", units, 1..=1024))?;
        in_range("earlyStopping", self.early_stopping, 1..=2000)?;
        self.regime().check()
    }

    fn cost(&self, size: Size) -> f64 {
        let weights = 2.0 * size.columns * self.hidden[0] as f64
            + self.hidden.windows(2).map(|pair| (pair[0] * pair[1]) as f64).sum::<f64>();
        self.epochs.min(10 + self.early_stopping) as f64 * size.rows * (150.0 + weights / 5.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let mut model = Networks::new(
            Encoder::fit(training.frame, Some(self.scaling))?,
            Architecture { branches: Vec::new(), hidden: self.hidden.clone() },
        );
        let (network, data, mut epochs) = (model.network(), model.encoder.encode(training.frame), Vec::new());
        model.add(
            Learning::new(&network, &data, training.labels(), self.regime(), training.seed).until_no_better(
                training,
                self.early_stopping,
                &mut epochs,
            ),
            &data,
        );
        Ok(Fit { details: Details { epochs, ..Details::default() }, ..Fitted::Networks(model).into() })
    }
}

/// ELSA/ANN: an evolutionary search for columns, and a network with one hidden layer on those that it finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ElsaAnn {
    /// The most sets of columns to try. Default 240.
    pub evaluations: usize,
    /// The agents at the start, and about as many as the energy supports. Default 20.
    pub agents: usize,
    /// The depth of the list at which the share of hits captured is judged. Default 0.2.
    pub depth: f64,
    /// The hidden units. Default 8.
    pub units: usize,
    /// The passes over the rows for each network. Default 10.
    pub epochs: usize,
}

impl Default for ElsaAnn {
    fn default() -> Self {
        Self { evaluations: 240, agents: 20, depth: 0.2, units: 8, epochs: 10 }
    }
}

impl ElsaAnn {
    fn regime(&self) -> Regime {
        Regime { epochs: self.epochs, batch: 64, learning_rate: 0.01, weight_decay: 0.1 }
    }
}

/// This is the network alone. The search hands out jobs, so it belongs to training.
impl Learn for ElsaAnn {
    fn capabilities(&self) -> Capabilities {
        Capabilities::FITS_HITS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("evaluations", self.evaluations, 1..=100_000)?;
        in_range("agents", self.agents, 2..=500)?;
        in_range("depth", self.depth, 0.01..=0.9)?;
        in_range("units", self.units, 1..=256)?;
        self.regime().check()
    }

    fn cost(&self, size: Size) -> f64 {
        self.epochs as f64 * size.rows * (120.0 + size.columns * self.units as f64 / 6.0)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let mut model = Networks::new(
            Encoder::fit(training.frame, Some(Scaling::Robust))?,
            Architecture { branches: Vec::new(), hidden: vec![self.units] },
        );
        let (network, data, mut rows) =
            (model.network(), model.encoder.encode(training.frame), training.frame.all_rows());
        let mut learning = Learning::new(&network, &data, training.labels(), self.regime(), training.seed);
        for done in 0..self.epochs {
            learning.epoch(done + 1, &mut rows, self.regime().annealed(done, self.epochs), |_| {});
            (training.progress)(Step::of(done + 1, self.epochs));
        }
        model.add(learning.parameters, &data);
        Ok(Fitted::Networks(model).into())
    }
}
