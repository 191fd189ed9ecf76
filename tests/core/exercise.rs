//! Opens any bytes as the body of a model file, and scores with whatever opens. The fuzzer shares it.

use propensity::cells::Notation;
use propensity::features::{Feature, Reading};
use propensity::model::{Model, ScoreOptions};
use propensity::table::{Column, Folding, Kind, Steps, Table};

const START: &[u8] = b"\x89Propensity\n\x01\0\0\0\xFE\xFF\xFF\xFF";
/// The bytes of a file before its body: its start and its checksum.
pub const HEADER: usize = START.len() + 4;
const ROWS: usize = 5;

/// Whether `body` opened and scored. Panics if a score is not a probability.
pub fn load_and_score(body: &[u8]) -> bool {
    let mut file = [START, &[0; 4], body].concat();
    file[START.len()..HEADER].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    let Ok(model) = Model::load(&file) else { return false };
    model.info();
    let options = ScoreOptions { reasons: 2, as_of: None };
    let Ok(scores) = model.score(&table_for(&model), &options).and_then(|task| task.run_here()) else {
        return false;
    };
    assert!(scores.probability.iter().chain(&scores.raw).all(|&p| p > 0.0 && p < 1.0), "{scores:?}");
    true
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
        // A model keeps its channels to itself, except in its serialised form.
        let features: Vec<Feature> =
            serde_json::from_value(serde_json::json!(channels)["features"].take()).unwrap_or_default();
        let steps = Steps {
            ends: (0..8 * ROWS as u32).map(|row| (row * row).min(8 * ROWS as u32)).collect(),
            table: Table::new(8 * ROWS, columns_for(&features)),
            folding: Folding::new(),
        };
        columns.push(steps.into_column(name.clone()));
    }
    Table::new(8 * ROWS, columns)
}
