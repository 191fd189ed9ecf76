//! The stored notation: how a column writes its values.

use serde::{Deserialize, Serialize};

use super::storage::Writer;
use crate::cells::{self, dates, numbers};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Notation {
    Text,
    YesNo,
    Number {
        decimal: Decimal,
        evidence: Evidence,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        unit: String,
    },
    Date {
        order: DateOrder,
        evidence: Evidence,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Serialize, Deserialize)]
pub enum DateOrder {
    #[serde(rename = "dayFirst")]
    Day,
    #[serde(rename = "monthFirst")]
    Month,
    #[serde(rename = "yearFirst")]
    Year,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Evidence {
    Unneeded,
    Assumed,
    Shown,
}

impl Notation {
    pub fn write(notation: cells::Notation, file: &mut Writer) -> Self {
        match notation {
            cells::Notation::Text => Self::Text,
            cells::Notation::YesNo => Self::YesNo,
            cells::Notation::Number(decimal, evidence, unit) => {
                if unit != cells::Unit::NONE {
                    file.require("units");
                }
                let decimal = match decimal {
                    numbers::Decimal::Point => Decimal::Point,
                    numbers::Decimal::Comma => Decimal::Comma,
                };
                Self::Number { decimal, evidence: Evidence::write(evidence), unit: unit.as_str().to_owned() }
            }
            cells::Notation::Date(order, evidence) => {
                let order = match order {
                    dates::DateOrder::DayFirst => DateOrder::Day,
                    dates::DateOrder::MonthFirst => DateOrder::Month,
                    dates::DateOrder::YearFirst => DateOrder::Year,
                };
                Self::Date { order, evidence: Evidence::write(evidence) }
            }
        }
    }

    pub fn read(self) -> Option<cells::Notation> {
        Some(match self {
            Self::Text => cells::Notation::Text,
            Self::YesNo => cells::Notation::YesNo,
            Self::Number { decimal, evidence, unit } => {
                let decimal = match decimal {
                    Decimal::Point => numbers::Decimal::Point,
                    Decimal::Comma => numbers::Decimal::Comma,
                };
                cells::Notation::Number(decimal, evidence.read(), cells::Unit::new(&unit)?)
            }
            Self::Date { order, evidence } => {
                let order = match order {
                    DateOrder::Day => dates::DateOrder::DayFirst,
                    DateOrder::Month => dates::DateOrder::MonthFirst,
                    DateOrder::Year => dates::DateOrder::YearFirst,
                };
                cells::Notation::Date(order, evidence.read())
            }
        })
    }
}

impl Evidence {
    fn write(evidence: cells::Evidence) -> Self {
        match evidence {
            cells::Evidence::Unneeded => Self::Unneeded,
            cells::Evidence::Assumed => Self::Assumed,
            cells::Evidence::Shown => Self::Shown,
        }
    }

    fn read(self) -> cells::Evidence {
        match self {
            Self::Unneeded => cells::Evidence::Unneeded,
            Self::Assumed => cells::Evidence::Assumed,
            Self::Shown => cells::Evidence::Shown,
        }
    }
}
