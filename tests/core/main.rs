//! What the API does not expose, or would make slow: calibrators, resampling, other losses, plain references and odd models.

mod calibration;
mod exercise;
mod generated;
mod heads;
mod model_files;
mod no_columns;
mod references;
mod resampling;
