//! Web pages, XML, archives and Parquet.

use std::io::{Cursor, Write};
use std::sync::Arc;

use encoding_rs::WINDOWS_1251;
use flate2::write::GzEncoder;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use propensity::sampling::Seed;
use rand::RngExt;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::*;

type Rows<'a> = &'a [Vec<String>];

const CSV: &str = "name,age\nAnn,31\nBo,45\n";
const SHOWN: &str = "name|age / Ann|#31 / Bo|#45";
const HTML: &[u8] = include_bytes!("fixtures/report-html.xls");
const MHTML: &[u8] = include_bytes!("fixtures/report.mhtml");
const XML: &[u8] = include_bytes!("fixtures/report.xml");
const PARQUET: [&[u8]; 4] = [
    include_bytes!("fixtures/snappy.parquet"),
    include_bytes!("fixtures/zstd.parquet"),
    include_bytes!("fixtures/zstd-v2.parquet"),
    include_bytes!("fixtures/gzip-int96.parquet"),
];

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(*path, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn csv(rows: Rows) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

/// Each row and cell between its tags, with this in place of a line end.
fn markup(rows: Rows, [row_tag, open, close, line_end]: [&str; 4]) -> String {
    let cell = |text: &String| {
        format!("{open}{}{close}", text.replace('&', "&amp;").replace('<', "&lt;").replace('\n', line_end))
    };
    rows.iter()
        .map(|row| format!("<{row_tag}>{}</{row_tag}>\n", row.iter().map(cell).collect::<String>()))
        .collect()
}

fn html(rows: Rows) -> String {
    format!("<table>{}</table>", markup(rows, ["tr", "<td>\n  ", "", "<br>"]))
}

fn mhtml(rows: Rows) -> String {
    let body: String = html(rows).bytes().map(|byte| format!("={byte:02X}=\r\n")).collect();
    let part = "Content-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable";
    format!(
        "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=\"x\"\r\n\r\n--x\r\n{part}\r\n\r\n{body}\r\n--x--"
    )
}

fn spreadsheet_ml(rows: Rows) -> String {
    let rows = markup(rows, ["Row", "<Cell><Data ss:Type=\"String\">", "</Data></Cell>", "&#10;"]);
    format!(
        r#"<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="A"><Table>{rows}</Table></Worksheet></Workbook>"#
    )
}

fn parquet(rows: Rows) -> Vec<u8> {
    let fields: String = rows[0].iter().map(|name| format!("required binary {name} (UTF8);")).collect();
    let schema = Arc::new(parse_message_type(&format!("message m {{ {fields} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    for part in rows[1..].chunks(400) {
        let mut group = writer.next_row_group().unwrap();
        for at in 0..rows[0].len() {
            let mut column = group.next_column().unwrap().unwrap();
            let values: Vec<_> = part.iter().map(|row| ByteArray::from(row[at].as_str())).collect();
            column.typed::<ByteArrayType>().write_batch(&values, None, None).unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

#[test]
fn a_table_reads_back_the_same_from_every_container() {
    let labels = ["Zürich", "北京", "a, b", "R&D <new>", "5\" disk", "two\nlines", "", "C:\\"];
    for trial in 0..60 {
        let random = &mut Seed(3).at(trial).random();
        let mut rows = vec![["id", "spend", "joined", "place"].map(String::from).to_vec()];
        let mut expected = rows[0].join("|");
        for at in 0..[3, 40, 700][trial % 3] {
            let spend = f64::from(random.random_range(0..99_999)) / 100.0;
            let joined = format!("2023-{:02}-{:02}", random.random_range(1..13), random.random_range(1..29));
            let place = labels[random.random_range(0..labels.len())];
            expected +=
                &format!(" / {at:05}|#{spend}|{joined}|{}", if place.is_empty() { "_" } else { place });
            rows.push(vec![format!("{at:05}"), spend.to_string(), joined, place.to_owned()]);
        }
        let plain = [
            csv(&rows),
            html(&rows).into(),
            mhtml(&rows).into(),
            spreadsheet_ml(&rows).into(),
            parquet(&rows),
        ];
        for (format, file) in plain.into_iter().enumerate() {
            for (packing, file) in [gzip(&file), zip(&[("data", &file)]), file].into_iter().enumerate() {
                let found = read_in_chunks(&file, random.random_range(1..9000)).map(|read| show(&read.table));
                assert_eq!(
                    found.as_ref(),
                    Ok(&expected),
                    "trial {trial}, format {format}, packing {packing}"
                );
            }
        }
    }
}

#[test]
fn reports_as_programs_export_them() {
    let csv = "region,id,calls,spend,talk\nKöln & Bonn,007,3,1200.5,0:30:00\nKöln & Bonn,008,,7,30:00:00\nOslo,009,5,9,1:00:00";
    for file in [HTML, MHTML, XML] {
        let found = read(file);
        assert_eq!((show(&found.table), codes(&found.notices)), (show(&read(csv).table), vec![]));
    }
}

#[test]
fn a_page_may_name_its_encoding() {
    let page = "<meta http-equiv=Content-Type content='text/html; charset=windows-1251'><table><tr><td>n<td>a<tr><td>1<td>я";
    let read = read_with(WINDOWS_1251.encode(page).0, r#"{"locale": "fr-FR"}"#).unwrap();
    assert_eq!(show(&read.table), "n|a / #1|я");
}

#[test]
fn markup_without_a_table_is_refused() {
    for (file, code) in
        [("<html><p>Please sign in</p></html>", "web-page"), ("<?xml version=\"1.0\"?><a/>", "xml")]
    {
        assert_eq!(refusal(file).fields["whatCode"], code);
    }
    assert_eq!(refusal(&XML[..XML.len() - 200]).code, "unreadable-workbook");
    assert_eq!(show(&read(CSV.replace("name", "<name>")).table), SHOWN.replace("name", "<name>"));
}

#[test]
fn gzip_in_parts_cut_short_or_too_tight() {
    let (first, second) = CSV.split_at(12);
    assert_eq!(show(&read([gzip(first), gzip(second)].concat()).table), SHOWN);
    let whole = gzip(CSV);
    for lost in [1, 8, 15] {
        assert_eq!(refusal(&whole[..whole.len() - lost]).code, "damaged-archive");
    }
    assert_eq!(refusal(gzip(&whole)).fields["whatCode"], "archive");
    assert_eq!(
        refusal(gzip(format!("{:999}\n", "a").repeat(1000)).repeat(200)).fields["unitCode"],
        "packing"
    );
}

#[test]
fn the_one_table_of_an_archive() {
    let table = ("export/june.csv", CSV.as_bytes());
    let notes = ("README.txt", &b"About this export"[..]);
    assert_eq!(show(&read(zip(&[notes, table, ("__MACOSX/export/._june.csv", b"\0")])).table), SHOWN);
    let months = zip(&[("may.csv", b"name,age\nCy,28\n"), table]);
    assert_eq!(refusal(&months).code, "several-files");
    assert_eq!(show(&read_with(&months, r#"{"sheet": "export/june.csv"}"#).unwrap().table), SHOWN);
    assert_eq!(read(zip(&[("book.xlsx", crate::workbooks::XLSX)])).table.rows, 3);
}

#[test]
fn parquet_keeps_its_types() {
    let csv = "id,rate,price,joined,seen,talk,tags,home.city,churn
        007,1.2340,1.25,2024-03-05,2024-03-05 14:30:01,1:30:00,tv; web,Köln,TRUE
        008,,-20,1969-12-31,,27:46:40,,,FALSE
        Total,0.1,,,2023-01-02,,,Oslo,FALSE";
    for file in PARQUET {
        let found = read_with(file, r#"{"decimal": ","}"#).unwrap();
        assert_eq!((show(&found.table), found.notices), (show(&read(csv).table), vec![]));
        assert_eq!(refusal(&file[..file.len() / 2]).code, "unreadable-parquet");
    }
}

#[test]
fn damage_never_panics() {
    let mut random = Seed(6).random();
    let packed = [gzip(CSV), zip(&[("a.csv", CSV.as_bytes())])];
    for file in [HTML, MHTML, XML, &packed[0], &packed[1], include_bytes!("fixtures/formats.xls")]
        .iter()
        .chain(&PARQUET)
    {
        for _ in 0..1000 {
            let mut bytes = file.to_vec();
            for _ in 0..2 {
                bytes[random.random_range(0..file.len())] = random.random();
            }
            let _ = read_with(bytes, "{}");
        }
    }
}
