//! A model as one SELECT, which scores a table inside the user's own database.
//!
//! Engines choke on an expression for each node or weight, so those are constant arrays, and a few dozen
//! steps map each row's arrays to the next: cells, values, bins, tree nodes, layers, margins. No rows are
//! joined. Where `score` adds in single precision so does the SQL, in the same order, because a steep
//! step of an isotonic calibrator would magnify any difference in rounding.

mod cells;
mod date;
mod dense;
mod dialect;
mod inputs;
mod query;
mod trees;

pub use dialect::Dialect;
use inputs::Inputs;
use query::{Query, number};
use serde::Deserialize;
use tsify::Tsify;

use super::{Model, Output};
use crate::base::options::{OneOrMany, invalid};
use crate::base::problem::{Problem, Result};
use crate::calibration::Calibrator;
use crate::cells::dates::parse_day;
use crate::learners::Fitted;
use crate::problem;
use crate::question::Clock;

/// Where the SQL is to run.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct SqlOptions {
    /// The engine.
    pub dialect: Dialect,
    /// The name of the table or view, without quotes; or the parts of a qualified one, as in `["crm", "customers"]`.
    pub table: OneOrMany<String>,
    /// The date of the data, to which ages are counted: an ISO date, or `"today"` for the day on which the query runs.
    /// Default: what the table's own dates show, as in `score`.
    #[tsify(optional)]
    pub as_of: Option<String>,
    /// `false` if the table lacks a column that only dated the training file: its snapshot or export date.
    #[tsify(optional)]
    pub snapshot: Option<bool>,
    /// The name of the added column. Default `"probability"`.
    #[tsify(optional)]
    pub column: Option<String>,
}

impl Model {
    /// A SELECT that gives every row and column of the table, and then the probability that `score` would give.
    pub fn to_sql(&self, options: &SqlOptions) -> Result<String> {
        let (table, column) = (options.table.as_slice(), options.column.as_deref().unwrap_or("probability"));
        let is_name = |name: &str| !name.is_empty() && !name.contains('\0');
        if table.is_empty() || !table.iter().all(|part| is_name(part)) {
            return Err(invalid("table", "expected a name, or an array of the parts of one"));
        }
        if !is_name(column) {
            return Err(invalid("column", "expected a name"));
        }
        let needed = self.needed();
        if needed[self.schema.features.len()..].contains(&true) {
            return Err(cannot_export("sequences"));
        }

        let mut query = Query::new(options.dialect);
        let today = self.today(&mut query, options)?;
        cells::read(&mut query, &self.schema, &needed, today, options.snapshot != Some(false));
        let inputs = Inputs::new(&mut query, self, &needed);
        let (mut forest, mut matrix) = (trees::Forest::default(), dense::Matrix::default());
        for ((_, member), places) in self.head().blend.members.iter().zip(&inputs.of_members) {
            match &member.fitted {
                Fitted::Trees(ensemble) => forest.plant(ensemble, places),
                Fitted::Linear(linear) => matrix.extend(&linear.design, places),
                Fitted::Networks(networks) => matrix
                    .extend(networks.as_plain().ok_or_else(|| cannot_export("several-networks"))?.0, places),
                Fitted::Curves(_) => {}
                Fitted::Likelihoods(_) => return Err(cannot_export("naive-bayes")),
                Fitted::Neighbours(_) => return Err(cannot_export("knn")),
                Fitted::Kernel(_) => return Err(cannot_export("radial-svm")),
                Fitted::Stack(_) => return Err(cannot_export("stacked-cnn")),
            }
        }
        forest.walk(&mut query);
        matrix.fill(&mut query);

        let (mut weights, mut margins) = (vec![0.0], vec![query.expand("double{0}", &[])]);
        for ((weight, member), places) in self.head().blend.members.iter().zip(&inputs.of_members) {
            weights.push(*weight);
            margins.push(match &member.fitted {
                Fitted::Trees(ensemble) => forest.next_margin(&mut query, ensemble, places),
                Fitted::Curves(curves) => trees::curves(&mut query, curves, places),
                Fitted::Linear(linear) => matrix.next_linear(&mut query, linear),
                Fitted::Networks(networks) => matrix.next_network(&mut query, networks),
                _ => unreachable!("refused above"),
            });
        }
        query.step("margins", "array{$0}", &[&margins.join(",\n    ")]);
        let (count, weights) = (weights.len(), query.doubles(&weights));
        query.step(
            "margin",
            "$0 + sum{first{}; $1; $2[k] * tame{margins[k]}; double{0}}",
            &[&number(self.head().blend.intercept), &query.position(count - 1), &weights],
        );
        calibrate(&mut query, &self.head().output);
        Ok(query.finish(table, column))
    }

    /// The expression for the day to which ages are counted.
    fn today(&self, query: &mut Query, options: &SqlOptions) -> Result<String> {
        let given = match options.as_of.as_deref() {
            Some("today") => Some(query.expand("double{int{CURRENT_DATE - DATE '1970-01-01'}}", &[])),
            text => text.map(|text| parse_day("asOf", text).map(number)).transpose()?,
        };
        let learnt = self.schema.as_of.unwrap_or(0.0);
        let Some(calendar) = &self.schema.calendar else { return Ok(number(learnt)) };
        let is_read =
            |clock: &&Clock| self.schema.features.iter().any(|feature| feature.name == clock.column);
        let clocks: Vec<_> = calendar
            .clocks
            .iter()
            .filter(|clock| options.snapshot != Some(false) || is_read(clock))
            .collect();
        Ok(given.unwrap_or_else(|| {
            query.once(&date::of_table(query, options.table.as_slice(), calendar, &clocks, learnt))
        }))
    }
}

/// The steps of [`Output::probability`], from `margin` to `chance`.
fn calibrate(query: &mut Query, output: &Output) {
    match &output.calibrator {
        Calibrator::None => {}
        Calibrator::Platt { slope, intercept } => {
            query.step("calibrated", "$0 * margin + $1", &[&number(*slope), &number(*intercept)])
        }
        Calibrator::Beta([low, high, intercept]) => query.step(
            "calibrated",
            "$0 * softplus{-margin} + $1 * softplus{margin} + $2",
            &[&number(-low), &number(*high), &number(*intercept)],
        ),
        Calibrator::Isotonic(corners) => {
            // A level stretch at each end puts every margin on some line.
            let [first, last] = [corners.first(), corners.last()].map(|end| *end.unwrap_or(&(0.0, 0.5)));
            let corners = [&[(first.0 - 1.0, first.1)], &corners[..], &[(last.0 + 1.0, last.1)]].concat();
            let (margins, rates): (Vec<_>, Vec<_>) = corners.iter().copied().unzip();
            let (margins, rates) = (query.doubles(&margins), query.doubles(&rates));
            query.step(
                "corner",
                "int{sum{first{}; $1; CASE WHEN k > first{} AND $0[k] <= margin THEN 1 ELSE 0 END; 0}} + first{}",
                &[&margins, &query.position(corners.len() - 2)],
            );
            query.step(
                "rate",
                "$1[corner] + ($1[corner + 1] - $1[corner]) * clamp{(margin - $0[corner]) / ($0[corner + 1] - $0[corner]); 0; 1}",
                &[&margins, &rates],
            );
            query.step("calibrated", "logit{rate}", &[]);
        }
    }
    let shifted =
        if let Calibrator::None = output.calibrator { "margin + $0" } else { "tame{calibrated} + $0" };
    query.step("shifted", shifted, &[&number(output.shift)]);
    query.step("chance", "1 / (1 + exp(-tame{shifted}))", &[]);
}

fn cannot_export(why: &str) -> Problem {
    problem!(
        "cannot-export",
        "This kind of model ({value}) cannot be written as SQL. Score with Propensity itself, or train with the default learners on plain columns.",
        value = why
    )
}
