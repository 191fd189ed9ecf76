//! The protocols of the four papers, each as the values in which it differs from a plain `train`.

use serde_json::{Value, json};

use crate::metrics::BinWidth;
use crate::report::{Standing, Study};
use crate::training::Choice;

/// What `train` does where its options say nothing.
pub struct Preset {
    /// The candidates, in place of the default set.
    pub learners: Option<Vec<Value>>,
    /// Which of them becomes the model.
    pub choice: Choice,
    /// The number of folds.
    pub folds: Option<usize>,
    /// The share of rows that is set aside for the test.
    pub holdout: Option<f64>,
    /// Whether the table must have a sequence.
    pub needs_sequence: bool,
    /// Whether one fit takes so long that one split stands in for folds.
    pub is_slow: bool,
    /// Whether an outcome that drifts in time is tested on the latest rows.
    pub heeds_drift: bool,
    /// How the calibration table is cut.
    pub bins: BinWidth,
    /// Which rows the leaderboard goes by.
    pub standing: Standing,
}

impl Preset {
    const PLAIN: Self = Self {
        learners: None,
        choice: Choice::Blend,
        folds: None,
        holdout: None,
        needs_sequence: false,
        is_slow: false,
        heeds_drift: true,
        bins: BinWidth::EqualCount,
        standing: Standing::Test,
    };

    /// The preset of `study`, or that of none.
    pub fn of(study: Option<Study>) -> Self {
        let paper = |learners: Vec<Value>, choice: Choice| Self {
            learners: Some(learners),
            choice,
            heeds_drift: false,
            ..Self::PLAIN
        };
        match study {
            None => Self::PLAIN,
            // That paper compares its learners by their folds, and keeps the test rows for calibration.
            Some(Study::Calibration) => Self {
                folds: Some(10),
                holdout: Some(0.3),
                bins: BinWidth::EqualWidth,
                standing: Standing::Folds,
                ..paper(classics(), Choice::LeastError)
            },
            Some(Study::FeatureSelection) => {
                Self { holdout: Some(0.3), is_slow: true, ..paper(selectors(), Choice::First) }
            }
            Some(Study::Targeting) => paper(targeters(), Choice::HighestAuc),
            Some(Study::Sequences) => {
                Self { needs_sequence: true, ..paper(sequence_learners(), Choice::HighestAuc) }
            }
        }
    }
}

fn classics() -> Vec<Value> {
    ["logistic", "lda", "knn", "svm", "naive-bayes", "tree"].map(Value::from).into()
}

fn selectors() -> Vec<Value> {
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

fn targeters() -> Vec<Value> {
    vec![
        json!("improved-knn"),
        json!({ "kind": "knn", "name": "ncl + knn", "k": 3, "scaling": "range", "resample": "ncl" }),
        json!("elsa-ann"),
    ]
}

fn sequence_learners() -> Vec<Value> {
    let kinds = ["sw-lstm", "snapshot-lstm", "avg-lstm", "lstm", "stacked-cnn", "forest"].map(Value::from);
    let boosting = json!({ "kind": "boosting", "trees": 200, "depth": 6, "learningRate": 0.05 });
    kinds.into_iter().chain([boosting]).collect()
}
