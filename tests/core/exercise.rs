//! Opens any bytes as the body of a model file, and scores with whatever opens. The fuzzer shares it.

use propensity::cells::Notation;
use propensity::features::{Feature, Reading};
use propensity::model::{Model, ScoreOptions};
use propensity::table::{Column, Folding, Kind, Steps, Table};
use serde_json::{Value, json};

const SIGNATURE: &[u8] = b"\x89Propensity\n";
/// The bytes of a file before its body: its signature, its version twice and its checksum.
pub const HEADER: usize = SIGNATURE.len() + 12;
const ROWS: usize = 5;

/// The file of this `version` that has this `body`.
pub fn file_of(version: u32, body: &[u8]) -> Vec<u8> {
    [SIGNATURE, [version, !version, crc32fast::hash(body)].map(u32::to_le_bytes).as_flattened(), body]
        .concat()
}

/// [`load_and_score_as`] for a body of the current version.
pub fn load_and_score(body: &[u8]) -> bool {
    load_and_score_as(2, body)
}

/// Whether `body` opened and scored. Panics if a score is not a probability, or if the model does not survive saving.
pub fn load_and_score_as(version: u32, body: &[u8]) -> bool {
    let Ok(model) = Model::load(&file_of(version, body)) else { return false };
    let saved = model.save();
    assert!(Model::load(&saved).expect("a saved model opens").save() == saved, "saving changed the model");
    model.info();
    let table = table_for(&model);
    let score =
        |as_of| model.score(&table, &ScoreOptions { reasons: 2, as_of }).and_then(|task| task.run_here());
    // These few dates may not tell the table's own.
    let Ok(scores) = score(None).or_else(|_| score(Some("2024-03-01".into()))) else { return false };
    assert!(scores.probability.iter().chain(&scores.raw).all(|&p| p > 0.0 && p < 1.0), "{scores:?}");
    true
}

/// The manifest and the arrays of a version 2 body.
pub fn parts_of(body: &[u8]) -> Option<(Value, &[u8])> {
    let (length, rest) = body.split_first_chunk()?;
    let (json, arrays) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some((serde_json::from_slice(json).ok()?, arrays))
}

/// The version 2 body of these parts.
pub fn body_of(manifest: &Value, arrays: &[u8]) -> Vec<u8> {
    let json = manifest.to_string();
    [&(json.len() as u32).to_le_bytes(), json.as_bytes(), arrays].concat()
}

/// Changes one value of a manifest and leaves it sound JSON. Any `place` and `change` will do.
pub fn edit(manifest: &mut Value, place: usize, change: u8) {
    let mut places = Vec::new();
    list_places(manifest, String::new(), &mut places);
    let other = manifest.pointer(&places[place / 7 % places.len()]).cloned().unwrap_or_default();
    let Some(value) = manifest.pointer_mut(&places[place % places.len()]) else { return };
    let reals = [json!("NaN"), json!("Infinity"), json!("-Infinity"), json!(-1), json!(0), json!(1e308)];
    let choice = usize::from(change / 8);
    match value {
        _ if change.is_multiple_of(8) => *value = other,
        Value::Number(number) => {
            let near = |whole: u64| {
                [whole.wrapping_add(1), whole.saturating_sub(1), whole / 2, 0, 1 << 20, u32::MAX.into()]
            };
            *value =
                number.as_u64().map_or(reals[choice % 6].clone(), |whole| json!(near(whole)[choice % 6]));
        }
        Value::Array(items) if !items.is_empty() => match change % 3 {
            0 => drop(items.remove(choice % items.len())),
            1 => items.push(items[choice % items.len()].clone()),
            _ => items.reverse(),
        },
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) => text.clear(),
        _ => *value = Value::Null,
    }
}

/// The JSON pointer of every value in `value`.
fn list_places(value: &Value, pointer: String, places: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(at, item)| list_places(item, format!("{pointer}/{at}"), places)),
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| list_places(field, format!("{pointer}/{name}"), places))
        }
        _ => {}
    }
    places.push(pointer);
}

/// Forty rows, which is enough for the drift checks to run, of blank, ordinary and extreme cells.
fn columns_for(features: &[Feature]) -> Vec<Column> {
    let column = |feature: &Feature| {
        let texts: [&str; ROWS] = match &feature.reading {
            Reading::Number(_) => ["", "0", "3", "-1e300", "70"],
            Reading::Age { .. } => ["", "2024-01-31", "1900-01-01", "9999-12-31", "soon"],
            Reading::Category(levels) => {
                let label = |at: usize| levels.get(at).map_or("none", |(_, label)| label);
                ["", "unheard of", label(0), label(1), label(levels.len().saturating_sub(1))]
            }
        };
        Column::of_texts(feature.name.clone(), Kind::Category, Notation::Text, texts.repeat(8))
    };
    features.iter().map(column).collect()
}

fn table_for(model: &Model) -> Table {
    let mut columns = columns_for(&model.schema.features);
    for (name, channels) in &model.schema.sequences {
        let steps = Steps {
            ends: (0..8 * ROWS as u32).map(|row| (row * row).min(8 * ROWS as u32)).collect(),
            table: Table::new(8 * ROWS, columns_for(&channels.features)),
            folding: Folding::new(),
        };
        columns.push(steps.into_column(name.clone()));
    }
    Table::new(8 * ROWS, columns)
}
