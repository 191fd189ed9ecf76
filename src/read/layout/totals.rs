//! Tells a row of totals from a customer called "Total": its numbers are the sums of the rows above it.

use super::columns::{Coded, Columns};
use crate::cells::numbers;
use crate::read::rows::{Span, bytes_of};

/// What reports write before or after a group's name, in the row that sums it.
const WORDS: [&str; 20] = [
    "subtotal",
    "sub-total",
    "sous-total",
    "zwischensumme",
    "gesamtergebnis",
    "小计",
    "小計",
    "合计",
    "合計",
    "总计",
    "Итого",
    "total",
    "totals",
    "totale",
    "totaal",
    "summe",
    "ergebnis",
    "итог",
    "Итог",
    "汇总",
];
/// The first so many of those are no customer's or plan's name.
const UNMISTAKABLE_WORDS: usize = 11;
/// How many earlier subtotals a total of several groups may reach back over.
const MOST_GROUPS: usize = 256;

/// The numbers of some rows of one column.
#[derive(Clone, Copy, Default)]
struct Sum {
    /// With a decimal point, and with a decimal comma.
    by_mark: [f64; 2],
    numbers: f64,
    /// How many of them are not zero.
    terms: f64,
}

impl Sum {
    fn of(cell: &str) -> Self {
        let [point, comma] = numbers::parse_both(cell);
        point.or(comma).map_or(Self::default(), |first| Self {
            by_mark: [first, comma.unwrap_or(first)],
            numbers: 1.0,
            terms: f64::from(first != 0.0),
        })
    }

    fn plus(self, times: f64, other: Self) -> Self {
        Self {
            by_mark: [0, 1].map(|mark| self.by_mark[mark] + times * other.by_mark[mark]),
            numbers: self.numbers + times * other.numbers,
            terms: self.terms + times * other.terms,
        }
    }

    /// Whether `shown` is this sum over `divisor`, but for rounding. A whole number is let off by `leeway`.
    fn gives(&self, shown: &Self, divisor: f64, leeway: f64) -> bool {
        self.by_mark.iter().zip(shown.by_mark).any(|(sum, shown)| {
            let is_whole = |scale: &&f64| ((shown * **scale).round() - shown * **scale).abs() < 1e-6;
            let last_place = [10.0, 100.0, 1e3].iter().find(is_whole).map_or(0.0, |scale| 0.5 / scale);
            let rounding = if shown.fract() == 0.0 { leeway } else { last_place };
            (sum / divisor - shown).abs() <= rounding + 1e-3 * shown.abs()
        })
    }
}

/// A column's sum, brought up to date only when it is asked for.
#[derive(Default)]
struct Running {
    sum: Sum,
    /// How many of the rows in hand it covers.
    rows: usize,
}

impl Running {
    fn update(&mut self, Coded { texts, codes }: &Coded) -> Sum {
        if self.rows == 0 {
            for (code, &count) in codes.counts(texts.entries()).iter().enumerate() {
                self.sum = self.sum.plus(count.into(), Sum::of(texts.text(code)));
            }
        } else {
            for row in self.rows..codes.len() {
                self.sum = self.sum.plus(1.0, Sum::of(texts.text(codes.get(row))));
            }
        }
        self.rows = codes.len();
        self.sum
    }
}

/// Where a group of rows starts: at the top, or below a subtotal.
struct Start {
    rows: usize,
    sums: Vec<Sum>,
}

/// How well the numbers of a row sum a group.
#[derive(Default)]
struct Fit {
    /// Grows with the terms of each sum that it gives, since a long sum is not met by chance.
    support: f64,
    /// Numbers that equal the only one above them.
    copies: usize,
    /// Numbers that are neither a sum, a mean nor a count.
    misses: f64,
}

/// What a row says of itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// Nothing.
    Unlabelled,
    /// A word such as "Total", which a customer or a plan may have too.
    Total,
    /// The same, where a total is to be expected: it names the group above it, or others have been found.
    ExpectedTotal,
    /// A word such as "Average".
    Mean,
}

/// The sums of the rows so far.
#[derive(Default)]
pub struct Totals {
    running: Vec<Running>,
    starts: Vec<Start>,
    /// The rows that have been summed and passed on.
    earlier_rows: usize,
}

impl Totals {
    pub fn new(width: usize) -> Self {
        Self {
            running: (0..width).map(|_| Running::default()).collect(),
            starts: vec![Start { rows: 0, sums: vec![Sum::default(); width] }],
            earlier_rows: 0,
        }
    }

    /// Sums `columns`, of which only the last `kept` rows will stay in hand.
    pub fn carry(&mut self, columns: &Columns, kept: usize) {
        self.sums(columns);
        self.running.iter_mut().for_each(|running| running.rows = kept);
        self.earlier_rows += columns.rows - kept;
    }

    fn sums(&mut self, columns: &Columns) -> Vec<Sum> {
        self.running.iter_mut().zip(&columns.each).map(|(running, column)| running.update(column)).collect()
    }

    /// Whether the row that comes below `columns` is a subtotal. If so, a new group starts.
    pub fn take_subtotal(&mut self, cells: &[String], columns: &Columns) -> bool {
        let mut labels: Vec<_> =
            cells.iter().filter(|cell| !cell.is_empty() && Sum::of(cell).numbers == 0.0).collect();
        let has_numbers = labels.len() < cells.iter().filter(|cell| !cell.is_empty()).count();
        // A merged cell repeats its label.
        labels.dedup();
        let (&[label], true, 1..) = (&labels[..], has_numbers, columns.rows) else { return false };
        let above = columns.row(columns.rows - 1);
        let names_group = label
            .match_indices(' ')
            .any(|(at, _)| above.iter().any(|cell| *cell == label[..at] || *cell == label[at + 1..]));
        let claim = if names_group || self.starts.len() > 1 { Claim::ExpectedTotal } else { Claim::Total };
        let is_unmistakable = word_in(label.as_bytes()).is_some_and(|word| word < UNMISTAKABLE_WORDS)
            || label.eq_ignore_ascii_case("grand total");
        let Some(start) =
            self.start_of_group(cells, claim, columns, &[]).or(is_unmistakable.then_some(usize::MAX))
        else {
            return false;
        };
        self.starts.truncate(start.saturating_add(1));
        if self.starts.len() > MOST_GROUPS {
            self.starts.remove(1);
        }
        let sums = self.sums(columns);
        self.starts.push(Start { rows: self.earlier_rows + columns.rows, sums });
        true
    }

    /// Whether the first of `last`, which are the last rows of `columns`, sums the rows above it.
    pub fn is_total(&mut self, last: &[&[String]], claim: Claim, columns: &Columns) -> bool {
        self.start_of_group(last[0], claim, columns, last).is_some()
    }

    /// The latest start from which `cells` sum the rows of `columns`, less those `beyond`.
    fn start_of_group(
        &mut self,
        cells: &[String],
        claim: Claim,
        columns: &Columns,
        beyond: &[&[String]],
    ) -> Option<usize> {
        let shown: Vec<_> = cells.iter().map(|cell| Sum::of(cell)).collect();
        let rows = self.earlier_rows + columns.rows - beyond.len();
        self.starts.iter().rposition(|start| {
            let mut fit = Fit::default();
            let numbers = shown.iter().zip(&mut self.running).enumerate();
            for (at, (shown, running)) in numbers.filter(|(_, (shown, _))| shown.numbers > 0.0) {
                let all = running.update(&columns.each[at]).plus(-1.0, start.sums[at]);
                let group = beyond.iter().fold(all, |sum, row| sum.plus(-1.0, Sum::of(&row[at])));
                fit.add(shown, &group, rows.saturating_sub(start.rows), claim);
                // Most files end in an ordinary row, which its first number gives away.
                if claim == Claim::Unlabelled && fit.misses > 0.0 {
                    return false;
                }
            }
            rows > start.rows && fit.bears_out(claim)
        })
    }
}

impl Fit {
    fn add(&mut self, shown: &Sum, group: &Sum, rows: usize, claim: Claim) {
        let is_mean = |leeway| group.gives(shown, group.numbers, leeway);
        if claim == Claim::Mean {
            *if is_mean(0.5) { &mut self.support } else { &mut self.misses } += 1.0;
        } else if group.gives(shown, 1.0, if shown.terms > 0.0 { 0.5 } else { 0.0 }) {
            self.support += shown.terms * (group.terms - 1.0).clamp(0.0, 8.0);
            self.copies += usize::from(group.terms == 1.0);
        } else if claim == Claim::Unlabelled || !(is_mean(0.0) || shown.by_mark.contains(&(rows as f64))) {
            self.misses += 1.0;
        }
    }

    /// A report may also show a ratio of totals, so a miss is outweighed by enough support.
    fn bears_out(&self, claim: Claim) -> bool {
        match claim {
            Claim::Unlabelled => self.support >= 3.0,
            Claim::ExpectedTotal if self.misses == 0.0 && self.copies > 0 => true,
            _ => self.support > 3.0 * self.misses,
        }
    }
}

/// Whether a row opens with a word for a total. This looks at every row, and nearly always at its first cell alone.
pub fn may_be_subtotal(text: &[u8], cells: &[Span]) -> bool {
    let mut texts = cells.iter().map(|&cell| bytes_of(text, cell).trim_ascii());
    match texts.next() {
        Some([]) => texts.any(|cell| word_in(cell).is_some()),
        first => first.and_then(word_in).is_some(),
    }
}

/// The place in [`WORDS`] of the first or last word of `cell`.
fn word_in(cell: &[u8]) -> Option<usize> {
    let (first, last) = (cell.first()?, cell.last()?);
    if last.is_ascii_digit() && (first.is_ascii_digit() || !cell.contains(&b' ')) {
        return None;
    }
    let mut words = cell.strip_suffix(b":").unwrap_or(cell).split(|&byte| byte == b' ');
    // Chinese puts no space between the group and the word.
    let find = |word: &[u8]| match word.last()?.is_ascii() {
        true => WORDS.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(word)),
        false => WORDS.iter().position(|known| word.ends_with(known.as_bytes())),
    };
    words.next().and_then(find).or_else(|| words.next_back().and_then(find))
}
