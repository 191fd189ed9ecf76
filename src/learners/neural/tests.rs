//! Checks each kind of layer against finite differences, and against PyTorch (tests/oracles/networks.py).

use std::collections::BTreeMap;

use super::encoder::{Encoded, Steps};
use super::learning::{Learning, Regime};
use super::network::{Architecture, BranchKind, Memory, Network};
use crate::features::Matrix;
use crate::sampling::Seed;

const LENGTHS: [u32; 9] = [3, 0, 7, 1, 5, 7, 2, 0, 4];
const CHANNELS: usize = 3;
const COLUMNS: usize = 5;
const LSTM: BranchKind = BranchKind::Recurrent { units: 8, layers: 2 };
const CONVOLUTION: BranchKind = BranchKind::Convolution { filters: 8, steps: 7 };

fn wave(at: usize) -> f32 {
    ((at * at) as f64 * 0.37).sin() as f32
}

struct Case {
    network: Network,
    data: Encoded,
    labels: Vec<bool>,
    rows: Vec<u32>,
}

impl Case {
    fn new(branches: &[BranchKind], lengths: &[u32]) -> Self {
        let matrix =
            |start, rows, width| Matrix::from_fn(rows, width, |row, at| wave(start + row * width + at));
        let ends: Vec<u32> = (1..=lengths.len()).map(|rows| lengths[..rows].iter().sum()).collect();
        let steps =
            |_| Steps { matrix: matrix(100, ends[ends.len() - 1] as usize, CHANNELS), ends: ends.clone() };
        let architecture = Architecture { branches: branches.to_vec(), hidden: vec![8, 4] };
        Self {
            network: Network::new(&architecture, COLUMNS, std::iter::repeat(CHANNELS)),
            data: Encoded {
                columns: matrix(500, lengths.len(), COLUMNS),
                sequences: branches.iter().map(steps).collect(),
            },
            labels: (0..lengths.len()).map(|row| row % 3 == 0).collect(),
            rows: (0..lengths.len() as u32).collect(),
        }
    }

    fn learning(&self) -> Learning<'_> {
        let regime = Regime { epochs: 1, batch: self.rows.len(), learning_rate: 0.01, weight_decay: 0.1 };
        let mut learning = Learning::new(&self.network, &self.data, &self.labels, regime, Seed(0));
        parameters(&mut learning).iter_mut().enumerate().for_each(|(at, value)| *value = 0.5 * wave(at));
        learning
    }

    fn margins(&self, learning: &Learning) -> Vec<f32> {
        self.network.margins(&learning.parameters, &self.data, &self.rows, &mut Memory::default())
    }
}

fn parameters<'a>(learning: &'a mut Learning) -> &'a mut [f32] {
    bytemuck::cast_slice_mut(&mut learning.parameters)
}

#[track_caller]
fn check_gradient(branches: &[BranchKind], lengths: &[u32]) {
    const STEP: f32 = 2e-3;
    let case = Case::new(branches, lengths);
    let mut learning = case.learning();
    learning.weights.iter_mut().enumerate().for_each(|(row, weight)| *weight = 0.5 + (row % 4) as f32);
    let (loss, gradient) = learning.add_gradient(&case.rows);
    let gradient: Vec<f32> = bytemuck::cast_slice(gradient).to_vec();
    assert!(gradient.iter().filter(|slope| slope.abs() > 0.02).count() >= 20, "too flat to show anything");
    for (at, &slope) in gradient.iter().enumerate() {
        let [below, above] = [-STEP, STEP].map(|step| {
            parameters(&mut learning)[at] = 0.5 * wave(at) + step;
            (learning.add_gradient(&case.rows).0 - loss) as f32 / step
        });
        parameters(&mut learning)[at] = 0.5 * wave(at);
        // At a kink of ReLU or pooling the two sides differ, and the slope lies between them.
        let between = below.min(above) - 1e-3..=below.max(above) + 1e-3;
        assert!(between.contains(&slope), "parameter {at}: {slope} is outside {between:?}");
    }
}

#[test]
fn dense_gradients_match_finite_differences() {
    check_gradient(&[], &LENGTHS);
}

#[test]
fn lstm_gradients_match_finite_differences() {
    check_gradient(&[LSTM], &LENGTHS);
}

#[test]
fn convolution_gradients_match_finite_differences() {
    check_gradient(&[CONVOLUTION], &LENGTHS);
}

#[test]
fn gradients_hold_for_two_branches_over_several_passes_and_for_no_steps_at_all() {
    check_gradient(&[CONVOLUTION, LSTM], &LENGTHS.repeat(4));
    check_gradient(&[LSTM, CONVOLUTION], &[0; 9]);
}

#[test]
fn margins_match_pytorch_before_and_after_steps_of_adam() {
    let expected: BTreeMap<&str, [Vec<f32>; 2]> =
        serde_json::from_str(include_str!("../../../tests/oracles/networks.json")).unwrap();
    for (kind, branches) in [("dense", &[][..]), ("lstm", &[LSTM]), ("convolution", &[CONVOLUTION])] {
        let case = Case::new(branches, &LENGTHS);
        let mut learning = case.learning();
        let before = case.margins(&learning);
        for _ in 0..6 {
            learning.step(&case.rows, 0.01);
        }
        for (found, expected) in [before, case.margins(&learning)].iter().zip(&expected[kind]) {
            let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-5);
            assert!(close, "{kind}: {found:?} against {expected:?}");
        }
    }
}
