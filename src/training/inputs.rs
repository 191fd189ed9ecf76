//! The table as `train` and `fit` take it: screened columns, encoded, with their outcomes.

use super::dataset::Rows;
use crate::features::{Excluded, Exclusion, Outcome, Schema, Screening, Target};
use crate::model::{Blend, Model, Output};
use crate::problem;
use crate::problem::{Problem, Result, quoted_list};
use crate::table::Table;
use crate::table::dates::parse_day;

/// What a model will read, and the rows that it may learn from.
pub struct Inputs {
    /// What is predicted.
    pub target: Target,
    /// The customer ID column.
    pub customer: Option<String>,
    /// How columns are read.
    pub schema: Schema,
    /// The names of the columns in the schema, in the file's order.
    pub used: Vec<String>,
    /// The other columns.
    pub excluded: Vec<Excluded>,
    /// The rows whose outcome is known.
    pub known: Vec<u32>,
    /// The number of rows in the table.
    pub rows: usize,
    /// How the table was made from event logs, as JSON; empty if it was not.
    pub recipe: String,
    /// What the user should know so far.
    pub notices: Vec<Problem>,
}

impl Inputs {
    /// Encodes the columns that passed `screening`.
    pub fn new(
        table: &Table,
        outcome: Outcome,
        screening: Screening,
        as_of: Option<&str>,
    ) -> Result<(Self, Rows)> {
        let Screening { used, excluded, customer, snapshot, groups, notices } = screening;
        let leaks: Vec<_> = excluded
            .iter()
            .filter(|excluded| excluded.code == Exclusion::Leak)
            .map(|excluded| &excluded.column)
            .collect();
        if used.is_empty() && !leaks.is_empty() {
            return Err(problem!(
                "only-leaks",
                "No column is left to predict from: {columns} gave the outcome away. Add other columns, or keep these if they are known beforehand.",
                columns = quoted_list(leaks)
            ));
        }
        if used.is_empty() {
            return Err(problem!(
                "no-features",
                "No column is left to predict from: all are IDs, free text, constant or left out. Add columns that describe the customers."
            ));
        }
        let as_of = as_of
            .map(|text| parse_day("asOf", text))
            .transpose()?
            .or(table.origin.as_ref().map(|origin| origin.as_of));
        let (schema, frame) = Schema::fit(table, &used, as_of, snapshot.map(|at| &table.columns[at]));
        let name = |at: usize| table.columns[at].name.clone();
        let inputs = Self {
            target: outcome.target,
            customer: customer.map(name),
            schema,
            used: used.into_iter().map(name).collect(),
            excluded,
            known: outcome.known,
            rows: table.rows,
            recipe: table.origin.as_ref().map(|origin| origin.recipe.clone()).unwrap_or_default(),
            notices,
        };
        Ok((inputs, Rows { frame, labels: outcome.labels, groups }))
    }

    /// The model that reads these inputs, with no summary yet.
    pub fn model(&self, blend: Blend, output: Output) -> Model {
        Model {
            target: self.target.clone(),
            customer: self.customer.clone(),
            schema: self.schema.clone(),
            blend,
            output,
            summary: String::new(),
            recipe: self.recipe.clone(),
        }
    }
}
