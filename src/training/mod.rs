//! From a table to a model and a report that can be believed.

mod blending;
mod candidate;
mod combining;
mod dataset;
mod fit;
mod options;
mod plan;
mod portfolio;
mod report;
mod train;
mod trying;
mod validation;

pub use candidate::Candidate;
pub use dataset::Dataset;
pub use fit::fit;
pub use options::{FitOptions, TrainOptions};
pub use report::{Report, Summary};
pub use train::{Trained, train};
