//! Any bytes must end in an error, or in a table that can be looked over.

#![no_main]

use propensity::features::{OverviewOptions, overview};
use propensity::table::{self, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(read) = table::read(bytes, ReadOptions::default()) {
        assert!(read.table.columns.iter().all(|column| column.codes.len() == read.table.rows));
        let _ = overview(&read.table, &OverviewOptions::default());
    }
});
