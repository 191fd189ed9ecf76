//! Seeded trials: a mutated model file of either version is refused, or scores soundly.

use std::panic::catch_unwind;

use propensity::model::Model;
use propensity::sampling::{Random, Seed};
use rand::RngExt;
use serde_json::{Value, json};

use crate::exercise::{HEADER, body_of, edit, file_of, load_and_score_as, parts_of};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models");

/// The body of a released version 1 file, as it is or converted to version 2.
fn body_in(name: &str, version: u32) -> Vec<u8> {
    let file = std::fs::read(format!("{FOLDER}/{name}.model")).unwrap();
    if version == 1 { file } else { Model::load(&file).unwrap().save() }.split_off(HEADER)
}

/// Tries mutations of every saved model. Enough of them must get as far as scores, or they would test little.
fn try_mutations(version: u32, most: usize, mutate: impl Fn(&[u8], &mut Random) -> Vec<u8>) {
    let (mut trials, mut scored) = (0, 0);
    for entry in std::fs::read_dir(FOLDER).unwrap() {
        let file_name = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file_name.strip_suffix(".model") else { continue };
        let body = body_in(name, version);
        assert!(load_and_score_as(version, &body), "{name}");
        for trial in 0..(2000 * most / body.len()).min(most) {
            let mutated = mutate(&body, &mut Seed(3).at(trial).random());
            let loaded = catch_unwind(|| load_and_score_as(version, &mutated));
            scored += usize::from(loaded.unwrap_or_else(|_| panic!("{name}, trial {trial}")));
            trials += 1;
        }
    }
    assert!(
        trials > 7 * most && scored > trials / 5,
        "only {scored} of {trials} trials got as far as scores"
    );
}

/// Overwrites a byte, or eight, near `at`.
fn overwrite(bytes: &mut [u8], at: usize, random: &mut Random) {
    let extremes = [f64::NAN, f64::INFINITY, f64::MIN, 0.0, -1.0];
    match random.random_range(0..3) {
        0 => bytes[at] = random.random(),
        1 => bytes[at] = bytes[at].wrapping_add([1, 255][random.random_range(0..2)]),
        _ => bytes[at..at + 8].copy_from_slice(&extremes[random.random_range(0..5)].to_le_bytes()),
    }
}

#[test]
fn a_version_1_model_that_loads_can_score() {
    try_mutations(1, 1500, |body, random| {
        let mut body = body.to_vec();
        // Most of a large file is weights; its structure is near the start.
        let reach = if random.random() { body.len().min(2000) } else { body.len() };
        let at = random.random_range(0..reach - 8);
        match random.random_range(0..5) {
            0 => drop(body.splice(at..=at, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
            1 => drop(body.drain(at..at + random.random_range(1..8))),
            _ => overwrite(&mut body, at, random),
        }
        body
    });
}

#[test]
fn a_model_with_an_edited_manifest_that_loads_can_score() {
    try_mutations(2, 800, |body, random| {
        let (mut manifest, arrays) = parts_of(body).unwrap();
        edit(&mut manifest, random.random_range(0..1 << 24), random.random());
        body_of(&manifest, arrays)
    });
}

#[test]
fn a_model_with_edited_arrays_that_loads_can_score() {
    try_mutations(2, 500, |body, random| {
        let start = 4 + u32::from_le_bytes(*body.first_chunk().unwrap()) as usize;
        let mut body = body.to_vec();
        let at = random.random_range(start..body.len() - 8);
        overwrite(&mut body, at, random);
        body
    });
}

/// Opens a saved model as version 2, after `change` to its manifest. An error is given as its code.
fn load_changed(name: &str, change: impl Fn(&mut Value)) -> Result<Model, String> {
    let body = body_in(name, 2);
    let (mut manifest, arrays) = parts_of(&body).unwrap();
    change(&mut manifest);
    Model::load(&file_of(2, &body_of(&manifest, arrays))).map_err(|problem| problem.code)
}

#[test]
fn a_new_task_is_newer_only_if_it_says_so() {
    let add_task = |manifest: &mut Value| manifest["predictor"] = json!({ "uplift": { "heads": [] } });
    assert_eq!(load_changed("logistic", add_task).unwrap_err(), "damaged-model");
    let declared = load_changed("logistic", |manifest| {
        add_task(manifest);
        manifest["requires"] = json!(["task/uplift"]);
    });
    assert_eq!(declared.unwrap_err(), "newer-model");
}

#[test]
fn unknown_fields_are_ignored() {
    let with_more = load_changed("events-inactive", |manifest| {
        let records = ["", "/question", "/recipe/logs/0", "/schema/features/0", "/predictor/propensity/head"];
        records.iter().for_each(|at| manifest.pointer_mut(at).unwrap()["later"] = json!({ "field": [1, 2] }));
    });
    assert!(with_more.unwrap().save()[HEADER..] == body_in("events-inactive", 2));
}

#[test]
fn members_cannot_share_their_arrays() {
    let repeated = load_changed("forest", |manifest| {
        let members = &mut manifest["predictor"]["propensity"]["head"]["members"];
        *members = json!([members[0], members[0]]);
    });
    assert_eq!(repeated.unwrap_err(), "damaged-model");
}

#[test]
fn the_question_survives_saving() {
    let mut model = load_changed("events-renewal", |_| {}).unwrap();
    let criteria = json!({ "a": "North", "b": [1.5, true, null, "x"], "c": { "atLeast": 18.0 }, "d": null });
    model.question.eligibility = serde_json::from_value(criteria).unwrap();
    assert_eq!(json!(Model::load(&model.save()).unwrap().question), json!(model.question));
}
