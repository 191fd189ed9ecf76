//! The LSTM learners: one network, the mean of several, snapshots of one run, and weighted snapshots.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::Networks;
use super::encoder::{Encoded, Encoder};
use super::learning::{Learning, Regime};
use super::network::{Architecture, BranchKind};
use crate::base::jobs::Step;
use crate::base::math::{pick, sigmoid};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Matrix, Scaling};
use crate::learners::linear::{Cost, Objective};
use crate::learners::{Capabilities, Details, Fit, Fitted, Learn, Size, Training};
use crate::metrics::maximal_information;
use crate::problem;

/// Declares a learner with the parameters that all LSTMs have, and then its own.
macro_rules! lstm_learner {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        pub struct $name {
            /// The units of each LSTM layer, rounded up to a multiple of four. Default 32.
            pub units: usize,
            /// The LSTM layers for each sequence. Default 2.
            pub layers: usize,
            /// The passes over the rows; the most, if it stops early. Default 100.
            pub epochs: usize,
            /// The rows in a step. Default 512.
            pub batch: usize,
            /// Adam's rate, at the start of a cycle. Default 0.003.
            pub learning_rate: f64,
            /// The share of each weight lost in a step, per unit of rate. Default 0.
            pub weight_decay: f64,
            /// Whether the other columns join the sequences' last states. Default false.
            pub use_columns: bool,
            $($(#[$doc])* pub $field: $type),*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { units: 32, layers: 2, epochs: 100, batch: 512, learning_rate: 0.003, weight_decay: 0.0, use_columns: false, $($field: $default),* }
            }
        }

        impl $name {
            pub(super) fn common(&self) -> $crate::learners::neural::recurrent::Common {
                let regime = Regime { epochs: self.epochs, batch: self.batch, learning_rate: self.learning_rate, weight_decay: self.weight_decay };
                $crate::learners::neural::recurrent::Common { units: self.units, layers: self.layers, regime, use_columns: self.use_columns }
            }
        }
    };
}
pub(super) use lstm_learner;

lstm_learner! {
    /// One LSTM network, stopped early on rows that it holds out.
    Lstm {
        /// Stop after this many epochs without progress. Default 8.
        early_stopping: usize = 8,
    }
}

lstm_learner! {
    /// The mean of several LSTM networks from different seeds.
    AverageLstm {
        /// Stop each after this many epochs without progress. Default 8.
        early_stopping: usize = 8,
        /// How many. Default 3.
        networks: usize = 3,
    }
}

lstm_learner! {
    /// The mean of one LSTM network's snapshots at the end of each cycle of the learning rate.
    SnapshotLstm {
        /// The number of cycles. Default 5.
        cycles: usize = 5,
    }
}

lstm_learner! {
    /// Snapshots with the rows reweighted by their errors after each cycle, combined by logistic regression.
    WeightedLstm {
        /// The number of cycles. Default 5.
        cycles: usize = 5,
        /// The c in a row's weight, 1 + ln(1 + c × error). Default 50.
        emphasis: f64 = 50.0,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Common {
    pub units: usize,
    pub layers: usize,
    pub regime: Regime,
    pub use_columns: bool,
}

/// About how many epochs a network that stops early runs for.
pub(super) const USUAL_EPOCHS: usize = 25;

/// The error for a table without sequences.
pub fn needs_sequence() -> Problem {
    problem!(
        "needs-sequence",
        "The sequence learners need a sequence, and this table has none. Make the table from event logs, or fold its monthly columns into a sequence."
    )
}

impl Common {
    pub fn check(&self) -> Result<()> {
        in_range("units", self.units, 1..=256)?;
        in_range("layers", self.layers, 1..=4)?;
        self.regime.check()
    }

    pub fn cost(&self, size: Size, epochs: usize) -> f64 {
        let units = self.units as f64;
        epochs.min(self.regime.epochs) as f64
            * size.rows
            * (2500.0 + size.steps * units * (units * (2.0 * self.layers as f64 - 1.0) + 20.0))
    }

    /// An untrained model with `branch` for each sequence, and the rows encoded for it.
    pub fn start(
        &self,
        training: &Training,
        branch: impl Fn(usize) -> BranchKind,
        hidden: &[usize],
    ) -> Result<(Networks, Encoded)> {
        let sequences = &training.frame.sequences;
        if sequences.is_empty() {
            return Err(needs_sequence());
        }
        let architecture = Architecture {
            branches: sequences.iter().map(|sequence| branch(sequence.longest())).collect(),
            hidden: hidden.to_vec(),
        };
        let model = Networks::new(
            Encoder::fit(training.frame, self.use_columns.then_some(Scaling::Robust))?,
            architecture,
        );
        let data = model.encoder.encode(training.frame);
        Ok((model, data))
    }

    pub fn start_recurrent(&self, training: &Training) -> Result<(Networks, Encoded)> {
        self.start(
            training,
            |_| BranchKind::Recurrent { units: self.units.next_multiple_of(4), layers: self.layers },
            &[128, 32],
        )
    }

    /// Trains `count` networks, each until it stops improving.
    pub fn stopped(
        &self,
        training: &Training,
        (mut model, data): (Networks, Encoded),
        count: usize,
        patience: usize,
    ) -> (Networks, Details) {
        let (network, mut details) = (model.network(), Details::default());
        for at in 0..count {
            details.epochs.clear();
            let learning =
                Learning::new(&network, &data, training.labels(), self.regime, training.seed.at(at));
            let span = at as f64 / count as f64..(at + 1) as f64 / count as f64;
            model.add(
                Training { seed: training.seed.at(at), ..*training }
                    .during(span, |part| learning.until_no_better(part, patience, &mut details.epochs)),
                &data,
            );
        }
        (model, details)
    }

    /// One run in `cycles`, keeping the parameters at the end of each. With an `emphasis`, it is the weighted method.
    fn snapshots(&self, training: &Training, cycles: usize, emphasis: Option<f64>) -> Result<Fit> {
        let (mut model, data) = self.start_recurrent(training)?;
        let all = training.frame.all_rows();
        let split = emphasis.map(|_| training.population().holdout(&all, 0.1, training.seed.of("stacking")));
        let (network, mut rows) =
            (model.network(), split.as_ref().map_or(all.clone(), |split| split.train.to_vec()));
        let mut learning = Learning::new(&network, &data, training.labels(), self.regime, training.seed);
        let (total, cycles, mut epochs) = (self.regime.epochs, cycles.min(self.regime.epochs), Vec::new());
        for cycle in 0..cycles {
            let (first, end) = (cycle * total / cycles, (cycle + 1) * total / cycles);
            for done in first..end {
                let epoch = learning.epoch(
                    done + 1,
                    &mut rows,
                    self.regime.annealed(done - first, end - first),
                    |_| {},
                );
                (training.progress)(Step { epoch: Some(epoch), ..Step::of(done + 1, total) });
                epochs.push(epoch);
            }
            model.add(learning.parameters.clone(), &data);
            if let Some(emphasis) = emphasis.filter(|_| end < total) {
                let error = |(margin, &row): (f32, &u32)| {
                    (f64::from(u8::from(training.labels()[row as usize])) - sigmoid(margin.into())).abs()
                };
                let weights: Vec<_> = learning
                    .margins(&rows)
                    .into_iter()
                    .zip(&rows)
                    .map(error)
                    .map(|error| 1.0 + (emphasis * error).ln_1p())
                    .collect();
                let mean = weights.iter().sum::<f64>() / weights.len() as f64;
                rows.iter()
                    .zip(weights)
                    .for_each(|(&row, weight)| learning.weights[row as usize] = (weight / mean) as f32);
            }
        }
        if let Some(split) = split.filter(|split| {
            (1..split.test.len()).contains(&crate::base::math::hits(&pick(training.labels(), &split.test)))
        }) {
            let margins = model.member_margins(&data, &split.test);
            let objective = Objective {
                cost: Cost::Loss,
                targets: &training.targets.take(&split.test),
                positive_weight: 1.0,
                lambda: 1.0,
            };
            model.stacking = Some(objective.minimise(
                Matrix::from_fn(split.test.len(), cycles, |row, member| margins[member][row]),
                &|_| {},
            ));
        }
        let outputs = model.member_margins(&data, &training.seed.of("likeness").sample(&all, 1000));
        let pairs: Vec<_> = (0..cycles)
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .take(45)
            .map(|(a, b)| maximal_information(&outputs[a], &outputs[b]))
            .collect();
        let mic = (!pairs.is_empty()).then(|| pairs.iter().sum::<f64>() / pairs.len() as f64);
        Ok(Fit { details: Details { epochs, mic, ..Details::default() }, ..Fitted::Networks(model).into() })
    }
}

impl Learn for Lstm {
    fn capabilities(&self) -> Capabilities {
        Capabilities { columns: self.use_columns, sequences: true, ..Capabilities::FITS_HITS }
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("earlyStopping", self.early_stopping, 1..=2000).and(self.common().check())
    }

    fn cost(&self, size: Size) -> f64 {
        self.common().cost(size, USUAL_EPOCHS)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let (model, details) =
            self.common().stopped(training, self.common().start_recurrent(training)?, 1, self.early_stopping);
        Ok(Fit { details, ..Fitted::Networks(model).into() })
    }
}

impl Learn for AverageLstm {
    fn capabilities(&self) -> Capabilities {
        Capabilities { columns: self.use_columns, sequences: true, ..Capabilities::FITS_HITS }
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("earlyStopping", self.early_stopping, 1..=2000)
            .and(in_range("networks", self.networks, 1..=20))
            .and(self.common().check())
    }

    fn cost(&self, size: Size) -> f64 {
        self.common().cost(size, USUAL_EPOCHS) * self.networks as f64
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let (model, details) = self.common().stopped(
            training,
            self.common().start_recurrent(training)?,
            self.networks,
            self.early_stopping,
        );
        Ok(Fit { details, ..Fitted::Networks(model).into() })
    }
}

impl Learn for SnapshotLstm {
    fn capabilities(&self) -> Capabilities {
        Capabilities { columns: self.use_columns, sequences: true, ..Capabilities::FITS_HITS }
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("cycles", self.cycles, 1..=50).and(self.common().check())
    }

    fn cost(&self, size: Size) -> f64 {
        self.common().cost(size, self.epochs)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        self.common().snapshots(training, self.cycles, None)
    }
}

impl Learn for WeightedLstm {
    fn capabilities(&self) -> Capabilities {
        Capabilities { columns: self.use_columns, sequences: true, ..Capabilities::FITS_HITS }
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("cycles", self.cycles, 1..=50)
            .and(in_range("emphasis", self.emphasis, 0.0..=1e6))
            .and(self.common().check())
    }

    fn cost(&self, size: Size) -> f64 {
        self.common().cost(size, self.epochs)
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        self.common().snapshots(training, self.cycles, Some(self.emphasis))
    }
}
