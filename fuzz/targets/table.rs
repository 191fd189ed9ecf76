//! Any bytes must end in an error, or in a table that can be looked over.

#![no_main]

use propensity::read::{ReadOptions, read};
use propensity::screening::{OverviewOptions, overview};
use propensity::table::{self};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(read) = read(bytes, ReadOptions::default()) {
        assert!(read.table.columns.iter().all(|column| column.codes.len() == read.table.rows));
        let _ = overview(&read.table, &OverviewOptions::default());
    }
});
