//! The cells of one column, a few rows at a time.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::schema::types::ColumnDescriptor;

use super::pages::unreadable;
use super::values::Meaning;
use crate::base::limits;
use crate::base::problem::Result;
use crate::read::workbook::stored_number;

/// What stands between the items of a list.
const LIST_SEPARATOR: &str = "; ";

/// A column being read.
pub struct Cells {
    reader: ColumnReader,
    meaning: Meaning,
    step: Step,
}

/// The texts of the current rows.
struct Step {
    /// The definition level of a value that is there.
    present: i16,
    text: String,
    ends: Vec<usize>,
}

impl Cells {
    pub fn new(reader: ColumnReader, leaf: &ColumnDescriptor, meaning: Meaning) -> Self {
        Self {
            reader,
            meaning,
            step: Step { present: leaf.max_def_level(), text: String::new(), ends: Vec::new() },
        }
    }

    /// Moves on to the next so many `rows`.
    pub fn advance(&mut self, rows: usize) -> Result<()> {
        let Self { reader, meaning, step } = self;
        match reader {
            ColumnReader::BoolColumnReader(reader) => {
                step.read(reader, rows, |&yes| if yes { "TRUE" } else { "FALSE" }.into())
            }
            ColumnReader::Int32ColumnReader(reader) => {
                step.read(reader, rows, |&value| meaning.of_short(value))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                step.read(reader, rows, |&value| meaning.of_long(value))
            }
            ColumnReader::Int96ColumnReader(reader) => {
                step.read(reader, rows, |moment| Meaning::Timestamp(1).of_long(moment.to_seconds()))
            }
            ColumnReader::FloatColumnReader(reader) => step.read(reader, rows, |&value| float(value)),
            ColumnReader::DoubleColumnReader(reader) => step.read(reader, rows, |&value| float(value)),
            ColumnReader::ByteArrayColumnReader(reader) => {
                step.read(reader, rows, |bytes| meaning.of_bytes(bytes.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                step.read(reader, rows, |bytes| meaning.of_bytes(bytes.data()))
            }
        }
    }

    /// The text of one of the current rows.
    pub fn get(&self, row: usize) -> &str {
        let Step { text, ends, .. } = &self.step;
        &text[row.checked_sub(1).map_or(0, |before| ends[before])..ends[row]]
    }
}

fn float(value: impl Into<f64> + ToString + Copy) -> String {
    match value.into() {
        number if !number.is_finite() => String::new(),
        // Written out, it would have the many digits of an ID.
        number if number.abs() >= 1e15 => format!("{number:e}"),
        _ => stored_number(value),
    }
}

impl Step {
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        text_of: impl Fn(&T::T) -> String,
    ) -> Result<()> {
        let mut definitions = Vec::new();
        let mut repetitions = Vec::new();
        let mut values = Vec::new();
        let (_, _, levels) = reader
            .read_records(rows, Some(&mut definitions), Some(&mut repetitions), &mut values)
            .map_err(|_| unreadable())?;
        self.text.clear();
        self.ends.clear();
        let mut values = values.iter();
        let mut start = 0;
        for level in 0..levels {
            if definitions.get(level).is_none_or(|&defined| defined == self.present) {
                self.text += if self.text.len() > start { LIST_SEPARATOR } else { "" };
                self.text += &text_of(values.next().ok_or_else(unreadable)?);
                limits::ROW_BYTES.check(self.text.len() - start)?;
            }
            if repetitions.get(level + 1).is_none_or(|&repeats| repeats == 0) {
                start = self.text.len();
                self.ends.push(start);
            }
        }
        if self.ends.len() == rows { Ok(()) } else { Err(unreadable()) }
    }
}
