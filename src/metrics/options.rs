//! What a caller may ask of an evaluation.

use serde::Deserialize;
use tsify::Tsify;

use super::BinWidth;
use crate::base::options::{self, OneOrMany, in_range};
use crate::base::problem::Result;

/// What to report beyond the defaults.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Options {
    /// The rows of the depth table, as fractions of the list.
    pub depths: Option<Vec<f64>>,
    /// The rows of the depth table, as head counts.
    pub top: Option<OneOrMany<usize>>,
    /// The threshold of the confusion figures. Default 0.5.
    pub threshold: Option<f64>,
    /// Whether the ten calibration bins have equal counts (the default) or a width of 0.1.
    pub bins: BinWidth,
    /// The real share of hits, where the rows oversample them.
    pub base_rate: Option<f64>,
}

impl Options {
    /// What a non-hit and a hit count for, among rows with this share of hits.
    pub fn weights(&self, rate: f64) -> [f64; 2] {
        self.base_rate.map_or([1.0; 2], |real| [(1.0 - real) / (1.0 - rate), real / rate])
    }

    /// Checks the ranges.
    pub fn check(&self) -> Result<()> {
        self.depths.iter().flatten().try_for_each(|&depth| match depth > 0.0 && depth <= 1.0 {
            true => Ok(()),
            false => Err(options::invalid(
                "depths",
                &format!("got {depth}, expected fractions above 0 and up to 1"),
            )),
        })?;
        self.top
            .iter()
            .flat_map(OneOrMany::as_slice)
            .try_for_each(|&count| in_range("top", count, 1..=u32::MAX as usize))?;
        self.base_rate.map_or(Ok(()), |rate| in_range("baseRate", rate, 0.000_001..=0.999_999))?;
        in_range("threshold", self.threshold.unwrap_or(0.5), 0.0..=1.0)
    }
}
