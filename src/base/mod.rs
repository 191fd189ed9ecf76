//! Shared ground: problems, options, limits, arithmetic and jobs.

pub mod cuts;
pub mod gemm;
pub mod jobs;
pub mod limits;
pub mod math;
pub mod options;
pub mod packed;
pub mod privacy;
pub mod problem;

/// The first bytes of a saved model.
pub const MODEL_SIGNATURE: &[u8] = b"\x89Propensity\n";
