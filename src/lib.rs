//! The core of Propensity. It does no I/O, and each module imports only from those listed before it.

#![warn(missing_docs)]

pub mod base;

pub mod cells;

pub mod table;

pub mod read;

pub mod sampling;

pub mod loss;

pub mod metrics;

pub mod question;

pub mod prepare;

pub mod screening;

pub mod calibration;

pub mod features;

pub mod learners;

pub mod model;

pub mod training;

pub mod report;

pub mod tasks;

pub mod campaign;

pub mod charts;

#[cfg(target_arch = "wasm32")]
mod wasm;
