//! Event logs to one row per customer: who is at risk, whether they churned, and what they did before.

mod churn;
mod columns;
mod customers;
mod details;
mod hindsight;
mod log;
mod options;
mod past;
mod sequences;
mod summaries;

use self::churn::Rule;
pub use self::columns::{LogColumn, MOST_COUNTED_LEVELS};
use self::customers::{Attributes, Customers};
use self::details::Details;
use self::hindsight::Summary;
use self::log::Log;
pub use self::options::{AttributeOptions, Churn, LogOptions, Period, Recipe};
use self::past::Past;
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::cells::{Notation, dates, names};
use crate::problem;
use crate::read::{Format, Read};
use crate::table::{Column, Kind, Origin, Provenance, Table};

/// The name of the outcome column.
const OUTCOME: &str = "churned";
/// An earlier snapshot with fewer churners, or stayers, than this is not worth learning from.
const FEWEST_EARLIER: usize = 30;

/// Builds the table that `recipe` describes from `logs` and the customers' fixed attributes.
pub fn from_events(logs: &[Table], attributes: Option<&Table>, recipe: &Recipe) -> Result<Read> {
    recipe.check()?;
    let customers = Customers::new(logs[0].column(&recipe.logs[0].customer)?);
    let mut notices = Vec::new();
    let mut logs = logs
        .iter()
        .zip(&recipe.logs)
        .enumerate()
        .map(|(at, (table, options))| Log::new(table, options, recipe.log_name(at), &customers, &mut notices))
        .collect::<Result<Vec<_>>>()?;
    let attributes = attributes
        .zip(recipe.customers.as_ref())
        .map(|(table, options)| Attributes::new(table, &options.customer, &customers))
        .transpose()?;
    let rule = Rule::new(&recipe.churn, logs[0].table)?;
    let as_of = as_of_day(recipe, logs[0].days, &mut notices)?;
    let at_risk = rule.at_risk(&logs[0], as_of);
    if at_risk.is_empty() {
        return Err(problem!(
            "nobody-at-risk",
            "No customer is active or due to renew as of {value}. The log runs from {first} to {last}: check the date and the rule.",
            value = dates::iso(as_of),
            first = dates::iso(logs[0].days[0]),
            last = dates::iso(logs[0].days[1])
        ));
    }
    notices.extend(attributes.as_ref().and_then(|attributes| attributes.notice(&at_risk)));

    let present: Vec<_> = at_risk.iter().map(|&(customer, _)| customer).collect();
    let details: Vec<_> =
        logs.iter_mut().map(|log| Details::new(log, &present, as_of, &mut notices)).collect();
    let source = Source {
        recipe,
        rule: &rule,
        customers: &customers,
        logs: &logs,
        details: &details,
        attributes: attributes.as_ref(),
    };
    let mut table = source.snapshot(as_of, &at_risk)?;
    table.origin = Some(Box::new(Origin {
        as_of,
        customer: customers.column.name.clone(),
        outcome: recipe.outcome.then(|| OUTCOME.to_owned()),
        horizon_days: recipe.churn.horizon_days(),
        hindsight: source.hindsight(&table, &present, as_of),
        recipe: source.settled_recipe(as_of).to_json(),
        earlier: source.earlier_snapshot(as_of)?,
    }));
    Ok(Read { table, format: Format { header: true, ..Format::default() }, notices })
}

/// The last day that features may see, given the first and last day of the first log.
fn as_of_day(recipe: &Recipe, [first_day, last_day]: [f64; 2], notices: &mut Vec<Problem>) -> Result<f64> {
    let horizon = f64::from(recipe.churn.horizon_days());
    let as_of = recipe
        .as_of
        .as_deref()
        .map(|text| dates::parse_day("asOf", text))
        .transpose()?
        .unwrap_or(last_day - if recipe.outcome { horizon } else { 0.0 });
    if recipe.outcome && (as_of + horizon > last_day || as_of < first_day) {
        return Err(problem!(
            "window-past-end",
            "Telling who churned as of {value} needs the log from that day to {needed}, but it runs from {first} to {last}. Choose a date up to {latest}, or a shorter period.",
            value = dates::iso(as_of),
            needed = dates::iso(as_of + horizon),
            first = dates::iso(first_day),
            last = dates::iso(last_day),
            latest = dates::iso(last_day - horizon),
        ));
    }
    if as_of > last_day + 7.0 {
        notices.push(problem!("log-ends-early", "The log ends on {last}, well before {value}, so every customer looks quieter than they are. Use an up-to-date log, or an earlier date.", last = dates::iso(last_day), value = dates::iso(as_of)));
    }
    Ok(as_of)
}

/// Everything that a snapshot is made from.
struct Source<'a> {
    recipe: &'a Recipe,
    rule: &'a Rule<'a>,
    customers: &'a Customers<'a>,
    logs: &'a [Log<'a>],
    /// One for each log.
    details: &'a [Details<'a>],
    attributes: Option<&'a Attributes<'a>>,
}

impl Source<'_> {
    /// The table of the customers `at_risk`. It sees the logs only through [`Past`], which ends with `as_of`.
    fn snapshot(&self, as_of: f64, at_risk: &[(u32, bool)]) -> Result<Table> {
        let (customers, churned): (Vec<u32>, Vec<bool>) = at_risk.iter().copied().unzip();
        let ids = customers.iter().map(|&customer| self.customers.ids[customer as usize]);
        let mut table = Table::new(
            customers.len(),
            vec![
                Column::of_texts(self.customers.column.name.clone(), Kind::Id, Notation::Text, ids)
                    .coming_from(Provenance::Rule),
            ],
        );
        table.columns.extend(self.recipe.outcome.then(|| {
            Column::of_numbers(
                OUTCOME.to_owned(),
                churned.iter().map(|&churned| f64::from(u8::from(churned))),
            )
            .coming_from(Provenance::Rule)
        }));
        table.columns.extend(self.rule.days_to_expiry(&self.logs[0], &customers, as_of));
        for (at, (log, details)) in self.logs.iter().zip(self.details).enumerate() {
            let past = Past::new(log, details, &customers, as_of);
            summaries::add(&mut table, &past, &self.recipe.column_prefix(at));
            table.columns.push(
                sequences::of(&past)?.into_column(log.name.clone()).coming_from(past.provenance(None, None)),
            );
            limits::CELLS.check(table.rows.saturating_mul(table.columns.len()))?;
        }
        table
            .columns
            .extend(self.attributes.iter().flat_map(|attributes| attributes.columns(&customers, as_of)));
        let names =
            names::unique(&table.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>());
        table.columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        Ok(table)
    }

    /// The same columns a horizon before `as_of`, if the log is long enough to learn from then.
    /// Those outcomes are all known by `as_of`, so a model learnt from them is one that could have been had then.
    fn earlier_snapshot(&self, as_of: f64) -> Result<Option<(f64, Table)>> {
        let day = as_of - f64::from(self.recipe.churn.horizon_days());
        if !self.recipe.outcome || day - self.rule.lookback() < self.logs[0].days[0] - 1.0 {
            return Ok(None);
        }
        let at_risk = self.rule.at_risk(&self.logs[0], day);
        let churners = at_risk.iter().filter(|(_, churned)| *churned).count();
        if churners.min(at_risk.len() - churners) < FEWEST_EARLIER {
            return Ok(None);
        }
        Ok(Some((day, self.snapshot(day, &at_risk)?)))
    }

    /// The attributes of `table` that know how the logs went on after `as_of`.
    fn hindsight(&self, table: &Table, customers: &[u32], as_of: f64) -> Vec<String> {
        let Some(attributes) = self.attributes.filter(|_| self.recipe.outcome) else { return Vec::new() };
        let logs = self.logs.iter().zip(self.details);
        let summaries: Vec<_> =
            logs.flat_map(|(log, details)| Summary::all(log, details, customers, as_of)).collect();
        let columns = table.columns.iter().filter(|column| column.provenance == Provenance::Attributes);
        let has_hindsight = |values: &[f64]| summaries.iter().any(|summary| summary.is_known_to(values));
        columns
            .zip(attributes.values(customers))
            .filter(|(_, values)| has_hindsight(values))
            .map(|(column, _)| column.name.clone())
            .collect()
    }

    /// The recipe with all that was detected written in, so that it makes the same columns from any other log.
    fn settled_recipe(&self, as_of: f64) -> Recipe {
        let mut recipe = Recipe { as_of: Some(dates::iso(as_of)), ..self.recipe.clone() };
        for (options, details) in recipe.logs.iter_mut().zip(self.details) {
            options.columns = Some(details.listed.clone());
        }
        if let Churn::Renewal { cancel, .. } = &mut recipe.churn {
            *cancel = self.rule.cancel_column().map(|column| column.name.clone());
        }
        recipe
    }
}
