//! Repeated customers, copied rows and drift.

use propensity::sampling::Seed;
use propensity::screening::{Exclusion, Wishes};
use rand::RngExt;

use crate::support::*;

/// The same three traits and outcome each time for one customer.
fn traits(customer: usize) -> String {
    let mut random = Seed(3).at(customer).random();
    let [a, b, c] = [0; 3].map(|_| random.random_range(0..400));
    format!("{a}.5,{b}.5,{c}.5,{}", random.random_bool(0.3))
}

#[test]
fn a_repeated_customer_stays_together_and_is_never_used() {
    for name in ["customer_id", "x"] {
        let table = generate(&format!("{name},calls,a,b,c,churn"), 900, |row, random| {
            format!("C{},{},{}", row % 300, random.random_range(0..50), traits(row % 300))
        });
        let screening = screened(&table, Wishes::default());
        assert_eq!((screening.customer, screening.excluded[0].code), (Some(0), Exclusion::Id));
        assert_eq!(screening.groups, (0..900).map(|row| row % 300).collect::<Vec<_>>());
        assert_eq!(codes(&screening.notices), ["repeated-customers"]);
    }
}

#[test]
fn neither_staff_nor_missing_ids_make_customers_repeat() {
    let table = generate("employee_id,customer_id,a,b,c,churn", 600, |row, _| {
        format!(
            "E{},{},{}",
            row % 40,
            if row % 50 == 9 { "NULL".to_owned() } else { row.to_string() },
            traits(row)
        )
    });
    let screening = screened(&table, Wishes::default());
    assert_eq!((screening.customer, screening.groups), (Some(1), (0..600).collect()));
}

#[test]
fn snapshots_are_found_and_a_joining_date_is_not_one() {
    let table = generate("customer_id,joined,month,a,b,c,churn", 1200, |row, _| {
        format!("{},2020-01-0{},2024-0{},{}", 1 + row % 200, 1 + row % 2, 1 + row / 200, traits(row))
    });
    let screening = screened(&table, Wishes::default());
    assert_eq!((screening.snapshot, screening.used), (Some(2), vec![1, 3, 4, 5]));
}

#[test]
fn copies_stay_together_even_under_new_ids() {
    let table = generate("id,a,b,c,churn", 900, |row, _| format!("{row},{}", traits(row % 300)));
    let screening = screened(&table, Wishes::default());
    assert_eq!(screening.groups, (0..900).map(|row| row % 300).collect::<Vec<_>>());
    assert_eq!(
        (codes(&screening.notices), &screening.notices[0].fields["count"]),
        (vec!["copied-rows"], &600.into())
    );
}

#[test]
fn natural_repeats_are_not_copies() {
    let few = generate("a,b,churn", 900, |row, random| {
        format!("{},{},{}", row % 3, row % 4, random.random_bool(0.3))
    });
    assert_eq!(screened(&few, Wishes::default()).groups, (0..900).collect::<Vec<_>>());
    let related = generate("a,b,c,churn", 900, |row, random| {
        format!("{0}.5,{0}.5,{0}.5,{1}", row % 90, random.random_bool(0.3))
    });
    assert_eq!(screened(&related, Wishes::default()).notices, []);
}

#[test]
fn whatever_else_names_a_repeated_customer_is_never_used() {
    let table = generate("customer_id,email,contract,town,salary,calls,churn", 1800, |row, random| {
        let who = row % 300;
        let calls = random.random_range(0..9);
        format!(
            "C{who},p{who}@x.org,{},town {},{},{calls},{}",
            500_000 + 997 * who,
            who % 25,
            20_000 + 131 * who,
            random.random_bool(0.3)
        )
    });
    assert_eq!(screened(&table, Wishes::default()).used, [3, 4, 5]);
}

#[test]
fn drift() {
    let along_rows = |rate: fn(usize) -> f64| {
        let table = generate("a,churn", 2000, |row, random| {
            format!("{},{}", random.random::<f64>(), random.random_bool(rate(row)))
        });
        Vec::from_iter(screened(&table, Wishes::default()).trend.map(|trend| trend.notice))
    };
    assert_eq!(codes(&along_rows(|row| row as f64 / 5000.0)), ["drift-along-rows"]);
    assert_eq!(along_rows(|_| 0.2), []);
    assert_eq!(along_rows(|row| f64::from(row < 400)), []);
    let dated = generate("day,churn", 2000, |_, random| {
        let month = random.random_range(1..10);
        format!("2024-0{month}-15,{}", random.random_bool(f64::from(month) / 20.0))
    });
    assert_eq!(screened(&dated, Wishes::default()).trend.unwrap().notice.code, "drift-over-time");
}
