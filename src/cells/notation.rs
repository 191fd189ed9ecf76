//! How a column writes its values, and how sure that reading is.

use serde::{Deserialize, Serialize};

use super::dates::{self, DateOrder};
use super::numbers::Decimal;
use super::{Unit, words};

/// How to turn a cell's text into a value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notation {
    /// The text is the value.
    Text,
    /// Yes and no, in any spelling.
    YesNo,
    /// Numbers with this decimal mark, in this unit.
    Number(Decimal, Evidence, Unit),
    /// Dates with day and month in this order.
    Date(DateOrder, Evidence),
}

/// What a choice between two notations rests on, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Evidence {
    /// No cell depends on the choice.
    Unneeded,
    /// Some cells read both ways, and nothing in the file decides.
    Assumed,
    /// The file or the user decided.
    Shown,
}

impl Notation {
    /// Numbers with a decimal point and no unit.
    pub const PLAIN: Self = Self::Number(Decimal::Point, Evidence::Unneeded, Unit::NONE);

    /// The unit of its numbers.
    pub fn unit(self) -> Unit {
        if let Self::Number(.., unit) = self { unit } else { Unit::NONE }
    }

    /// The number, the day since 1970 or the 1 or 0 that `text` stands for.
    #[inline]
    pub fn value(self, text: &str) -> Option<f64> {
        match self {
            Self::Text => None,
            Self::YesNo => words::yes_no(text).map(f64::from),
            // A cell that fits only the other notation still has just one meaning.
            Self::Number(decimal, _, unit) => {
                unit.parse(text, decimal).or_else(|| unit.parse(text, decimal.other()))
            }
            Self::Date(order, _) => dates::parse(text, order)
                .or_else(|| dates::parse(text, order.other()))
                .or_else(|| dates::parse_number(text)),
        }
    }

    /// What `text` is matched by as a label; `None` for a blank.
    pub fn key(self, text: &str) -> Option<String> {
        match self {
            Self::Text => Some(words::key(text)).filter(|key| !key.is_empty()),
            Self::YesNo => words::yes_no(text).map(|yes| if yes { "yes" } else { "no" }.to_owned()),
            Self::Number(..) => self.value(text).map(|number| number.to_string()),
            Self::Date(..) => self.value(text).map(dates::iso),
        }
    }
}
