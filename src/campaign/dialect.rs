//! How a CSV file is written: its separator and decimal mark, and cells that stay what they are in a spreadsheet.

use std::borrow::Cow;

use super::entry::{Entry, with_mark};
use super::{ListBasis, ListOptions};
use crate::base::options::invalid;
use crate::base::problem::Result;
use crate::cells::Notation;
use crate::cells::numbers::{self, Decimal};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The marks of a CSV file.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub decimal: Decimal,
    /// Whether the file's own numbers are given that decimal mark too.
    pub converts: bool,
}

impl Dialect {
    /// Commas between cells that stay as typed.
    pub const PLAIN: Self = Self { delimiter: b',', decimal: Decimal::Point, converts: false };

    /// That of the scored file, unless another is asked for.
    pub fn of(basis: &ListBasis, options: &ListOptions) -> Result<Self> {
        let source = basis.delimiter.filter(|symbol| DELIMITERS.contains(symbol));
        let delimiter = options.delimiter.or(source).unwrap_or(',');
        if !DELIMITERS.contains(&delimiter) {
            return Err(invalid("delimiter", "expected a comma, a semicolon, a tab or a vertical bar"));
        }
        // Spreadsheets use semicolons where the comma is the decimal mark.
        let usual = if delimiter == ';' { Decimal::Comma } else { Decimal::Point };
        let follows_file = Some(delimiter) == source || !matches!(delimiter, ',' | ';');
        let decimal = options.decimal.or(basis.decimal.filter(|_| follows_file)).unwrap_or(usual);
        Ok(Self { delimiter: delimiter as u8, decimal, converts: true })
    }

    /// Appends one cell to `out`.
    pub fn write(self, entry: &Entry, out: &mut Vec<u8>) {
        match *entry {
            Entry::Number(number) => self.write_number(&with_mark(number.to_string(), self.decimal), out),
            Entry::Reason(ref reason) => write_text(&reason.words(self.decimal), out),
            Entry::Cell(text, _) if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') => {
                out.extend_from_slice(text.as_bytes());
            }
            Entry::Cell(text, notation @ Notation::Number(usual, ..)) if notation.value(text).is_some() => {
                self.write_number(&self.converted(text, usual), out);
            }
            Entry::Cell(text, _) => write_text(text, out),
        }
    }

    /// `text`, from a column whose decimal mark is `usual`, with this dialect's marks.
    fn converted(self, text: &str, usual: Decimal) -> Cow<'_, str> {
        let own = || match numbers::parse_both(text) {
            [Some(_), None] => Decimal::Point,
            [None, Some(_)] => Decimal::Comma,
            _ => usual,
        };
        if !self.converts || own() == self.decimal {
            return Cow::Borrowed(text);
        }
        // The point of a currency such as "Rs." is no decimal mark.
        let exchanged = |(at, c): (usize, char)| match c {
            '.' if !text[..at].ends_with(char::is_alphabetic) => ',',
            ',' => '.',
            c => c,
        };
        Cow::Owned(text.char_indices().map(exchanged).collect())
    }

    fn write_number(self, text: &str, out: &mut Vec<u8>) {
        let needs_quotes = text.bytes().any(|byte| byte == self.delimiter || byte.is_ascii_control());
        write_field(text, needs_quotes, out);
    }
}

/// Text is quoted if it holds any separator, since a program may split at more than the file's own.
fn write_text(text: &str, out: &mut Vec<u8>) {
    let has_breaks = text.contains(is_break);
    let guard = if starts_formula(text) { "'" } else { "" };
    if !has_breaks && guard.is_empty() {
        return write_field(text, text.contains('"'), out);
    }
    // A spreadsheet that expects another separator ignores these quotes, and starts a cell inside the text.
    let mut pieces = text.split_inclusive(is_break);
    let mut inert = [guard, pieces.next().unwrap_or_default()].concat();
    for piece in pieces {
        inert.extend([if could_run(piece) { "'" } else { "" }, piece]);
    }
    write_field(&inert, has_breaks || text.contains('"'), out);
}

fn is_break(c: char) -> bool {
    DELIMITERS.contains(&c) || c == '\r' || c == '\n'
}

/// Whether a spreadsheet would take `text` for a formula. A signed number or a phone number is none.
fn starts_formula(text: &str) -> bool {
    let text = text.trim_start();
    let is_phone = |rest: &str| {
        rest.bytes().filter(u8::is_ascii_digit).count() >= 7
            && rest.chars().all(|c| c.is_ascii_digit() || " -.()/".contains(c))
    };
    text.starts_with(FORMULA_STARTS)
        && !text.strip_prefix('+').is_some_and(is_phone)
        && !text.bytes().all(|byte| byte == b'-')
        && Notation::PLAIN.value(text).is_none()
}

/// Whether `piece`, as a cell of its own, would be a formula that could call a function or a program, or read a cell.
fn could_run(piece: &str) -> bool {
    let piece = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    let has_name = piece.contains(char::is_alphabetic);
    piece.starts_with(FORMULA_STARTS)
        && has_name
        && (piece.starts_with(['=', '＝']) || piece.contains(['(', '|', '!']))
}

fn write_field(text: &str, is_quoted: bool, out: &mut Vec<u8>) {
    if !is_quoted {
        return out.extend_from_slice(text.as_bytes());
    }
    out.push(b'"');
    out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
    out.push(b'"');
}
