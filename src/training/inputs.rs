//! The table as `train` and `fit` take it: screened columns, encoded, with their outcomes.

use super::rows::Rows;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::features::Schema;
use crate::model::{Blend, Head, Model, Output, Predictor};
use crate::problem;
use crate::question::Question;
use crate::screening::{Asked, Excluded, Exclusion, Screening, Settlement, Trend, settle};
use crate::table::Table;

/// What a model will read, and the rows that it may learn from.
pub struct Inputs {
    /// What is asked.
    pub question: Question,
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
    /// How the outcome drifts along a date or down the file, if it does.
    pub trend: Option<Trend>,
    /// What the user should know so far.
    pub notices: Vec<Problem>,
}

impl Inputs {
    /// Settles what is `asked` of `table`, and encodes the columns that may be used.
    pub fn new(table: &Table, asked: Asked) -> Result<(Self, Rows)> {
        let Settlement { question, outcome, screening, mut dating } = settle(table, asked)?;
        let leaks: Vec<_> = screening
            .excluded
            .iter()
            .filter(|excluded| excluded.code == Exclusion::Leak)
            .map(|excluded| &excluded.column)
            .collect();
        if screening.used.is_empty() && !leaks.is_empty() {
            return Err(problem!(
                "only-leaks",
                "No column is left to predict from: {columns} gave the outcome away. Add other columns, or keep these if they are known beforehand.",
                columns = quoted_list(leaks)
            ));
        }
        if screening.used.is_empty() {
            return Err(problem!(
                "no-features",
                "No column is left to predict from: all are IDs, free text, constant or left out. Add columns that describe the customers."
            ));
        }
        if let Some(doubt) = dating.as_mut().and_then(|dating| dating.doubt.take()) {
            return Err(doubt);
        }
        let snapshot = screening.snapshot.map(|at| &table.columns[at]);
        let (schema, frame) = Schema::fit(screening.columns(table), &screening.groups, dating, snapshot);
        let Screening { used, excluded, groups, trend, notices, .. } = screening;
        let name = |at: usize| table.columns[at].name.clone();
        let inputs = Self {
            question,
            trend,
            schema,
            used: used.into_iter().map(name).collect(),
            excluded,
            known: outcome.known,
            rows: table.rows,
            recipe: table.origin.as_ref().map(|origin| origin.recipe.clone()).unwrap_or_default(),
            notices,
        };
        Ok((inputs, Rows::of_hits(frame, outcome.labels, groups)))
    }

    /// The model that reads these inputs, with no summary yet.
    pub fn model(&self, blend: Blend, output: Output) -> Model {
        Model {
            question: self.question.clone(),
            schema: self.schema.clone(),
            predictor: Predictor::Propensity(Head { blend, output }),
            report: String::new(),
            summary: String::new(),
            recipe: self.recipe.clone(),
        }
    }
}
