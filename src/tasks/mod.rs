//! What a caller can ask for, each a short procedure over heads.

mod catalogue;
mod doubt;
mod fit;
mod memory;
mod options;
mod own_scores;
mod preset;
mod propensity;
mod setup;
mod test_run;
mod validation;

pub use catalogue::{Catalogue, catalogue};
pub use fit::fit;
pub use options::{FitOptions, TrainOptions};
pub use propensity::{Trained, estimate, train};
