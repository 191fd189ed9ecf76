//! What a sheet says beyond its values: merges, number formats, filters and formulas.

use rust_xlsxwriter::{FilterCondition, Format, Formula, Workbook, Worksheet};

use crate::support::*;
use crate::workbooks::{ODS, edited};

const FORMATS: &[u8] = include_bytes!("fixtures/formats.xls");

/// A workbook with these rows, whose cells are between commas, and then `edit`.
fn xlsx(rows: &[impl AsRef<str>], edit: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (cells, row) in rows.iter().zip(0..) {
        for (cell, column) in cells.as_ref().split(',').zip(0..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    edit(sheet);
    workbook.save_to_buffer().unwrap()
}

fn merge(sheet: &mut Worksheet, [top, bottom]: [u32; 2], [left, right]: [u16; 2], text: &str) {
    sheet.merge_range(top, left, bottom, right, text, &Format::new()).unwrap();
}

fn ods(rows: &str) -> Vec<u8> {
    edited(ODS, "content.xml", |text| {
        let start = text.find("<table:table ").unwrap();
        let end = text.find("</office:spreadsheet>").unwrap();
        format!(r#"{}<table:table table:name="A">{rows}</table:table>{}"#, &text[..start], &text[end..])
    })
}

#[test]
fn a_merged_value_fills_its_range_but_a_title_stays_a_title() {
    let file = xlsx(&["", "region,id,spend", ",a,5", ",b,6", ",c,7", "South,d,8"], |sheet| {
        merge(sheet, [0, 0], [0, 2], "Customers");
        merge(sheet, [2, 4], [0, 0], "North");
        merge(sheet, [7, 7], [0, 2], "Confidential");
    });
    let read = read(file);
    assert_eq!(show(&read.table), "region|id|spend / North|a|#5 / North|b|#6 / North|c|#7 / South|d|#8");
    assert_eq!(codes(&read.notices), ["title-rows", "footer-row"]);
}

#[test]
fn a_header_of_two_rows_keeps_its_names() {
    let body = ["a,5,1,7,2,no", "b,6,3,9,4,yes", "c,8,1,2,6,no"];
    for (lower, expected) in [
        (",calls,spend,calls,spend,", "id|Q1 calls|Q1 spend|Q2 calls|Q2 spend|churn"),
        (",calls,spend,visits,orders,", "id|calls|spend|visits|orders|churn"),
    ] {
        let rows = [&["id,Q1,,Q2,,churn", lower][..], &body].concat();
        let merged = xlsx(&rows, |sheet| {
            merge(sheet, [0, 1], [0, 0], "id");
            merge(sheet, [0, 0], [1, 2], "Q1");
            merge(sheet, [0, 0], [3, 4], "Q2");
            merge(sheet, [0, 1], [5, 5], "churn");
        });
        for file in [merged, rows.join("\n").into_bytes()] {
            let read = read(file);
            assert!(show(&read.table).starts_with(&format!("{expected} / a|#5")), "{}", show(&read.table));
            assert_eq!((read.table.rows, codes(&read.notices)), (3, vec![]));
        }
    }
}

#[test]
fn number_formats_that_change_the_meaning() {
    let cases = [
        ("00000", 501.0, "00501"),
        ("00000\\-0000", 21_341_234.0, "02134-1234"),
        ("\"C\"0000", 123_456.0, "C123456"),
        ("0.00", 7.0, "7"),
        ("G/通用格式", 45_000.0, "45000"),
        ("G/標準", 12.5, "12.5"),
        ("[h]:mm:ss", 1.25, "30:00:00"),
        ("h:mm:ss", 1.25, "30:00:00"),
        ("mm:ss.0", 90.5 / 86_400.0, "0:01:30.500"),
        ("h:mm", 45_000.5, "2023-03-15 12:00:00"),
        ("mmm-yy", 45_000.0, "2023-03-15"),
    ];
    for (code, number, expected) in cases {
        let file = xlsx(&["value"], |sheet| {
            sheet.write_with_format(1, 0, number, &Format::new().set_num_format(code)).unwrap();
        });
        assert_eq!(
            read_with(file, r#"{"header": true}"#).unwrap().table.columns[0].text(0),
            expected,
            "{code}"
        );
    }
}

#[test]
fn the_same_in_xls_and_ods() {
    let csv = "region,id,spend,talk\nNorth,00007,40001.5,12:00:00\nNorth,00008,40002.5,24:00:00\nNorth,00009,40003.5,36:00:00";
    assert_eq!(show(&read(FORMATS).table), show(&read(csv).table));
    let cell = |attributes: &str, shown: &str| {
        format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>")
    };
    let text = |shown| cell(r#"office:value-type="string""#, shown);
    let mut rows = format!(
        "<table:table-row>{}</table:table-row>",
        ["region", "id", "spend", "talk"].map(text).concat()
    );
    for row in 1..=3 {
        let cells = [
            match row {
                1 => cell(r#"office:value-type="string" table:number-rows-spanned="3""#, "North"),
                _ => "<table:covered-table-cell/>".to_owned(),
            },
            cell(
                &format!(r#"office:value-type="float" office:value="{}""#, 6 + row),
                &format!("0000{}", 6 + row),
            ),
            cell(&format!(r#"office:value-type="float" office:value="4000{row}.5""#), "40,000"),
            cell(&format!(r#"office:value-type="time" office:time-value="PT{}H00M00S""#, 12 * row), ""),
        ];
        let visibility = if row == 2 { "filter" } else { "visible" };
        rows += &format!(
            r#"<table:table-row table:visibility="{visibility}">{}</table:table-row>"#,
            cells.concat()
        );
    }
    let found = read(ods(&rows));
    assert_eq!((show(&found.table), found.format.filtered_rows), (show(&read(csv).table), 1));
}

#[test]
fn rows_that_a_filter_hides_are_reported_and_may_be_left_out() {
    let rows = ["region,spend", "North,1", "South,2", "South,3", "North,4"];
    let file = xlsx(&rows, |sheet| {
        sheet.autofilter(0, 0, 4, 1).unwrap();
        sheet.filter_column(0, &FilterCondition::new().add_list_filter("North")).unwrap();
    });
    let all = read(&file);
    assert_eq!(
        (all.table.rows, codes(&all.notices), &all.notices[0].fields["count"]),
        (4, vec!["filtered-rows"], &2.into())
    );
    let kept = read_with(&file, r#"{"filteredRows": "keep"}"#).unwrap();
    assert_eq!((kept.table.rows, kept.notices), (4, vec![]));
    let shown = read_with(&file, r#"{"filteredRows": "skip"}"#).unwrap();
    assert_eq!(
        (show(&shown.table).as_str(), shown.format.filtered_rows),
        ("region|spend / North|#1 / North|#4", 2)
    );
    let folded = xlsx(&rows, |sheet| _ = sheet.set_row_hidden(2).unwrap());
    assert_eq!(read(folded).notices, []);
}

#[test]
fn formulas_that_were_never_calculated() {
    let doubled = |results: [&str; 3]| {
        xlsx(&["id,n,twice", "a,0,", "b,2,", "c,3,"], |sheet| {
            for (result, row) in results.into_iter().zip(1..) {
                sheet.write(row, 2, Formula::new(format!("B{}*2", row + 1)).set_result(result)).unwrap();
            }
        })
    };
    assert_eq!(show(&read(doubled(["0", "4", "6"])).table), "id|n|twice / a|#0|#0 / b|#2|#4 / c|#3|#6");
    let zeros = doubled(["0"; 3]);
    let blanks = edited(&zeros, "xl/worksheets/sheet1.xml", |text| text.replace("</f><v>0</v>", "</f><v/>"));
    for problem in [refusal(&zeros), refusal(blanks)] {
        assert_eq!(
            (problem.code.as_str(), &problem.fields["value"]),
            ("uncalculated-formulas", &"C2".into())
        );
    }
    assert_eq!(read_with(FORMATS, r#"{"sheet": "Formulas"}"#).unwrap_err().code, "uncalculated-formulas");
    let true_zeros = edited(&zeros, "xl/workbook.xml", |text| text.replace(r#"fullCalcOnLoad="1""#, ""));
    assert_eq!(read(true_zeros).notices, []);
    let total = read(xlsx(&["id,n,plan", "a,1,x", "b,2,y", "Total"], |sheet| {
        sheet.write(3, 1, Formula::new("SUM(B2:B3)")).unwrap();
    }));
    assert_eq!((total.table.rows, codes(&total.notices)), (2, vec!["footer-row", "uncalculated-formulas"]));
}
