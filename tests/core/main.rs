//! What the API does not expose, or would make slow: calibrators, resampling and odd models.

mod calibration;
mod exercise;
mod model_files;
mod no_columns;
mod resampling;
