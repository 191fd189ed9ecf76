//! Fits one head: compares candidates on folds, blends and calibrates them. It knows nothing of reports.

pub(crate) mod candidate;
pub(crate) mod cross_validation;
pub(crate) mod dataset;
pub(crate) mod ensemble;
pub(crate) mod head;
pub(crate) mod inputs;
pub(crate) mod mix;
pub(crate) mod portfolio;
pub(crate) mod resampling;
pub(crate) mod rows;
pub(crate) mod search;

pub(crate) use candidate::Candidate;
pub use dataset::Dataset;
