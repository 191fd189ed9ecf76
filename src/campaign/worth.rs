//! What each customer is worth.

use serde::Deserialize;
use tsify::Tsify;

use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::cells::Notation;
use crate::problem;
use crate::table::{Column, Table};

/// The largest amount of money. Sums of such amounts stay finite.
pub const MOST_MONEY: f64 = 1e15;

/// What one success is worth.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a number or the name of a column")]
pub enum Worth {
    /// The same for everyone.
    Amount(f64),
    /// By customer.
    Column(String),
}

impl Worth {
    /// Each row's value. A blank counts as the column's mean.
    pub fn of_rows(&self, table: &Table, notices: &mut Vec<Problem>) -> Result<Vec<f64>> {
        let column = match self {
            Self::Column(name) => table.column(name)?,
            Self::Amount(value) => {
                in_range("value", *value, 0.0..=MOST_MONEY)?;
                return Ok(vec![*value; table.rows]);
            }
        };
        let values = amounts_in(column)?;
        let known = || values.iter().filter(|value| !value.is_nan());
        let blanks = table.rows - known().count();
        let mean = known().sum::<f64>() / (table.rows - blanks).max(1) as f64;
        notices.extend((blanks > 0).then(|| {
            problem!(
                "blank-values",
                "“{column}” is blank for {count|# customer, who is|# customers, who are} taken to be worth the average.",
                column = column.name,
                count = blanks
            )
        }));
        Ok(values.iter().map(|&value| if value.is_nan() { mean } else { value }).collect())
    }
}

/// Each row's amount of money; NaN for a blank.
pub fn amounts_in(column: &Column) -> Result<Vec<f64>> {
    let Notation::Number(..) = column.notation else {
        return Err(problem!(
            "not-numbers",
            "“{column}” does not hold numbers, so it cannot be an amount of money.",
            column = column.name
        ));
    };
    let mut by_code = column.values(column.notation);
    by_code.iter_mut().for_each(|value| *value = value.clamp(-MOST_MONEY, MOST_MONEY));
    Ok(column.codes.look_up(&by_code))
}
