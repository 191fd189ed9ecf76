//! The core of Propensity. It does no I/O, and each module imports only from those listed before it.

#![warn(missing_docs)]

pub mod problem;

pub mod gemm;
pub mod jobs;
pub mod limits;
pub mod math;
pub mod options;
pub mod packed;
pub mod sorting;

pub mod table;

pub mod sampling;

pub mod history;

pub mod metrics;

pub mod calibration;

pub mod features;

pub mod learners;

pub mod model;

pub mod training;

pub mod campaign;

pub mod charts;

#[cfg(target_arch = "wasm32")]
mod wasm;

/// The first bytes of a saved model.
const MODEL_SIGNATURE: &[u8] = b"\x89Propensity\n";
