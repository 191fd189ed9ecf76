//! Notices an outcome rate that drifts along a date or down the file, which random folds hide.
//!
//! Only the date of the row itself makes that a drift in time. A rate that moves with the sign-up date, or down a file
//! that is sorted by a predictor, is an ordinary signal: next month's customers will have the same spread of it.

use crate::base::math::{self, hit_rate, pick};
use crate::base::problem::{Problem, percent};
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::question::Outcome;
use crate::sampling::Seed;
use crate::table::{Column, Kind, Table};

const PARTS: usize = 5;
/// The order of a column is judged on about this many rows.
const SAMPLED_ROWS: usize = 2000;

/// Words for a time.
const CALENDAR: &str = "date|dt|datetime|timestamp|time|day|week|month|quarter|year|yearmonth|yyyymm|period|wave|datum|fecha|data|mes|monat|mois|дата";
/// Words for the occasion on which a row was made.
const OCCASION: &str = "contact|contacted|campaign|call|called|offer|offered|mail|mailed|mailing|email|send|sent|promo|promotion|application|applied|quote|lead|snapshot|observation|observed|obs|report|reporting|extract|export|record|reference|ref|as|asof|scoring";
const LINKS: &str = "of|at|on|de";
const CHINESE: &str =
    "日期|时间|月份|年月|统计日期|统计月份|数据日期|快照日期|联系日期|营销日期|活动日期|发送日期|申请日期";
/// Parts of names that date something in a customer's life.
const LIFE: &str = "last|first|latest|recent|prev|next|since|sign|join|start|regist|enrol|open|creat|activ|acqui|subscri|install|member|customer|birth|dob|end|expir|renew|due|login|最后|最近|上次|首次|注册|入网|开户|加入|出生|到期";

/// An outcome rate that drifts.
pub struct Trend {
    /// The date column along which it does; none for down the file.
    pub column: Option<String>,
    /// Whether it drifts in time, as far as can be told, so that only the latest rows make a fair test.
    pub is_in_time: bool,
    /// What the user should know.
    pub notice: Problem,
}

/// A drift along the date of the rows, or else down the file, or else along one of the given `columns` that may be that date.
pub fn find(table: &Table, outcome: &Outcome, columns: &[usize]) -> Option<Trend> {
    let dates = columns.iter().map(|&at| &table.columns[at]).filter(|column| column.kind == Kind::Date);
    let (of_rows, others): (Vec<_>, Vec<_>) = dates.partition(|column| dates_the_row(&column.name));
    let mut unclear = others.into_iter().filter(|column| !words::mentions(LIFE, &names::key(&column.name)));
    of_rows
        .into_iter()
        .find_map(|column| along_date(column, outcome, true))
        .or_else(|| down_the_file(table, outcome))
        .or_else(|| unclear.find_map(|column| along_date(column, outcome, false)))
}

/// Whether the name is that of the time of a contact or a snapshot, and nothing more.
fn dates_the_row(name: &str) -> bool {
    let parts = names::split(name);
    let is_known = |part: &String| [CALENDAR, OCCASION, LINKS].iter().any(|list| words::listed(list, part));
    let is_time = |part: &String| words::listed(CALENDAR, part) || words::listed(LINKS, part);
    words::listed(CHINESE, name) || (parts.iter().all(is_known) && parts.iter().any(is_time))
}

fn along_date(column: &Column, outcome: &Outcome, is_in_time: bool) -> Option<Trend> {
    let days = column.codes.look_up(&column.values(column.notation));
    let mut rows: Vec<_> =
        outcome.known.iter().copied().filter(|&row| !days[row as usize].is_nan()).collect();
    // Within a day the order is random, so that a file sorted by outcome makes no drift.
    rows.sort_by_cached_key(|&row| (days[row as usize] as i64, Seed(0).at(row as usize).0));
    let [first, last] = drift(&pick(&outcome.labels, &rows))?;
    let notice = problem!(
        "drift-over-time",
        "The outcome rate moves from {first} to {last} along “{column}”. If that date is when the outcome was measured, random folds flatter the model, and only a test on the latest rows shows what to expect.",
        column = column.name,
        first = first,
        last = last,
    );
    Some(Trend { column: Some(column.name.clone()), is_in_time, notice })
}

fn down_the_file(table: &Table, outcome: &Outcome) -> Option<Trend> {
    let labels = pick(&outcome.labels, &outcome.known);
    let [first, last] = drift(&labels).filter(|_| !is_arranged_by_outcome(&labels))?;
    let rows: Vec<_> =
        outcome.known.iter().copied().step_by(outcome.known.len().div_ceil(SAMPLED_ROWS)).collect();
    let predictors = table.columns.iter().enumerate().filter(|&(at, column)| {
        at != outcome.position && matches!(column.kind, Kind::Number | Kind::Category | Kind::Date)
    });
    let (mut by_calendar, mut by_others) = (0.0f64, 0.0f64);
    for (_, column) in predictors {
        let most = if dates_the_row(&column.name) { &mut by_calendar } else { &mut by_others };
        *most = most.max(orderliness(column, &rows));
    }
    // A calendar that runs with the rows settles it: other columns, such as an interest rate, may then follow the time.
    let is_dated = by_calendar > 0.9;
    if !is_dated && by_others > 0.99 {
        return None;
    }
    let notice = problem!(
        "drift-along-rows",
        "The outcome rate moves from {first} to {last} down the file. If the rows are in date order, random folds flatter the model, and only a test on the latest rows shows what to expect.",
        first = first,
        last = last,
    );
    Some(Trend { column: None, is_in_time: is_dated || by_others < 0.7, notice })
}

/// Whether the outcomes come in far longer runs than any rate would give: the file was sorted by them, in whole or in
/// parts, or the rarer ones were added as a block.
fn is_arranged_by_outcome(labels: &[bool]) -> bool {
    let rarer = hit_rate(labels) < 0.5;
    let runs = || labels.chunk_by(|a, b| a == b);
    let longest = runs().filter(|run| run[0] == rarer).map(<[bool]>::len).max().unwrap_or(0);
    let changes = |part: &[bool]| 2.0 * hit_rate(part) * (1.0 - hit_rate(part)) * part.len() as f64;
    let expected: f64 = labels.chunks(labels.len().div_ceil(PARTS)).map(changes).sum();
    longest >= (labels.len() / 50).max(50) || (runs().count() as f64) < expected / 10.0 + 2.0
}

/// How far the column's values follow the order of `rows`, from 0 to 1: a number by its rank correlation with them,
/// and anything by how much more seldom it changes from row to row than it would by chance.
fn orderliness(column: &Column, rows: &[u32]) -> f64 {
    let codes: Vec<_> = rows.iter().map(|&row| column.codes.get(row as usize)).collect();
    let changes = |codes: &[usize]| codes.chunk_by(|a, b| a == b).count() as f64 - 1.0;
    let mut sorted = codes.clone();
    sorted.sort_unstable();
    let alike: f64 = sorted.chunk_by(|a, b| a == b).map(|same| (same.len() as f64).powi(2)).sum();
    let by_chance = codes.len() as f64 - alike / codes.len() as f64;
    let avoidable = by_chance - changes(&sorted);
    // A column that is nearly constant, or nearly all different, has the same runs in any order.
    let in_runs =
        if avoidable > 0.1 * codes.len() as f64 { (by_chance - changes(&codes)) / avoidable } else { 0.0 };
    in_runs.max(correlation_with_order(column, rows).abs())
}

/// Spearman's correlation between the column's values and the order of `rows`; zero for text.
fn correlation_with_order(column: &Column, rows: &[u32]) -> f64 {
    if column.notation == Notation::Text {
        return 0.0;
    }
    let values = column.values(column.notation);
    let filled =
        rows.iter().map(|&row| values[column.codes.get(row as usize)]).filter(|value| !value.is_nan());
    let mut placed: Vec<_> = filled.zip(0u32..).collect();
    if placed.len() * 2 < rows.len() {
        return 0.0;
    }
    placed.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    let centre = (placed.len() - 1) as f64 / 2.0;
    let (mut product, mut rank_squares, mut place_squares, mut passed) = (0.0, 0.0, 0.0, 0);
    for tied in placed.chunk_by(|(a, _), (b, _)| a == b) {
        let rank = passed as f64 + (tied.len() - 1) as f64 / 2.0 - centre;
        passed += tied.len();
        for place in tied.iter().map(|&(_, place)| f64::from(place) - centre) {
            product += rank * place;
            rank_squares += rank * rank;
            place_squares += place * place;
        }
    }
    product / f64::max(rank_squares * place_squares, 1.0).sqrt()
}

/// The lowest and highest rates among five consecutive parts, the earlier first, if they differ greatly and beyond chance.
fn drift(labels: &[bool]) -> Option<[String; 2]> {
    let size = labels.len().div_ceil(PARTS).max(1);
    let (rate, rates) = (hit_rate(labels), labels.chunks(size).map(hit_rate).collect::<Vec<_>>());
    let chi_square =
        rates.iter().map(|part| (part - rate).powi(2) * size as f64).sum::<f64>() / (rate * (1.0 - rate));
    let (low, high) = (
        math::position_of_least(rates.iter().copied()),
        math::position_of_least(rates.iter().map(|rate| -rate)),
    );
    let odds_ratio = (math::logit(*rates.get(high)?) - math::logit(rates[low])).exp();
    // With four degrees of freedom, chance reaches 28 once in 100,000 files.
    (chi_square > 28.0 && odds_ratio > 1.75)
        .then(|| [low.min(high), low.max(high)].map(|part| percent(rates[part])))
}
