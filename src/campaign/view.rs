//! A list as a screen shows it: searched and sorted.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::List;
use crate::base::math::{order_of, pick};
use crate::base::packed;
use crate::base::problem::Result;
use crate::base::sorting::Sorting;
use crate::cells::Notation;
use crate::table::{Column, Table};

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
    /// The customers on the list, before any search.
    pub listed: usize,
    /// Those that could be on it, before `top`; deciles are tenths of these.
    pub eligible: usize,
    /// The ID column; null if there is none.
    pub id: Option<String>,
}

/// Searches and sorts `list`, which is drawn from `table`.
pub fn view(table: &Table, list: &List, options: &ViewOptions) -> Result<View> {
    let mut shown: Vec<u32> = (0..list.rows.len() as u32).collect();
    let wanted = options.search.trim().to_lowercase();
    if !wanted.is_empty() {
        let mut has_it = vec![false; table.rows];
        for column in &table.columns {
            let contains = |text: &str| {
                if text.is_ascii() {
                    text.as_bytes()
                        .windows(wanted.len())
                        .any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
                } else {
                    text.to_lowercase().contains(&wanted)
                }
            };
            let matches: Vec<_> = column.dictionary.iter().map(contains).collect();
            if matches.contains(&true) {
                column.codes.for_each(|row, code| has_it[row] |= matches[code]);
            }
        }
        shown.retain(|&at| has_it[list.rows[at as usize] as usize]);
    }
    match options.sort_by.as_deref().map(|name| table.column(name)).transpose()? {
        Some(column) => {
            let order = order_of_codes(column);
            let key = |at: u32| {
                order[column.codes.get(list.rows[at as usize] as usize)]
                    .map_or(i64::MAX, |order| if options.descending { !order } else { order })
            };
            shown.order_by_integer(|&at| key(at));
        }
        None if options.descending => shown.reverse(),
        None => {}
    }
    let control = shown.iter().map(|&at| u8::from(list.control.get(at as usize) == Some(&true))).collect();
    Ok(View {
        rows: pick(&list.rows, &shown),
        places: shown.iter().map(|at| at + 1).collect(),
        control,
        listed: list.rows.len(),
        eligible: list.eligible,
        id: list.id.map(|id| id.name.clone()),
    })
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
    codes.order_by(|&code| {
        Some(column.dictionary.get(code)).map(|text| {
            (
                if crate::cells::numbers::is_digits(text) { text.len() } else { usize::MAX },
                text.to_lowercase(),
            )
        })
    });
    let mut order = vec![None; column.dictionary.len()];
    codes.into_iter().zip(0..).for_each(|(code, place)| order[code] = Some(place));
    order
}
