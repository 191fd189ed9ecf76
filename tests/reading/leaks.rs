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
