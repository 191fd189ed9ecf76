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

/// Roughly normal, with a mean of `centre` and a standard deviation of `width`.
fn bell(random: &mut Random, centre: f64, width: f64) -> i64 {
    let sum: f64 = (0..12).map(|_| random.random::<f64>()).sum();
    (centre + width * (sum - 6.0)).round().max(1.0) as i64
}

/// Whole numbers from 0, ever fewer, with a mean of about `mean`.
fn decaying(random: &mut Random, mean: f64) -> i64 {
    (-mean * (1.0 - random.random::<f64>()).ln()) as i64
}

#[test]
fn values_outrank_a_name() {
    for name in ["employee_number", "user_num", "contact_no", "Member", "minutes_mobile", "spend_phone"] {
        check(name, Kind::Number, |_, random| bell(random, 200.0, 60.0));
        check(name, Kind::Number, |_, random| 1 + decaying(random, 15.0));
    }
    check("client_num", Kind::Number, |_, random| bell(random, 200.0, 60.0));
    check("complaints_phone", Kind::Number, |_, random| random.random_range(0..8));
    check("data_kb_mobile", Kind::Number, |_, random| random.random_range(0..9_000_000));
    check("x", Kind::Number, |_, random| bell(random, 5e7, 9e6));
    check("x", Kind::Number, |_, random| 10_000_000 + decaying(random, 8e6));
    check("deposits_idr", Kind::Number, |_, random| random.random_range(10_000_000..90_000_000));
}

#[test]
fn customers_that_repeat_are_not_counts() {
    check("customer_no", Kind::Id, |_, random| random.random_range(1..200));
    // Later customers have fewer rows, a few are far busier, or some come from a second system.
    check("user_no", Kind::Id, |_, random| random.random_range(1..200).min(random.random_range(1..200)));
    check("customer_no", Kind::Id, |_, random| 1 + decaying(random, 30.0) * 37 % 211);
    check("customer_no", Kind::Id, |row, random| {
        random.random_range(1..200) + 9000 * usize::from(row % 15 == 0)
    });
    for name in ["customer_no", "user_id"] {
        check(name, Kind::Id, |_, random| 1 + decaying(random, 30.0));
    }
    check("sales_phone", Kind::Id, |_, random| random.random_range(2_000_000_000u64..9_900_000_000));
}

#[test]
fn serial_dates_under_any_name() {
    for name in ["x", "letzter Kauf", "last_order"] {
        check(name, Kind::Date, |_, random| 45_382 - decaying(random, 25.0));
        check(name, Kind::Date, |_, random| random.random_range(43_000..45_382));
        check(name, Kind::Date, |_, random| random.random_range(45_000.0..45_382.0));
        check(name, Kind::Date, |_, random| 45_382 - 7 * random.random_range(0..52));
        check(name, Kind::Date, |_, random| 1_711_843_200 - decaying(random, 2e6));
        check(name, Kind::Date, |_, random| 1_711_843_200 - 86_400 * random.random_range(0..900));
        check(name, Kind::Date, |_, random| random.random_range(1_650_000_000_000u64..1_711_843_200_000));
    }
    check("member_start", Kind::Date, |_, random| random.random_range(36_600..45_382));
    check(
        "last_login",
        Kind::Date,
        |row, random| if row % 9 == 0 { 0 } else { 45_382 - decaying(random, 25.0) },
    );
}

#[test]
fn salaries_and_ids_are_not_serial_dates() {
    check("salary", Kind::Number, |_, random| random.random_range(43_000..45_382));
    check("store", Kind::Number, |_, random| random.random_range(45_001..45_200));
    check("last_bill", Kind::Number, |_, random| bell(random, 45_000.0, 6_000.0));
    check("x", Kind::Number, |_, random| bell(random, 45_000.0, 400.0));
    check("x", Kind::Number, |_, random| random.random_range(40_000..48_000));
    check("x", Kind::Number, |_, random| random.random_range(430..460) * 100);
    check("x", Kind::Number, |_, random| format!("{:.2}", random.random_range(43_000.0..45_382.0)));
    check("x", Kind::Number, |_, random| format!("${}", random.random_range(43_000..45_382)));
    check("x", Kind::Number, |row, _| 43_001 + row % 90 * (row % 90) % 2_999);
    check("x", Kind::Id, |row, _| 44_001 + row);
    check("x", Kind::Id, |row, _| 1_600_000_001 + row * 1_013);
    check("x", Kind::Id, |_, random| random.random_range(1_000_000_000..2_000_000_000));
    check("order_no", Kind::Id, |_, random| random.random_range(1_600_000_000..1_700_000_000));
}

#[test]
fn units_and_currencies_by_a_general_rule() {
    for form in [
        "# kWh", "#d", "#m", "#K", "# visits", "#岁", "Rp #", "S/ #", "# TL", "KSh #", "# ₸", "# lei",
        "R#.50", "Gs. #,25",
    ] {
        check("x", Kind::Number, |_, random| form.replace('#', &random.random_range(1..90_000).to_string()));
    }
    check("price", Kind::Number, |row, _| ["Rp 50.000", "Rp 99.000"][row % 2]);
    check("spend", Kind::Number, |_, random| format!("R{}", random.random_range(1..90_000)));
}

#[test]
fn codes_and_labels_are_not_quantities() {
    for labels in [
        "2G|3G|4G|5G",
        "4K|8K",
        "16 GB|32 GB|64 GB",
        "12 months|24 months",
        "Q1|Q2|Q3|Q4",
        "TOP 10|TOP 50",
        "9:00|14:30",
        "3M|6M|12M",
        "20s|30s|40s|50s|60s|70s|80s",
    ] {
        let labels: Vec<_> = labels.split('|').collect();
        check("x", Kind::Category, |row, _| labels[row % labels.len()]);
    }
    for form in [
        "A#",
        "R#",
        "Plan #",
        "Tier #",
        "RM 1#",
        "#A",
        "#B",
        "#号",
        "v#.1",
        "No. #",
        "# Main Street",
        "EU #",
        "#-GB",
    ] {
        check("x", Kind::Category, |row, _| form.replace('#', &(10 + row % 40).to_string()));
    }
    for form in ["C#", "INV #", "AED 0#", "#D", "# AB", "GB #", "#@example.com", "PEN #"] {
        check("x", Kind::Id, |row, _| form.replace('#', &(100_003 + row * 377).to_string()));
    }
    check("x", Kind::Category, |row, _| format!("{}{}", 30 + row % 9 * 2, ["B", "D", "G", "H"][row % 4]));
    check("customer_id", Kind::Id, |row, _| format!("{}K", row * 13));
}
