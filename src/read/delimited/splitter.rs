//! Cuts text into rows of cells by the rules of CSV, a chunk at a time.

use super::aligned::Gutters;
use super::scanner::{PADDING, Scanner};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;
use crate::read::rows::{Rows, Sink, bytes_of};

/// What stands between cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Separator {
    /// This byte.
    Byte(u8),
    /// Any run of spaces.
    Spaces,
    /// Nothing: each cell has its place in the line.
    Aligned(Gutters),
    /// Nothing: each line is one cell.
    None,
}

impl Separator {
    /// As the `delimiter` option would give it.
    pub fn symbol(&self) -> Option<char> {
        match *self {
            Self::Byte(byte) => Some(byte.into()),
            Self::Spaces | Self::Aligned(_) => Some(' '),
            Self::None => None,
        }
    }
}

/// A file being cut up.
pub struct Splitter {
    separator: Separator,
    /// The start of a row that the last chunk did not finish.
    text: Vec<u8>,
    rows: Rows,
    /// The line on which that row starts.
    line: usize,
    /// The first row whose quoted lines each look like a row of their own, and the number of those lines.
    pub swallowed: Option<(usize, usize)>,
}

impl Splitter {
    /// A splitter at the start of a file.
    pub fn new(separator: Separator) -> Self {
        Self { separator, text: Vec::new(), rows: Rows::default(), line: 1, swallowed: None }
    }

    /// Hands `take` every row that `more` completes.
    pub fn push(&mut self, more: &str, take: Sink) -> Result<()> {
        self.text.reserve(more.len() + PADDING.len());
        self.text.extend_from_slice(more.as_bytes());
        // A final carriage return may be half of a line end, so it waits for the next chunk.
        let waiting = self.text.pop_if(|last| *last == b'\r');
        self.text.extend_from_slice(&PADDING);
        // 0xFF never occurs in UTF-8.
        let [separator, quote] = match self.separator {
            Separator::Aligned(_) => [0xFF, 0xFF],
            ref separator => [separator.symbol().map_or(0xFF, |symbol| symbol as u8), b'"'],
        };
        let (mut scanner, mut finished) = (Scanner::new(separator, quote), 0);
        while scanner.row(&self.text, &mut self.rows.cells).is_some() {
            let first = self.rows.open_row();
            limits::COLUMNS.check(if self.separator == Separator::Spaces {
                0
            } else {
                self.rows.cells.len() - first
            })?;
            limits::ROW_BYTES.check(scanner.start - finished)?;
            if scanner.lines > 1 && self.swallowed.is_none() {
                let cells = self.rows.cells.len() - first;
                self.swallowed = are_rows(&self.text[finished..scanner.start], separator, cells)
                    .then_some((self.line, scanner.lines));
            }
            scanner.unquote(&mut self.text, &mut self.rows.cells[first..]);
            self.recut_row();
            self.rows.end_row(self.line);
            self.line += std::mem::take(&mut scanner.lines);
            finished = scanner.start;
            if self.rows.is_full() {
                self.rows.flush(&self.text, take)?;
            }
        }
        self.rows.flush(&self.text, take)?;
        self.text.truncate(self.text.len() - PADDING.len());
        self.text.extend(waiting);
        self.text.drain(..finished);
        limits::ROW_BYTES
            .check(self.text.len())
            .map_err(|too_long| if scanner.lines > 0 { self.open_quote() } else { too_long })
    }

    /// Ends the last row.
    pub fn finish(&mut self, take: Sink) -> Result<()> {
        self.push("\n", take)?;
        if self.text.is_empty() { Ok(()) } else { Err(self.open_quote()) }
    }

    /// Applies the separators that are not one byte to the row just scanned.
    fn recut_row(&mut self) {
        let first = self.rows.open_row();
        match &self.separator {
            // Each further space of a run has made an empty cell. A quoted empty cell is meant.
            Separator::Spaces => self
                .rows
                .cells
                .extract_if(first.., |&mut [start, end]| start == end && self.text[end as usize] != b'"')
                .for_each(drop),
            Separator::Aligned(gutters) => {
                let line = self.rows.cells.remove(first);
                let cells = gutters.cut(&String::from_utf8_lossy(bytes_of(&self.text, line)));
                self.rows.cells.extend(
                    cells
                        .into_iter()
                        .map(|cell| [cell.start, cell.end].map(|offset| line[0] + offset as u32)),
                );
            }
            Separator::Byte(_) | Separator::None => {}
        }
    }

    fn open_quote(&self) -> Problem {
        problem!(
            "unending-row",
            "Row {row} never ends, because a quotation mark is opened and not closed. Mend that row and try again.",
            row = self.line
        )
    }
}

/// Whether every line of `text` has separators enough for a row of this many `cells`.
fn are_rows(text: &[u8], separator: u8, cells: usize) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    cells > 1 && lines.all(|line| line.split(|&byte| byte == separator).count() >= cells)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn agrees_with_the_csv_crate_in_chunks_of_any_size() {
        let mut random = Seed(1).random();
        for _ in 0..3000 {
            let length = random.random_range(0..200);
            let text: String = (0..length)
                .map(|_| {
                    ["a", "bc", "é", ",", ",", "\"", "\"", "\n", "\r\n", "\r"][random.random_range(0..10)]
                })
                .collect();
            let is_filled = |row: &Vec<Vec<u8>>| row.iter().any(|cell| !cell.is_empty());
            let mut reader =
                csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
            let expected: Vec<_> = reader
                .byte_records()
                .map(|row| row.unwrap().iter().map(<[u8]>::to_vec).collect())
                .filter(is_filled)
                .collect();

            let (mut splitter, mut found) = (Splitter::new(Separator::Byte(b',')), Vec::new());
            let mut take = |rows: &Rows, text: &[u8]| {
                found.extend(
                    rows.iter()
                        .map(|row| row.cells.iter().map(|&cell| bytes_of(text, cell).to_vec()).collect())
                        .filter(is_filled),
                );
                Ok(())
            };
            for chunk in text.chars().collect::<Vec<_>>().chunks(random.random_range(1..150)) {
                splitter.push(&String::from_iter(chunk), &mut take).unwrap();
            }
            match splitter.finish(&mut take) {
                Ok(()) => assert_eq!(found, expected, "{text:?}"),
                // The crate closes an open quote at the end of the file without a word.
                Err(_) => {
                    assert!(expected.starts_with(&found) && expected.len() <= found.len() + 1, "{text:?}")
                }
            }
        }
    }
}
