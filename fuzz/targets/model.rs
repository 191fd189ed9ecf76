//! A model that loads must score without a panic, a loop or an unbounded allocation.

#![no_main]

#[path = "../../tests/core/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    exercise::load_and_score(body);
});
