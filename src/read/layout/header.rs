//! Finds the row that names the columns, below any title, or that there is none.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::groups::{is_divided, needs_groups};
use crate::cells::dates::{self, DateOrder};
use crate::cells::{Notation, names, words};
use crate::read::rows::shape_of;

/// How many rows the layout of a file is judged by.
pub const SAMPLE_ROWS: usize = 100;
/// How far down a header may stand.
const TITLE_ROWS: usize = 40;

const NUMBER: Notation = Notation::PLAIN;

/// Where the table starts, as positions among the sampled rows.
pub struct Layout {
    /// The rows of names: none, one, or one of groups over another.
    pub header: Range<usize>,
    /// The first row of data.
    pub body: usize,
    /// The number of cells in a row.
    pub width: usize,
    /// Whether each row starts with a label that has no cell in the header, as R writes them.
    pub row_labels: bool,
}

/// The most common number of cells. In a tie it is that of the earliest row with several.
pub fn usual_width(rows: &[Vec<String>]) -> usize {
    let support = |width: usize| rows.iter().filter(|row| row.len() == width).count();
    let single = support(1) * 4 > rows.len() * 3;
    rows.iter()
        .rev()
        .map(Vec::len)
        .filter(|&width| single || width > 1)
        .max_by_key(|&width| support(width))
        .unwrap_or(1)
}

/// Lays out `rows`, the first non-empty rows of a file. `has_header` is the user's word on it.
pub fn find(rows: &[Vec<String>], has_header: Option<bool>) -> Layout {
    let width = usual_width(rows);
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    let used = (0..width)
        .filter(|&at| rows.iter().any(|row| row.get(at).is_some_and(|cell| !cell.is_empty())))
        .count();
    // A title is short, or padded out with empty cells.
    let is_wide = |row: &Vec<String>| match filled(row) {
        filled if used <= 2 => filled > 0 && row.len() >= width,
        filled => filled * 2 > used && (row.len() >= width || filled > 2 || row.len() + 1 == width),
    };
    let first_wide = rows.iter().position(is_wide).unwrap_or(0);
    // Files joined end to end repeat their header, which must not make it look like data.
    let typical: Vec<_> = (0..rows.len())
        .filter(|&at| {
            rows[at].len() >= width && (at == first_wide || rows[at] != rows[first_wide] || width == 1)
        })
        .map(|at| &rows[at])
        .collect();
    let profiles: Vec<_> = (0..width).map(|at| Profile::of(&typical, at)).collect();
    let mut votes: Vec<_> = rows.iter().take(TITLE_ROWS).map(|row| Votes::of(row, &profiles)).collect();
    if let [first, next, _, _, ..] = &rows[first_wide..]
        && let Some(votes) = votes.get_mut(first_wide)
        && counts_up(first)
        && !counts_up(next)
    {
        votes.data = votes.data.saturating_sub(first.iter().filter_map(|cell| NUMBER.value(cell)).count());
    }

    let is_data = |at: usize| {
        votes[at].is_data() && is_wide(&rows[at]) && votes.get(at + 1).is_none_or(|next| !next.is_names())
    };
    let first_data = (0..votes.len()).find(|&at| is_data(at)).unwrap_or(first_wide + 1).min(votes.len());
    let distinct =
        |at: usize| rows[at].iter().filter(|cell| !cell.is_empty()).collect::<FxHashSet<_>>().len();
    // Group names above the header and units below it repeat themselves or leave gaps.
    let named = (0..first_data).rev().filter(|&at| is_wide(&rows[at]) && !votes[at].is_data());
    let best = named.max_by_key(|&at| (distinct(at), rows[at].len() == width, !rows[at][0].ends_with(':')));
    let header = match has_header {
        Some(false) => None,
        Some(true) => best.or(Some(first_wide)),
        None => best,
    };
    let Some(header) = header else {
        let middle = &rows[rows.len() / 2];
        let is_like_data =
            |row: &Vec<String>| shape_of(&row[0]) == shape_of(&middle[0]) && shape_of(&row[0]).contains(&'9');
        let body = rows
            .iter()
            .position(|row| row.len() == width && (filled(row) > 1 || used < 3 || is_like_data(row)))
            .unwrap_or(0);
        return Layout { header: 0..0, body, width, row_labels: false };
    };
    let has_names_below = votes.get(header + 1).is_some_and(|next| next.data == 0 && next.words > 0)
        && is_divided(&rows[header], &rows[header + 1]);
    let header = match header.checked_sub(1) {
        _ if has_names_below => header..header + 2,
        Some(above) if needs_groups(&rows[above], &rows[header]) => above..header + 1,
        _ => header..header + 1,
    };
    let is_units = votes.get(header.end).is_some_and(|next| next.is_units)
        || rows.get(header.end).is_some_and(|next| width > 1 && is_rule(next));
    let body = header.end + usize::from(is_units);
    if header.len() == 1 && has_row_labels(&rows[header.start], &rows[body..], width) {
        return Layout { header, body, width, row_labels: true };
    }
    // The header sets the width, so that the rows that differ from it are the ones reported.
    let reach = |row: &Vec<String>| row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let padded =
        rows[header.clone()].iter().map(|row| reach(row).max(width.min(row.len()))).max().unwrap_or(0);
    // Spreadsheets pad some rows with empty cells and not others.
    let needed = rows[header.start..].iter().map(reach).max().unwrap_or(0).max(1);
    let is_uneven = rows[body..].iter().any(|row| (needed..padded).contains(&row.len()));
    Layout { header, body, width: if is_uneven { needed } else { padded }, row_labels: false }
}

/// Whether the row only underlines the header, or marks columns as having no unit.
fn is_rule(row: &[String]) -> bool {
    row.iter().all(|cell| cell.chars().all(|c| "-–=+:".contains(c)))
}

/// Whether the row's numbers go up by one, as do years, months or positions used as names.
fn counts_up(row: &[String]) -> bool {
    let numbers: Vec<_> = row.iter().filter_map(|cell| NUMBER.value(cell)).collect();
    numbers.len() >= 3 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// Whether the header is one name short because the first cells, all different, have none.
fn has_row_labels(header: &[String], body: &[Vec<String>], width: usize) -> bool {
    let all_differ =
        |at: usize| body.iter().map(|row| &row[at]).collect::<FxHashSet<_>>().len() == body.len();
    header.len() + 1 == width
        && body.len() > 1
        && body.iter().all(|row| row.len() == width)
        && body.iter().any(|row| !row[width - 1].is_empty())
        && all_differ(0)
        && (all_differ(1) || !(names::names_customer(&header[0]) || names::names_code(&header[0])))
}

fn is_value(cell: &str) -> bool {
    NUMBER.value(cell).is_some()
        || [DateOrder::DayFirst, DateOrder::MonthFirst]
            .iter()
            .any(|&order| dates::parse(cell, order).is_some())
}

/// What one column's cells are like.
struct Profile<'a> {
    /// Whether the lower rows hold numbers or dates.
    typed: bool,
    /// Whether those are all numbers, so that a date above them is a name.
    numeric: bool,
    /// Whether the lower rows hold a few labels over and over.
    repetitive: bool,
    /// The texts that occur more than once.
    recurring: FxHashSet<&'a str>,
}

impl<'a> Profile<'a> {
    fn of(rows: &[&'a Vec<String>], at: usize) -> Self {
        let cells: Vec<_> = rows.iter().map(|row| row[at].as_str()).collect();
        let mut seen = FxHashSet::default();
        // A name that is merged down a header of two rows does not recur by that alone.
        let is_merged = cells.len() >= 4 && cells[0] == cells[1];
        let recurring: FxHashSet<_> =
            cells[usize::from(is_merged)..].iter().copied().filter(|&cell| !seen.insert(cell)).collect();
        let lower: Vec<_> =
            cells[cells.len() / 2..].iter().filter(|cell| !cell.is_empty()).take(20).collect();
        let values = lower.iter().filter(|cell| is_value(cell)).count();
        let typed = values > 0
            && (values + lower.iter().filter(|cell| words::means_nothing(cell)).count()) * 5
                >= lower.len() * 4;
        let numeric = lower.iter().filter(|cell| NUMBER.value(cell).is_some()).count() == values;
        Self { typed, numeric, repetitive: cells.len() >= 8 && seen.len() * 3 <= cells.len(), recurring }
    }
}

/// How many of a row's cells look like data, and how many like names.
struct Votes {
    data: usize,
    /// Words in columns of numbers or dates.
    words: usize,
    /// Labels that their column never has again.
    strangers: usize,
    is_units: bool,
}

impl Votes {
    fn of(row: &[String], profiles: &[Profile]) -> Self {
        let (mut data, mut words, mut strangers, mut others) = (0, 0, 0, 0);
        for (cell, profile) in row.iter().zip(profiles).filter(|(cell, _)| !cell.is_empty()) {
            if profile.typed && if profile.numeric { NUMBER.value(cell).is_some() } else { is_value(cell) } {
                data += 1;
            } else if profile.typed {
                words += usize::from(!words::means_nothing(cell));
            } else if profile.recurring.contains(cell.as_str()) {
                data += 1;
            } else if profile.repetitive {
                strangers += 1;
            } else {
                others += 1;
            }
        }
        let bracketed = row.iter().all(|cell| cell.is_empty() || cell.starts_with(['(', '[']));
        Self {
            data,
            words,
            strangers,
            is_units: data == 0 && words > 0 && (words > 1 || bracketed || others + strangers == 0),
        }
    }

    /// Names may be numbers too, as over a column for each year, so a few words outvote many values.
    fn is_data(&self) -> bool {
        self.data > 0 && self.words * 6 < self.data && self.strangers < self.data
    }

    fn is_names(&self) -> bool {
        self.data == 0 && self.words + self.strangers > 1
    }
}
