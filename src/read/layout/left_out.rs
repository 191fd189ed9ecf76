//! Keeps count of the rows among and below the data that are left out, and tells the user of them.

use super::footer::Line;
use crate::base::problem::{Problem, shorten};
use crate::problem;

/// How many row numbers a notice has room for.
const MOST_LISTED: usize = 50;

/// Some rows: how many, and the numbers of the first few.
#[derive(Default)]
pub struct RowList {
    count: usize,
    first: Vec<usize>,
}

impl RowList {
    pub fn add(&mut self, row: usize) {
        self.count += 1;
        self.first.extend((self.count <= MOST_LISTED).then_some(row));
    }

    fn listed(&self) -> String {
        shorten(&self.first.iter().map(usize::to_string).collect::<Vec<_>>().join(", "), 120)
    }
}

/// The rows left out, by cause.
#[derive(Default)]
pub struct LeftOut {
    pub skipped: RowList,
    pub repeated_headers: RowList,
    pub subtotals: RowList,
}

impl LeftOut {
    /// The notices of these rows, and of those of the `footer`.
    pub fn notices(&self, footer: &[Line]) -> Vec<Problem> {
        let of_footer = |line: &Line| {
            problem!(
                "footer-row",
                "Row {row} was read as a total or a footnote and left out: “{value}”.",
                row = line.number,
                value = quote(&line.cells)
            )
        };
        let mut notices: Vec<_> = footer.iter().map(of_footer).collect();
        if let Some(&row) = self.skipped.first.first() {
            notices.push(problem!(
                "skipped-rows",
                "{count|# row has|# rows have} too many or too few cells and {count|was|were} left out: row {rows}.",
                count = self.skipped.count,
                row = row,
                rows = self.skipped.listed()
            ));
        }
        if let Some(&row) = self.subtotals.first.first() {
            notices.push(problem!(
                "subtotal-rows",
                "{count|# row was read as a subtotal|# rows were read as subtotals} and left out: row {rows}.",
                count = self.subtotals.count,
                row = row,
                rows = self.subtotals.listed()
            ));
        }
        if let Some(&row) = self.repeated_headers.first.first() {
            notices.push(problem!(
                "repeated-header",
                "The column names occur again in row {rows}. Those rows were left out.",
                row = row,
                rows = self.repeated_headers.listed()
            ));
        }
        notices
    }
}

/// A row's filled cells, for use in a sentence.
pub fn quote(cells: &[String]) -> String {
    shorten(
        &cells.iter().filter(|cell| !cell.is_empty()).take(12).cloned().collect::<Vec<_>>().join(" | "),
        80,
    )
}
