//! The largest inputs that are accepted. Each keeps the work inside WebAssembly's 4 GB.

use super::problem::{Problem, Result};
use crate::problem;

/// A stated maximum of something.
pub struct Limit {
    /// The most that is accepted.
    pub most: usize,
    /// What is counted, for programs and translations.
    pub code: &'static str,
    /// The same in English.
    pub unit: &'static str,
}

/// The size of a text file.
pub const FILE_BYTES: Limit = Limit { most: 2_000_000_000, code: "file-bytes", unit: "bytes in a file" };
/// The size of a file that is read whole: a workbook, a web page, a ZIP archive or Parquet.
pub const WORKBOOK_BYTES: Limit =
    Limit { most: 200_000_000, code: "workbook-bytes", unit: "bytes in a workbook" };
/// What a ZIP archive or a Parquet file holds, and the text of a sheet with every repeat written out.
pub const UNPACKED_BYTES: Limit = Limit {
    most: 1_000_000_000,
    code: "unpacked-bytes",
    unit: "bytes in a workbook or an archive once unpacked",
};
/// Unpacked size over file size. Spreadsheet programs stay well under a hundred.
pub const PACKING: Limit =
    Limit { most: 300, code: "packing", unit: "unpacked bytes for each byte of a compressed file" };
/// Rows times columns, empty ones included, over all sheets of the formats that are held whole.
pub const WHOLE_SHEET_CELLS: Limit =
    Limit { most: 20_000_000, code: "whole-sheet-cells", unit: "cells in an .xls or .ods workbook" };
/// The same for an .xls file under a twentieth as many bytes, whose cells can only be nearly all empty.
pub const SPARSE_CELLS: Limit = Limit {
    most: 5_000_000,
    code: "sparse-cells",
    unit: "cells in an .xls workbook that is nearly all empty",
};
/// The filled cells of one sheet.
pub const SHEET_VALUES: Limit =
    Limit { most: 50_000_000, code: "sheet-values", unit: "filled cells in a sheet" };
/// The rows of a table.
pub const ROWS: Limit = Limit { most: 20_000_000, code: "rows", unit: "rows" };
/// The rows of a file that is read in batches.
pub const ROWS_IN_BATCHES: Limit = Limit { most: 1_000_000_000, code: "rows", unit: "rows" };
/// The columns of a table.
pub const COLUMNS: Limit = Limit { most: 10_000, code: "columns", unit: "columns" };
/// Rows times columns.
pub const CELLS: Limit = Limit { most: 250_000_000, code: "cells", unit: "cells" };
/// The text of one row.
pub const ROW_BYTES: Limit = Limit { most: 4_000_000, code: "row-bytes", unit: "bytes in one row" };
/// Distinct values, summed over the columns.
pub const DISTINCT_VALUES: Limit =
    Limit { most: 50_000_000, code: "distinct-values", unit: "different values" };

/// Rows times encoded columns, for the learners that need a dense matrix.
pub const MATRIX_CELLS: Limit =
    Limit { most: 250_000_000, code: "matrix-cells", unit: "encoded cells for this learner" };

/// The estimated memory of a training run.
pub const TRAINING_BYTES: u64 = 3_500_000_000;

/// The size of a model file.
pub const MODEL_BYTES: Limit =
    Limit { most: 500_000_000, code: "model-bytes", unit: "bytes in a model file" };

/// Rows times reasons per row.
pub const REASONS: Limit = Limit { most: 50_000_000, code: "reasons", unit: "reasons in one call" };

/// The nodes of all the trees of a forest, or of boosting.
pub const TREE_NODES: Limit =
    Limit { most: 30_000_000, code: "tree-nodes", unit: "nodes in a learner's trees" };
/// The steps of one customer's sequence.
pub const STEPS: Limit = Limit { most: 1000, code: "steps", unit: "steps in a sequence" };

/// The rows of a list in an .xlsx file, whose sheets end there.
pub const SHEET_ROWS: Limit = Limit { most: 1_048_575, code: "sheet-rows", unit: "rows in an Excel sheet" };

/// Refuses `packed` bytes that unpack to far more than a table would.
pub fn check_packing(packed: u64, unpacked: u64) -> Result<()> {
    /// Below this size, how tightly a file is packed does not matter.
    const HARMLESS_BYTES: u64 = 50_000_000;
    PACKING.check(if unpacked > HARMLESS_BYTES { (unpacked / packed.max(1)) as usize } else { 0 })
}

impl Limit {
    /// Refuses a `count` past the limit.
    pub fn check(&self, count: usize) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.refusal()) }
    }

    /// The error for input past the limit.
    pub fn refusal(&self) -> Problem {
        problem!(
            "too-large",
            "This is more than Propensity can take: the limit is {limit} {unit}. Use a smaller extract.",
            limit = self.most,
            unit = self.unit,
            unitCode = self.code
        )
    }
}
