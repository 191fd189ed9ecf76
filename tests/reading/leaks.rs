//! Columns written after the outcome go, and strong honest ones stay.

use propensity::sampling::Random;
use propensity::screening::{Exclusion, Wishes};
use propensity::table::Table;
use rand::RngExt;

use crate::support::*;

fn table<T: ToString>(cell: impl Fn(bool, &mut Random) -> T) -> Table {
    generate("x,noise,churn", 2000, |_, random| {
        let hit = random.random_bool(0.2);
        format!("{},{},{hit}", cell(hit, random).to_string(), random.random::<f64>())
    })
}

#[track_caller]
fn check<T: ToString>(notices: &[&str], cell: impl Fn(bool, &mut Random) -> T) {
    let screening = screened(&table(cell), Wishes::default());
    assert_eq!(codes(&screening.notices), notices);
    let is_leak = notices.iter().any(|code| code.starts_with("leak"));
    assert_eq!(screening.used, if is_leak { vec![1] } else { vec![0, 1] });
}

fn bell(random: &mut Random) -> f64 {
    (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0
}

#[test]
fn leaks_by_value() {
    check(&["leak"], |hit, _| if hit { "Closed" } else { "Open" });
    check(&["leak"], |hit, random| hit ^ random.random_bool(0.003));
    check(&["leak"], |hit, random| bell(random) - 4.0 * f64::from(hit));
    check(&["leak"], |hit, random| if hit { 5 } else { [1, 9][random.random_range(0..2)] });
    check(
        &["leak"],
        |hit, random| if hit { format!("2024-03-{}", random.random_range(10..30)) } else { String::new() },
    );
}

#[test]
fn leaks_that_cover_only_some_hits() {
    for none in ["", "N/A", "Still a customer"] {
        check(&["leak-filled"], |hit, random| {
            if hit && random.random_bool(0.4) {
                ["Price", "Moved", "Service"][random.random_range(0..3)]
            } else {
                none
            }
        });
    }
    check(
        &["leak-filled"],
        |hit, random| if hit && random.random_bool(0.1) { random.random_range(20..400) } else { 0 },
    );
    check(&["leak-blank"], |hit, random| {
        if hit && random.random_bool(0.5) { String::new() } else { bell(random).to_string() }
    });
}

#[test]
fn honest_predictors_stay() {
    check(&[], |hit, random| bell(random) + 2.0 * f64::from(hit));
    check(&[], |hit, random| hit ^ random.random_bool(0.1));
    check(
        &[],
        |hit, random| if random.random_bool(if hit { 0.3 } else { 0.01 }) { "Complained" } else { "" },
    );
    check(&[], |hit, random| u8::from(hit && random.random_bool(0.01)));
    check(&[], |_, random| format!("area {}", random.random_range(0..900)));
}

#[test]
fn suspects_stay_with_a_notice() {
    check(&["suspicious-column"], |hit, random| bell(random) + 2.6 * f64::from(hit));
    check(
        &["suspicious-value"],
        |hit, random| if hit && random.random_bool(0.3) { 99 } else { random.random_range(1..9) },
    );
    check(&["suspicious-step"], |hit, random| hit || random.random_bool(0.15));
}

#[test]
fn keep_and_ignore() {
    let (table, x) = (table(|hit, _| hit), ["x".to_owned()]);
    assert_eq!(screened(&table, Wishes::default()).excluded[0].code, Exclusion::Leak);
    assert_eq!(screened(&table, Wishes { keep: &x, ..Wishes::default() }).used, [0, 1]);
    assert_eq!(
        screened(&table, Wishes { ignore: &x, ..Wishes::default() }).excluded[0].code,
        Exclusion::Ignored
    );
}

/// The codes of the notices for a column of this `name`.
fn named<T: ToString>(name: &str, rows: usize, cell: impl Fn(bool, &mut Random) -> T) -> Vec<String> {
    let table = generate(&format!("{name},noise,churn"), rows, |row, random| {
        let hit = row % 5 == 0;
        format!("{},{},{hit}", cell(hit, random).to_string(), random.random::<f64>())
    });
    screened(&table, Wishes::default()).notices.into_iter().map(|notice| notice.code).collect()
}

fn sometimes(share: f64, random: &mut Random) -> String {
    if random.random_bool(share) { random.random_range(100..150).to_string() } else { String::new() }
}

#[test]
fn leaks_in_both_directions_and_with_exceptions() {
    check(&["leak-filled"], |hit, random| sometimes(if hit { 0.0 } else { 0.6 }, random));
    check(&["leak-filled"], |hit, random| sometimes(if hit { 0.8 } else { 0.025 }, random));
    check(
        &["leak-blank"],
        |hit, random| if hit && random.random_bool(0.6) { 0 } else { random.random_range(20..90) },
    );
    assert_eq!(
        named("refund", 2000, |hit, random| sometimes(if hit { 0.3 } else { 0.015 }, random)),
        ["leak-filled"]
    );
    assert_eq!(
        named("cancel_reason", 60, |hit, random| if hit && random.random_bool(0.6) { "Price" } else { "" }),
        ["leak-filled"]
    );
}

#[test]
fn a_value_that_is_the_outcome_under_another_name() {
    let plan = |share: f64, marked: &'static str| {
        move |hit: bool, random: &mut Random| {
            if hit && random.random_bool(share) { marked } else { ["a", "b", "c"][random.random_range(0..3)] }
        }
    };
    check(&["leak-value"], plan(0.5, "legacy"));
    check(&["leak-value"], plan(0.14, "terminated"));
    // Nobody on a long contract leaves, and that is known beforehand.
    check(&[], |hit, random| if !hit && random.random_bool(0.4) { "two years" } else { "monthly" });
    check(&[], |hit, random| !hit && random.random_bool(0.4));
}

#[test]
fn an_earlier_score_goes_and_other_scores_stay() {
    let score = |hit: bool, random: &mut Random| bell(random) + 1.5 * f64::from(hit);
    for name in ["Churn Score", "p_churn", "propensity"] {
        assert_eq!(named(name, 2000, score), ["leak-score"], "{name}");
    }
    for name in ["credit_score", "satisfaction score", "previous_cancellations"] {
        assert_eq!(named(name, 2000, score), [""; 0], "{name}");
    }
}

/// What is left out of a table in which those who left did so up to `longest` days ago.
fn left_out(header: &str, longest: u32, line: impl Fn(u32, u32, u32) -> String) -> Vec<String> {
    let table = generate(&format!("{header},churn"), 1500, |row, random| {
        let days = random.random_range(400..2000);
        let stay = days - if row % 4 == 0 { random.random_range(0..=longest) } else { 0 };
        format!("{},{}", line(days, stay, random.random_range(20..100)), row % 4 == 0)
    });
    screened(&table, Wishes::default()).excluded.into_iter().map(|excluded| excluded.column).collect()
}

#[test]
fn a_clock_goes_where_another_count_stopped_at_the_outcome() {
    let start = |days: u32| propensity::cells::dates::iso(f64::from(20_000 - days));
    let months = |days: u32| (f64::from(days) / 30.44) as u32;
    for longest in [0, 120, 365] {
        let expected = |name: &str| Vec::from_iter((longest > 0).then(|| name.to_owned()));
        assert_eq!(
            left_out("joined,x", longest, |days, stay, _| format!("{},{}", start(days), months(stay))),
            expected("joined")
        );
        let paid = |days, stay, fee| format!("{},{fee},{}", months(days), fee * months(stay));
        assert_eq!(left_out("months_since_signup,fee,paid", longest, paid), expected("months_since_signup"));
    }
    // Paying less than was billed is an honest sign, and has no time in it.
    assert_eq!(left_out("billed,paid", 300, |days, stay, _| format!("{days},{stay}")), [""; 0]);
}

#[test]
fn a_column_left_out_stays_out_of_a_folded_history() {
    let text: String = (0..200)
        .map(|row| {
            format!("{},{},{},{},{},{},{}\n", row % 7, row % 5, row % 2, row % 3, row % 9, row % 11, row % 2)
        })
        .collect();
    let folding = r#"{ "sequences": { "months": { "a": ["a1", "a2", "a3"], "b": ["b1", "b2", "b3"] } } }"#;
    let table = read_with(format!("a1,a2,a3,b1,b2,b3,churn\n{text}"), folding).unwrap().table;
    let sources = |ignore: &[&str]| {
        let ignore: Vec<_> = ignore.iter().map(|&name| name.to_owned()).collect();
        let screening = screened(&table, Wishes { ignore: &ignore, ..Wishes::default() });
        let steps = screening.columns(&table).into_iter().find_map(|column| column.steps.clone());
        steps.map(|steps| steps.folding.into_values().flatten().collect::<Vec<_>>().join(" "))
    };
    // "a3" is the outcome itself.
    assert_eq!(sources(&[]).unwrap(), "a1 a2 b1 b2");
    assert_eq!(sources(&["b1", "b2", "b3"]).unwrap(), "a1 a2");
    assert_eq!(sources(&["a1", "b2"]), None);
}
