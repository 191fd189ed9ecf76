//! A model that loads must score without a panic, a loop or an unbounded allocation.
//!
//! An input is one byte that picks the version, four that pick an edit of a version 2 manifest, and then the body.
//! Changed bytes are seldom still JSON, so it is the edit that reaches the checks behind the parser.

#![no_main]

#[path = "../../tests/core/exercise.rs"]
#[allow(dead_code)]
mod exercise;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[version, change, low, middle, high], body)) = input.split_first_chunk::<5>() else { return };
    let version = 2 - u32::from(version % 2);
    exercise::load_and_score_as(version, body);
    if version == 2
        && let Some((mut manifest, arrays)) = exercise::parts_of(body)
    {
        exercise::edit(&mut manifest, u32::from_le_bytes([low, middle, high, 0]) as usize, change);
        exercise::load_and_score_as(version, &exercise::body_of(&manifest, arrays));
    }
});
