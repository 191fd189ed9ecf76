//! Finds the cells of one row of delimited text after another.
//!
//! The separators, quotes and line ends of 64 bytes are found at once, and cells stay where they are in the
//! text. That is several times as fast here as the `csv` crate's byte-by-byte copy; tests hold the two to agree.

use wide::u8x16;

use crate::read::rows::Span;

/// Follows the text that is scanned, so that any block which starts inside it can be read whole. It holds no mark.
pub const PADDING: [u8; 64] = [b'x'; 64];

/// Whether a backslash keeps a quote from closing its cell, as in the exports of MySQL.
#[derive(Clone, Copy, PartialEq)]
pub enum Escapes {
    /// The text is known to follow RFC 4180.
    Never,
    /// Not until the text has a `\"` that makes no sense otherwise.
    Unseen,
    Seen,
}

/// Steps through the marks of a text: its separators, quotes and line ends.
#[derive(Clone, Copy)]
pub struct Scanner {
    separator: u8,
    quote: u8,
    pub escapes: Escapes,
    /// Where the current 64 bytes start, and a bit for each of their marks not yet passed.
    block: usize,
    marks: u64,
    /// Where the next cell starts.
    pub start: usize,
    /// The line ends passed in this row.
    pub lines: usize,
    /// Whether some cells of this row still have quotes to undo. Their spans are written backwards.
    has_quotes: bool,
}

impl Scanner {
    /// A scanner at the start of a text that ends in [`PADDING`].
    pub fn new(separator: u8, quote: u8, escapes: Escapes) -> Self {
        Self {
            escapes,
            separator,
            quote,
            block: 0usize.wrapping_sub(64),
            marks: 0,
            start: 0,
            lines: 0,
            has_quotes: false,
        }
    }

    /// Adds the next row's cells as they stand, or gives nothing if the text ends inside it.
    #[inline]
    pub fn row(&mut self, text: &[u8], cells: &mut Vec<Span>) -> Option<()> {
        let (before, first) = (*self, cells.len());
        loop {
            let ended = self.row_in_place(text, cells);
            if ended.is_some() || cells.len() < cells.capacity() {
                return ended;
            }
            *self = before;
            cells.reserve(1);
            cells.truncate(first);
        }
    }

    /// Undoes the quotes inside the `cells` of the last row, and tells whether one of them was out of place.
    #[inline]
    pub fn unquote(&mut self, text: &mut [u8], cells: &mut [Span]) -> bool {
        let mut has_stray = false;
        if std::mem::take(&mut self.has_quotes) {
            for cell in cells.iter_mut().filter(|[end, start]| start < end) {
                *cell = unquoted(text, [cell[1], cell[0]], self.escapes == Escapes::Seen, &mut has_stray);
            }
        }
        has_stray
    }

    /// As [`Scanner::row`], but it also gives up when `cells` is full. With no call inside, its state stays in registers.
    #[inline(never)]
    fn row_in_place(&mut self, text: &[u8], cells: &mut Vec<Span>) -> Option<()> {
        let (mut copy, mut own) = (*self, std::mem::take(cells));
        let ended = copy.scan_row(text, &mut own);
        (*self, *cells) = (copy, own);
        ended
    }

    #[inline(always)]
    fn scan_row(&mut self, text: &[u8], cells: &mut Vec<Span>) -> Option<()> {
        let mut add =
            |cell: [usize; 2]| (cells.len() < cells.capacity()).then(|| cells.push(cell.map(|at| at as u32)));
        loop {
            let (mut end, mut mark) = self.next_mark(text)?;
            while mark == self.separator {
                add([self.start, end])?;
                self.start = end + 1;
                (end, mark) = self.next_mark(text)?;
            }
            let mut cell = [self.start, end];
            if mark == self.quote {
                // A quote opens a cell only at its start, spaces aside. Elsewhere it is text, as in 5" disk.
                let opening = text.get(self.start..end)?.iter().all(|&byte| byte == b' ').then_some(end);
                let closing = if opening.is_some() { self.closing_quote(text)? } else { (end, false) };
                while mark == self.quote {
                    (end, mark) = self.next_mark(text)?;
                }
                cell = match (opening, closing) {
                    (Some(opening), (closing, false)) if closing + 1 == end => [opening + 1, closing],
                    _ => {
                        self.has_quotes = true;
                        [end, opening.unwrap_or(self.start)]
                    }
                };
            }
            add(cell)?;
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

    #[inline(always)]
    fn next_mark(&mut self, text: &[u8]) -> Option<(usize, u8)> {
        while self.marks == 0 {
            self.block = self.block.wrapping_add(64);
            self.marks = marks_of(text.get(self.block..)?.first_chunk()?, self.separator, self.quote);
        }
        let at = self.block + self.marks.trailing_zeros() as usize;
        self.marks &= self.marks - 1;
        Some((at, *text.get(at)?))
    }

    /// The position of the quote that closes a cell, and whether the cell may have escapes to undo.
    #[inline(always)]
    fn closing_quote(&mut self, text: &[u8]) -> Option<(usize, bool)> {
        let mut doubled = false;
        loop {
            match self.next_mark(text)? {
                (at, b'"') if text.get(at - 1) == Some(&b'\\') && self.is_escaped(text, at, doubled) => {}
                (at, b'"') if text.get(at + 1) != Some(&b'"') => {
                    return Some((at, doubled || self.escapes == Escapes::Seen));
                }
                (_, b'"') => doubled = self.next_mark(text).is_some(),
                (_, mark) => self.lines += usize::from(mark == b'\n'),
            }
        }
    }

    /// Whether the quote `at`, which follows a backslash, is text. `doubled` says that the cell has doubled quotes.
    #[inline(always)]
    fn is_escaped(&mut self, text: &[u8], at: usize, doubled: bool) -> bool {
        let (before, after) = text.split_at_checked(at).unwrap_or_default();
        let is_odd = before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        if is_odd && self.escapes == Escapes::Unseen && !doubled {
            let ends_cell = |byte: &u8| [self.separator, b'\r', b'\n'].contains(byte);
            let after = after.get(1..after.len().saturating_sub(PADDING.len())).unwrap_or_default();
            // `"C:\",` is a whole cell. `"5\" disk"` and `"5\"",` are not, unless the quote is escaped.
            let is_needed = match after {
                [b'"', rest @ ..] => rest.first().is_some_and(ends_cell),
                _ => after
                    .iter()
                    .find(|byte| ends_cell(byte) || **byte != b' ')
                    .is_some_and(|byte| !ends_cell(byte)),
            };
            self.escapes = if is_needed { Escapes::Seen } else { Escapes::Unseen };
        }
        is_odd && self.escapes == Escapes::Seen
    }
}

/// A bit for each mark in `block`.
#[inline(always)]
fn marks_of(block: &[u8; 64], separator: u8, quote: u8) -> u64 {
    let [separator, quote, feed, carriage] = [separator, quote, b'\n', b'\r'].map(u8x16::splat);
    let marks = |bytes: u8x16| {
        (bytes.simd_eq(separator) | bytes.simd_eq(quote) | bytes.simd_eq(feed) | bytes.simd_eq(carriage))
            .to_bitmask()
    };
    bytemuck::cast::<_, [u8x16; 4]>(*block)
        .into_iter()
        .rfold(0, |all, bytes| all << 16 | u64::from(marks(bytes)))
}

/// Rewrites, in place, a cell that has quotes. If they enclose it, they go, and escaped ones inside become plain.
/// Any other quote is text, and `has_stray` is set if the cell opened with one.
fn unquoted(text: &mut [u8], cell: Span, has_backslashes: bool, has_stray: &mut bool) -> Span {
    let [mut start, mut end] = cell.map(|at| at as usize);
    if let [b'"', inner @ .., b'"'] = text[start..end].trim_ascii_end() {
        start += 1;
        let (mut read, inner_end) = (start, start + inner.len());
        end = start;
        while read < inner_end {
            let is_escape = match text[read..inner_end] {
                [b'"', b'"', ..] => true,
                [b'\\', b'"' | b'\\', ..] => has_backslashes,
                _ => false,
            };
            *has_stray |= !is_escape && text[read] == b'"';
            read += usize::from(is_escape);
            text[end] = text[read];
            (read, end) = (read + 1, end + 1);
        }
    } else {
        *has_stray |= text[start] == b'"';
    }
    // `="00417"` is how exports keep a spreadsheet from dropping zeros.
    let is_guarded =
        matches!(&text[start..end], [b'=', b'"', digits @ .., b'"'] if digits.iter().all(u8::is_ascii_digit));
    if is_guarded { [start + 2, end - 1] } else { [start, end] }.map(|at| at as u32)
}
