//! Finds columns that give the outcome away because they were written down after it.

mod column;
mod elapsed;
mod purity;
mod strength;

pub use column::{Examiner, Finding};
pub use elapsed::paired_columns;
pub use strength::sway;
