//! The protocols of the four papers, as presets of the options of `train`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use crate::tasks::options::Validation;
use crate::training::mix::Choice;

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
    /// Its candidates.
    pub fn learners(self) -> Vec<Value> {
        match self {
            Self::Calibration => {
                ["logistic", "lda", "knn", "svm", "naive-bayes", "tree"].map(Value::from).to_vec()
            }
            Self::FeatureSelection => {
                let grid = json!({ "depth": [3, 5], "trees": [100, 200], "learningRate": [0.1, 0.3] });
                let selections = [
                    ("xgb-bfs", json!("xgb-bfs")),
                    ("xgb-bfs, uncapped", json!({ "kind": "xgb-bfs", "maxLoss": 1 })),
                    ("all columns", Value::Null),
                    ("rfe", json!("rfe")),
                    ("embedded, adaboost", json!({ "kind": "embedded", "by": "adaboost" })),
                    ("embedded, forest", json!("embedded")),
                ];
                selections.map(|(name, select)| json!({ "kind": "boosting", "name": name, "select": select, "resample": "smote", "grid": grid })).to_vec()
            }
            Self::Targeting => vec![
                json!("improved-knn"),
                json!({ "kind": "knn", "name": "ncl + knn", "k": 3, "scaling": "range", "resample": "ncl" }),
                json!("elsa-ann"),
            ],
            Self::Sequences => {
                let networks = ["sw-lstm", "snapshot-lstm", "avg-lstm", "lstm", "stacked-cnn", "forest"]
                    .map(Value::from);
                networks
                    .into_iter()
                    .chain([json!({ "kind": "boosting", "trees": 200, "depth": 6, "learningRate": 0.05 })])
                    .collect()
            }
        }
    }

    /// How it tests, if it has a way of its own.
    pub fn validation(self) -> Option<Validation> {
        match self {
            Self::Calibration => {
                Some(Validation { holdout: Some(0.3), folds: Some(10), ..Validation::default() })
            }
            Self::FeatureSelection => Some(Validation { holdout: Some(0.3), ..Validation::default() }),
            Self::Targeting | Self::Sequences => None,
        }
    }

    /// Which candidate becomes the model.
    pub fn choice(self) -> Choice {
        match self {
            Self::Calibration => Choice::LeastError,
            Self::FeatureSelection => Choice::First,
            Self::Targeting | Self::Sequences => Choice::HighestAuc,
        }
    }
}
