//! Finds where the data ends, and the totals and footnotes below it begin.

use super::columns::Columns;
use super::totals::{Claim, Totals};
use crate::cells::{Notation, words};
use crate::read::rows::shape_of;

/// The longest footer.
pub const MOST_ROWS: usize = 20;
/// How many rows of data a footer is judged with: those that it may take, and as many to compare them to.
pub const ROWS_IN_HAND: usize = 2 * MOST_ROWS;

const TOTALS: &str = "total|totals|grand total|subtotal|sum|summe|gesamt|gesamtergebnis|totale|totaal|total general|total général|total geral|итого|всего|合计|总计|合計|總計|総計|합계";
const MEANS: &str = "average|mean|平均";

/// What a row was taken for when it came.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Data,
    Subtotal,
    /// It has too many or too few cells.
    Misfit,
}

/// A row near the end of what has been read.
pub struct Line {
    pub number: usize,
    pub cells: Vec<String>,
    pub role: Role,
    /// Whether an empty row sets it apart from those above.
    pub is_apart: bool,
}

impl Line {
    fn filled(&self) -> impl Iterator<Item = (usize, &String)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

/// Where the footer starts among `lines`, the last rows of the file. Those that are data are the last of `columns`.
pub fn start(lines: &[Line], columns: &Columns, totals: &mut Totals) -> usize {
    let mut start = lines.len();
    let first_data = lines.iter().position(|line| line.role == Role::Data).map_or(0, |first| first + 1);
    for at in (first_data.max(lines.len().saturating_sub(MOST_ROWS))..lines.len()).rev() {
        let line = &lines[at];
        let body = Body::above(&lines[..at], columns.each.len());
        let is_plain = match line.role {
            Role::Subtotal => true,
            Role::Misfit => is_note(line),
            Role::Data => body.is_remark(line) || is_total(&lines[at..], columns, totals),
        };
        if !is_plain && !body.is_unlike(line) {
            break;
        }
        // Below an empty row, it takes no particular words to be a footer.
        if line.is_apart || (is_plain && start == at + 1) {
            start = at;
        }
    }
    start
}

/// Whether a row of the wrong length is a remark or a total, rather than a row that was cut short.
fn is_note(line: &Line) -> bool {
    let mut filled = line.filled();
    filled.next().is_some_and(|(_, first)| {
        claim_of(first).is_some() || first.ends_with(':') || (filled.next().is_none() && is_phrase(first))
    })
}

fn is_phrase(cell: &str) -> bool {
    cell.contains([' ', ':', '：']) || !cell.chars().any(|c| c.is_ascii_alphanumeric())
}

fn claim_of(label: &str) -> Option<Claim> {
    let key = words::key(label);
    let word = key.trim_end_matches([':', ' ']);
    let is_among = |list: &str| list.split('|').any(|known| known == word);
    if is_among(TOTALS) {
        return Some(Claim::ExpectedTotal);
    }
    let opens_with_total = key.starts_with("total ") || key.starts_with("total:");
    is_among(MEANS).then_some(Claim::Mean).or(opens_with_total.then_some(Claim::Total))
}

/// Whether the first of `lines` sums the data above it.
fn is_total(lines: &[Line], columns: &Columns, totals: &mut Totals) -> bool {
    let line = &lines[0];
    let is_label = |cell: &&String| Notation::PLAIN.value(cell).is_none() && !words::means_nothing(cell);
    let claim = match line.filled().map(|(_, cell)| cell).find(is_label) {
        Some(label) => claim_of(label),
        None => (line.filled().count() < line.cells.len()).then_some(Claim::Unlabelled),
    };
    let last: Vec<_> =
        lines.iter().filter(|line| line.role == Role::Data).map(|line| &line.cells[..]).collect();
    claim.is_some_and(|claim| totals.is_total(&last, claim, columns))
}

/// The rows of data above a row that may be a footer.
struct Body<'a> {
    width: usize,
    /// Those with several cells.
    full: Vec<&'a Line>,
    /// Whether rows with one cell are usual among them.
    has_lone_cells: bool,
}

impl<'a> Body<'a> {
    fn above(lines: &'a [Line], width: usize) -> Self {
        let is_full = |line: &&Line| line.filled().nth(1).is_some();
        let data = lines.iter().filter(|line| line.role == Role::Data);
        Self {
            width,
            full: data.clone().filter(is_full).collect(),
            has_lone_cells: data.rev().skip_while(|line| !is_full(line)).any(|line| !is_full(&line)),
        }
    }

    /// Whether the row holds only a phrase, of a sort that its column does not have.
    fn is_remark(&self, line: &Line) -> bool {
        let first = &line.cells[0];
        let is_new = |sort: fn(&str) -> bool| {
            sort(first) && !self.full.iter().any(|row| !row.cells[0].is_empty() && sort(&row.cells[0]))
        };
        !self.full.is_empty()
            && line.filled().all(|(at, _)| at == 0)
            && (is_new(|cell| cell.contains([':', '：']))
                || (self.width > 2 && (is_new(is_phrase) || is_new(|cell| claim_of(cell).is_some()))))
    }

    /// Whether the row has too few cells to be one of these, and does not open with an ID such as theirs.
    fn is_unlike(&self, line: &Line) -> bool {
        let Some((at, first)) = line.filled().next() else { return true };
        let is_sparse = match (line.role, line.filled().count()) {
            (Role::Misfit, filled) => filled <= 2,
            (_, 1) => !self.has_lone_cells,
            (_, filled) => filled == 2 && self.full.iter().any(|row| row.filled().count() > 4),
        };
        let is_id = first.contains(|c: char| c.is_ascii_digit() || c == '@')
            && self
                .full
                .iter()
                .any(|row| row.cells.get(at).is_some_and(|cell| shape_of(cell) == shape_of(first)));
        is_sparse && !is_id && !self.full.is_empty()
    }
}
