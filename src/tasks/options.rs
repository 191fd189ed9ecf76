//! What callers may say to `train` and `fit`.

use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;

use crate::base::options::{self, in_range, invalid};
use crate::base::problem::Result;
use crate::calibration::Method;
use crate::question::{Eligibility, Goal, Positive};
use crate::report::Study;
use crate::sampling::Seed;
use crate::screening::{Asked, Wishes};
use crate::training::Effort;

/// The options of `train`.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct TrainOptions {
    /// The outcome column.
    pub target: String,
    /// The value, or values, that count as a hit. Default: chosen by meaning, or else the rarer of two.
    #[tsify(optional, type = "OneOrMany<Value>")]
    pub positive: Option<Positive>,
    /// Columns to leave out.
    #[serde(default)]
    pub ignore: Vec<String>,
    /// Columns to use although they look like an ID or a leak.
    #[serde(default)]
    pub keep: Vec<String>,
    /// The customer ID column. Default: detected.
    #[tsify(optional)]
    pub customer: Option<String>,
    /// Whether the hits are leavers to keep or buyers to win. Default: what the outcome speaks of.
    #[tsify(optional)]
    pub goal: Option<Goal>,
    /// Who is eligible, as in `{ region: ["North", "East"], age: { atLeast: 18 } }`. Default: everyone.
    #[serde(default, rename = "where")]
    pub eligibility: Eligibility,
    /// The date of the data, to which ages are counted. Default: what its dates show.
    #[tsify(optional)]
    pub as_of: Option<String>,
    /// The real share of hits, where the export oversampled them.
    #[tsify(optional)]
    pub base_rate: Option<f64>,
    /// How much time to spend on the default candidates.
    #[serde(default)]
    pub effort: Effort,
    /// Candidates in place of the default set.
    #[tsify(optional, type = "LearnerChoice[]")]
    pub learners: Option<Vec<Value>>,
    /// A preset of these options that follows one paper.
    #[tsify(optional)]
    pub study: Option<Study>,
    /// How to calibrate. Default `"auto"`: whichever method tests best, which may be none.
    #[tsify(optional, type = "Method | \"auto\"")]
    pub calibration: Option<Value>,
    /// How to test. Default: folds, or the latest rows if customers repeat over a date or the outcome drifts in time.
    #[tsify(optional)]
    pub validation: Option<Validation>,
    /// The seed of all random choices. Default 0.
    #[tsify(optional, type = "number | \"random\"")]
    pub seed: Option<Value>,
}

/// How to test. Give at most one of `holdout`, `time` and `table`.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Validation {
    /// The number of folds. Beside another choice, the folds within the training rows.
    pub folds: Option<usize>,
    /// The share of rows to test on, drawn at random.
    pub holdout: Option<f64>,
    /// A date or number column: the latest quarter of the rows is tested on.
    pub time: Option<String>,
    /// Whether a table to test on comes with the call.
    pub table: bool,
    /// The date of that table. Default: what its dates show.
    pub as_of: Option<String>,
}

/// The options of `fit`.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FitOptions {
    /// The outcome column.
    pub target: String,
    /// The value, or values, that count as a hit.
    #[tsify(optional, type = "OneOrMany<Value>")]
    pub positive: Option<Positive>,
    /// Columns to leave out.
    #[serde(default)]
    pub ignore: Vec<String>,
    /// Columns to use although they look like an ID.
    #[serde(default)]
    pub keep: Vec<String>,
    /// The date of the data, to which ages are counted.
    #[tsify(optional)]
    pub as_of: Option<String>,
    /// The learner and its parameters.
    #[tsify(type = "LearnerChoice")]
    pub learner: Value,
    /// The seed of all random choices. Default 0.
    #[tsify(optional, type = "number | \"random\"")]
    pub seed: Option<Value>,
}

impl Validation {
    /// Checks the ranges, and that only one method is named.
    pub fn check(&self) -> Result<()> {
        in_range("validation.folds", self.folds.unwrap_or(2), 2..=50)?;
        in_range("validation.holdout", self.holdout.unwrap_or(0.3), 0.01..=0.9)?;
        match [self.holdout.is_some(), self.time.is_some(), self.table].iter().filter(|&&given| given).count()
        {
            0 | 1 => Ok(()),
            _ => Err(invalid("validation", "give only one of holdout, time and table")),
        }
    }
}

impl TrainOptions {
    /// What it says of the question and the columns.
    pub(crate) fn asked(&self) -> Asked<'_> {
        Asked {
            target: &self.target,
            positive: self.positive.as_ref(),
            goal: self.goal,
            eligibility: self.eligibility.clone(),
            as_of: self.as_of.as_deref(),
            wishes: Wishes {
                ignore: &self.ignore,
                keep: &self.keep,
                customer: self.customer.as_deref(),
                time: self.validation.as_ref().and_then(|validation| validation.time.as_deref()),
                inspect: true,
            },
        }
    }
}

impl FitOptions {
    /// What it says of the question and the columns.
    pub(crate) fn asked(&self) -> Asked<'_> {
        Asked {
            target: &self.target,
            positive: self.positive.as_ref(),
            goal: None,
            eligibility: Eligibility::default(),
            as_of: self.as_of.as_deref(),
            wishes: Wishes { ignore: &self.ignore, keep: &self.keep, ..Wishes::default() },
        }
    }
}

/// The seed that the option gives. A random one is below 2⁵³, so that JavaScript can give it back.
pub fn seed(option: Option<&Value>) -> Result<Seed> {
    match option {
        None => Ok(Seed(0)),
        Some(word) if word == "random" => getrandom::u64()
            .map(|bits| Seed(bits >> 11))
            .map_err(|error| invalid("seed", &format!("no randomness is available here ({error})"))),
        Some(Value::Number(number)) => {
            Ok(Seed(number.as_u64().unwrap_or_else(|| number.as_f64().unwrap_or(0.0).to_bits() >> 11)))
        }
        Some(other) => Err(invalid("seed", &format!("got {other}, expected a number or \"random\""))),
    }
}

/// The method that the option gives; none for `"auto"`.
pub fn calibration(option: &Value) -> Result<Option<Method>> {
    let refused = |_| {
        invalid(
            "calibration",
            &format!("got {option}, expected \"auto\", \"none\", \"platt\", \"isotonic\" or \"beta\""),
        )
    };
    if option == "auto" { Ok(None) } else { options::parse(option, "calibration").map(Some).map_err(refused) }
}
