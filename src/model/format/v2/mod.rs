//! Version 2: a JSON manifest with named fields, and the little-endian arrays that it points to.
//!
//! Each stored type has a `write`, from the working type, and a `read`, which gives `None` for damage.
//! Released fields never change. A new one needs `#[serde(default)]`; and if a reader that ignored it would
//! score wrongly, as with any new variant, it needs a capability too.

mod calendar;
mod design;
mod head;
mod learners;
mod networks;
mod notation;
mod question;
mod recipe;
mod schema;
mod storage;
mod trees;

use serde::{Deserialize, Serialize};

use self::head::Predictor;
use self::question::Question;
use self::recipe::Recipe;
use self::schema::Schema;
use self::storage::{Array, CAPABILITIES, Reader, Writer};
use crate::model::Model;

#[derive(Serialize, Deserialize)]
struct Manifest {
    requires: Vec<String>,
    question: Question,
    recipe: Option<Recipe>,
    schema: Schema,
    predictor: Predictor,
    /// This and the report are JSON among the arrays, so that scoring need not parse them.
    summary: Array<u8>,
    report: Array<u8>,
}

/// The part of a manifest that can be read whatever else it holds.
#[derive(Deserialize)]
struct Requirements {
    requires: Vec<String>,
}

/// The body, in two parts: the manifest with its length before it, and the arrays.
pub fn write(model: &Model) -> [Vec<u8>; 2] {
    let mut file = Writer::default();
    // A report holds all of the summary.
    let summary = if model.report.is_empty() { &model.summary } else { "" };
    let recipe = model.parsed_recipe();
    let manifest = Manifest {
        question: Question::write(&model.question, &mut file),
        recipe: recipe.map(|recipe| Recipe::write(recipe, &mut file)),
        schema: Schema::write(&model.schema, &mut file),
        predictor: Predictor::write(&model.predictor, &mut file),
        summary: file.array(summary.as_bytes()),
        report: file.array(model.report.as_bytes()),
        requires: file.capabilities(),
    };
    let json = serde_json::to_vec(&manifest).expect("a manifest is plain data");
    [[&(json.len() as u32).to_le_bytes(), &json[..]].concat(), file.into_arrays()]
}

/// A capability that `body` needs and this version lacks.
pub fn unknown_capability(body: &[u8]) -> Option<String> {
    let Requirements { requires } = serde_json::from_slice(split(body)?.0).ok()?;
    requires.into_iter().find(|name| !CAPABILITIES.contains(&name.as_str()))
}

/// The model in `body`, not yet checked.
pub fn read(body: &[u8]) -> Option<Model> {
    let (json, arrays) = split(body)?;
    let manifest: Manifest = serde_json::from_slice(json).ok()?;
    let file = Reader::new(arrays);
    Some(Model {
        question: manifest.question.read(),
        recipe: match manifest.recipe {
            Some(recipe) => recipe.read()?.to_json(),
            None => String::new(),
        },
        schema: manifest.schema.read(&file)?,
        predictor: manifest.predictor.read(&file)?,
        summary: file.text(manifest.summary)?,
        report: file.text(manifest.report)?,
    })
}

/// The manifest and the arrays.
fn split(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = body.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}
