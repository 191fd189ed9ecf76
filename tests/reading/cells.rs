//! Numbers, dates and labels, however they are written.

use propensity::read::Read;

use crate::support::*;

/// `cells` are separated by `|`.
pub fn column(name: &str, cells: &str, options: &str) -> Read {
    let lines: String = cells.split('|').map(|cell| format!("k\t{cell}\n")).collect();
    read_with(format!("key\t{name}\n{lines}"), options).unwrap()
}

pub fn values(read: &Read) -> String {
    (0..read.table.rows).map(|row| show_cell(&read.table.columns[1], row)).collect::<Vec<_>>().join("|")
}

#[track_caller]
pub fn check(cells: &str, expected: &str, notices: &[&str]) {
    let read = column("x", cells, "{}");
    assert_eq!((values(&read).as_str(), &codes(&read.notices)[..]), (expected, notices));
}

#[test]
fn numbers() {
    for cells in [
        "1234.5|-7",
        "1234,5|-7",
        "1,234.50|(7)",
        "1.234,50|7-",
        "1 234,5|−7",
        "1\u{A0}234,5|-7",
        "1'234.5|-7.000000",
        "$1,234.50|-$7.00",
        "$ 1,234.50|($7.00)",
        "1.234,50 €|-7,00 €",
        "R$ 1.234,50|R$ -7,00",
        "USD 1234.5|USD -7",
        "1.2345e3|-7E+00",
        "1,2345E+03|-7",
        "123450%|-700 %",
        "１２３４．５|－７",
        "+1234.5|-7.",
    ] {
        let read = column("x", cells, "{}");
        assert_eq!((values(&read).as_str(), read.notices.len()), ("#1234.5|#-7", 0), "{cells}");
    }
    check("$ -|$ 5.00|- €|-", "#0|#5|#0|_", &[]);
    check("12,34,567|.5", "#1234567|#0.5", &[]);
    assert_eq!(values(&column("amount", "000120|000035", "{}")), "#120|#35");
}

#[test]
fn the_column_or_the_file_decides_the_decimal_mark() {
    check("1.234|2,5", "#1234|#2.5", &[]);
    check("1,234|2.5", "#1234|#2.5", &[]);
    check("1,234|5", "#1234|#5", &["ambiguous-number"]);
    assert_eq!(values(&column("x", "1,234|5", r#"{"decimal": ","}"#)), "#1.234|#5");
    assert_eq!(show(&read("a;b\n1.200;2,5\n7;3\n").table), "a|b / #1200|#2.5 / #7|#3");
}

#[test]
fn blanks_among_numbers() {
    for blank in [" ", "NA", "NULL", "\\N", "n/a", "Unknown", "-", "?", "#DIV/0!", "NaN", "inf", "未知"] {
        check(&format!("30|{blank}|{blank}|80"), "#30|_|_|#80", &[]);
    }
    check("1|2|about 3|4|5", "#1|#2|_|#4|#5", &["unreadable-cells"]);
    check("0|1|2|3+|3+", "0|1|2|3+|3+", &[]);
}

#[test]
fn codes_stay_as_typed() {
    for cells in [
        "00417|12345",
        "123456789012345678|123456789012345679",
        "+4915112345678|+4915112345679",
        "EU|NA|APAC|NA",
        "1.2.10|1.3.11",
    ] {
        check(cells, cells, &[]);
    }
}

#[test]
fn ids_that_a_spreadsheet_rounded_are_reported() {
    assert_eq!(codes(&column("customer_id", "1.23457E+17|1.23458E+17", "{}").notices), ["rounded-ids"]);
}

#[test]
fn dates() {
    for cells in [
        "2024-03-05|2023-12-31",
        "05/03/2024|31/12/2023",
        "3/5/2024|12/31/2023",
        "05.03.24|31.12.23",
        "20240305|20231231",
        "2024/3/5|2023/12/31",
        "5 March 2024|31 Dec 2023",
        "March 5th, 2024|Dec 31, 2023",
        "05-MAR-24|31-DEC-23",
        "05Mar2024|31Dec2023",
        "5. März 2024|31. Dezember 2023",
        "2024年3月5日|2023年12月31日",
        "5 марта 2024 г.|31 декабря 2023 г.",
        "05.03.2024 г.|31.12.2023 г.",
        "5 MART 2024|31 ARALIK 2023",
        "5 marca 2024|31 grudnia 2023",
        "5 Maret 2024|31 Des 2023",
        "2024. március 5.|2023. december 31.",
        "5 de març del 2024|31 de desembre de 2023",
        "5. maaliskuuta 2024|31. joulukuuta 2023",
        "5 मार्च 2024|31 दिसंबर 2023",
        "05. Mrz 24|31. Dez 23",
        "2024年3月5日 星期二|2023年12月31日星期日",
        "Tuesday, 5 March 2024|2023-12-31 00:00:00",
    ] {
        check(cells, "2024-03-05|2023-12-31", &[]);
    }
    for time in [
        "2024-03-15 14:30",
        "2024-03-15T14:30:00.000Z",
        "2024-03-15 14:30:00+01:00",
        "3/15/2024 2:30 PM",
        "2024年3月15日 14时30分",
        "2024-03-15 14:30:00 America/New_York",
        "Fri Mar 15 2024 14:30:00 GMT+0100 (Central European Standard Time)",
        "2024年3月15日 下午2:30",
        "Fri Mar 15 14:30:00 UTC 2024",
        "15MAR2024:14:30:00",
        "15MAR24:14:30:00.000",
        "15-MAR-24 02.30.00.000000 PM",
        "15-MAR-2024 2.30.00.000000000 PM +01:00",
        "15-MAR-24 02.30.00.000000 PM AMERICA/NEW_YORK",
        "2024-03-15-14.30.00.000000",
        "пятница, 15 марта 2024 г. в 14:30",
        "Freitag, 15. März 2024 um 14:30",
    ] {
        check(&format!("{time}|NULL"), "2024-03-15T14:30:00|_", &[]);
    }
    check("2024-03|Apr-24", "2024-03-01|2024-04-01", &[]);
    check("Ocak 2024|янв.24", "2024-01-01|2024-01-01", &[]);
    for labels in ["15-Mar|16-Apr", "Pro 12|Pro 13", "LED-32|LED-40", "1 a 5 de 20|2 a 6 de 20"] {
        check(labels, labels, &[]);
    }
}

#[test]
fn a_few_numbers_are_dates_only_under_the_name_of_one() {
    for cells in ["45356|45291", "1709596800|1703980800", "1709596800000000000|1703980800000000000"] {
        assert_eq!(values(&column("signup_date", cells, "{}")), "2024-03-05|2023-12-31");
    }
    check("45356|45291", "#45356|#45291", &[]);
    check("20240305|20249999", "#20240305|#20249999", &[]);
}

#[test]
fn an_ambiguous_date_is_reported_and_can_be_settled() {
    check("05/03/2024|01/02/2024", "2024-05-03|2024-01-02", &["ambiguous-date"]);
    let chosen = column("x", "05/03/2024|01/02/2024", r#"{"dateOrder": "day-first"}"#);
    assert_eq!((values(&chosen).as_str(), chosen.notices.len()), ("2024-03-05|2024-02-01", 0));
    assert_eq!(show(&read("a,b\n05/03/2024,31/12/2023\n").table), "a|b / 2024-03-05|2023-12-31");
}

#[test]
fn years_of_two_digits_may_come_first() {
    let march = |spell: fn(u32) -> String| (1..=31).map(spell).collect::<Vec<_>>().join("|");
    let iso = march(|day| format!("2024-03-{day:02}"));
    check(&march(|day| format!("24/03/{day:02}")), &iso, &[]);
    check(&march(|day| format!("{day:02}/03/24")), &iso, &[]);
    check("98-03-05|85-12-01", "1998-03-05|1985-12-01", &[]);
    check("24年3月5日|23年12月31日", "2024-03-05|2023-12-31", &[]);
    check("24/03/01|23/12/01", "2001-03-24|2001-12-23", &["ambiguous-date"]);
    let chosen = column("x", "24/03/01|23/12/01", r#"{"dateOrder": "year-first"}"#);
    assert_eq!((values(&chosen).as_str(), chosen.notices.len()), ("2024-03-01|2023-12-01", 0));
    // The first of a month, over many years, is not a run of days in 2001.
    let firsts = (5..=29).map(|year| format!("01/03/{year:02}")).collect::<Vec<_>>().join("|");
    assert!(values(&column("x", &firsts, r#"{"dateOrder": "day-first"}"#)).starts_with("2005-03-01"));
    assert!(values(&column("x", &firsts, "{}")).starts_with("2005-01-03"));
}

#[test]
fn spellings_of_a_label_are_one_value() {
    for cells in [
        "Yes|yes |YES|No| no",
        "TRUE|true|False|FALSE",
        "Y|y|N|Yes|1.000000",
        "是|否|是 ",
        "Gold|GOLD|Top  tier|top tier",
    ] {
        assert_eq!(column("x", cells, "{}").table.columns[1].distinct, 2, "{cells}");
    }
}
