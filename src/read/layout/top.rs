//! The first rows of a file, which are held until it is known where its data starts.

use super::groups;
use super::header::{self, Layout};
use super::left_out::quote;
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;
use crate::read::options::ReadOptions;

/// The first rows that are not empty.
#[derive(Default)]
pub struct Top {
    pub numbers: Vec<usize>,
    pub rows: Vec<Vec<String>>,
}

/// What stands above the data.
#[derive(Default)]
pub struct Heading {
    /// For each column, its name as given, which may be blank.
    pub names: Vec<String>,
    /// The rows of names, which files joined end to end repeat. None if the file has no header.
    pub rows: Vec<Vec<String>>,
    /// The place in the top of the first row of data.
    pub body: usize,
    pub notices: Vec<Problem>,
}

impl Top {
    pub fn heading(&self, options: &ReadOptions) -> Result<Heading> {
        let Some(first) = self.rows.first() else {
            return Err(problem!(
                "empty-file",
                "The file is empty. Export it again, with one row for each customer."
            ));
        };
        let layout = match options.verbatim {
            true => Layout { header: 0..1, body: 1, width: first.len(), row_labels: false },
            false => header::find(&self.rows, options.header),
        };
        limits::COLUMNS.check(layout.width)?;
        let padded = |row: &Vec<String>| {
            let cells = layout.row_labels.then(String::new).into_iter().chain(row.iter().cloned());
            cells.chain(std::iter::repeat(String::new())).take(layout.width).collect::<Vec<_>>()
        };
        let rows: Vec<_> = self.rows[layout.header.clone()].iter().map(padded).collect();
        let names = match &rows[..] {
            [upper, lower] => groups::joined(upper, lower),
            [only] => only.clone(),
            _ => vec![String::new(); layout.width],
        };
        Ok(Heading { names, rows, body: layout.body, notices: self.notices(&layout) })
    }

    fn notices(&self, layout: &Layout) -> Vec<Problem> {
        let mut notices = Vec::new();
        if layout.row_labels {
            notices.push(problem!(
                "row-labels",
                "Row {row} has one name fewer than the other rows have cells, so their first cells were read as row labels. If it is another name that is missing, add it and try again.",
                row = self.numbers[layout.header.start]
            ));
        }
        let above: Vec<_> = (0..layout.body).filter(|at| !layout.header.contains(at)).collect();
        if let Some(&first) = above.first() {
            notices.push(problem!(
                "title-rows",
                "{count|# row above the data was|# rows above the data were} read as a title or as labels and left out, starting with row {row}: “{value}”.",
                count = above.len(), row = self.numbers[first], value = quote(&self.rows[first]),
                cells = above.iter().map(|&at| &self.rows[at]).collect::<Vec<_>>(),
            ));
        }
        notices
    }
}
