//! Reads numbers that have a unit, as [`Unit::parse`] does.

use super::numbers::ungrouped;
use super::patterns::{any_of, folded, rewrite};
use crate::cells::Unit;
use crate::cells::quantity::{LONGEST, MOST_TERMS};
use crate::cells::scales::{Dimension, Scale};
use crate::cells::unit::{BARE_MARKS, ROUNDING};
use crate::model::sql::query::{Query, number, whole};

const CLOCK: &str = "[-+]?[0-9]+:[0-5][0-9](:[0-5][0-9])?([.,][0-9]+)?$";
const TERM: &str = "([0-9](?:[0-9.,'’ ]*[0-9])?)[ .,)]*([^0-9]*)";
const SIGNS: &str = "[-−–(+ ]*";
const END: &str = "[ .,)]+$";

/// A column that has a unit.
pub struct Measured {
    /// Its place among the cells.
    pub cell: usize,
    /// The unit that the model learnt.
    pub unit: Unit,
}

/// Adds the steps that read `columns`, and gives the expression for the value of each.
pub fn read(query: &mut Query, columns: &[Measured]) -> Vec<String> {
    if columns.is_empty() {
        return Vec::new();
    }
    split(query, columns);
    read_terms(query, columns);
    read_clocks(query, columns);
    let sums: Vec<_> = columns.iter().enumerate().map(|(at, column)| sum(query, at, column.unit)).collect();
    query.step("unit_sums", "array{$0}", &[&sums.join(",\n    ")]);
    let rounded = ROUNDING.map(|(below, parts)| {
        query.expand(
            " WHEN abs(v) < $0 THEN double{floor(v * $1 + 0.5)} / $1",
            &[&number(below), &number(parts)],
        )
    });
    query.step("unit_values", "each{unit_sums; CASE$0 ELSE v END}", &[&rounded.concat()]);

    let bare = query.literal(&format!("^[{BARE_MARKS}0-9]*$"));
    let value = |(at, column): (usize, &Measured)| {
        let template = match column.unit {
            Unit::AMOUNT => "coalesce(numbers[$0], unit_values[$1])",
            _ => "coalesce(CASE WHEN matches{spaced[$0]; $2} THEN numbers[$0] END, unit_values[$1])",
        };
        query.expand(template, &[&query.position(column.cell), &query.position(at), &bare])
    };
    columns.iter().enumerate().map(value).collect()
}

/// The steps `unit_heads`, `unit_clocks` and `unit_terms`, in which `1h 30m` is `1|h |30|m|`.
fn split(query: &mut Query, columns: &[Measured]) {
    let cells = query.positions(&columns.iter().map(|column| column.cell).collect::<Vec<_>>());
    let words =
        columns.iter().flat_map(|column| [column.unit.labels(), column.unit.scale().words()].concat());
    let lower = folded(query, "spaced[v]", words);
    query.step(
        "unit_cells",
        "each{$0; CASE WHEN length(spaced[v]) <= $1 THEN $2 ELSE '' END}",
        &[&cells, &whole(LONGEST), &lower],
    );
    query.step("unit_heads", "each{unit_cells; $0}", &[&rewrite(query, "v", CLOCK, "")]);
    query.step("unit_clocks", "each{unit_heads; substr(unit_cells[i], length(v) + 1)}", &[]);
    let terms = |(at, column): (usize, &Measured)| {
        let head = query.expand("unit_heads[$0]", &[&query.position(at)]);
        rewrite(query, &without_labels(query, &head, &column.unit.labels()), TERM, "#1|#2|")
    };
    let terms: Vec<_> = columns.iter().enumerate().map(terms).collect();
    query.step("unit_terms", "array{$0}", &[&terms.join(",\n    ")]);
}

/// The expression `text` without its sign, and without one of `labels` at either end.
fn without_labels(query: &Query, text: &str, labels: &[&str]) -> String {
    let text = rewrite(query, &rewrite(query, text, "[.,]-$", ""), END, "");
    if labels.is_empty() {
        return rewrite(query, &text, &format!("^{SIGNS}"), "");
    }
    let any = any_of(labels);
    let text = rewrite(query, &text, &format!("^{SIGNS}(?:{any}[.,]*{SIGNS})?"), "");
    // Only a label that does not start with a letter may follow one.
    let mut signs = labels.to_vec();
    signs.retain(|label| !label.starts_with(|c: char| c.is_ascii_lowercase()));
    match signs[..] {
        [] => rewrite(query, &text, &format!("([^a-z]){any}$"), "#1"),
        _ => rewrite(query, &text, &format!("([^a-z]){any}$|([a-z]){}$", any_of(&signs)), "#1#2"),
    }
}

/// The steps `term_numbers` and `term_sizes`, which have a few places for each column. An unused one holds 0.
fn read_terms(query: &mut Query, columns: &[Measured]) {
    let owners: Vec<_> = (0..columns.len() * MOST_TERMS).map(|term| term / MOST_TERMS).collect();
    let owners = query.positions(&owners);
    let field = query.expand("int{2 * ((i - first{}) % $0)}", &[&whole(MOST_TERMS)]);
    query.step("term_texts", "each{$0; split_part(unit_terms[v], '|', $1 + 1)}", &[&owners, &field]);
    query.step("term_digits", "each{term_texts; $0}", &[&ungrouped(query)]);
    query.step(
        "term_numbers",
        "each{term_digits; CASE WHEN v = '' THEN 0 WHEN matches{v; $0} THEN double{v} END}",
        &["'^[0-9]+([.][0-9]+)?$'"],
    );

    let scales: Vec<_> = columns.iter().map(|column| column.unit.scale()).collect();
    let (keys, sizes) = size_table(&scales);
    let keys = query.texts(&keys.iter().map(String::as_str).collect::<Vec<_>>());
    let names = query.texts(&scales.iter().map(|scale| scale.name).collect::<Vec<_>>());
    let sizes = query.doubles(&sizes);
    let word = rewrite(query, &format!("split_part(unit_terms[v], '|', {field} + 2)"), END, "");
    query.step(
        "term_sizes",
        "each{$0; CASE WHEN term_texts[i] = '' THEN 0 ELSE $1[find{$2; $3[v] || '|' || $4} - 1 + first{}] END}",
        &[&owners, &sizes, &keys, &names, &word],
    );
}

/// Keys such as `gb|mb`, and the size of each key's word in a column of its unit. No word is that unit itself.
fn size_table(scales: &[Scale]) -> (Vec<String>, Vec<f64>) {
    let distinct = scales.iter().enumerate().filter(|(at, scale)| !scales[..*at].contains(scale));
    let entries = distinct.flat_map(|(_, &scale)| {
        let words = std::iter::once("").chain(scale.words());
        words.map(move |word| (format!("{}|{word}", scale.name), scale.size_of(word).unwrap_or(scale.size)))
    });
    entries.unzip()
}

/// The step `clock_seconds`, which is 0 where there is no clock.
fn read_clocks(query: &mut Query, columns: &[Measured]) {
    let last_parts: Vec<_> = columns.iter().map(|column| column.unit.last_clock_part()).collect();
    let last_parts = query.doubles(&last_parts);
    query.step("clock_digits", "each{unit_clocks; translate(v, ',+-', '.')}", &[]);
    let [first, second, third] = ["1", "2", "3"]
        .map(|part| query.expand("double{'0' || split_part(split_part(v, '.', 1), ':', $0)}", &[part]));
    query.step(
        "clock_seconds",
        "each{clock_digits; (CASE WHEN v LIKE '%:%:%' THEN ($0 * 60 + $1) * 60 + $2 WHEN v LIKE '%.%' THEN $0 * 60 + $1 ELSE ($0 * 60 + $1) * $3[i] END + double{'0.' || split_part(v, '.', 2) || '0'}) * CASE WHEN unit_clocks[i] LIKE '-%' THEN -1 ELSE 1 END}",
        &[&first, &second, &third, &last_parts],
    );
}

/// The value of the column `at` in its `unit`, before rounding; null unless its cell is well formed.
fn sum(query: &Query, at: usize, unit: Unit) -> String {
    let places: Vec<_> = (0..MOST_TERMS).map(|term| query.position(at * MOST_TERMS + term)).collect();
    let product = |place: &String| query.expand("term_numbers[$0] * term_sizes[$0]", &[place]);
    let descends = |pair: &[String]| {
        query.expand(" AND (term_sizes[$1] = 0 OR term_sizes[$1] < term_sizes[$0])", &[&pair[0], &pair[1]])
    };
    let (scale, at) = (unit.scale(), query.position(at));
    let mut is_valid = query.expand(
        "(matches{unit_terms[$0]; $1} OR CASE WHEN unit_clocks[$0] = '' THEN matches{unit_terms[$0]; $2} ELSE unit_heads[$0] = '' END)",
        &[&at, &format!("'^([^|]+[|][^|]+[|]){{1,{MOST_TERMS}}}$'"), "'^[^|]+[|][|]$'"],
    );
    is_valid.extend(places.windows(2).map(descends));
    if scale.dimension != Dimension::Time {
        is_valid += &query.expand(" AND unit_clocks[$0] = ''", &[&at]);
    }
    query.expand(
        "CASE WHEN $1 THEN (($2) * CASE WHEN matches{unit_heads[$0]; $3} THEN -1 ELSE 1 END + clock_seconds[$0]) / $4 END",
        &[
            &at,
            &is_valid,
            &places.iter().map(product).collect::<Vec<_>>().join(" + "),
            "'^[^0-9]*[-−–(]'",
            &number(scale.size),
        ],
    )
}
