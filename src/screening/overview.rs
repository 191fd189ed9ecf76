//! What the user sees before training: the outcome, and each column's use and distribution.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Asked, Exclusion, Settlement, Wishes, settle};
use crate::base::cuts;
use crate::base::problem::{Problem, Result, shorten};
use crate::cells::Notation;
use crate::question::{Eligibility, Goal, Outcome, OutcomeKind, Positive, Role, Suggestion, Values};
use crate::table::{Column, Kind, Table};

const MOST_BARS: usize = 10;
const MOST_OUTCOME_VALUES: usize = 30;

/// The choices so far; as in `train`, but the outcome may be left to be suggested.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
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
    /// Whether the hits are leavers to keep or buyers to win.
    pub goal: Option<Goal>,
    /// Who is eligible.
    #[serde(rename = "where")]
    pub eligibility: Eligibility,
    /// The date of the data.
    pub as_of: Option<String>,
}

/// A table as training would take it.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// The outcome column, given or suggested; null if no column could be one.
    pub target: Option<String>,
    /// Whether the outcome was given, or its name or values make it plain and no other column comes close.
    pub confident: bool,
    /// How the outcome tells a hit.
    pub kind: Option<OutcomeKind>,
    /// Whether the hits are leavers to keep or buyers to win.
    pub goal: Option<Goal>,
    /// The date of the data; null if no date is used.
    pub as_of: Option<DateOfData>,
    /// The outcome's values. For a date: the rows that have one, and the rest.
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

/// The date to which ages are counted.
#[derive(Debug, Serialize, Tsify)]
pub struct DateOfData {
    /// As given, or as the table shows it; null if it does not.
    pub date: Option<String>,
    /// The column that showed it, or that needs it.
    pub column: Option<String>,
    /// Whether training must be given it.
    pub needed: bool,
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
    /// Its part in the question; null while the outcome is not settled.
    pub role: Option<Role>,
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
    let given = options.target.as_deref().map(|name| table.position(name)).transpose()?;
    let chosen =
        given.map(|column| Suggestion { column, is_confident: true }).or_else(|| Suggestion::of(table));
    let column = chosen.as_ref().map(|chosen| &table.columns[chosen.column]);
    let problem =
        column.and_then(|column| Outcome::read(table, &column.name, options.positive.as_ref()).err());
    let settled = column
        .filter(|_| problem.is_none())
        .map(|column| settle(table, options.asked(&column.name)))
        .transpose()?;
    let values = column.map(|column| (Values::of(column), column));
    Ok(Overview {
        target: column.map(|column| column.name.clone()),
        confident: chosen.is_some_and(|chosen| chosen.is_confident),
        kind: values.as_ref().map(|(values, _)| values.kind),
        goal: settled.as_ref().map(|settled| settled.question.goal),
        as_of: settled.as_ref().and_then(date_of_data),
        values: values
            .map(|(values, column)| outcome_levels(&values, column, settled.as_ref()))
            .unwrap_or_default(),
        problem,
        customer: settled.as_ref().and_then(|settled| settled.question.customer.clone()),
        columns: columns(table, settled.as_ref()),
        notices: settled.map_or_else(Vec::new, |Settlement { screening, .. }| {
            screening.notices.into_iter().chain(screening.trend.map(|trend| trend.notice)).collect()
        }),
    })
}

impl OverviewOptions {
    fn asked<'a>(&'a self, target: &'a str) -> Asked<'a> {
        Asked {
            target,
            positive: self.positive.as_ref(),
            goal: self.goal,
            eligibility: self.eligibility.clone(),
            as_of: self.as_of.as_deref(),
            wishes: Wishes {
                ignore: &self.ignore,
                keep: &self.keep,
                customer: self.customer.as_deref(),
                time: None,
                inspect: true,
            },
        }
    }
}

fn date_of_data(Settlement { question, dating, .. }: &Settlement) -> Option<DateOfData> {
    let dating = dating.as_ref()?;
    Some(DateOfData {
        date: question.as_of.clone(),
        column: dating.column.clone(),
        needed: dating.doubt.is_some(),
    })
}

fn outcome_levels(values: &Values, column: &Column, settled: Option<&Settlement>) -> Vec<OutcomeLevel> {
    let levels = &values.levels;
    if levels.keys.len() > MOST_OUTCOME_VALUES {
        return Vec::new();
    }
    let likely = values.likely_hits(&column.name).is_hit;
    let positive =
        settled.map(|settled| &settled.question.target.positive).filter(|positive| !positive.is_empty());
    let level = |(at, label): (usize, &String)| OutcomeLevel {
        value: label.clone(),
        rows: levels.counts[at],
        hit: positive.map_or(likely[at], |positive| positive.contains(label)),
    };
    levels.labels.iter().enumerate().map(level).collect()
}

fn columns(table: &Table, settled: Option<&Settlement>) -> Vec<ColumnOverview> {
    let excluded: Option<FxHashMap<_, _>> = settled.map(|settled| {
        settled.screening.excluded.iter().map(|excluded| (&excluded.column, excluded.code)).collect()
    });
    let describe = |column: &Column| {
        let by_kind = match column.kind {
            Kind::Id => Some(Exclusion::Id),
            Kind::Text => Some(Exclusion::Text),
            Kind::Constant => Some(Exclusion::Constant),
            Kind::Number | Kind::Category | Kind::Date | Kind::Sequence => None,
        };
        let excluded = excluded.as_ref().map_or(by_kind, |excluded| excluded.get(&column.name).copied());
        let has_bars = (by_kind.is_none() || excluded.is_none()) && column.steps.is_none();
        let bars = if has_bars { bars(column, settled.map(|settled| &settled.outcome)) } else { Vec::new() };
        let role = settled.map(|settled| settled.question.role_of(&column.name));
        ColumnOverview { name: column.name.clone(), role, excluded, bars }
    };
    table.columns.iter().map(describe).collect()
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
    order.sort_by_key(|&level| std::cmp::Reverse(levels.counts[level]));
    order.truncate(MOST_BARS);
    let named =
        order.iter().map(|&level| Bar { from: Some(shorten(&levels.labels[level], 60)), ..Bar::default() });
    let bars = named.chain([Bar { rest: true, ..Bar::default() }]).collect();
    let bar_of = |level: u32| order.iter().position(|&shown| shown == level as usize).unwrap_or(order.len());
    (bars, levels.of_code.iter().map(|level| level.map(bar_of)).collect())
}
