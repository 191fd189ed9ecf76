//! Whether the hits are customers to keep or to win.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Target;
use crate::cells::{names, words};

const LEAVING: &str = "churn|attrit|cancel|exit|left|lapse|inactiv|default|流失|离网|解約|отток";

/// What the business wants of the hits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// They are leavers, to be kept.
    Keep,
    /// They are buyers, to be won.
    Win,
}

impl Goal {
    /// The goal that the outcome's name and hits speak of.
    pub fn of(target: &Target) -> Self {
        let mut texts = target.positive.iter().chain([&target.column]);
        if texts.any(|text| words::mentions(LEAVING, &names::key(text))) { Self::Keep } else { Self::Win }
    }
}
