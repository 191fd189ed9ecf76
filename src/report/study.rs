//! The papers whose protocols `train` can follow.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// One paper's protocol.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Study {
    /// Six classic learners by 10-fold error, and the best one before and after calibration.
    Calibration,
    /// XGB-BFS beside other ways of choosing columns.
    FeatureSelection,
    /// Improved kNN beside NCL and ELSA/ANN.
    Targeting,
    /// The LSTM ensembles beside a forest and boosting.
    Sequences,
}

impl Study {
    /// Every study.
    pub const ALL: [Self; 4] = [Self::Calibration, Self::FeatureSelection, Self::Targeting, Self::Sequences];
}
