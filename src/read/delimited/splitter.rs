//! Cuts text into rows of cells by the rules of CSV, a chunk at a time.

use super::aligned::Gutters;
use super::scanner::{Escapes, PADDING, Scanner};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;
use crate::read::rows::{Rows, Sink, bytes_of, shape_of};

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
    pub separator: Separator,
    escapes: Escapes,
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
        Self {
            separator,
            escapes: Escapes::Unseen,
            text: Vec::new(),
            rows: Rows::default(),
            line: 1,
            swallowed: None,
        }
    }

    /// The same for text that is known to follow RFC 4180.
    pub fn strict(separator: Separator) -> Self {
        Self { escapes: Escapes::Never, ..Self::new(separator) }
    }

    /// The same for the file that starts with `head`, whose escapes then count from its first row.
    pub fn for_head(separator: Separator, head: &str) -> Self {
        let mut trial = Self::new(separator.clone());
        if head.contains('\\') {
            // A failure only ends the trial; reading the file for real reports it.
            let _ = trial.push(head, &mut |_, _| Ok(()));
        }
        Self { escapes: trial.escapes, ..Self::new(separator) }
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
        let (mut scanner, mut finished) = (Scanner::new(separator, quote, self.escapes), 0);
        while scanner.row(&self.text, &mut self.rows.cells).is_some() {
            let first = self.rows.open_row();
            limits::COLUMNS.check(if self.separator == Separator::Spaces {
                0
            } else {
                self.rows.cells.len() - first
            })?;
            limits::ROW_BYTES.check(scanner.start - finished)?;
            let likeness = (scanner.lines > 1 && self.swallowed.is_none()).then(|| {
                Likeness::of(&self.text[finished..scanner.start], separator, self.rows.cells.len() - first)
            });
            let has_stray = scanner.unquote(&mut self.text, &mut self.rows.cells[first..]);
            if likeness == Some(Likeness::Rows) || (has_stray && likeness == Some(Likeness::Wide)) {
                self.swallowed = Some((self.line, scanner.lines));
            }
            self.escapes = scanner.escapes;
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

/// How like rows of their own the lines of one row are.
#[derive(PartialEq)]
enum Likeness {
    None,
    /// Each has separators enough, as the lines of a note may have.
    Wide,
    /// They also have one width, and start alike.
    Rows,
}

impl Likeness {
    fn of(text: &[u8], separator: u8, cells: usize) -> Self {
        let lines = || text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
        let width = |line: &[u8]| line.split(|&byte| byte == separator).count();
        if cells < 2 || lines().any(|line| width(line) < cells) {
            return Self::None;
        }
        let outline = |line: &[u8]| {
            let first = line.split(|&byte| byte == separator).next().unwrap_or_default();
            (width(line), shape_of(String::from_utf8_lossy(first).trim_matches('"')))
        };
        let first = lines().next().map(outline);
        if lines().all(|line| Some(outline(line)) == first) { Self::Rows } else { Self::Wide }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    /// The crate drops a quote that is out of place, and we keep it.
    fn unquoted(rows: &[Vec<Vec<u8>>]) -> Vec<Vec<Vec<u8>>> {
        let cell = |cell: &Vec<u8>| cell.iter().copied().filter(|&byte| byte != b'"').collect();
        rows.iter().map(|row| row.iter().map(cell).collect()).collect()
    }

    #[test]
    fn undoes_what_the_csv_crate_writes() {
        let mut random = Seed(2).random();
        for trial in 0..3000 {
            let has_backslashes = trial % 2 == 1;
            let pieces = ["a", " é", ",", "\"", "\"", "\n", "\r\n"];
            let mut cell = || (0..5).map(|_| pieces[random.random_range(0..7)]).collect::<String>();
            let expected = [["a \"b".to_owned(), cell()], [cell(), cell()]];
            let mut writer = csv::WriterBuilder::new().double_quote(!has_backslashes).from_writer(Vec::new());
            expected.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let mut found = Vec::new();
            let mut take = |rows: &Rows, text: &[u8]| {
                found.extend(
                    rows.cells.iter().map(|&cell| String::from_utf8_lossy(bytes_of(text, cell)).into_owned()),
                );
                Ok(())
            };
            Splitter::new(Separator::Byte(b',')).push(&text, &mut take).unwrap();
            assert_eq!(found, expected.concat(), "{text:?}");
        }
    }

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
                Ok(()) => assert_eq!(unquoted(&found), unquoted(&expected), "{text:?}"),
                // The crate closes an open quote at the end of the file without a word.
                Err(_) => {
                    let [found, expected] = [&found, &expected].map(|rows| unquoted(rows));
                    assert!(expected.starts_with(&found) && expected.len() <= found.len() + 1, "{text:?}")
                }
            }
        }
    }
}
