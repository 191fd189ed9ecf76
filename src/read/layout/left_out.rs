//! Keeps count of the rows among and below the data that are left out, and tells the user of them.

use super::footer;
use crate::base::problem::{Problem, shorten};
use crate::base::sorting::Sorting;
use crate::problem;

/// A row's number and its cells.
pub type Numbered = (usize, Vec<String>);

/// The numbers of the rows left out, by cause.
#[derive(Default)]
pub struct LeftOut {
    pub skipped: Vec<usize>,
    pub repeated_headers: Vec<usize>,
    subtotals: Vec<usize>,
    /// The last few of those. At the end of the file they are a footer.
    last_subtotals: Vec<Numbered>,
}

impl LeftOut {
    pub fn add_subtotal(&mut self, row: Numbered) {
        self.subtotals.push(row.0);
        self.last_subtotals.drain(..self.last_subtotals.len().saturating_sub(footer::MOST_ROWS));
        self.last_subtotals.push(row);
    }

    /// `footers` came after the table's `last_row`. `trimmed` were taken off its end, the last first.
    pub fn notices(
        mut self,
        mut footers: Vec<Numbered>,
        trimmed: Vec<Vec<String>>,
        last_row: usize,
    ) -> Vec<Problem> {
        let mut notices = Vec::new();
        // Rows that were set aside as they came have their numbers, and the trimmed ones take those in between.
        let numbers = (0..=last_row).rev().filter(|row| self.subtotals.binary_search(row).is_err());
        let data_end = numbers.clone().nth(trimmed.len()).unwrap_or(0);
        footers.extend(numbers.zip(trimmed));
        footers.extend(self.last_subtotals.into_iter().filter(|&(row, _)| row > data_end));
        footers.order_by_integer(|&(row, _)| row as i64);
        self.subtotals.retain(|row| footers.iter().all(|(footer, _)| footer != row));
        for (row, cells) in footers {
            notices.push(problem!(
                "footer-row",
                "Row {row} was read as a total or a footnote and left out: “{value}”.",
                row = row,
                value = footer::quote(&cells)
            ));
        }
        let listed = |rows: &[usize]| {
            shorten(&rows.iter().take(50).map(usize::to_string).collect::<Vec<_>>().join(", "), 120)
        };
        if let Some(&row) = self.skipped.first() {
            notices.push(problem!(
                "skipped-rows",
                "{count|# row has|# rows have} too many or too few cells and {count|was|were} left out: row {rows}.",
                count = self.skipped.len(),
                row = row,
                rows = listed(&self.skipped)
            ));
        }
        if let Some(&row) = self.subtotals.first() {
            notices.push(problem!(
                "subtotal-rows",
                "{count|# row was read as a subtotal|# rows were read as subtotals} and left out: row {rows}.",
                count = self.subtotals.len(),
                row = row,
                rows = listed(&self.subtotals)
            ));
        }
        if let Some(&row) = self.repeated_headers.first() {
            notices.push(problem!(
                "repeated-header",
                "The column names occur again in row {rows}. Those rows were left out.",
                row = row,
                rows = listed(&self.repeated_headers)
            ));
        }
        notices
    }
}
