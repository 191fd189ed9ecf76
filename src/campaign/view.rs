//! A list as a screen shows it, searched and sorted, and as plain values.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::List;
use super::audience::LeftOut;
use super::control::ControlDesign;
use super::entry::Entry;
use super::suppression::Suppression;
use crate::base::math::{order_of, pick};
use crate::base::packed;
use crate::base::problem::{Problem, Result};
use crate::cells::numbers::{self, Decimal};
use crate::cells::{Notation, dates, words};
use crate::table::{Cell, Column};

/// How a list is shown.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ViewOptions {
    /// Only the customers with this text in some cell, in any letter case.
    pub search: String,
    /// The column to sort by. Default: the place on the list.
    pub sort_by: Option<String>,
    /// Whether to sort from the top down. Blanks come last either way.
    pub descending: bool,
}

/// The customers shown, in order. JavaScript sees each vector as the bytes of a typed array.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Their rows in the table.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub rows: Vec<u32>,
    /// Their places on the list, from 1.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub places: Vec<u32>,
    /// 1 for each that is in the control group.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub control: Vec<u8>,
    /// Probability × value for each; empty without a value.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub stakes: Vec<f64>,
    /// The customers on the list, before any search.
    pub listed: usize,
    /// Those that could be on it, before `top`; deciles are tenths of these.
    pub eligible: usize,
    /// The ID column; null if there is none.
    pub id: Option<String>,
    /// The column by which each customer's latest row was chosen; null if there is none.
    pub latest_by: Option<String>,
    /// What was left out, by cause.
    pub left_out: LeftOut,
    /// The columns of the do-not-contact files that were matched.
    pub suppression: Vec<Suppression>,
    /// What the control group can show; null without one.
    pub design: Option<ControlDesign>,
    /// What to know before using the list.
    pub notices: Vec<Problem>,
}

/// Searches and sorts `list`.
pub fn view(list: &List, options: &ViewOptions) -> Result<View> {
    let mut shown: Vec<u32> = (0..list.rows.len() as u32).collect();
    let wanted = options.search.trim().to_lowercase();
    if !wanted.is_empty() {
        let has_it = rows_with(list, &wanted);
        shown.retain(|&at| has_it[list.rows[at as usize] as usize]);
    }
    match options.sort_by.as_deref().map(|name| list.table.column(name)).transpose()? {
        Some(column) => {
            let order = order_of_codes(column);
            shown.sort_by_cached_key(|&at| {
                order[column.codes.get(list.rows[at as usize] as usize)]
                    .map_or(i64::MAX, |order| if options.descending { !order } else { order })
            });
        }
        None if options.descending => shown.reverse(),
        None => {}
    }
    Ok(View {
        rows: pick(&list.rows, &shown),
        places: shown.iter().map(|at| at + 1).collect(),
        control: shown.iter().map(|&at| u8::from(list.is_control(at as usize))).collect(),
        stakes: shown.iter().filter_map(|&at| list.stakes.get(at as usize).copied()).collect(),
        listed: list.rows.len(),
        eligible: list.eligible,
        id: list.audience.id.map(|id| id.name.clone()),
        latest_by: list.audience.dating.map(|column| column.name.clone()),
        left_out: list.audience.left_out,
        suppression: list.audience.suppression.clone(),
        design: list.design(list.rows.len()),
        notices: list.audience.notices.clone(),
    })
}

/// The list's header, and then each of its rows.
pub fn list_cells(list: &List) -> Vec<Vec<Cell>> {
    let cell_of = |entry: Entry| match entry {
        Entry::Number(number) => Some(Cell::Number(number)),
        Entry::Reason(reason) => Some(Cell::Text(reason.words(Decimal::Point))),
        Entry::Cell(text, notation) => match notation {
            Notation::Number(..) => notation.value(text).map(Cell::Number),
            Notation::Date(..) => notation.value(text).map(dates::iso).map(Cell::Text),
            Notation::Text | Notation::YesNo => (!words::is_empty(text)).then(|| Cell::Text(text.to_owned())),
        },
    };
    let lines = list
        .lines()
        .map(|line| line.into_iter().map(|entry| cell_of(entry).unwrap_or(Cell::Blank)).collect());
    std::iter::once(list.header.iter().cloned().map(Cell::Text).collect()).chain(lines).collect()
}

/// Whether each row of the table has the lower-case text `wanted` in some cell.
fn rows_with(list: &List, wanted: &str) -> Vec<bool> {
    let contains = |text: &str| {
        if text.is_ascii() {
            text.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
        } else {
            text.to_lowercase().contains(wanted)
        }
    };
    let mut has_it = vec![false; list.table.rows];
    for column in &list.table.columns {
        let matches: Vec<_> = column.dictionary.iter().map(contains).collect();
        if matches.contains(&true) {
            column.codes.for_each(|row, code| has_it[row] |= matches[code]);
        }
    }
    has_it
}

/// For each code, a number that sorts as its value does; none for a blank.
fn order_of_codes(column: &Column) -> Vec<Option<i64>> {
    if column.notation != Notation::Text {
        return column
            .values(column.notation)
            .into_iter()
            .map(|value| (!value.is_nan()).then(|| order_of(value)))
            .collect();
    }
    let mut codes: Vec<_> = (1..column.dictionary.len()).collect();
    // Among digits alone, the shorter is the smaller.
    codes.sort_by_cached_key(|&code| {
        let text = column.dictionary.get(code);
        (if numbers::is_digits(text) { text.len() } else { usize::MAX }, text.to_lowercase())
    });
    let mut order = vec![None; column.dictionary.len()];
    codes.into_iter().zip(0..).for_each(|(code, place)| order[code] = Some(place));
    order
}
