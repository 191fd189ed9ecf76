//! Columns to numbers: which columns a model may use, the schema that it keeps, and its inputs.

mod cuts;
mod design;
mod feature;
mod frame;
mod groups;
mod leaks;
mod matrix;
mod outcome;
mod overview;
mod schema;
mod screening;
mod statistics;
mod trend;

pub use cuts::{quantile, tally};
pub use design::{Design, Scaling, Term};
pub use feature::{BLANK, Feature, FeatureKind, OTHER, Reading};
pub use frame::{BLOCK, Coding, Frame, Input, MOST_NATIVE_LEVELS, Scale, Sequence};
pub use matrix::Matrix;
pub use outcome::{Outcome, Positive, Target};
pub use overview::{Overview, OverviewOptions, overview};
pub use schema::Schema;
pub use screening::{Excluded, Exclusion, Screening, Wishes, screen};
pub use statistics::TargetStatistic;
