//! The default candidates. They adapt to the size of the table and its base rate, and to nothing else.
//!
//! A fixed handful of unlike learners, blended, comes as close as a search does in a fraction of the time.

use serde::Deserialize;
use serde_json::{Value, json};
use tsify::Tsify;

use crate::learners::Size;

/// From this many rows, three folds are as good as five and small steps no longer pay.
const LARGE_ROWS: f64 = 150_000.0;
/// A dense matrix of more cells than this takes more memory than its learners are worth.
const DENSE_CELLS: f64 = 12e6;

/// The candidate that is never far behind. It is not raced, so its folds keep the workers busy while the others are.
pub const STEADY: &str = "deep boosting";

/// How much time to spend on the default candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// A first look.
    Quick,
    /// The usual.
    #[default]
    Standard,
    /// A little more accuracy for up to ten times as long.
    Thorough,
}

/// What the default tries, and on how many folds.
pub struct Portfolio {
    pub candidates: Vec<Value>,
    pub folds: usize,
}

/// For a table of this `size`, with the [`information`](crate::loss::Targets::information) in its targets.
pub fn choose(effort: Effort, size: Size, information: f64) -> Portfolio {
    let is_large = size.rows >= LARGE_ROWS;

    let pace = (size.rows / 8000.0).powf(0.3).clamp(1.0, 4.0)
        * match effort {
            Effort::Quick => 3.5,
            Effort::Standard => 1.0,
            Effort::Thorough => 0.7,
        };
    let boosting = |name: &str, depth: usize, rate: f64, columns: f64, caution: f64, more: Value| {
        let mut candidate = json!({
            "kind": "boosting",
            "name": name,
            "depth": depth,
            "learningRate": rounded((rate * pace).min(0.3)),
            "rowSample": 0.8,
            "columnSample": rounded((columns * (100.0 / size.columns).sqrt().min(1.0)).max(3.0 / size.columns).clamp(0.02, 1.0)),
            "lambda": rounded((caution * information / 1000.0).clamp(1.0, 100.0)),
            "minChildWeight": rounded((information / 2000.0).clamp(0.3, 10.0)),
            "trees": (if is_large { 600 } else { 2000 }) / (if effort == Effort::Quick { 4 } else { 1 }),
            "earlyStopping": match effort {
                Effort::Quick => 10,
                Effort::Standard => 30,
                Effort::Thorough => 60,
            },
            "overrun": if effort == Effort::Thorough { 0.3 } else { 0.0 },
        });
        more.as_object().into_iter().flatten().for_each(|(name, value)| candidate[name] = value.clone());
        candidate
    };
    let plain = Value::Null;
    // Deep trees need rows to stand on; without them, they do best when they may use nearly any column.
    let (deeper, is_small) =
        (usize::from(information > 1500.0) + usize::from(is_large), information <= 1500.0);
    let additive =
        json!({ "kind": "additive", "sweeps": if effort == Effort::Quick || is_large { 6 } else { 10 } });
    if effort == Effort::Quick {
        return Portfolio {
            candidates: vec![additive, boosting("boosting", 3 + deeper, 0.04, 0.6, 3.0, plain)],
            folds: 3,
        };
    }

    let is_thorough = effort == Effort::Thorough;
    let symmetric = json!({ "symmetric": true, "minChildWeight": 0 });
    let random = json!({ "randomCuts": true });
    // Where customers have near twins, small leaves that remember them beat any smooth rule.
    let fine = json!({ "lambda": 2, "minChildWeight": 0.1 });
    let mut candidates = vec![
        additive,
        boosting("shallow symmetric boosting", 3 + deeper, 0.08, 0.7, 0.5, symmetric.clone()),
        boosting(STEADY, 5 + deeper, 0.04, if is_small { 0.85 } else { 0.55 }, 5.0, plain.clone()),
    ];
    if !is_large || is_thorough {
        candidates.push(boosting("smooth boosting", 6 + deeper, 0.05, 0.8, 3.0, random.clone()));
    }
    if is_small || is_thorough {
        let from_additive = json!({ "symmetric": true, "minChildWeight": 0, "fromAdditive": true });
        candidates.push(boosting("deep symmetric boosting", 5 + deeper, 0.05, 0.7, 3.0, symmetric.clone()));
        candidates.push(boosting("additive and trees", 5, 0.04, 0.6, 3.0, from_additive));
        candidates.push(boosting("fine boosting", 7, 0.04, 0.4, 0.0, fine.clone()));
    }
    let network = |name: &str, hidden: &[usize], rate: f64, decay: f64, patience: usize| {
        json!({
            "kind": "mlp",
            "name": name,
            "hidden": hidden,
            "learningRate": rate,
            "weightDecay": decay,
            "scaling": if size.columns > 200.0 { "robust" } else { "smooth" },
            "batch": if size.rows > 20_000.0 { 256 } else { 64 },
            "earlyStopping": patience,
        })
    };
    let fits_densely = size.rows * size.columns <= DENSE_CELLS;
    if fits_densely {
        candidates.push(json!({ "kind": "logistic", "lambda": rounded(size.columns.max(4.0) / 2.0) }));
        candidates.extend(
            (!is_large || is_thorough)
                .then(|| network("network", &[48, 24], 0.01, 0.2, if is_small { 6 } else { 3 })),
        );
    }
    if is_thorough {
        candidates.push(boosting("very fine boosting", 10, 0.04, 0.4, 0.0, fine));
        candidates.push(boosting("shallow smooth boosting", 4 + deeper, 0.05, 0.5, 1.0, random));
        candidates.push(boosting("middling symmetric boosting", 4 + deeper, 0.06, 0.8, 1.0, symmetric));
        candidates.push(boosting("middling boosting", 4 + deeper, 0.04, 0.7, 2.0, plain));
        candidates.extend(fits_densely.then(|| network("slow network", &[64, 32], 0.003, 1.0, 8)));
        candidates.extend(fits_densely.then(|| network("deep network", &[48, 32, 24], 0.01, 0.4, 8)));
    }
    // On a small table each further row still counts, and more folds leave fewer out.
    let folds = if is_large {
        3
    } else if is_thorough {
        10
    } else if size.rows < 15_000.0 {
        8
    } else {
        5
    };
    Portfolio { candidates, folds }
}

/// To three decimals, as the report shows it.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// Every default candidate, with the parameters that it has for a small table.
pub fn all() -> Vec<Value> {
    let size = Size { rows: 1000.0, columns: 10.0, steps: 0.0 };
    choose(Effort::Thorough, size, 100.0).candidates
}
