//! Which columns a model may use, and which rows belong together.

mod groups;
mod leaks;
mod overview;
mod settlement;
mod trend;
mod verdicts;

pub use overview::{Overview, OverviewOptions, overview};
pub use settlement::{Asked, Settlement, settle};
pub use trend::Trend;
pub use verdicts::{Excluded, Exclusion, Screening, Wishes, screen};
