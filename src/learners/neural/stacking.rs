//! Stacking: a forest, boosting, an LSTM and a CNN, each fitted on folds, with a CNN over their four outputs.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::Networks;
use super::encoder::Encoder;
use super::learning::Regime;
use super::network::{Architecture, BranchKind};
use super::recurrent::{Common, USUAL_EPOCHS, lstm_learner};
use super::stack::{BASES, Bases, Stack, as_sequences};
use crate::base::math::{hit_rate, logit};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::Design;
use crate::learners::{Boosting, Capabilities, Fit, Fitted, Forest, Learn, Size, Training};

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
    fn capabilities(&self) -> Capabilities {
        Capabilities { sequences: true, ..Capabilities::FITS_HITS }
    }

    fn choices(&self) -> Value {
        json!({})
    }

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

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let splits =
            training.population().folds(&training.frame.all_rows(), self.folds, training.seed.of("stacking"));
        let (centre, mut margins, mut folds) =
            (logit(hit_rate(training.labels())), vec![[0.0; BASES]; training.frame.rows], Vec::new());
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
