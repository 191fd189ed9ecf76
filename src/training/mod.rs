//! Fits one head: compares candidates on folds, blends and calibrates them. It knows nothing of reports.

mod candidate;
mod cross_validation;
mod dataset;
mod ensemble;
mod head;
mod inputs;
mod jobs;
mod mix;
mod plan;
mod portfolio;
mod race;
mod requests;
mod resampling;
mod rows;
mod search;
mod trainer;

pub use candidate::Candidate;
pub use cross_validation::CandidateFolds;
pub use dataset::Dataset;
pub use ensemble::Ensemble;
pub use head::{FittedHead, Models, fit_head};
pub(crate) use inputs::Inputs;
pub(crate) use jobs::Wanted;
pub use mix::Choice;
pub use plan::{Inner, Plan};
pub use portfolio::Effort;
pub(crate) use portfolio::all as default_candidates;
pub use rows::Rows;
pub(crate) use search::{Searched, Selection};
pub use trainer::Trainer;
