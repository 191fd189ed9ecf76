//! The stored question.

use serde::{Deserialize, Serialize};

use super::storage::{Real, Writer};
use crate::base::options::OneOrMany;
use crate::question::{self, outcome};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    customer: Option<String>,
    #[serde(rename = "where")]
    conditions: Vec<Condition>,
    as_of: Option<String>,
    snapshot: Option<String>,
    target: String,
    positive: Vec<String>,
    is_date: bool,
    goal: Goal,
    horizon_days: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Goal {
    Keep,
    Win,
}

#[derive(Serialize, Deserialize)]
struct Condition {
    column: String,
    criterion: Criterion,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Criterion {
    Is(Option<Value>),
    Among(Vec<Option<Value>>),
    Within { at_least: Option<Value>, at_most: Option<Value> },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Value {
    Text(String),
    Number(Real),
    Flag(bool),
}

impl Question {
    pub fn write(question: &question::Question, file: &mut Writer) -> Self {
        let question::Question { customer, eligibility, as_of, snapshot, target, goal, horizon_days } =
            question.clone();
        if !eligibility.0.is_empty() {
            file.require("where");
        }
        let is_date = target.kind == question::OutcomeKind::Date;
        if is_date {
            file.require("date-outcome");
        }
        let condition = |(column, criterion)| Condition { column, criterion: Criterion::write(criterion) };
        Self {
            customer,
            conditions: eligibility.0.into_iter().map(condition).collect(),
            as_of,
            snapshot,
            target: target.column,
            positive: target.positive,
            is_date,
            goal: match goal {
                question::Goal::Keep => Goal::Keep,
                question::Goal::Win => Goal::Win,
            },
            horizon_days,
        }
    }

    pub fn read(self) -> question::Question {
        let entry = |Condition { column, criterion }| (column, criterion.read());
        question::Question {
            customer: self.customer,
            eligibility: question::Eligibility(self.conditions.into_iter().map(entry).collect()),
            as_of: self.as_of,
            snapshot: self.snapshot,
            target: question::Target {
                column: self.target,
                kind: if self.is_date { question::OutcomeKind::Date } else { question::OutcomeKind::Values },
                positive: self.positive,
            },
            goal: match self.goal {
                Goal::Keep => question::Goal::Keep,
                Goal::Win => question::Goal::Win,
            },
            horizon_days: self.horizon_days,
        }
    }
}

impl Criterion {
    fn write(criterion: question::Criterion) -> Self {
        let write = |value: Option<outcome::Value>| value.map(Value::write);
        match criterion {
            question::Criterion::Among(OneOrMany::One(value)) => Self::Is(write(value)),
            question::Criterion::Among(OneOrMany::Many(values)) => {
                Self::Among(values.into_iter().map(write).collect())
            }
            question::Criterion::Within(question::Bounds { at_least, at_most }) => {
                Self::Within { at_least: write(at_least), at_most: write(at_most) }
            }
        }
    }

    fn read(self) -> question::Criterion {
        let read = |value: Option<Value>| value.map(Value::read);
        match self {
            Self::Is(value) => question::Criterion::Among(OneOrMany::One(read(value))),
            Self::Among(values) => {
                question::Criterion::Among(OneOrMany::Many(values.into_iter().map(read).collect()))
            }
            Self::Within { at_least, at_most } => question::Criterion::Within(question::Bounds {
                at_least: read(at_least),
                at_most: read(at_most),
            }),
        }
    }
}

impl Value {
    fn write(value: outcome::Value) -> Self {
        match value {
            outcome::Value::Text(text) => Self::Text(text),
            outcome::Value::Number(number) => Self::Number(Real(number)),
            outcome::Value::Flag(flag) => Self::Flag(flag),
        }
    }

    fn read(self) -> outcome::Value {
        match self {
            Self::Text(text) => outcome::Value::Text(text),
            Self::Number(number) => outcome::Value::Number(number.0),
            Self::Flag(flag) => outcome::Value::Flag(flag),
        }
    }
}
