//! One cell of a list, before it takes the form of any file.

use crate::cells::Notation;
use crate::cells::numbers::Decimal;

/// One cell of a list.
pub enum Entry<'a> {
    /// A figure that was computed.
    Number(f64),
    /// A cell of the user's file, and its column's notation.
    Cell(&'a str, Notation),
    /// One thing that moved the score.
    Reason(Reason<'a>),
}

/// A column, the customer's value in it, and its effect.
pub struct Reason<'a> {
    pub column: &'a str,
    /// As typed; `None` where the table has no such column.
    pub value: Option<&'a str>,
    pub effect: f32,
}

impl<'a> Entry<'a> {
    /// Text that stays text.
    pub fn text(text: &'a str) -> Self {
        Self::Cell(text, Notation::Text)
    }
}

impl Reason<'_> {
    /// As in `tenure: 2 (+0.81)`.
    pub fn words(&self, decimal: Decimal) -> String {
        let column = self.column;
        let effect = with_mark(format!("{:+.2}", self.effect), decimal);
        match self.value {
            Some("") => format!("{column}: (blank) ({effect})"),
            Some(value) => format!("{column}: {value} ({effect})"),
            None => format!("{column} ({effect})"),
        }
    }
}

/// A `number` that was written with a decimal point, with `decimal` in its place.
pub fn with_mark(number: String, decimal: Decimal) -> String {
    if decimal == Decimal::Comma { number.replace('.', ",") } else { number }
}
