//! What the API does not expose, or would make slow: calibrators, resampling and mutated model files.

mod calibration;
mod exercise;
mod model_files;
mod resampling;
