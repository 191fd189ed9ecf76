//! Who is eligible: the option `where`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::outcome::Value;
use crate::base::options::{OneOrMany, invalid};
use crate::base::problem::Result;
use crate::cells::{Notation, dates, words};
use crate::table::{Column, Table};

/// For each of some columns, what a customer must have in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(transparent)]
pub struct Eligibility(#[tsify(type = "Record<string, Criterion>")] pub BTreeMap<String, Criterion>);

/// The values that qualify.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a value, an array of values, or { atLeast, atMost }")]
pub enum Criterion {
    /// Any of these; null is a blank.
    Among(#[tsify(type = "OneOrMany<Value | null>")] OneOrMany<Option<Value>>),
    /// A range of numbers or dates.
    Within(Bounds),
}

/// The ends of a range, which belong to it.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Bounds {
    /// A number or an ISO date.
    #[tsify(optional, type = "number | string")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<Value>,
    /// Likewise.
    #[tsify(optional, type = "number | string")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Value>,
}

impl Eligibility {
    /// Whether each row of `table` qualifies.
    pub fn of_rows(&self, table: &Table) -> Result<Vec<bool>> {
        let mut eligible = vec![true; table.rows];
        for (name, criterion) in &self.0 {
            let column = table.column(name)?;
            let qualifies = criterion.of_codes(column, &format!("where.{name}"))?;
            column.codes.for_each(|row, code| eligible[row] &= qualifies[code]);
        }
        Ok(eligible)
    }
}

impl Criterion {
    fn of_codes(&self, column: &Column, option: &str) -> Result<Vec<bool>> {
        match self {
            Self::Among(values) => Ok(codes_among(column, values.as_slice())),
            Self::Within(bounds) => bounds.of_codes(column, option),
        }
    }
}

fn codes_among(column: &Column, values: &[Option<Value>]) -> Vec<bool> {
    let notation = column.notation;
    let key_of = |value: &Value| match (value, notation) {
        (Value::Number(number), Notation::Number(..)) => number.to_string(),
        _ => notation.key(&value.to_string()).unwrap_or_else(|| words::key(&value.to_string())),
    };
    let keys: FxHashSet<_> =
        values.iter().map(|value| value.as_ref().map(key_of).filter(|key| !key.is_empty())).collect();
    // One export writes a yes as "Yes", and the next as 1 or true.
    let answers: Vec<_> =
        values.iter().flatten().filter_map(|value| words::yes_no(&value.to_string())).collect();
    let is_answer = |text: &str| words::yes_no(text).is_some() || words::means_nothing(text);
    let has_answers = !answers.is_empty() && column.dictionary.iter().all(is_answer);
    let qualifies = |text| {
        keys.contains(&notation.key(text))
            || (has_answers && words::yes_no(text).is_some_and(|answer| answers.contains(&answer)))
    };
    column.dictionary.iter().map(qualifies).collect()
}

impl Bounds {
    fn of_codes(&self, column: &Column, option: &str) -> Result<Vec<bool>> {
        let mismatch =
            || invalid(option, "expected numbers for a column of numbers, or ISO dates for one of dates");
        if self.at_least.is_none() && self.at_most.is_none() {
            return Err(invalid(option, "expected atLeast, atMost or both"));
        }
        // Numbers that are labels, such as postcodes, have a range too.
        let is_text = matches!(column.notation, Notation::Text | Notation::YesNo);
        let notation = if is_text { Notation::PLAIN } else { column.notation };
        let values = column.values(notation);
        if values.iter().all(|value| value.is_nan()) {
            return if column.distinct == 0 { Ok(vec![false; values.len()]) } else { Err(mismatch()) };
        }
        let end = |given: &Option<Value>, open: f64| match (given, notation) {
            (None, _) => Ok(open),
            (Some(Value::Number(number)), Notation::Number(..)) => Ok(*number),
            (Some(Value::Text(text)), Notation::Date(..)) => dates::parse_day(option, text),
            _ => Err(mismatch()),
        };
        let range = end(&self.at_least, f64::NEG_INFINITY)?..=end(&self.at_most, f64::INFINITY)?;
        let whole_days = |value: f64| if let Notation::Date(..) = notation { value.floor() } else { value };
        Ok(values.into_iter().map(|value| range.contains(&whole_days(value))).collect())
    }
}
