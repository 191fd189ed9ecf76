//! Goes through a file's row groups, and turns their columns into rows.

use std::sync::Arc;

use bytes::Bytes;
use parquet::file::metadata::{FileMetaData, ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::ColumnDescriptor;
use serde_json::Value;

use super::columns::Cells;
use super::pages::{self, unreadable};
use super::values::Meaning;
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::read::format::Format;
use crate::read::rows::{Rows, Sink};

/// How many rows of each column are decoded at a time.
const STEP_ROWS: usize = 256;

/// Hands `take` the names and then the rows.
pub fn read(bytes: Vec<u8>, take: Sink) -> Result<(Format, Vec<Problem>)> {
    let file = Arc::new(Bytes::from(bytes));
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file).map_err(|_| unreadable())?;
    check_size(&metadata, file.len())?;
    let leaves = metadata.file_metadata().schema_descr().columns();
    let meanings = meanings(metadata.file_metadata());
    let mut rows = Rows::verbatim();
    let mut text = Vec::new();
    let mut number = 1;
    rows.push(&mut text, number, leaves.iter().map(|leaf| name_of(leaf)));
    for group in metadata.row_groups() {
        let mut left = usize::try_from(group.num_rows()).map_err(|_| unreadable())?;
        let open = |(chunk, &meaning)| {
            Ok(Cells::new(pages::reader(&file, chunk, left)?, chunk.column_descr(), meaning))
        };
        let mut columns = group.columns().iter().zip(&meanings).map(open).collect::<Result<Vec<_>>>()?;
        while left > 0 {
            let step = left.min(STEP_ROWS);
            columns.iter_mut().try_for_each(|column| column.advance(step))?;
            for row in 0..step {
                number += 1;
                rows.push(&mut text, number, columns.iter().map(|column| column.get(row)));
            }
            rows.flush(&text, take)?;
            text.clear();
            left -= step;
        }
    }
    rows.flush(&text, take)?;
    Ok((Format::default(), Vec::new()))
}

/// Refuses a file by what it says of itself, before anything is unpacked.
fn check_size(metadata: &ParquetMetaData, packed: usize) -> Result<()> {
    let size = |count: i64| usize::try_from(count).unwrap_or(usize::MAX);
    let groups = || metadata.row_groups().iter();
    let rows = groups().map(|group| size(group.num_rows())).fold(0, usize::saturating_add);
    let columns = metadata.file_metadata().schema_descr().num_columns();
    limits::ROWS.check(rows)?;
    limits::COLUMNS.check(columns)?;
    limits::CELLS.check(rows.saturating_mul(columns))?;
    let chunks = || groups().flat_map(|group| group.columns());
    limits::CELLS.check(chunks().map(|chunk| size(chunk.num_values())).fold(0, usize::saturating_add))?;
    let unpacked = chunks().map(|chunk| size(chunk.uncompressed_size())).fold(0, usize::saturating_add);
    limits::UNPACKED_BYTES.check(unpacked)?;
    limits::check_packing(packed as u64, unpacked as u64)
}

/// A field of a struct is `struct.field`, and a list goes by its own name. The index of pandas has none, as in CSV.
fn name_of(leaf: &ColumnDescriptor) -> String {
    let is_wrapper = |part: &str| ["list", "element", "item", "array", "bag", "key_value"].contains(&part);
    let parts = leaf.path().parts().iter().enumerate();
    let named = parts.filter(|&(depth, part)| depth == 0 || leaf.max_rep_level() == 0 || !is_wrapper(part));
    let name = named.map(|(_, part)| part.as_str()).collect::<Vec<_>>().join(".");
    if name.starts_with("__index_level_") { String::new() } else { name }
}

/// Parquet has no type for a duration, so pandas notes which columns are such.
fn meanings(file: &FileMetaData) -> Vec<Meaning> {
    let entry = file.key_value_metadata().into_iter().flatten().find(|entry| entry.key == "pandas");
    let pandas: Value =
        entry.and_then(|entry| serde_json::from_str(entry.value.as_deref()?).ok()).unwrap_or_default();
    let noted = pandas["columns"].as_array().into_iter().flatten();
    let durations: rustc_hash::FxHashMap<_, _> = noted
        .filter_map(|column| {
            Some((column["field_name"].as_str()?, Meaning::of_numpy(column["numpy_type"].as_str()?)?))
        })
        .collect();
    let meaning =
        |leaf: &ColumnDescriptor| durations.get(leaf.name()).copied().unwrap_or_else(|| Meaning::of(leaf));
    file.schema_descr().columns().iter().map(|leaf| meaning(leaf)).collect()
}
