//! The stored recipe: how event logs become the model's table.

use serde::{Deserialize, Serialize};

use super::notation::Notation;
use super::storage::{Writer, read_all};
use crate::prepare::history;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    logs: Vec<Log>,
    attributes: Option<Attributes>,
    as_of: Option<String>,
    rule: Rule,
    outcome: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Log {
    customer: String,
    date: String,
    name: Option<String>,
    step: Step,
    steps: Option<usize>,
    lookback_days: Option<u32>,
    columns: Vec<Column>,
    detect_others: bool,
}

#[derive(Serialize, Deserialize)]
struct Column {
    name: String,
    notation: Notation,
    levels: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Attributes {
    customer: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Step {
    Event,
    Day,
    Week,
    Month,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Rule {
    Inactive { days: u32, active_within_days: Option<u32> },
    Renewal { expiry: String, due_within_days: Option<u32>, grace_days: Option<u32>, cancel: Option<String> },
}

impl Recipe {
    pub fn write(recipe: history::Recipe, file: &mut Writer) -> Self {
        let history::Recipe { logs, customers, as_of, churn, outcome } = recipe;
        let rule = match churn {
            history::Churn::Inactive { days, active_within_days } => {
                file.require("recipe/inactive");
                Rule::Inactive { days, active_within_days }
            }
            history::Churn::Renewal { expiry, due_within_days, grace_days, cancel } => {
                file.require("recipe/renewal");
                Rule::Renewal { expiry, due_within_days, grace_days, cancel }
            }
        };
        Self {
            logs: logs.into_iter().map(|log| Log::write(log, file)).collect(),
            attributes: customers.map(|history::AttributeOptions { customer }| Attributes { customer }),
            as_of,
            rule,
            outcome,
        }
    }

    pub fn read(self) -> Option<history::Recipe> {
        let recipe = history::Recipe {
            logs: read_all(self.logs, Log::read)?,
            customers: self.attributes.map(|Attributes { customer }| history::AttributeOptions { customer }),
            as_of: self.as_of,
            churn: match self.rule {
                Rule::Inactive { days, active_within_days } => {
                    history::Churn::Inactive { days, active_within_days }
                }
                Rule::Renewal { expiry, due_within_days, grace_days, cancel } => {
                    history::Churn::Renewal { expiry, due_within_days, grace_days, cancel }
                }
            },
            outcome: self.outcome,
        };
        recipe.check().is_ok().then_some(recipe)
    }
}

impl Log {
    fn write(log: history::LogOptions, file: &mut Writer) -> Self {
        let history::LogOptions { customer, date, name, step, steps, lookback_days, columns, detect_others } =
            log;
        let detect_others = detect_others || columns.is_none();
        let write_column = |column: history::LogColumn| Column {
            notation: Notation::write(column.notation(), file),
            name: column.name,
            levels: column.levels,
        };
        let columns = columns.into_iter().flatten().map(write_column).collect();
        let step = match step {
            history::Period::Event => Step::Event,
            history::Period::Day => Step::Day,
            history::Period::Week => Step::Week,
            history::Period::Month => Step::Month,
        };
        Self { customer, date, name, step, steps, lookback_days, columns, detect_others }
    }

    fn read(self) -> Option<history::LogOptions> {
        let read_column =
            |Column { name, notation, levels }| Some(history::LogColumn::new(name, notation.read()?, levels));
        Some(history::LogOptions {
            customer: self.customer,
            date: self.date,
            name: self.name,
            step: match self.step {
                Step::Event => history::Period::Event,
                Step::Day => history::Period::Day,
                Step::Week => history::Period::Week,
                Step::Month => history::Period::Month,
            },
            steps: self.steps,
            lookback_days: self.lookback_days,
            columns: Some(read_all(self.columns, read_column)?),
            detect_others: self.detect_others,
        })
    }
}
