//! Reads a row's cells as the schema does, whether the table's columns are typed or all text.
//!
//! Every cell is first made text, which loses nothing and lets one query serve any column type.

mod days;
mod numbers;
mod patterns;
mod quantities;

use quantities::Measured;

use super::query::Query;
use crate::cells::numbers::{Decimal, parse as parse_number};
use crate::cells::scales::Dimension;
use crate::cells::{Notation, words};
use crate::features::{Reading, Schema};

/// The names of the types whose cells have lost their spelling.
const TYPED: &str = "'^(bool|[a-z]*int|double|float|real|decimal|numeric)'";

/// Adds the step `features`: for each needed feature its number, age or level, or null for a blank number.
/// `today` is the expression for the day to which ages are counted.
pub fn read(query: &mut Query, schema: &Schema, needed: &[bool], mut today: String, by_snapshot: bool) {
    let features: Vec<_> = schema.features.iter().zip(needed).filter(|(_, needed)| **needed).collect();
    let has_ages = features.iter().any(|(feature, _)| matches!(feature.reading, Reading::Age { .. }));
    let mut columns = Vec::new();
    for (feature, _) in &features {
        let notation = match feature.reading {
            Reading::Number(notation) | Reading::Age { notation, .. } => notation,
            Reading::Category(_) => Notation::Text,
        };
        columns.push((query.column(&feature.name), notation));
    }
    if let Some((name, notation)) = schema.snapshot.as_ref().filter(|_| has_ages && by_snapshot) {
        today = query.expand("coalesce(days[$0], $1)", &[&query.position(columns.len()), &today]);
        columns.push((query.column(name), *notation));
    }
    if columns.is_empty() {
        return;
    }
    read_keys(query, &columns);
    numbers::read(query);
    let notations: Vec<_> = columns.iter().map(|&(_, notation)| notation).collect();
    if has_ages {
        days::read(query, &notations);
    }
    let measured =
        notations.iter().enumerate().map(|(cell, notation)| Measured { cell, unit: notation.unit() });
    let measured: Vec<_> = measured.filter(|column| !column.unit.is_none()).collect();
    let mut measurements = quantities::read(query, &measured).into_iter();

    let mut values = Vec::new();
    for (at, ((feature, _), (column, _))) in features.iter().zip(&columns).enumerate() {
        let at = query.position(at);
        values.push(match &feature.reading {
            Reading::Number(Notation::YesNo) => query.expand("coalesce(numbers[$0], flags[$0])", &[&at]),
            Reading::Number(notation) if !notation.unit().is_none() => {
                measurements.next().unwrap_or_default()
            }
            Reading::Number(_) => query.expand("numbers[$0]", &[&at]),
            Reading::Age { .. } => query.expand("$1 - days[$0]", &[&at, &today]),
            Reading::Category(named) => level(query, named, column, &at),
        });
    }
    query.step("features", "array{$0}", &[&values.join(",\n    ")]);
}

/// The steps `cells` and `keys`, which follows [`words::key`].
fn read_keys(query: &mut Query, columns: &[(String, Notation)]) {
    let mut cells = Vec::new();
    for (column, notation) in columns {
        let template = match notation {
            // With its marks swapped, a number has a decimal point like any other.
            Notation::Number(Decimal::Comma, ..) => {
                "CASE WHEN matches{type{$0}; $1} THEN text{$0} ELSE translate(text{$0}, '.,', ',.') END"
            }
            _ => "text{$0}",
        };
        let mut cell = query.expand(template, &[column, TYPED]);
        if notation.unit().scale().dimension == Dimension::Time {
            // Spark imports 02:44:00 as that time on the day of the import.
            let timed = "CASE WHEN matches{type{$0}; '^timestamp'} THEN substr(text{$0}, 12) ELSE $1 END";
            cell = query.expand(timed, &[column, &cell]);
        }
        cells.push(cell);
    }
    query.step("cells", "array{$0}", &[&cells.join(",\n    ")]);
    query.step(
        "spaced",
        "each{cells; lower(trim(rewrite{rewrite{coalesce(v, ''); $0; ''}; $1; ' '}))}",
        &[
            "'[\u{200B}\u{200E}\u{200F}\u{202A}-\u{202E}\u{FEFF}]'",
            &query.literal("[\\s\u{A0}\u{2000}-\u{200A}\u{202F}\u{3000}]+"),
        ],
    );
    query.step(
        "keys",
        "each{spaced; CASE WHEN matches{v; $0} THEN split_part(v, '.', 1) WHEN v LIKE '_%.' THEN left(v, length(v) - 1) ELSE v END}",
        &["'^[0-9]+[.]0*$'"],
    );
}

/// The level of the cell `at`: 0 for a blank, 1 for a value that the model does not know, and then those `named`.
fn level(query: &mut Query, named: &[(String, String)], column: &str, at: &str) -> String {
    let (mut keys, mut labels, mut typed) = (Vec::new(), Vec::new(), Vec::new());
    for (key, label) in named {
        keys.push(key.as_str());
        labels.push(label.as_str());
        // An import may have made Yes a boolean, or 007 the number 7.
        typed.push(match (parse_number(key, Decimal::Point), words::yes_no(key)) {
            (Some(number), _) => number.to_string(),
            (_, Some(yes)) => String::from(if yes { "true" } else { "false" }),
            _ => key.clone(),
        });
    }
    let typed: Vec<_> = typed.iter().map(String::as_str).collect();
    let mut tries = String::new();
    let mut attempt = |template, spellings: &[&str]| {
        let spellings = query.texts(spellings);
        tries += &query.expand(template, &[&spellings, at, column, TYPED]);
    };
    if !named.is_empty() {
        attempt("find{$0; keys[$1]}, ", &keys);
    }
    // Engines lack Unicode's compatibility forms and differ on its cases, but all can match a label as it was written.
    if !labels.iter().all(|label| label.is_ascii()) {
        attempt("find{$0; trim(cells[$1])}, ", &labels);
    }
    if typed != keys {
        attempt("CASE WHEN matches{type{$2}; $3} THEN find{$0; keys[$1]} END, ", &typed);
    }
    query.expand("double{CASE WHEN keys[$0] = '' THEN 0 ELSE 1 + coalesce($1 0) END}", &[at, &tries])
}
