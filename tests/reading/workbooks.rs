//! Workbooks: sound, oversized and damaged.

use std::io::{Cursor, Read, Write};

use propensity::sampling::Seed;
use rand::RngExt;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::*;

pub const XLSX: &[u8] = include_bytes!("fixtures/customers.xlsx");
const XLS: &[u8] = include_bytes!("fixtures/customers.xls");
pub const ODS: &[u8] = include_bytes!("fixtures/customers.ods");
const SHEET: &str = "xl/worksheets/sheet2.xml";

/// The archive with one entry rewritten.
pub fn edited(archive: &[u8], entry: &str, edit: impl FnOnce(String) -> String) -> Vec<u8> {
    let (mut old, mut new) =
        (ZipArchive::new(Cursor::new(archive)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    let mut text = String::new();
    old.by_name(entry).unwrap().read_to_string(&mut text).unwrap();
    new.start_file(entry, SimpleFileOptions::default()).unwrap();
    new.write_all(edit(text).as_bytes()).unwrap();
    let replaced = old.index_for_name(entry);
    for at in (0..old.len()).filter(|&at| Some(at) != replaced) {
        new.raw_copy_file(old.by_index_raw(at).unwrap()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn with_rows(rows: &str) -> Vec<u8> {
    edited(XLSX, SHEET, |_| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))
}

/// The archive with another unpacked size stated for its first entry.
fn claiming(mut archive: Vec<u8>, size: u32) -> Vec<u8> {
    let listing = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for at in [22, listing + 24] {
        archive[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    archive
}

#[test]
fn every_format_gives_the_sheet_with_the_data() {
    for file in [XLSX, XLS, ODS] {
        let read = read_in_chunks(file, 1000).unwrap();
        assert_eq!(
            show(&read.table),
            "id|joined|spend|rate|churn / 00417|2024-03-05|#1200.5|#1.234|TRUE / 00418|2023-12-31T14:30:00|_|#2.125|FALSE / 00419|2022-01-02|#-3|#7.375|FALSE"
        );
        assert_eq!(codes(&read.notices), ["title-rows", "footer-row", "sheet-chosen"]);
        assert_eq!(read.notices[1].fields["row"], 7);
        assert_eq!(
            show(&read_with(file, r#"{"sheet": "notes"}"#).unwrap().table),
            "About this export / Generated data"
        );
        assert_eq!(read_with(file, r#"{"sheet": "Other"}"#).unwrap_err().code, "unknown-sheet");
    }
}

#[test]
fn the_decimal_mark_concerns_typed_numbers_and_not_stored_ones() {
    let row = |cells: [&str; 2]| {
        let cells = cells.map(|text| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"));
        format!("<row>{}</row>", cells.concat())
    };
    let typed = with_rows(&[["a", "b"], ["1.200", "2,5"], ["7", "3,5"]].map(row).concat());
    assert_eq!(show(&read(typed).table), "a|b / #1200|#2.5 / #7|#3.5");
    assert_eq!(show_cell(&read_with(XLSX, r#"{"decimal": ","}"#).unwrap().table.columns[3], 0), "#1.234");
}

#[test]
fn zip_bombs_are_refused() {
    assert_eq!(refusal(with_rows(&" ".repeat(60_000_000))).code, "too-large");
    assert_eq!(refusal(claiming(with_rows(""), 3_000_000_000)).code, "too-large");
    assert_eq!(refusal(claiming(with_rows(&" ".repeat(100_000)), 100)).code, "unreadable-workbook");
}

#[test]
fn a_far_away_cell_is_refused() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    assert_eq!(refusal(edited(XLSX, SHEET, |text| text.replace("</sheetData>", far))).code, "too-large");
    assert_eq!(refusal(include_bytes!("fixtures/sparse.xls")).code, "too-large");
}

#[test]
fn repeats_in_ods_count_only_where_they_hold_something() {
    let repeated = |rows: usize, content: &str| {
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="90" {content}</table:table-cell></table:table-row></table:table>"#
        );
        edited(ODS, "content.xml", |text| text.replace("</table:table>", &row))
    };
    assert_eq!(read(repeated(1_000_000, ">")).table.rows, 3);
    assert_eq!(
        refusal(repeated(1_000_000, r#"office:value-type="float" office:value="1">"#)).code,
        "too-large"
    );
    let long = format!(r#"office:value-type="string"><text:p>{}</text:p>"#, "x".repeat(30_000));
    assert_eq!(refusal(repeated(1000, &long)).code, "too-large");
}

#[test]
fn damage_never_panics() {
    let mut random = Seed(5).random();
    for file in [XLSX, XLS, ODS] {
        assert_eq!(refusal(&file[..file.len() / 3]).code, "unreadable-workbook");
        for _ in 0..3000 {
            let mut bytes = file.to_vec();
            for _ in 0..3 {
                bytes[random.random_range(0..file.len())] = random.random();
            }
            let _ = read_with(bytes, "{}");
        }
    }
    for (file, entry) in [(XLSX, SHEET), (ODS, "content.xml")] {
        for _ in 0..400 {
            let damaged = edited(file, entry, |mut text| {
                let at = text.len() - random.random_range(1..1200);
                text.replace_range(
                    at..=at,
                    ["", "99999999999", "-", "<", "\"", "Z", "0"][random.random_range(0..7)],
                );
                text
            });
            let _ = read_with(damaged, "{}");
        }
    }
}
