//! From a table to a model and a report that can be believed.

mod baseline;
mod blending;
mod building;
mod candidate;
mod combining;
mod dataset;
mod drivers;
mod elsa;
mod findings;
mod fit;
mod inputs;
mod memory;
mod options;
mod plan;
mod portfolio;
mod report;
mod resampling;
mod search;
mod segments;
mod selection;
mod study;
mod train;
mod trying;
mod validation;

use candidate::Candidate;
pub use dataset::Dataset;
pub use fit::fit;
pub use options::{FitOptions, TrainOptions};
pub use report::{Report, Summary};
pub use train::{Trained, estimate, train};
