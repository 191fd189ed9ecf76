//! Seeded trials: a mutated model file is refused, or scores soundly.

use std::panic::catch_unwind;

use propensity::sampling::Seed;
use rand::RngExt;

use crate::exercise::{HEADER, load_and_score};

#[test]
fn a_model_that_loads_can_score() {
    let (mut trials, mut scored) = (0, 0);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "model") {
            continue;
        }
        let body = std::fs::read(&path).unwrap().split_off(HEADER);
        assert!(load_and_score(&body), "{path:?}");
        for trial in 0..(3_000_000 / body.len()).min(1500) {
            let (mut body, random) = (body.clone(), &mut Seed(3).at(trial).random());
            // Most of a large file is weights; its structure is near the start.
            let reach = if trial % 2 == 0 { body.len().min(2000) } else { body.len() };
            let at = random.random_range(0..reach - 8);
            let extremes = [f64::NAN, f64::INFINITY, f64::MIN, 0.0, -1.0];
            match random.random_range(0..5) {
                0 => body[at] = random.random(),
                1 => body[at] = body[at].wrapping_add([1, 255][trial / 2 % 2]),
                2 => body[at..at + 8].copy_from_slice(&extremes[trial % 5].to_le_bytes()),
                3 => drop(body.splice(at..=at, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
                _ => drop(body.drain(at..at + random.random_range(1..8))),
            }
            let loaded = catch_unwind(|| load_and_score(&body));
            scored += usize::from(loaded.unwrap_or_else(|_| panic!("{path:?}, trial {trial}")));
            trials += 1;
        }
    }
    assert!(trials > 10_000 && scored > trials / 5, "only {scored} of {trials} trials got as far as scores");
}
