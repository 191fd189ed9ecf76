//! What can be asked of `train`, for programs that offer the choices.

use serde::Serialize;
use serde_json::{Value, json};
use tsify::Tsify;

use super::preset::Preset;
use crate::cells::names;
use crate::learners::{Capabilities, Learner};
use crate::report::Study;
use crate::training::{Selection, default_candidates};

/// The kinds of learner and of selection, and the studies.
#[derive(Serialize, Tsify)]
pub struct Catalogue {
    /// Every kind of learner.
    pub learners: Vec<LearnerKind>,
    /// Every way of choosing columns.
    pub selections: Vec<Parameters>,
    /// Every study.
    pub studies: Vec<StudyOutline>,
    /// The candidates that the default sets and the studies give a name of their own.
    pub presets: Vec<PresetName>,
}

/// One kind of learner.
#[derive(Serialize, Tsify)]
pub struct LearnerKind {
    /// Its name and parameters.
    #[serde(flatten)]
    pub parameters: Parameters,
    /// What it can do with its defaults.
    pub capabilities: Capabilities,
}

/// The parameters of one kind of learner or of selection.
#[derive(Serialize, Tsify)]
pub struct Parameters {
    /// The name of the kind.
    pub kind: String,
    /// Every parameter with its default, which is null where it is worked out from the table.
    #[tsify(type = "Record<string, unknown>")]
    pub defaults: Value,
    /// For each parameter that is one of some words, those words.
    #[tsify(type = "Record<string, string[]>")]
    pub choices: Value,
}

/// What one study does.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StudyOutline {
    /// The study.
    pub study: Study,
    /// Whether the table must have a sequence.
    pub needs_sequence: bool,
    /// Its candidates.
    #[tsify(type = "LearnerChoice[]")]
    pub learners: Vec<Value>,
    /// Its number of folds, if it has one of its own.
    pub folds: Option<usize>,
    /// The share of rows that it sets aside for the test, if any.
    pub holdout: Option<f64>,
}

/// The name that a report or a progress event gives a candidate.
#[derive(Serialize, Tsify)]
pub struct PresetName {
    /// For programs to translate by.
    pub code: String,
    /// As it is given.
    pub name: String,
}

/// Describes every learner, selection and study.
pub fn catalogue() -> Catalogue {
    let studies = Vec::from(Study::ALL.map(outline));
    let candidates = default_candidates();
    let candidates = candidates.iter().chain(studies.iter().flat_map(|study| &study.learners));
    let presets = candidates
        .filter_map(|candidate| candidate["name"].as_str())
        .map(|name| PresetName { code: names::split(name).join("-"), name: name.to_owned() })
        .collect();
    Catalogue {
        learners: Learner::defaults().iter().map(learner_kind).collect(),
        selections: Selection::defaults().iter().map(selection_kind).collect(),
        studies,
        presets,
    }
}

fn learner_kind(learner: &Learner) -> LearnerKind {
    let parameters = Parameters {
        kind: learner.kind().to_owned(),
        defaults: learner.parameters(),
        choices: learner.choices(),
    };
    LearnerKind { parameters, capabilities: learner.capabilities() }
}

fn selection_kind(selection: &Selection) -> Parameters {
    let tagged = json!(selection);
    let (kind, defaults) =
        tagged.as_object().and_then(|kinds| kinds.iter().next()).expect("it is tagged by its kind");
    Parameters { kind: kind.clone(), defaults: defaults.clone(), choices: selection.choices() }
}

fn outline(study: Study) -> StudyOutline {
    let Preset { needs_sequence, learners, folds, holdout, .. } = Preset::of(Some(study));
    StudyOutline { study, needs_sequence, learners: learners.unwrap_or_default(), folds, holdout }
}
