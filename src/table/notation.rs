//! How a column writes its values, and how sure that reading is.

use serde::{Deserialize, Serialize};

use super::dates::{self, DateOrder};
use super::numbers::{self, Decimal};
use super::{Column, words};

/// How to turn a cell's text into a value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notation {
    /// The text is the value.
    Text,
    /// Yes and no, in any spelling.
    YesNo,
    /// Numbers with this decimal mark.
    Number(Decimal, Evidence),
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
    /// The number, the day since 1970 or the 1 or 0 that `text` stands for.
    #[inline]
    pub fn value(self, text: &str) -> Option<f64> {
        match self {
            Self::Text => None,
            Self::YesNo => words::yes_no(text).map(f64::from),
            // A cell that fits only the other notation still has just one meaning.
            Self::Number(decimal, _) => {
                numbers::parse(text, decimal).or_else(|| numbers::parse(text, decimal.other()))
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

    /// The notation for a new file's `column`, when a model learnt that column under `self`.
    /// The new file wins only where it shows its own notation or training had no need of one.
    pub fn for_new_file(self, column: &Column) -> Self {
        let found = column.notation;
        match (self, found) {
            // To a file by itself, 24/03/05 shows only that the month is not first.
            (Self::Date(DateOrder::YearFirst, _), _)
                if column.dictionary.iter().any(|text| dates::short_parts(text).is_some()) =>
            {
                self
            }
            (Self::Date(DateOrder::YearFirst, _), Self::Date(..)) => found,
            (Self::Number(_, learnt), Self::Number(_, seen))
            | (Self::Date(_, learnt), Self::Date(_, seen))
                if seen == Evidence::Shown || learnt == Evidence::Unneeded =>
            {
                found
            }
            _ => self,
        }
    }
}
