//! What a caller can ask for, each a short procedure over heads.

pub(crate) mod fit;
pub(crate) mod memory;
pub(crate) mod options;
pub(crate) mod plan;
pub(crate) mod propensity;
pub(crate) mod study;
pub(crate) mod validation;

pub use fit::fit;
pub use options::{FitOptions, TrainOptions};
pub use propensity::{Trained, estimate, train};
