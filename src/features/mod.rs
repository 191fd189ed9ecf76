//! Columns to numbers: the schema that a model keeps, and its inputs.

mod design;
mod feature;
mod frame;
mod matrix;
mod schema;
mod statistics;

pub use design::{Design, Scaling, Term};
pub use feature::{BLANK, Feature, FeatureKind, OTHER, Reading};
pub use frame::{BLOCK, Coding, Frame, Input, MOST_NATIVE_LEVELS, Scale, Sequence};
pub use matrix::Matrix;
pub use schema::{Channels, Schema};
pub use statistics::TargetStatistic;
