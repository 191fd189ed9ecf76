//! What a recipe says of one column of a log, so that every later log is read as the first was.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::options::{in_range, invalid};
use crate::base::problem::Result;
use crate::cells::dates::DateOrder;
use crate::cells::numbers::Decimal;
use crate::cells::{Evidence, Notation, Unit};
use crate::table::Column;

/// A category with more levels than this gets no count for each.
pub const MOST_COUNTED_LEVELS: usize = 20;

/// A column of a log that is summarised.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct LogColumn {
    /// Its name in the log.
    pub name: String,
    /// What its cells are read as, whatever a log by itself would suggest.
    kind: LogColumnKind,
    /// For numbers, the decimal mark where a log does not show its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    decimal: Option<Decimal>,
    /// For numbers, the unit that they are converted to.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    unit: String,
    /// For dates, the order of their parts where a log does not show its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date_order: Option<DateOrder>,
    /// For a category, the values whose events are counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<String>,
}

/// What the cells of a log's column are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum LogColumnKind {
    /// Amounts.
    Number,
    /// Yes and no, which are summed as 1 and 0.
    Flag,
    /// Days.
    Date,
    /// Labels.
    Category,
}

impl LogColumn {
    /// Dates, in whatever order a log has them.
    pub const DATES: Notation = Notation::Date(DateOrder::DayFirst, Evidence::Unneeded);

    /// The column called `name`, to be read by `notation`.
    pub fn new(name: String, notation: Notation, levels: Vec<String>) -> Self {
        let (kind, decimal, date_order) = match notation {
            Notation::Text => (LogColumnKind::Category, None, None),
            Notation::YesNo => (LogColumnKind::Flag, None, None),
            Notation::Number(decimal, evidence, _) => {
                (LogColumnKind::Number, (evidence != Evidence::Unneeded).then_some(decimal), None)
            }
            Notation::Date(order, evidence) => {
                (LogColumnKind::Date, None, (evidence != Evidence::Unneeded).then_some(order))
            }
        };
        Self { name, kind, decimal, unit: notation.unit().as_str().to_owned(), date_order, levels }
    }

    /// How it was written in the first log.
    pub fn notation(&self) -> Notation {
        let unit = Unit::new(&self.unit).unwrap_or_default();
        match (self.kind, self.decimal, self.date_order) {
            (LogColumnKind::Category, ..) => Notation::Text,
            (LogColumnKind::Flag, ..) => Notation::YesNo,
            (LogColumnKind::Number, Some(decimal), _) => Notation::Number(decimal, Evidence::Shown, unit),
            (LogColumnKind::Number, None, _) => Notation::Number(Decimal::Point, Evidence::Unneeded, unit),
            (LogColumnKind::Date, _, Some(order)) => Notation::Date(order, Evidence::Shown),
            (LogColumnKind::Date, _, None) => Self::DATES,
        }
    }

    /// How to read it from `column` of some log.
    pub(super) fn notation_for(&self, column: &Column) -> Notation {
        match (self.kind, column.notation) {
            (LogColumnKind::Number, Notation::YesNo) => Notation::YesNo,
            _ => self.notation().for_new_file(column),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        Unit::new(&self.unit).ok_or_else(|| invalid("unit", "it is too long for the name of one"))?;
        in_range("levels.length", self.levels.len(), 0..=MOST_COUNTED_LEVELS)
    }
}
