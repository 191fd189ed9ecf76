//! Seeded trials: any way of writing a table reads back the same, and no bytes cause a panic.

use propensity::sampling::{Random, Seed};
use propensity::screening::{OverviewOptions, overview};
use rand::RngExt;

use crate::support::*;

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// One row as written in the given styles, and as it should be read. The first row shows its notations.
fn row(at: usize, [money, date]: [usize; 2], random: &mut Random) -> [(String, String); 5] {
    let (thousands, units) = (random.random_range(1..999), random.random_range(0..1000));
    let amount = match money {
        0 => format!("{thousands}{units:03}.25"),
        1 => format!("{thousands}{units:03},25"),
        2 => format!("${thousands},{units:03}.25"),
        _ => format!("{thousands}.{units:03},25 €"),
    };
    let (month, day) = (random.random_range(1..13), if at == 0 { 28 } else { random.random_range(1..29) });
    let iso = format!("2023-{month:02}-{day:02}");
    let dates = [
        iso.clone(),
        format!("{day}/{month}/2023"),
        format!("{month}/{day}/2023"),
        format!("2023{month:02}{day:02}"),
    ];
    let label = pick(random, &["Zürich", "São Paulo", "a, b", "c;d", "5\" disk", "two\nlines", "NA", "x|y"]);
    let calls = random.random_range(0..9);
    [
        (format!("{at:06}"), format!("{at:06}")),
        (amount, format!("#{thousands}{units:03}.25")),
        (dates[date].clone(), iso),
        (label.to_owned(), label.to_owned()),
        if at > 0 && calls == 0 {
            (pick(random, &["", " ", "NULL"]).to_owned(), "_".to_owned())
        } else {
            (calls.to_string(), format!("#{calls}"))
        },
    ]
}

#[test]
fn a_table_written_in_any_way_reads_back_the_same() {
    for trial in 0..1500 {
        let random = &mut Seed(1).at(trial).random();
        let (separator, end) = (pick(random, &[",", ";", "\t", "|"]), pick(random, &["\n", "\r\n", "\r"]));
        let (quote_all, padding) = (random.random_bool(0.3), pick(random, &["", "", separator]));
        let line = |cells: &[String]| {
            let quoted = cells.iter().map(|cell| {
                match quote_all || cell.contains(separator) || cell.contains(['"', '\n']) {
                    true => format!("\"{}\"", cell.replace('"', "\"\"")),
                    false => cell.clone(),
                }
            });
            quoted.collect::<Vec<_>>().join(separator) + padding + end
        };
        let names = ["id", "spend", "joined", "place", "calls"].map(String::from);
        let mut text = pick(random, &["", "", "Customers\n\n", "Report, March\n"]).to_owned() + &line(&names);
        let (mut expected, styles) = (names.join("|"), [0; 2].map(|_| random.random_range(0..4)));
        // A few tables outgrow the text that is held back to find the separator.
        for at in 0..if trial % 300 == 0 { 9000 } else { pick(random, &[3, 10, 40, 130]) } {
            let (written, meant): (Vec<_>, Vec<_>) = row(at, styles, random).into_iter().unzip();
            text += &line(&written);
            expected += &format!(" / {}", meant.join("|"));
        }
        let bytes = match random.random_range(0..3) {
            0 => text.clone().into_bytes(),
            1 => format!("\u{FEFF}{text}").into_bytes(),
            _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        let found =
            read_in_chunks(&bytes, pick(random, &[1, 7, 64, 1000, usize::MAX])).map(|read| show(&read.table));
        assert_eq!(found, Ok(expected), "trial {trial}: {text:?}");
    }
}

#[test]
fn no_bytes_cause_a_panic() {
    let pieces: Vec<_> = ",~,~;~\t~ ~   ~\n~\n~\n~\r~\"~1~0~23~.~-~e9~1e308~%~(~€~é~年~2024-03-05~Mar~:~a~id~churn~Total~yes~no~NA~sep=~\0~\u{FEFF}~\u{A0}".split('~').collect();
    let mut tables = 0;
    for trial in 0..12_000 {
        let random = &mut Seed(2).at(trial).random();
        let some: Vec<_> =
            (0..random.random_range(2..12)).map(|_| pick(random, &pieces)).chain(["\n"]).collect();
        let mut bytes: Vec<_> =
            (0..random.random_range(0..150)).flat_map(|_| pick(random, &some).bytes()).collect();
        if trial % 8 == 0 {
            bytes.insert(random.random_range(0..=bytes.len()), random.random());
        }
        let options = pick(
            random,
            &[
                "{}",
                r#"{"skipBadRows": true}"#,
                r#"{"header": true, "skipBadRows": true}"#,
                r#"{"header": false}"#,
                r#"{"delimiter": " "}"#,
            ],
        );
        if let Ok(read) = read_with(&bytes, options) {
            assert!(read.table.columns.iter().all(|column| column.codes.len() == read.table.rows));
            show(&read.table);
            overview(&read.table, &OverviewOptions::default()).unwrap();
            tables += 1;
        }
    }
    assert!(tables > 3000, "only {tables} trials got as far as a table");
}
