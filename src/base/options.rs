//! Reading the caller's options, with errors that name the option.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::problem::{Problem, Result};
use crate::problem;

/// Reads `value` as a `T`. `within` names the option that holds it, or is empty at the top.
pub fn parse<T: DeserializeOwned>(value: &Value, within: &str) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        let parts = [within, path.as_str()].into_iter().filter(|part| !matches!(*part, "" | "."));
        let option = parts.collect::<Vec<_>>().join(".");
        explain(&option, &error.inner().to_string())
    })
}

fn explain(option: &str, reason: &str) -> Problem {
    if let Some(rest) = reason.strip_prefix("unknown field") {
        let known =
            rest.split_once("expected ").map_or("none", |(_, known)| known.trim_start_matches("one of "));
        return problem!(
            "unknown-option",
            "There is no option “{option}”. The options here are: {known}.",
            option = option,
            known = known.replace('`', "")
        );
    }
    if let Some(name) = reason.strip_prefix("missing field `") {
        let option = format!("{option}.{name}");
        return problem!(
            "missing-option",
            "The option “{option}” is required.",
            option = option.trim_matches(['.', '`'])
        );
    }
    let plain = [
        ("f64", "a number"),
        ("f32", "a number"),
        ("usize", "a whole number"),
        ("u64", "a whole number"),
        ("a sequence", "an array"),
        ("unknown variant", "got"),
        ("invalid type:", "got"),
        ("invalid value:", "got"),
    ];
    invalid(option, &plain.iter().fold(reason.to_owned(), |text, (from, to)| text.replace(from, to)))
}

/// The error for an option whose value cannot be used.
pub fn invalid(option: &str, reason: &str) -> Problem {
    let option = if option.is_empty() { "options" } else { option };
    problem!(
        "invalid-option",
        "The option “{option}” is not valid: {reason}.",
        option = option,
        reason = reason
    )
}

/// Checks that a numeric option lies in `allowed`.
pub fn in_range<T: PartialOrd + std::fmt::Display>(
    option: &str,
    value: T,
    allowed: RangeInclusive<T>,
) -> Result<()> {
    if allowed.contains(&value) {
        return Ok(());
    }
    Err(invalid(option, &format!("got {value}, expected {} to {}", allowed.start(), allowed.end())))
}

/// An option that takes one value or an array of them.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected one value of the documented type, or an array of them")]
pub enum OneOrMany<T> {
    /// One.
    One(T),
    /// Any number.
    Many(Vec<T>),
}

impl<T> OneOrMany<T> {
    /// The values.
    pub fn as_slice(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}
