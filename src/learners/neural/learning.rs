//! Trains one network by mini-batches: an epoch at a time, or until held-out rows stop improving.

use rand::seq::SliceRandom;
use wide::f32x4;

use super::adam::Adam;
use super::dense::Backward;
use super::encoder::Encoded;
use super::network::{Memory, Network, ROWS_AT_ONCE};
use crate::base::jobs::{Epoch, Step};
use crate::base::math::{hit_rate, logit, sigmoid, softplus};
use crate::learners::Training;
use crate::sampling::{Random, Seed};

/// How a network is trained.
#[derive(Clone, Copy)]
pub struct Regime {
    pub epochs: usize,
    pub batch: usize,
    pub learning_rate: f64,
    pub weight_decay: f64,
}

/// A network in training.
pub struct Learning<'a> {
    pub parameters: Vec<f32x4>,
    /// Each row's weight in the loss.
    pub weights: Vec<f32>,
    network: &'a Network,
    data: &'a Encoded,
    labels: &'a [bool],
    regime: Regime,
    gradient: Vec<f32x4>,
    turned: Vec<f32x4>,
    adam: Adam,
    memory: Memory,
    random: Random,
}

impl<'a> Learning<'a> {
    pub fn new(
        network: &'a Network,
        data: &'a Encoded,
        labels: &'a [bool],
        regime: Regime,
        seed: Seed,
    ) -> Self {
        let mut random = seed.random();
        let parameters = network.initial(logit(hit_rate(labels).clamp(1e-4, 1.0 - 1e-4)) as f32, &mut random);
        let (gradient, adam) = (vec![f32x4::ZERO; parameters.len()], Adam::new(parameters.len()));
        Self {
            parameters,
            weights: vec![1.0; labels.len()],
            network,
            data,
            labels,
            regime,
            gradient,
            turned: Vec::new(),
            adam,
            memory: Memory::default(),
            random,
        }
    }

    /// Adds the gradient of the summed loss of `rows`, and gives that loss.
    pub(super) fn add_gradient(&mut self, rows: &[u32]) -> (f64, &mut [f32x4]) {
        self.network.turn(&self.parameters, &mut self.turned, false);
        let (mut loss, mut errors) = (0.0, [0.0; ROWS_AT_ONCE]);
        for rows in rows.chunks(ROWS_AT_ONCE) {
            self.network.join(&self.parameters, self.data, rows, &mut self.memory);
            for ((margin, &row), error) in
                self.network.finish(&self.parameters, &mut self.memory).zip(rows).zip(&mut errors)
            {
                let (hit, weight) = (self.labels[row as usize], self.weights[row as usize]);
                let wrong = sigmoid(f64::from(if hit { -margin } else { margin }).clamp(-25.0, 25.0));
                loss -= f64::from(weight) * (1.0 - wrong).ln();
                *error = weight * if hit { -wrong } else { wrong } as f32;
            }
            self.network.backward(
                &mut Backward { turned: &self.turned, gradient: Some(&mut self.gradient) },
                &errors[..rows.len()],
                &mut self.memory,
            );
        }
        (loss, &mut self.gradient)
    }

    /// One step of Adam on the mean loss of `rows`. Gives their summed loss before it.
    pub(super) fn step(&mut self, rows: &[u32], rate: f64) -> f64 {
        let (loss, _) = self.add_gradient(rows);
        self.adam.step(
            &mut self.parameters,
            &mut self.gradient,
            1.0 / rows.len() as f32,
            rate as f32,
            self.regime.weight_decay as f32,
        );
        loss
    }

    /// One pass over `rows`, in a new order. `after_step` sees the parameters after each batch.
    pub fn epoch(
        &mut self,
        number: usize,
        rows: &mut [u32],
        learning_rate: f64,
        mut after_step: impl FnMut(&[f32x4]),
    ) -> Epoch {
        rows.shuffle(&mut self.random);
        // A small table gets smaller batches, or an epoch would be a step or two.
        let batch = self.regime.batch.min((rows.len() / 8).max(16));
        let mut loss = 0.0;
        for rows in rows.chunks(rows.len().div_ceil(rows.len().div_ceil(batch).max(1)).max(1)) {
            loss += self.step(rows, learning_rate);
            after_step(&self.parameters);
        }
        Epoch { number, loss: loss / rows.len().max(1) as f64, learning_rate }
    }

    pub fn margins(&mut self, rows: &[u32]) -> Vec<f32> {
        self.network.margins(&self.parameters, self.data, rows, &mut self.memory)
    }

    /// Trains on most rows until the rest have not improved for `patience` epochs, and gives the best parameters.
    /// What is judged and kept is a running average of the parameters, which is steadier than any one step.
    pub fn until_no_better(
        mut self,
        training: &Training,
        patience: usize,
        epochs: &mut Vec<Epoch>,
    ) -> Vec<f32x4> {
        let all = training.frame.all_rows();
        let split = training.population().holdout(
            &all,
            (8000.0 / all.len() as f64).clamp(0.03, 0.12),
            training.seed.of("stopping"),
        );
        let (mut rows, held_out) = if split.test.is_empty() {
            (all.clone(), &all[..])
        } else {
            (split.train.to_vec(), &split.test[..])
        };
        let memory = (rows.len() as f32 / self.regime.batch as f32).clamp(10.0, 500.0);
        let (mut average, mut steps) = (self.parameters.clone(), 0.0f32);
        let (mut best, mut least, mut best_epoch) = (average.clone(), f64::INFINITY, 0);
        for number in 1..=self.regime.epochs {
            let epoch = self.epoch(number, &mut rows, self.regime.learning_rate, |parameters| {
                steps += 1.0;
                let pull = 1.0 / (1.0 + steps / 4.0).min(memory);
                // The offset is lost in rounding at any real size, and keeps a fading difference from turning denormal.
                average
                    .iter_mut()
                    .zip(parameters)
                    .for_each(|(average, &now)| *average += (now + 1e-20 - *average) * pull);
            });
            let margins = self.network.margins(&average, self.data, held_out, &mut self.memory);
            let loss: f64 = margins
                .iter()
                .zip(held_out)
                .map(|(&margin, &row)| {
                    softplus(f64::from(if self.labels[row as usize] { -margin } else { margin }))
                })
                .sum();
            if loss < least {
                best_epoch = if loss < least * (1.0 - 3e-4) { number } else { best_epoch };
                (best, least) = (average.clone(), loss);
            }
            epochs.push(epoch);
            (training.progress)(Step {
                epoch: Some(epoch),
                ..Step::of(number, self.regime.epochs.min(number + 2 * patience))
            });
            // A plateau at the start is not the end, so there is a least number of steps.
            if number >= best_epoch + patience && steps >= 150.0 {
                break;
            }
        }
        best
    }
}

impl Regime {
    /// The rate after `done` epochs of a cycle of `length`, falling along half a cosine.
    pub fn annealed(&self, done: usize, length: usize) -> f64 {
        self.learning_rate / 2.0 * ((std::f64::consts::PI * done as f64 / length as f64).cos() + 1.0)
    }
}
