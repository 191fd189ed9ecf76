//! Any bytes must end in an error, or in a table that can be looked over and that has as many rows in batches.

#![no_main]

use std::io::{Cursor, Write};

use propensity::read::{Outline, Outliner, ReadOptions, read};
use propensity::screening::{OverviewOptions, overview};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const XLSX: &[u8] = include_bytes!("../../tests/reading/fixtures/customers.xlsx");
const ODS: &[u8] = include_bytes!("../../tests/reading/fixtures/customers.ods");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A change inside an archive fails its checksum, so a workbook's XML comes bare and is packed here.
    match bytes {
        [b'<', b'w', b'o', ..] => check(&replaced(XLSX, "xl/worksheets/sheet2.xml", bytes)),
        [b'<', b'o', b'f', ..] => check(&replaced(ODS, "content.xml", bytes)),
        _ => check(bytes),
    }
});

fn check(bytes: &[u8]) {
    let Ok(whole) = read(bytes, ReadOptions::default()) else { return };
    assert!(whole.table.columns.iter().all(|column| column.codes.len() == whole.table.rows));
    let _ = overview(&whole.table, &OverviewOptions::default());

    let mut outliner = Outliner::new(ReadOptions::default(), bytes.len() as u64, 1).unwrap();
    bytes.chunks(100).try_for_each(|chunk| outliner.push(chunk)).unwrap();
    let (Outline::Whole(outline) | Outline::Long(outline)) = outliner.finish().unwrap();
    assert_eq!(outline.table.rows, whole.table.rows);
}

fn replaced(archive: &[u8], path: &str, contents: &[u8]) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(archive)).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    new.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
    new.write_all(contents).unwrap();
    let place = old.index_for_name(path);
    for at in (0..old.len()).filter(|&at| Some(at) != place) {
        new.raw_copy_file(old.by_index_raw(at).unwrap()).unwrap();
    }
    new.finish().unwrap().into_inner()
}
