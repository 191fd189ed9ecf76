//! Durations, units and shortened amounts.

use propensity::sampling::Seed;
use rand::RngExt;

use crate::cells::{check, column, values};
use crate::support::*;

#[test]
fn a_clock_is_seconds() {
    check("00:54:36|27:05:00|-1:00:00.5", "#3276|#97500|#-3600.5", &[]);
    check("9:30|30:30", "#34200|#109800", &[]);
    check("54:36|1:02:03", "#3276|#3723", &[]);
    check("3 days 04:00:00|-1 days +23:00:00|NaT|2 days", "#273600|#-3600|_|#172800", &[]);
    check("1 day, 2:03:04|0:00:07", "#93784|#7", &[]);
    check("1h 30m|2d 3h|45m|20s", "#5400|#183600|#2700|#20", &[]);
    check("25:61:00|1:2:3", "25:61:00|1:2:3", &[]);
}

#[test]
fn different_currencies_in_one_column_are_reported() {
    for mixed in ["$5|€6", "USD 5|JPY 6", "5 €|6 kr", "$5|CAD 6|6 €"] {
        assert_eq!(codes(&column("spend", mixed, "{}").notices), ["mixed-currencies"], "{mixed}");
    }
    for same in ["$5|USD 6|7", "5 €|6 EUR|7 k€", "¥5|6元|7 RMB"] {
        assert!(column("spend", same, "{}").notices.is_empty(), "{same}");
    }
}

#[test]
fn a_column_is_in_its_commonest_unit() {
    check("929 days|1 day|-3 Days|2 weeks|7", "#929|#1|#-3|#14|#7", &[]);
    check("65 months|1 month|2 years", "#65|#1|#24", &[]);
    check("2y 3m|1y|6m", "#2.25|#1|#0.5", &[]);
    check("36.4 GB|2GB|500 MB|1.1 TB", "#36.4|#2|#0.5|#1100", &[]);
    check("36,4 ГБ|2 ГБ|1.500,5 МБ", "#36.4|#2|#1.5005", &[]);
    check("12 Monate|1 Monat|1 Jahr", "#12|#1|#12", &[]);
    check("12个月|3个月|1年", "#12|#3|#12", &[]);
}

#[test]
fn units_that_do_not_convert_are_not_read_alike() {
    check("1 GB|2 GB|3 GB|4 GB|5 kg", "#1|#2|#3|#4|_", &["unreadable-cells"]);
    check("1 day|2 days|3 days|4 days|5m", "#1|#2|#3|#4|_", &["unreadable-cells"]);
    check("1|2|3|4|2 years", "#1|#2|#3|#4|_", &["unreadable-cells"]);
    check("Rp 1.500|Rp 2.500|IDR 300|Rp 400|$5", "#1500|#2500|#300|#400|_", &["unreadable-cells"]);
    check("1 GB|2 GB|3 days|4 days", "1 GB|2 GB|3 days|4 days", &[]);
}

#[test]
fn amounts_may_be_shortened() {
    check("$592.1K|$1.1k|-$2M|($1.5 bn)|$950", "#592100|#1100|#-2000000|#-1500000000|#950", &[]);
    check("1.2M|950K|12", "#1200000|#950000|#12", &[]);
    check("1,5 Mio. €|20 k€", "#1500000|#20000", &[]);
    check("3.5万元|800元|1.2亿元", "#35000|#800|#120000000", &[]);
    check("Rp 1,5 jt|Rp 250.000,-", "#1500000|#250000", &[]);
}

#[test]
fn three_places_of_a_currency_are_thousands() {
    check("Rp 150.000|Rp 950|Rp 12.500", "#150000|#950|#12500", &[]);
    check("S/ 1,250|S/. 30", "#1250|#30", &[]);
    check("KWD 1.250|KWD 30.500", "#1.25|#30.5", &[]);
    assert_eq!(show(&read("a,b\n12.500 TL,2.5\n7.250 TL,3\n").table), "a|b / #12500|#2.5 / #7250|#3");
}

#[test]
fn a_unit_is_read_where_the_user_asks_for_numbers() {
    let read = column("x", "3G|4G|3G", r#"{"kinds": {"x": "number"}}"#);
    assert_eq!(values(&read), "#3|#4|#3");
}

/// Each writes a whole number so that it is read as that number.
const WRITERS: [fn(u32) -> String; 12] = [
    |n| format!("{}:{:02}:{:02}", n / 3600, n / 60 % 60, n % 60),
    |n| format!("{} days {:02}:{:02}:{:02}", n / 86_400, n / 3600 % 24, n / 60 % 60, n % 60),
    |n| format!("{}h {}m {}s", n / 3600, n / 60 % 60, n % 60),
    |n| if n % 7 == 0 { format!("{} weeks", n / 7) } else { format!("{n} days") },
    |n| if n % 12 == 0 { format!("{} yrs", n / 12) } else { format!("{n} mo") },
    |n| if n % 10 == 0 { format!("{}.{:02} GB", n / 1000, n / 10 % 100) } else { format!("{n} MB") },
    |n| format!("${}.{:03}0K", n / 1000, n % 1000),
    |n| format!("{},{:06} Mio. €", n / 1_000_000, n % 1_000_000),
    |n| if n < 1000 { format!("Rp{n}") } else { format!("Rp{}.{:03}", n / 1000, n % 1000) },
    |n| format!("S/ {n}.00"),
    |n| format!("{n},00\u{A0}TL"),
    |n| format!("{n} points"),
];

#[test]
fn any_quantity_reads_back_the_same() {
    for trial in 0..240 {
        let random = &mut Seed(3).at(trial).random();
        let write = WRITERS[trial % WRITERS.len()];
        let numbers: Vec<u32> = (0..60).map(|_| 10f64.powf(random.random_range(1.0..5.99)) as u32).collect();
        let cells = numbers.iter().map(|&number| write(number)).collect::<Vec<_>>().join("|");
        let expected = numbers.iter().map(|number| format!("#{number}")).collect::<Vec<_>>().join("|");
        check(&cells, &expected, &[]);
    }
}

#[test]
fn no_cell_causes_a_panic() {
    let pieces: Vec<_> =
        "0~1~05~23~2024~:~:~.~,~ ~ ~-~(~)~$~€~k~m~h~days~GB~Rp~万~年~时~MAR~марта~İ~pm".split('~').collect();
    let mut numbers = 0;
    for trial in 0..6000 {
        let random = &mut Seed(4).at(trial).random();
        let cell: String =
            (0..random.random_range(1..9)).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        let kind = ["number", "date"][trial % 2];
        let read = column(
            "x",
            &format!("{cell}|{cell}1"),
            &format!(r#"{{"header": true, "kinds": {{"x": "{kind}"}}}}"#),
        );
        numbers += usize::from(values(&read).contains('#'));
    }
    assert!(numbers > 500, "only {numbers} trials read a number");
}
