//! Stacking: a forest, boosting, an LSTM and a CNN, each fitted on folds, with a CNN over their four outputs.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Networks;
use super::encoder::{Encoded, Encoder, Steps};
use super::learning::Regime;
use super::network::{Architecture, BranchKind};
use super::recurrent::{Common, USUAL_EPOCHS, lstm_learner};
use crate::base::math::{hit_rate, logit};
use crate::base::options::in_range;
use crate::base::problem::Result;
use crate::features::{Design, Frame, Matrix};
use crate::learners::trees::Ensemble;
use crate::learners::{Boosting, Fit, Fitted, Forest, Learn, Predict, Shape, Size, Training};

const BASES: usize = 4;
const FILTERS: usize = 32;
const HIDDEN: [usize; 2] = [32, 16];

lstm_learner! {
    /// Stacking with a CNN on top. The LSTM's parameters apply to the CNNs too, where they can.
    StackedCnn {
        /// Stop each network after this many epochs without progress. Default 8.
        early_stopping: usize = 8,
        /// The number of folds. Default 4.
        folds: usize = 4,
    }
}

/// A fitted stack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stack {
    /// For each fold, its forest and boosting, and its LSTM and CNN.
    pub(crate) folds: Vec<Bases>,
    /// The log-odds of the base rate, which is taken from their margins.
    pub(crate) centre: f64,
    pub(crate) top: Networks,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bases(pub [Ensemble; 2], pub [Networks; 2]);

impl Bases {
    fn each(&self) -> [&dyn Predict; BASES] {
        [&self.0[0], &self.0[1], &self.1[0], &self.1[1]]
    }
}

impl StackedCnn {
    fn trees() -> (Forest, Boosting) {
        (
            Forest::default(),
            Boosting { trees: Some(200), depth: 6, learning_rate: 0.05, ..Boosting::default() },
        )
    }

    fn bases(&self, training: &Training) -> Result<Bases> {
        let (common, (forest, boosting)) = (self.common(), Self::trees());
        let recurrent = common.start_recurrent(training)?;
        let lstm =
            training.during(0.0..0.7, |part| common.stopped(part, recurrent, 1, self.early_stopping)).0;
        let convolutional = common.start(
            training,
            |steps| BranchKind::Convolution { filters: FILTERS, steps: steps.max(1) },
            &HIDDEN,
        )?;
        let cnn =
            training.during(0.7..0.9, |part| common.stopped(part, convolutional, 1, self.early_stopping)).0;
        let trees = |learner: &dyn Learn, span| match training.during(span, |part| learner.fit(part))?.fitted
        {
            Fitted::Trees(ensemble) => Ok(ensemble),
            _ => unreachable!("both are tree learners"),
        };
        Ok(Bases([trees(&forest, 0.9..0.97)?, trees(&boosting, 0.97..1.0)?], [lstm, cnn]))
    }
}

impl Learn for StackedCnn {
    fn check(&self) -> Result<()> {
        in_range("earlyStopping", self.early_stopping, 1..=2000)
            .and(in_range("folds", self.folds, 2..=10))
            .and(self.common().check())
    }

    fn cost(&self, size: Size) -> f64 {
        (self.folds - 1) as f64
            * (1.3 * self.common().cost(size, USUAL_EPOCHS)
                + Self::trees().0.cost(size)
                + Self::trees().1.cost(size))
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let splits =
            training.population().folds(&training.frame.all_rows(), self.folds, training.seed.of("stacking"));
        let (centre, mut margins, mut folds) =
            (logit(hit_rate(training.labels)), vec![[0.0; BASES]; training.frame.rows], Vec::new());
        for (at, split) in splits.iter().enumerate().filter(|(_, split)| !split.train.is_empty()) {
            let span = [at, at + 1].map(|done| 0.95 * done as f64 / self.folds as f64);
            let bases = Training { seed: split.seed, ..*training }.on_rows(
                &split.train,
                span[0]..span[1],
                |part| self.bases(part),
            )?;
            let held_out = training.frame.take(&split.test);
            for (base, model) in bases.each().into_iter().enumerate() {
                split
                    .test
                    .iter()
                    .zip(model.margins(&held_out))
                    .for_each(|(&row, margin)| margins[row as usize][base] = margin);
            }
            folds.push(bases);
        }
        let encoder =
            Encoder { columns: Design { terms: Vec::new() }, sequences: vec![Design { terms: Vec::new() }] };
        let top = Networks::new(
            encoder,
            Architecture {
                branches: vec![BranchKind::Convolution { filters: FILTERS, steps: BASES }],
                hidden: HIDDEN.to_vec(),
            },
        );
        let common =
            Common { regime: Regime { batch: self.batch.min(128), ..self.common().regime }, ..self.common() };
        let (top, details) = training.during(0.95..1.0, |part| {
            common.stopped(part, (top, as_sequences(&margins, centre)), 1, self.early_stopping)
        });
        Ok(Fit { details, ..Fitted::Stack(Stack { folds, centre, top }).into() })
    }
}

/// Each row's four margins as a sequence of four steps.
fn as_sequences(margins: &[[f64; BASES]], centre: f64) -> Encoded {
    let matrix = Matrix::from_fn(margins.len() * BASES, 1, |step, _| {
        ((margins[step / BASES][step % BASES] - centre).clamp(-8.0, 8.0) / 2.0) as f32
    });
    Encoded {
        columns: Matrix::zeros(margins.len(), 0),
        sequences: vec![Steps {
            matrix,
            ends: (1..=margins.len()).map(|row| (row * BASES) as u32).collect(),
        }],
    }
}

impl Stack {
    fn top_margins(&self, margins: &[[f64; BASES]]) -> Vec<f64> {
        let rows: Vec<_> = (0..margins.len() as u32).collect();
        self.top
            .member_margins(&as_sequences(margins, self.centre), &rows)
            .swap_remove(0)
            .into_iter()
            .map(f64::from)
            .collect()
    }
}

impl Predict for Stack {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        let mut means = vec![[0.0; BASES]; frame.rows];
        for (base, model) in self.folds.iter().flat_map(|bases| bases.each().into_iter().enumerate()) {
            means
                .iter_mut()
                .zip(model.margins(frame))
                .for_each(|(means, margin)| means[base] += margin / self.folds.len() as f64);
        }
        self.top_margins(&means)
    }

    /// The mean of the base models' effects, made to add up to the stack's margin.
    fn effects(&self, frame: &Frame) -> Array2<f32> {
        let mut effects = Array2::zeros((frame.rows, frame.width()));
        for own in self.folds.iter().flat_map(Bases::each).map(|model| model.effects(frame)) {
            own.indexed_iter()
                .for_each(|(place, effect)| effects[place] += effect / (self.folds.len() * BASES) as f32);
        }
        let (margins, average) = (self.margins(frame), self.top_margins(&[[self.centre; BASES]])[0]);
        crate::base::math::settle(&mut effects, |row| margins[row] - average);
        effects
    }

    fn cost_per_row(&self) -> f64 {
        self.folds.iter().flat_map(Bases::each).map(Predict::cost_per_row).sum()
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        let for_top = Shape { scales: Vec::new(), sequences: vec![Vec::new()] };
        self.folds.iter().flat_map(Bases::each).all(|model| model.is_valid(shape))
            && self.top.is_valid(&for_top)
    }
}
