//! What the user sees before training: the outcome, and each column's use and distribution.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Exclusion, Wishes, screen};
use crate::base::cuts;
use crate::base::problem::{Problem, Result, shorten};
use crate::base::sorting::Sorting;
use crate::cells::Notation;
use crate::question::outcome::{likely_hit, outcome_levels};
use crate::question::{Outcome, Positive};
use crate::table::{Column, Kind, Table};

const MOST_BARS: usize = 10;
const MOST_OUTCOME_VALUES: usize = 30;

/// The choices so far; as in `train`, but the outcome may be left to be suggested.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct OverviewOptions {
    /// The outcome column.
    pub target: Option<String>,
    /// The value or values that count as a hit.
    #[tsify(type = "OneOrMany<Value>")]
    pub positive: Option<Positive>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns to use although they look like an ID or a leak.
    pub keep: Vec<String>,
    /// The customer ID column.
    pub customer: Option<String>,
}

/// A table as training would take it.
#[derive(Debug, Serialize, Tsify)]
pub struct Overview {
    /// The outcome column, given or suggested; null if no column could be one.
    pub target: Option<String>,
    /// Whether the outcome was given, or its name or values make it plain and no other column comes close.
    pub confident: bool,
    /// The outcome's values.
    pub values: Vec<OutcomeLevel>,
    /// Why the outcome cannot be trained on as it stands.
    pub problem: Option<Problem>,
    /// The customer ID column.
    pub customer: Option<String>,
    /// Every column, in the file's order.
    pub columns: Vec<ColumnOverview>,
    /// Leaks, copies and drift.
    pub notices: Vec<Problem>,
}

/// One value of the outcome.
#[derive(Debug, Serialize, Tsify)]
pub struct OutcomeLevel {
    /// As the file writes it.
    pub value: String,
    /// Its rows.
    pub rows: u32,
    /// Whether it counts as a hit.
    pub hit: bool,
}

/// One column's use and distribution.
#[derive(Debug, Serialize, Tsify)]
pub struct ColumnOverview {
    /// Its name.
    pub name: String,
    /// Why it would not be used.
    pub excluded: Option<Exclusion>,
    /// Its ranges in order or its commonest values, then its blanks.
    pub bars: Vec<Bar>,
}

/// The rows in one range, or with one value.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Bar {
    /// The value or the lowest value; null for the blanks.
    pub from: Option<String>,
    /// The highest value of a range.
    pub to: Option<String>,
    /// Whether it gathers the values too rare for a bar of their own.
    pub rest: bool,
    /// Its rows that have an outcome.
    pub rows: u32,
    /// The hits among them.
    pub hits: u32,
}

/// Looks `table` over as training would.
pub fn overview(table: &Table, options: &OverviewOptions) -> Result<Overview> {
    let chosen = options
        .target
        .as_deref()
        .map(|name| table.position(name).map(|at| (at, true)))
        .transpose()?
        .or_else(|| Outcome::suggest(table));
    let column = chosen.map(|(at, _)| &table.columns[at]);
    let (outcome, problem) =
        match column.map(|column| Outcome::read(table, &column.name, options.positive.as_ref())) {
            Some(Err(problem)) => (None, Some(problem)),
            read => (read.and_then(Result::ok), None),
        };
    let values =
        column.filter(|column| column.distinct <= MOST_OUTCOME_VALUES).map(outcome_levels).map(|levels| {
            let likely = likely_hit(&levels);
            let hit = |level: usize| {
                outcome
                    .as_ref()
                    .map_or(likely[level], |outcome| outcome.target.positive.contains(&levels.labels[level]))
            };
            (0..levels.keys.len())
                .map(|level| OutcomeLevel {
                    value: levels.labels[level].clone(),
                    rows: levels.counts[level],
                    hit: hit(level),
                })
                .collect()
        });
    let wishes = Wishes {
        ignore: &options.ignore,
        keep: &options.keep,
        customer: options.customer.as_deref(),
        time: None,
        inspect: true,
    };
    let screening = outcome.as_ref().map(|outcome| screen(table, outcome, wishes)).transpose()?;
    let excluded: Option<FxHashMap<_, _>> = screening.as_ref().map(|screening| {
        screening.excluded.iter().map(|excluded| (excluded.column.clone(), excluded.code)).collect()
    });
    let describe = |column: &Column| {
        let by_kind =
            [(Kind::Id, Exclusion::Id), (Kind::Text, Exclusion::Text), (Kind::Constant, Exclusion::Constant)]
                .into_iter()
                .find(|pair| pair.0 == column.kind)
                .map(|pair| pair.1);
        let screened = excluded.as_ref().map(|excluded| excluded.get(&column.name).copied());
        let bars = if (by_kind.is_none() || screened == Some(None)) && column.steps.is_none() {
            bars(column, outcome.as_ref())
        } else {
            Vec::new()
        };
        ColumnOverview { name: column.name.clone(), excluded: screened.unwrap_or(by_kind), bars }
    };
    Ok(Overview {
        target: column.map(|column| column.name.clone()),
        confident: chosen.is_some_and(|(_, plain)| plain),
        values: values.unwrap_or_default(),
        problem,
        customer: screening
            .as_ref()
            .and_then(|screening| screening.customer)
            .map(|at| table.columns[at].name.clone()),
        columns: table.columns.iter().map(describe).collect(),
        notices: screening
            .map(|screening| {
                screening.notices.into_iter().chain(screening.trend.map(|trend| trend.notice)).collect()
            })
            .unwrap_or_default(),
    })
}

/// The column's distribution, with the hits in each bar if there is an outcome.
fn bars(column: &Column, outcome: Option<&Outcome>) -> Vec<Bar> {
    let (mut bars, bar_of_code) = if let Notation::Number(..) | Notation::Date(..) = column.notation {
        ranges(column)
    } else {
        commonest(column)
    };
    let blank = bars.len();
    bars.push(Bar::default());
    let mut count = |row: usize, hit: bool| {
        let bar = &mut bars[bar_of_code[column.codes.get(row)].unwrap_or(blank)];
        bar.rows += 1;
        bar.hits += u32::from(hit);
    };
    match outcome {
        Some(outcome) => {
            outcome.known.iter().for_each(|&row| count(row as usize, outcome.labels[row as usize]))
        }
        None => (0..column.codes.len()).for_each(|row| count(row, false)),
    }
    bars.retain(|bar| bar.rows > 0);
    bars
}

/// Ranges of equal width between the 1st and 99th percentiles, which shows the shape despite outliers.
fn ranges(column: &Column) -> (Vec<Bar>, Vec<Option<usize>>) {
    let values = column.values(column.notation);
    let tally = cuts::tally(&values, &column.counts());
    let [low, high] = [0.01, 0.99].map(|share| cuts::quantile(&tally, share));
    let even = (1..MOST_BARS).map(|step| low + (high - low) * step as f64 / MOST_BARS as f64);
    let edges: Vec<_> =
        if tally.len() <= MOST_BARS { cuts::choose(&tally, MOST_BARS) } else { even.collect() };
    let bar_of = |value: f64| edges.partition_point(|&edge| edge < value);
    let show = |value: f64| {
        Some(if column.kind == Kind::Date {
            crate::cells::dates::iso(value.floor())
        } else {
            value.to_string()
        })
    };
    let mut bars = vec![Bar::default(); edges.len() + 1];
    for within in tally.chunk_by(|a, b| bar_of(a.0) == bar_of(b.0)) {
        let (from, to) = (within[0].0, within[within.len() - 1].0);
        bars[bar_of(from)] = Bar { from: show(from), to: show(to).filter(|_| to > from), ..Bar::default() };
    }
    (bars, values.iter().map(|&value| (!value.is_nan()).then(|| bar_of(value))).collect())
}

fn commonest(column: &Column) -> (Vec<Bar>, Vec<Option<usize>>) {
    let levels = column.levels();
    let mut order: Vec<_> = (0..levels.keys.len()).collect();
    order.order_by_integer(|&level| -i64::from(levels.counts[level]));
    order.truncate(MOST_BARS);
    let named =
        order.iter().map(|&level| Bar { from: Some(shorten(&levels.labels[level], 60)), ..Bar::default() });
    let bars = named.chain([Bar { rest: true, ..Bar::default() }]).collect();
    let bar_of = |level: u32| order.iter().position(|&shown| shown == level as usize).unwrap_or(order.len());
    (bars, levels.of_code.iter().map(|level| level.map(bar_of)).collect())
}
