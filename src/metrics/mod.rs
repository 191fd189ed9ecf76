//! How good a set of scores is: ranking, probabilities, and the hit rate by depth.

mod bins;
mod depths;
mod evaluation;
mod interval;
mod mic;
mod options;
mod ranking;

pub use bins::{BinWidth, CalibrationBin};
pub use depths::{CurvePoint, Depth, customers_at, usual_depths};
pub use evaluation::{Confusion, Evaluation, evaluate, measure};
pub use interval::wilson;
pub use mic::maximal_information;
pub use options::Options;
pub use ranking::{Ranking, auc};
