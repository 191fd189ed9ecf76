//! Rows of cells as they come from a file, before anything is known of them.

use crate::base::problem::Result;

/// Rows are passed on in batches of about this many cells, which stay in the cache while each column is read.
const BATCH_CELLS: usize = 8192;
/// A wide table needs this many rows too, or each visit to a column would be spent fetching its hash table.
const BATCH_ROWS: usize = 128;

/// Where a cell lies in a buffer: its start and its end.
pub type Span = [u32; 2];

/// A batch of rows, as places in a buffer of text.
#[derive(Default)]
pub struct Rows {
    /// The cells of all rows.
    pub cells: Vec<Span>,
    /// Each row's number, as an editor or a spreadsheet shows it, and where its cells end.
    ends: Vec<(usize, usize)>,
    /// Whether the format has nothing but one row of names and then data.
    pub is_verbatim: bool,
}

/// One row of a batch.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: usize,
    /// The position of its first cell in the batch.
    pub first: usize,
    pub cells: &'a [Span],
}

/// Takes a batch and the text that it points into.
pub type Sink<'a> = &'a mut dyn FnMut(&Rows, &[u8]) -> Result<()>;

/// The bytes of a cell.
#[inline]
pub fn bytes_of(text: &[u8], [start, end]: Span) -> &[u8] {
    &text[start as usize..end as usize]
}

/// Whether the cells hold only spaces and control characters, such as the end-of-file mark of DOS programs.
pub fn are_blank(text: &[u8], cells: &[Span]) -> bool {
    cells.iter().all(|&cell| bytes_of(text, cell).iter().all(|&byte| byte <= b' '))
}

/// A cell with each run of digits as `9` and each run of letters as `a`, so that the likes of C-17 and DX-4 are equal.
pub fn shape_of(cell: &str) -> Vec<char> {
    let class = |c: char| match c {
        _ if c.is_numeric() => '9',
        _ if c.is_alphabetic() => 'a',
        other => other,
    };
    let mut shape: Vec<_> = cell.trim().chars().map(class).collect();
    shape.dedup();
    shape
}

impl Row<'_> {
    /// The cells, trimmed.
    pub fn texts(&self, text: &[u8]) -> Vec<String> {
        self.cells
            .iter()
            .map(|&cell| String::from_utf8_lossy(bytes_of(text, cell).trim_ascii()).into_owned())
            .collect()
    }
}

impl Rows {
    /// For a format that has nothing but one row of names and then data.
    #[cfg(feature = "workbooks")]
    pub fn verbatim() -> Self {
        Self { is_verbatim: true, ..Self::default() }
    }

    /// Where the cells of the unfinished row start.
    pub fn open_row(&self) -> usize {
        self.ends.last().map_or(0, |&(_, end)| end)
    }

    /// Makes a row of the cells added since the last one.
    pub fn end_row(&mut self, number: usize) {
        self.ends.push((number, self.cells.len()));
    }

    /// Adds a row of cells that are already apart, copying them to `text`.
    pub fn push<S: AsRef<[u8]>>(
        &mut self,
        text: &mut Vec<u8>,
        number: usize,
        cells: impl IntoIterator<Item = S>,
    ) {
        for cell in cells {
            let start = text.len() as u32;
            text.extend_from_slice(cell.as_ref());
            self.cells.push([start, text.len() as u32]);
        }
        self.end_row(number);
    }

    /// Roughly the length of the rows' text.
    pub fn bytes(&self) -> usize {
        let finished = &self.cells[..self.open_row()];
        finished.first().zip(finished.last()).map_or(0, |(first, last)| (last[1] - first[0]) as usize)
    }

    /// Whether it is time to pass the batch on.
    pub fn is_full(&self) -> bool {
        self.cells.len() >= BATCH_CELLS && self.ends.len() >= BATCH_ROWS
    }

    /// Passes the batch to `take` and empties it.
    pub fn flush(&mut self, text: &[u8], take: Sink) -> Result<()> {
        take(self, text)?;
        self.cells.clear();
        self.ends.clear();
        Ok(())
    }

    /// The rows.
    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        let starts = std::iter::once(0).chain(self.ends.iter().map(|&(_, end)| end));
        self.ends.iter().zip(starts).map(|(&(number, end), first)| Row {
            number,
            first,
            cells: &self.cells[first..end],
        })
    }
}
