//! The searches that settle a candidate's parameters and columns within some training rows.

mod attempt;
mod elsa;
mod grid;
mod selection;
mod trial;

pub use attempt::{Attempt, Searched};
pub use grid::GRID_FOLDS;
pub use selection::Selection;
