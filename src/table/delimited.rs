//! Cuts text into rows of cells by the rules of CSV, a chunk at a time.
//!
//! The separators, quotes and line ends of 64 bytes are found at once, and cells stay where they are in the
//! text. That is three times as fast here as the `csv` crate's byte-by-byte copy; tests hold the two to agree.

use wide::u8x16;

use super::aligned::Gutters;
use super::rows::{Rows, Sink, Span, bytes_of};
use crate::problem::{Problem, Result};
use crate::{limits, problem};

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
        self.text.extend_from_slice(more.as_bytes());
        // A final carriage return may be half of a line end, so it waits for the next chunk.
        let length = self.text.len() - usize::from(self.text.ends_with(b"\r"));
        // 0xFF never occurs in UTF-8.
        let [separator, quote] = match self.separator {
            Separator::Aligned(_) => [0xFF, 0xFF],
            ref separator => [separator.symbol().map_or(0xFF, |symbol| symbol as u8), b'"'],
        };
        let mut scanner = Scanner {
            separator,
            quote,
            length,
            block: 0,
            marks: 0,
            start: 0,
            lines: 0,
            irregular: Vec::new(),
        };
        scanner.marks = scanner.marks_at(&self.text);
        let mut finished = 0;
        while scanner.row(&self.text, &mut self.rows.cells).is_some() {
            limits::COLUMNS.check(if self.separator == Separator::Spaces {
                0
            } else {
                self.rows.cells.len() - self.rows.open_row()
            })?;
            limits::ROW_BYTES.check(scanner.start - finished)?;
            if scanner.lines > 1 && self.swallowed.is_none() {
                let cells = self.rows.cells.len() - self.rows.open_row();
                self.swallowed = are_rows(&self.text[finished..scanner.start], separator, cells)
                    .then_some((self.line, scanner.lines));
            }
            scanner.irregular.drain(..).for_each(|cell| unquote(&mut self.text, &mut self.rows.cells[cell]));
            self.recut_row();
            self.rows.end_row(self.line);
            self.line += std::mem::take(&mut scanner.lines);
            finished = scanner.start;
            if self.rows.is_full() {
                self.rows.flush(&self.text, take)?;
            }
        }
        self.rows.flush(&self.text, take)?;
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

/// Steps through the marks of a text: its separators, quotes and line ends.
struct Scanner {
    separator: u8,
    quote: u8,
    length: usize,
    /// Where the current 64 bytes start, and a bit for each of their marks not yet passed.
    block: usize,
    marks: u64,
    /// Where the next cell starts.
    start: usize,
    /// The line ends passed in this row.
    lines: usize,
    /// This row's cells that still have quotes to undo.
    irregular: Vec<usize>,
}

impl Scanner {
    fn marks_at(&self, text: &[u8]) -> u64 {
        let rest = &text[self.block..self.length];
        let block = rest
            .first_chunk::<64>()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(b'x')));
        let [separator, quote, feed, carriage] = [self.separator, self.quote, b'\n', b'\r'].map(u8x16::splat);
        let marks = |bytes: u8x16| {
            (bytes.simd_eq(separator) | bytes.simd_eq(quote) | bytes.simd_eq(feed) | bytes.simd_eq(carriage))
                .to_bitmask()
        };
        bytemuck::cast::<_, [u8x16; 4]>(block)
            .into_iter()
            .rfold(0, |all, bytes| all << 16 | u64::from(marks(bytes)))
    }

    #[inline(always)]
    fn next_mark(&mut self, text: &[u8]) -> Option<(usize, u8)> {
        while self.marks == 0 {
            self.block = Some(self.block + 64).filter(|&block| block < self.length)?;
            self.marks = self.marks_at(text);
        }
        let at = self.block + self.marks.trailing_zeros() as usize;
        self.marks &= self.marks - 1;
        Some((at, text[at]))
    }

    /// Adds the next row's cells, or gives nothing if the text ends inside it.
    #[inline(never)]
    fn row(&mut self, text: &[u8], cells: &mut Vec<Span>) -> Option<()> {
        loop {
            let (mut end, mut mark) = self.next_mark(text)?;
            let mut cell = [self.start, end];
            if mark == self.quote {
                // A quote opens a cell only at its start, spaces aside. Elsewhere it is text, as in 5" disk.
                let opening = text[self.start..end].iter().all(|&byte| byte == b' ').then_some(end);
                let closing = if opening.is_some() { self.closing_quote(text)? } else { (end, false) };
                while mark == self.quote {
                    (end, mark) = self.next_mark(text)?;
                }
                cell = match (opening, closing) {
                    (None, _) => unguarded(text, [self.start, end]),
                    (Some(opening), (closing, false)) if closing + 1 == end => [opening + 1, closing],
                    (Some(opening), _) => {
                        self.irregular.push(cells.len());
                        [opening + 1, end]
                    }
                };
            }
            cells.push(cell.map(|offset| offset as u32));
            self.start = end + 1;
            if mark != self.separator {
                if mark == b'\r' && text.get(end + 1) == Some(&b'\n') {
                    self.start = self.next_mark(text)?.0 + 1;
                }
                self.lines += 1;
                return Some(());
            }
        }
    }

    /// The position of the quote that closes a cell, and whether doubled ones came before it.
    #[inline(always)]
    fn closing_quote(&mut self, text: &[u8]) -> Option<(usize, bool)> {
        let mut doubled = false;
        loop {
            match self.next_mark(text)? {
                (at, b'"') if text.get(at + 1) != Some(&b'"') => return Some((at, doubled)),
                (_, b'"') => doubled = self.next_mark(text).is_some(),
                (_, mark) => self.lines += usize::from(mark == b'\n'),
            }
        }
    }
}

/// Whether every line of `text` has separators enough for a row of this many `cells`.
fn are_rows(text: &[u8], separator: u8, cells: usize) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    cells > 1 && lines.all(|line| line.split(|&byte| byte == separator).count() >= cells)
}

/// Rewrites, in place, a cell that starts after its opening quote: doubled quotes become one, and the closing one goes.
fn unquote(text: &mut [u8], [start, end]: &mut Span) {
    let (mut read, mut written, mut inside) = (*start as usize, *start as usize, true);
    while read < *end as usize {
        let is_quote = inside && text[read] == b'"';
        read += usize::from(is_quote);
        if is_quote && (read == *end as usize || text[read] != b'"') {
            inside = false;
            continue;
        }
        text[written] = text[read];
        (read, written) = (read + 1, written + 1);
    }
    [*start, *end] = unguarded(text, [*start as usize, written]).map(|offset| offset as u32);
}

/// The digits of `="00417"`, which is how exports keep a spreadsheet from dropping zeros; any other cell as it is.
fn unguarded(text: &[u8], [start, end]: [usize; 2]) -> [usize; 2] {
    match &text[start..end] {
        [b'=', b'"', digits @ .., b'"'] if digits.iter().all(u8::is_ascii_digit) => [start + 2, end - 1],
        _ => [start, end],
    }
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
