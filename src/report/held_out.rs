//! The margins of rows that had no part in making them.

use crate::sampling::Split;
use crate::training::FittedHead;

/// What a head gave the rows that it is judged on.
pub struct HeldOut {
    /// The splits whose test rows they are.
    pub splits: Vec<Split>,
    /// The rows.
    pub rows: Vec<u32>,
    /// Each candidate's margins.
    pub candidates: Vec<Vec<f64>>,
    /// The blend's.
    pub blended: Vec<f64>,
    /// The blend's under each calibration.
    pub calibrated: Vec<Vec<f64>>,
}

impl HeldOut {
    /// The head's own out-of-fold margins.
    pub fn by_folds(head: &FittedHead) -> Self {
        Self {
            splits: head.splits.clone(),
            rows: head.covered.clone(),
            candidates: head.candidates.iter().map(|folds| folds.margins.clone()).collect(),
            blended: head.ensemble.margins.clone(),
            calibrated: head
                .ensemble
                .calibrations
                .iter()
                .map(|calibration| calibration.margins.clone())
                .collect(),
        }
    }

    /// Those of the split's test rows, given the margins from each of the head's `candidates`.
    pub fn on_test_rows(head: &FittedHead, split: &Split, candidates: Vec<Vec<f64>>) -> Self {
        let blended: Vec<_> = (0..split.test.len())
            .map(|row| head.ensemble.mix.margin(|candidate| candidates[candidate][row]))
            .collect();
        let calibrated = head
            .ensemble
            .calibrations
            .iter()
            .map(|calibration| blended.iter().map(|&margin| calibration.calibrator.apply(margin)).collect())
            .collect();
        Self { splits: vec![split.clone()], rows: split.test.to_vec(), candidates, blended, calibrated }
    }
}
