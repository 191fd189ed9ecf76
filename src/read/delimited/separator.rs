//! Finds what separates the cells, from the top of the text.

use super::aligned::Gutters;
use super::splitter::{Separator, Splitter};
use crate::cells::numbers::{self, Decimal};
use crate::read::layout::header::{self, SAMPLE_ROWS};

/// Rarest in ordinary text first, which settles ties.
const CANDIDATES: [u8; 4] = *b"\t;|,";

/// The separator that a first line such as `sep=;` declares, and the length of that line.
pub fn declared(head: &str) -> Option<(u8, usize)> {
    let line = head.split(['\n', '\r']).next()?;
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, rest @ ..]
            if byte.is_ascii() && rest.iter().all(|other| other == byte) =>
        {
            Some((*byte, line.len()))
        }
        _ => None,
    }
}

/// The separator of `head`, which is `given` if the user or the file named one.
pub fn detect(head: &str, given: Option<u8>) -> Separator {
    let head = first_lines(head);
    let best = || {
        let fits = CANDIDATES
            .into_iter()
            .filter(|&byte| head.contains(char::from(byte)))
            .map(|byte| (fit(head, &Separator::Byte(byte)), byte));
        fits.reduce(|best, other| if other.0 > best.0 { other } else { best })
    };
    match given {
        Some(b' ') => spaced(head).map_or(Separator::Spaces, |(_, separator)| separator),
        Some(byte) => Separator::Byte(byte),
        None if is_column_of_numbers(head) => Separator::None,
        None => match best() {
            Some((1.0, byte)) => Separator::Byte(byte),
            best => match (best, spaced(head)) {
                (best, Some((fit, separator)))
                    if fit >= 0.9 && best.is_none_or(|(other, _)| other < 0.9 * fit) =>
                {
                    separator
                }
                (Some((fit, byte)), _) if fit > 0.0 => Separator::Byte(byte),
                _ => Separator::None,
            },
        },
    }
}

/// Whether the text is one name over numbers, whose commas then separate nothing.
fn is_column_of_numbers(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(|name| !name.bytes().any(|byte| CANDIDATES.contains(&byte)))
        && head.contains(',')
        && lines.all(is_number)
}

fn is_number(text: &str) -> bool {
    [Decimal::Point, Decimal::Comma].iter().any(|&decimal| numbers::parse(text, decimal).is_some())
}

/// The first whole lines: enough to judge by, and few enough to try several separators on.
fn first_lines(head: &str) -> &str {
    let mut ends = head.match_indices(['\n', '\r']).map(|(at, _)| at).enumerate();
    let enough = ends.find(|&(line, at)| line >= 2 * SAMPLE_ROWS || (line >= 40 && at > 32 * 1024));
    enough.map_or(head, |(_, at)| &head[..at])
}

fn spaced(head: &str) -> Option<(f64, Separator)> {
    let by_runs = rows(head, &Separator::Spaces);
    let width = header::usual_width(&by_runs);
    // One word over lines of several words is the name of a single column.
    if width < 2
        || (by_runs[0].len() == 1
            && by_runs.get(1).is_some_and(|next| next.len() > 1)
            && !head.contains("  "))
    {
        return None;
    }
    let runs = (fit(head, &Separator::Spaces), Separator::Spaces);
    if by_runs.iter().all(|row| row.len() == width) || !head.contains("  ") {
        return Some(runs);
    }
    let aligned =
        Gutters::find(head).map(Separator::Aligned).map(|separator| (fit(head, &separator), separator));
    Some(aligned.filter(|aligned| aligned.0 >= runs.0).unwrap_or(runs))
}

fn rows(head: &str, separator: &Separator) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    // A failure only ends the sample; reading the file for real reports it.
    let _ = Splitter::new(separator.clone()).push(&format!("{head}\n"), &mut |batch, text| {
        rows.extend(
            batch.iter().map(|row| row.texts(text)).filter(|cells| cells.iter().any(|cell| !cell.is_empty())),
        );
        Ok(())
    });
    rows
}

/// From 0 to 1: how well `separator` gives rows of one width, with no other separator left in the cells.
fn fit(head: &str, separator: &Separator) -> f64 {
    let rows = rows(head, separator);
    // Not even one row could be cut: reading with this separator will say why.
    if rows.is_empty() {
        return f64::MIN_POSITIVE;
    }
    let width = header::usual_width(&rows);
    let regular: Vec<_> = rows.iter().filter(|row| row.len() == width).collect();
    if width < 2 || regular.len() * 4 < rows.len() {
        return 0.0;
    }
    // A comma before a space is punctuation.
    let is_clean = |cell: &String| {
        let is_mark = |byte: u8| CANDIDATES.contains(&byte) || byte == b'"';
        !cell.bytes().any(is_mark) || !cell.split(", ").flat_map(str::bytes).any(is_mark) || is_number(cell)
    };
    let clean = regular.iter().filter(|row| row.iter().all(is_clean)).count() as f64 / regular.len() as f64;
    // R quotes its names, separates them by spaces and gives the row labels none.
    let is_from_r = *separator == Separator::Spaces && head.starts_with('"') && rows[0].len() + 1 == width;
    (regular.len() + usize::from(is_from_r)) as f64 / rows.len() as f64 * (0.5 + 0.5 * clean)
}
