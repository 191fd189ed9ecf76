//! IDs, measurements, labels and free text.

use propensity::sampling::Random;
use propensity::table::Kind;
use rand::RngExt;

use crate::support::*;

#[track_caller]
fn check<T: ToString>(name: &str, expected: Kind, cell: impl Fn(usize, &mut Random) -> T) {
    let table = generate(&format!("{name}\tkey"), 1000, |row, random| cell(row, random).to_string() + "\tk");
    assert_eq!(table.columns[0].kind, expected, "{name}");
}

#[test]
fn ids_under_any_name() {
    check("x", Kind::Id, |row, _| row);
    check("x", Kind::Id, |row, _| 5000 + row * 377 % 1000 * 3);
    check("x", Kind::Id, |row, _| format!("{}.000000", row + 1));
    check("x", Kind::Id, |_, random| random.random_range(700_000_000..830_000_000));
    check("x", Kind::Id, |_, random| random.random_range(13_000_000_000u64..19_000_000_000));
    check("x", Kind::Id, |row, _| format!("{:06}", row * 91));
    check("x", Kind::Id, |row, _| format!("555-{row:04}"));
    check("x", Kind::Id, |row, _| format!("user{row}@example.com"));
}

#[test]
fn ids_by_name() {
    for name in ["customer_id", "CLIENTNUM", "Account Number", "用户编号", "phone", "Unnamed: 0", ""] {
        check(name, Kind::Id, |row, _| row * 377 % 1000 * 91);
    }
    check("customer_id", Kind::Id, |row, _| row as i32 * 91 - 1);
    check("customer_id", Kind::Id, |row, _| 1 + row % 20);
}

#[test]
fn measurements_that_never_repeat() {
    for name in ["salary", "x"] {
        check(name, Kind::Number, |row, _| 25_000 + row * 377 % 1000 * 83);
        check(name, Kind::Number, |row, _| 25_000 + row * row);
        check(name, Kind::Number, |_, random| random.random_range(3_000_000..90_000_000));
        check(name, Kind::Number, |_, random| random.random_range(100_000..900_000) * 100);
        check(name, Kind::Number, |_, random| random.random::<f64>());
        check(name, Kind::Number, |row, _| row as i32 - 500);
    }
    check("salary", Kind::Number, |_, random| random.random_range(10_000_000..90_000_000));
}

#[test]
fn digits_that_are_labels() {
    check("ZIP Code", Kind::Category, |row, _| 90_000 + row % 200 * 7);
    check("x", Kind::Category, |row, _| format!("{:05}", row % 200 * 70));
    check("store_id", Kind::Category, |row, _| row % 40);
    check("x", Kind::Category, |row, _| 40_000_001 + row % 14 * 7919);
}

#[test]
fn text_and_constants() {
    check("x", Kind::Text, |row, _| format!("Called about bill {row} and was put on hold"));
    check("x", Kind::Category, |row, _| ["Bank transfer made by the customer", "Card"][row % 2]);
    check("x", Kind::Constant, |row, _| ["1", "1.0"][row % 2]);
    check("x", Kind::Constant, |_, _| "");
    check("x", Kind::Category, |row, _| ["", "x"][row % 2]);
}

#[test]
fn the_first_rows_do_not_decide() {
    check("x", Kind::Number, |row, _| if row < 600 { String::new() } else { (row % 9).to_string() });
    check(
        "x",
        Kind::Category,
        |row, _| if row < 600 { (row % 3).to_string() } else { format!("tier {}", row % 4) },
    );
}
