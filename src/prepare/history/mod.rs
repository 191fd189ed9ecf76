//! Event logs to one row per customer: who is at risk, whether they churned, and what they did before.

mod churn;
mod log;
mod options;
mod sequences;
mod summaries;

use rustc_hash::FxHashMap;

use self::log::{Log, Past};
pub use self::options::{Churn, Recipe};
use crate::base::problem::{Problem, Result};
use crate::base::sorting::Sorting;
use crate::cells::{Notation, dates, names, words};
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
    let logs = logs
        .iter()
        .zip(&recipe.logs)
        .enumerate()
        .map(|(at, (table, options))| Log::new(table, options, recipe.log_name(at), &customers, &mut notices))
        .collect::<Result<Vec<_>>>()?;
    let attributes = attributes
        .zip(recipe.customers.as_ref())
        .map(|(table, options)| Attributes::new(table, &options.customer, &customers))
        .transpose()?;
    let rule = churn::Rule::new(&recipe.churn, &logs[0])?;

    let ([first_day, last_day], horizon) = (logs[0].days, rule.horizon());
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

    let source = Source {
        customers: &customers,
        logs: &logs,
        attributes: attributes.as_ref(),
        outcome: recipe.outcome,
    };
    let at_risk = rule.at_risk(as_of);
    if at_risk.is_empty() {
        return Err(problem!(
            "nobody-at-risk",
            "No customer is active or due to renew as of {value}. The log runs from {first} to {last}: check the date and the rule.",
            value = dates::iso(as_of),
            first = dates::iso(first_day),
            last = dates::iso(last_day)
        ));
    }
    let mut table = source.snapshot(as_of, &at_risk, &rule)?;
    notices.extend(attributes.as_ref().and_then(|attributes| attributes.notice(&at_risk)));

    // The earlier outcomes are all known by `as_of`, so a model learnt from them is one that could have been had then.
    let earlier_day = as_of - horizon;
    let earlier = (recipe.outcome && earlier_day - rule.lookback() >= first_day - 1.0)
        .then(|| rule.at_risk(earlier_day))
        .filter(|earlier| {
            let churners = earlier.iter().filter(|(_, churned)| *churned).count();
            churners.min(earlier.len() - churners) >= FEWEST_EARLIER
        });
    let earlier = earlier
        .map(|at_risk| Ok::<_, Problem>((earlier_day, source.snapshot(earlier_day, &at_risk, &rule)?)))
        .transpose()?;
    let kept = Recipe { as_of: Some(dates::iso(as_of)), ..recipe.clone() };
    table.origin = Some(Box::new(Origin {
        as_of,
        customer: customers.column.name.clone(),
        outcome: recipe.outcome.then(|| OUTCOME.to_owned()),
        horizon_days: horizon as u32,
        recipe: serde_json::json!(kept).to_string(),
        earlier,
    }));
    Ok(Read { table, format: Format { header: true, ..Format::default() }, notices })
}

/// The customers of the first log, in the order of their IDs, so that the order of its rows changes nothing.
struct Customers<'a> {
    column: &'a Column,
    ids: Vec<&'a str>,
    by_id: FxHashMap<&'a str, u32>,
}

impl<'a> Customers<'a> {
    fn new(column: &'a Column) -> Self {
        let mut ids: Vec<_> = column.dictionary.iter().filter(|id| !words::is_empty(id)).collect();
        ids.order_by(|id| (id.len(), *id));
        Self { column, by_id: ids.iter().copied().zip(0..).collect(), ids }
    }

    /// For each code of an ID column, its customer. Another file may have lost leading zeros or changed case.
    fn of_codes(&self, column: &Column) -> Vec<Option<u32>> {
        let mut by_key = None::<FxHashMap<String, u32>>;
        let mut loosely = |id: &str| {
            by_key
                .get_or_insert_with(|| self.ids.iter().map(|id| words::id_key(id)).zip(0..).collect())
                .get(&words::id_key(id))
                .copied()
        };
        column
            .dictionary
            .iter()
            .map(|id| {
                self.by_id.get(id).copied().or_else(|| if words::is_empty(id) { None } else { loosely(id) })
            })
            .collect()
    }
}

/// A table with one row for each customer.
struct Attributes<'a> {
    columns: Vec<&'a Column>,
    row_of: Vec<Option<u32>>,
}

impl<'a> Attributes<'a> {
    fn new(table: &'a Table, id: &str, customers: &Customers) -> Result<Self> {
        let id = table.column(id)?;
        let mut row_of = vec![None; customers.ids.len()];
        for (row, customer) in id.codes.look_up(&customers.of_codes(id)).into_iter().enumerate() {
            let earlier = customer.and_then(|customer| row_of[customer as usize].replace(row as u32));
            if earlier.is_some_and(|earlier| {
                table.columns.iter().any(|column| column.text(earlier as usize) != column.text(row))
            }) {
                return Err(problem!(
                    "repeated-attributes",
                    "Customer “{value}” has several different rows in the table of attributes. Keep one row for each customer there, or pass it as a log.",
                    value = id.text(row),
                    column = id.name
                ));
            }
        }
        Ok(Self {
            columns: table
                .columns
                .iter()
                .filter(|column| column.name != id.name && column.kind != Kind::Sequence)
                .collect(),
            row_of,
        })
    }

    fn columns(&self, customers: &[u32], as_of: f64) -> impl Iterator<Item = Column> {
        self.columns.iter().map(move |column| {
            // A later date, such as that of a cancellation, was not known at the time.
            let is_known = |text: &&str| {
                !matches!(column.notation, Notation::Date(..))
                    || column.notation.value(text).is_some_and(|day| day < as_of + 1.0)
            };
            let texts = customers.iter().map(|&customer| {
                self.row_of[customer as usize]
                    .map(|row| column.text(row as usize))
                    .filter(is_known)
                    .unwrap_or("")
            });
            Column::of_texts(column.name.clone(), column.kind, column.notation, texts)
                .coming_from(Provenance::Attributes)
        })
    }

    fn notice(&self, at_risk: &[(u32, bool)]) -> Option<Problem> {
        let count = at_risk.iter().filter(|(customer, _)| self.row_of[*customer as usize].is_none()).count();
        (count > 0).then(|| problem!("no-attributes", "{count|# customer has|# customers have} no row in the table of attributes, so those columns are blank for them.", count = count))
    }
}

/// Everything that a snapshot is made from.
struct Source<'a> {
    customers: &'a Customers<'a>,
    logs: &'a [Log<'a>],
    attributes: Option<&'a Attributes<'a>>,
    outcome: bool,
}

impl Source<'_> {
    /// The table of the customers `at_risk`. It sees the logs only through [`Past`], which ends with `as_of`.
    fn snapshot(&self, as_of: f64, at_risk: &[(u32, bool)], rule: &churn::Rule) -> Result<Table> {
        let (customers, churned): (Vec<u32>, Vec<bool>) = at_risk.iter().copied().unzip();
        let ids = customers.iter().map(|&customer| self.customers.ids[customer as usize]);
        let mut table = Table::new(
            customers.len(),
            vec![
                Column::of_texts(self.customers.column.name.clone(), Kind::Id, Notation::Text, ids)
                    .coming_from(Provenance::Rule),
            ],
        );
        table.columns.extend(self.outcome.then(|| {
            Column::of_numbers(
                OUTCOME.to_owned(),
                churned.iter().map(|&churned| f64::from(u8::from(churned))),
            )
            .coming_from(Provenance::Rule)
        }));
        table.columns.extend(rule.days_to_expiry(&customers, as_of));
        for log in self.logs {
            let past = Past::new(log, &customers, as_of);
            let prefix = if self.logs.len() > 1 { format!("{}: ", log.name) } else { String::new() };
            summaries::add(&mut table, &past, &prefix);
            table.columns.push(
                sequences::of(&past)?.into_column(log.name.clone()).coming_from(past.provenance(None, None)),
            );
            crate::base::limits::CELLS.check(table.rows.saturating_mul(table.columns.len()))?;
        }
        table
            .columns
            .extend(self.attributes.iter().flat_map(|attributes| attributes.columns(&customers, as_of)));
        let names =
            names::unique(&table.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>());
        table.columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        Ok(table)
    }
}
