//! Decides what each column holds, from all of its cells.

use rustc_hash::FxHashSet;

use super::dates::{self, DateOrder};
use super::numbers::{self, Decimal};
use super::{Column, Evidence, Kind, Notation, ReadOptions, names, words};
use crate::problem;
use crate::problem::Problem;

/// Fewer rows than this are all different by chance, so their being so shows nothing.
const ENOUGH_ROWS: usize = 12;

/// Sets every column's kind, notation and counts. `continental` says that the separator is a semicolon,
/// which is the last resort in choosing between 1,5 and 1.5 or between day and month.
pub fn decide(
    columns: &mut [Column],
    forced: &[Option<Kind>],
    options: &ReadOptions,
    continental: bool,
) -> Vec<Problem> {
    let surveys: Vec<_> =
        columns.iter().zip(forced).map(|(column, &forced)| Survey::of(column, forced)).collect();
    // What other columns show settles a column that reads both ways.
    let shown_by_file = |reads| {
        let shown: Vec<_> =
            surveys.iter().filter(|survey| survey.reads == reads).filter_map(Survey::shown).collect();
        shown.first().copied().filter(|first| shown.iter().all(|other| other == first))
    };
    let (file_decimal, file_order) = (shown_by_file(Reads::Numbers), shown_by_file(Reads::Dates));
    let mut notices = Vec::new();
    for ((column, survey), &forced) in columns.iter_mut().zip(&surveys).zip(forced) {
        column.notation = match survey.reads {
            Reads::Numbers => {
                let comma_inside =
                    survey.both_ways.is_some_and(|code| column.dictionary.get(code).contains(','));
                let chosen = options.decimal.map(|decimal| usize::from(decimal == Decimal::Comma));
                let (way, evidence) =
                    survey.settle(chosen, file_decimal, usize::from(continental && comma_inside));
                Notation::Number(DECIMALS[way], evidence)
            }
            Reads::Dates => {
                let dotted = survey.both_ways.is_some_and(|code| column.dictionary.get(code).contains('.'));
                let chosen = options.date_order.map(|order| usize::from(order == DateOrder::DayFirst));
                let (way, evidence) =
                    survey.settle(chosen, file_order.or(dotted.then_some(1)), usize::from(continental));
                Notation::Date(ORDERS[way], evidence)
            }
            Reads::Words if is_yes_no(column) => Notation::YesNo,
            Reads::Words => Notation::Text,
        };
        measure(column, &survey.counts, forced);
        notices.extend(survey.notices(column, continental));
        notices.extend(rounded_ids(column));
    }
    notices
}

const DECIMALS: [Decimal; 2] = [Decimal::Point, Decimal::Comma];
const ORDERS: [DateOrder; 2] = [DateOrder::MonthFirst, DateOrder::DayFirst];

#[derive(Clone, Copy, PartialEq)]
enum Reads {
    Numbers,
    Dates,
    Words,
}

/// How a column's cells fare under the two notations of numbers, or of dates.
struct Survey {
    reads: Reads,
    counts: Vec<u32>,
    /// Rows that only the first, and only the second, notation can read.
    only: [usize; 2],
    /// A cell that the two read differently.
    both_ways: Option<usize>,
    /// Cells that neither reads and that are not a word for a blank.
    strays: Vec<usize>,
}

impl Survey {
    fn of(column: &Column, forced: Option<Kind>) -> Self {
        let counts = column.counts();
        let numbers = |insist| {
            Self::attempt(Reads::Numbers, column, &counts, insist, |text| {
                let point = numbers::parse(text, Decimal::Point);
                [
                    point,
                    if text.bytes().any(|byte| byte == b'.' || byte == b',') {
                        numbers::parse(text, Decimal::Comma)
                    } else {
                        point
                    },
                ]
            })
        };
        let dates = |insist: bool, serial: bool| {
            Self::attempt(Reads::Dates, column, &counts, insist, |text| {
                // Small serial days are far likelier to be counts.
                let number =
                    || dates::parse_number(text).filter(|&day| serial && (insist || day > -15_000.0));
                ORDERS.map(|order| dates::parse(text, order).or_else(number))
            })
        };
        let found = match forced {
            Some(Kind::Number) => numbers(true),
            Some(Kind::Date) => dates(true, true),
            Some(_) => None,
            None => {
                let labelled = names::names_customer(&column.name) || names::names_code(&column.name);
                let as_dates = (!labelled).then(|| dates(false, names::names_date(&column.name))).flatten();
                // Fixed-width exports pad amounts with zeros too.
                let is_amount = !labelled && names::names_measure(&column.name);
                as_dates.or_else(|| (is_amount || !holds_codes(column)).then(|| numbers(false)).flatten())
            }
        };
        found.unwrap_or(Self {
            reads: Reads::Words,
            counts,
            only: [0; 2],
            both_ways: None,
            strays: Vec::new(),
        })
    }

    /// Tries every distinct cell. Unless told to `insist`, gives up on a column that is not mostly readable.
    fn attempt(
        reads: Reads,
        column: &Column,
        counts: &[u32],
        insist: bool,
        read: impl Fn(&str) -> [Option<f64>; 2],
    ) -> Option<Self> {
        let filled = column.codes.len() - counts[0] as usize;
        let (mut only, mut both_ways, mut strays) = ([0; 2], None, Vec::new());
        let (mut good_values, mut good_rows, mut stray_rows) = (0, 0, 0);
        for (code, text) in column.dictionary.iter().enumerate().skip(1) {
            let rows = counts[code] as usize;
            match read(text) {
                [None, None] => {
                    // Digits that are no date show that the dates were numbers by coincidence.
                    let zero = text.bytes().all(|byte| byte == b'0');
                    if !insist
                        && reads == Reads::Dates
                        && !zero
                        && numbers::is_digits(text)
                        && good_values < 200 * (strays.len() + 1)
                    {
                        return None;
                    }
                    if !zero && !words::means_nothing(text) {
                        strays.push(code);
                        stray_rows += rows;
                    }
                    if !insist && strays.len() > 2 && stray_rows * 10 > filled {
                        return None;
                    }
                    continue;
                }
                [Some(_), None] => only[0] += rows,
                [None, Some(_)] => only[1] += rows,
                [first, second] if first != second => both_ways = both_ways.or(Some(code)),
                _ => {}
            }
            good_values += 1;
            good_rows += rows;
        }
        // Among a few numbers, a word that recurs is one more label, as in 0, 1, 2, 3+.
        let one_of_few = good_values <= 10
            && strays.iter().any(|&code| counts[code] > 1 && counts[code] as usize * 100 > filled);
        let mostly = stray_rows * 10 <= filled
            || (stray_rows == 1 && good_rows >= 4)
            || good_values >= 10 * strays.len();
        (insist || (good_rows > 0 && mostly && !one_of_few)).then(|| Self {
            reads,
            counts: counts.to_vec(),
            only,
            both_ways,
            strays,
        })
    }

    /// The notation that the column's own cells point to.
    fn shown(&self) -> Option<usize> {
        (self.only != [0; 2]).then_some(usize::from(self.only[1] > self.only[0]))
    }

    fn settle(&self, chosen: Option<usize>, by_file: Option<usize>, assumed: usize) -> (usize, Evidence) {
        match self.shown().or(chosen).or(by_file) {
            Some(way) => (way, Evidence::Shown),
            None => (assumed, if self.both_ways.is_some() { Evidence::Assumed } else { Evidence::Unneeded }),
        }
    }

    fn notices(&self, column: &Column, continental: bool) -> Vec<Problem> {
        let mut notices = Vec::new();
        let (Notation::Number(_, evidence) | Notation::Date(_, evidence)) = column.notation else {
            return notices;
        };
        if let Some(&first) = self.strays.first() {
            notices.push(column.unreadable(first, &self.strays));
        }
        let mixed = self.only.iter().all(|&rows| rows > 0);
        let Some(value) = self
            .both_ways
            .map(|code| column.dictionary.get(code))
            .filter(|_| mixed || evidence == Evidence::Assumed)
        else {
            return notices;
        };
        let reading = column.notation.key(value);
        if self.reads == Reads::Dates {
            notices.push(problem!(
                "ambiguous-date",
                "“{column}” does not show whether the day or the month comes first: “{value}” was read as {reading}. If that is wrong, set the date order.",
                column = column.name, value = value, reading = reading,
            ));
        } else if mixed || continental || value.contains(',') {
            notices.push(problem!(
                "ambiguous-number",
                "“{column}” does not show whether its mark is for decimals or thousands: “{value}” was read as {reading}. If that is wrong, set the decimal mark.",
                column = column.name, value = value, reading = reading,
            ));
        }
        notices
    }
}

/// The notice for IDs that a spreadsheet has turned into the likes of 1.23457E+17.
fn rounded_ids(column: &Column) -> Option<Problem> {
    let is_rounded = |text: &&str| {
        column.kind == Kind::Id
            && text.contains("E+")
            && numbers::parse(&text.replace(',', "."), Decimal::Point).is_some()
    };
    Some(problem!(
        "rounded-ids",
        "“{column}” has IDs that a spreadsheet rounded, such as “{value}”, so different customers may share one. Export the file again with that column as text.",
        column = column.name,
        value = column.dictionary.iter().take(20).find(is_rounded)?,
    ))
}

/// Whether the column has digits that must stay as typed. Among fractions, `05` is only padded.
fn holds_codes(column: &Column) -> bool {
    column.dictionary.iter().any(numbers::is_code)
        && !column.dictionary.iter().any(|text| text.contains(['.', ',']))
}

fn is_yes_no(column: &Column) -> bool {
    let answers = column.dictionary.iter().filter(|text| !words::is_empty(text)).map(words::yes_no);
    column.dictionary.len() <= 40
        && answers.collect::<Option<Vec<_>>>().is_some_and(|answers| !answers.is_empty())
}

/// Counts blanks and distinct values under the column's notation, and from them picks its kind.
fn measure(column: &mut Column, counts: &[u32], forced: Option<Kind>) {
    let rows = column.codes.len();
    let mut kind = None;
    if let Notation::Number(..) | Notation::Date(..) = column.notation {
        let mut values = column.values(column.notation);
        column.missing = values
            .iter()
            .zip(counts)
            .filter(|(value, _)| value.is_nan())
            .map(|(_, &count)| count as usize)
            .sum();
        values.retain(|value| !value.is_nan());
        let mut seen = FxHashSet::with_capacity_and_hasher(values.len(), Default::default());
        values.retain(|value| seen.insert(value.to_bits()));
        column.distinct = values.len();
        let is_date = matches!(column.notation, Notation::Date(..));
        kind = forced.or(Some(if is_date { Kind::Date } else { kind_of_numbers(column, &values) }));
        if let Some(Kind::Id | Kind::Category) = kind {
            column.notation = Notation::Text;
        }
    }
    if let Notation::Text | Notation::YesNo = column.notation {
        let blank = column.dictionary.iter().zip(counts).filter(|(text, _)| words::is_empty(text));
        let (blank_values, missing) =
            blank.fold((0, 0), |(values, rows), (_, &count)| (values + 1, rows + count as usize));
        (column.missing, column.distinct) = (missing, column.dictionary.len() - blank_values);
        kind = kind.or(forced).or_else(|| Some(kind_of_words(column)));
        // IDs may differ by letter case alone, so only labels are merged.
        if kind == Some(Kind::Category) {
            column.distinct = column.levels().keys.len();
        }
    }
    let constant = column.distinct == 0
        || (column.distinct == 1 && column.missing == 0 && (rows > 1 || kind != Some(Kind::Id)));
    column.kind = forced.or(kind.filter(|_| !constant)).unwrap_or(Kind::Constant);
}

/// Whether a column that is named for customers has the many values that IDs have.
fn tells_customers_apart(column: &Column) -> bool {
    let filled = column.codes.len() - column.missing;
    let many = if names::key(&column.name).ends_with("id") { 10 } else { 30 };
    names::names_customer(&column.name) && (column.distinct >= many || column.distinct * 2 > filled)
}

/// `values` are distinct.
fn kind_of_numbers(column: &Column, values: &[f64]) -> Kind {
    let (low, high) =
        values.iter().fold((f64::INFINITY, 0.0), |(low, high), &value| (value.min(low), value.max(high)));
    if values.iter().any(|value| value.fract() != 0.0) {
        return Kind::Number;
    }
    let filled = column.codes.len() - column.missing;
    let unique = column.distinct * 10 >= filled * 9;
    // "customer_no" heads IDs, but "calls_per_customer_no" would start at zero.
    if tells_customers_apart(column) && (unique || low > 0.0 || names::key(&column.name).ends_with("id")) {
        return Kind::Id;
    }
    if names::is_customer_word(&column.name) && column.distinct >= 30 && low > 0.0 {
        return Kind::Id;
    }
    // What is left of a row count after filtering still starts near zero.
    if unique && filled >= ENOUGH_ROWS && low * 20.0 <= high && names::names_row_label(&column.name) {
        return Kind::Id;
    }
    if names::names_code(&column.name) && column.distinct > 2 {
        return if unique { Kind::Id } else { Kind::Category };
    }
    let spread = (high - low + 1.0) / column.distinct as f64;
    // Measurements this dense would collide; counters and serial numbers never do.
    let counter =
        low >= 0.0 && column.distinct * 100 >= filled * 99 && spread <= if filled >= 200 { 5.0 } else { 1.1 };
    let fixed_length =
        low >= 1e7 && low.log10().floor() == high.log10().floor() && column.distinct >= ENOUGH_ROWS;
    let round = values.iter().all(|value| value % 100.0 == 0.0);
    let identifies = filled >= ENOUGH_ROWS && (counter || (fixed_length && !round));
    match identifies && !names::names_measure(&column.name) {
        false => Kind::Number,
        // Long codes that so many rows share name branches or products.
        true if column.distinct * 60 < filled => Kind::Category,
        true => Kind::Id,
    }
}

fn kind_of_words(column: &Column) -> Kind {
    let filled = column.codes.len() - column.missing;
    let unique = column.distinct * 10 >= filled * 9;
    let named = names::is_customer_word(&column.name) && column.distinct >= 30;
    if column.notation == Notation::YesNo {
        return Kind::Category;
    }
    if named
        || tells_customers_apart(column)
        || (unique && (names::names_code(&column.name) || holds_codes(column)) && filled > 1)
    {
        return Kind::Id;
    }
    let sample: Vec<_> =
        column.dictionary.iter().skip(1).step_by(column.dictionary.len() / 200 + 1).collect();
    let mean = |measure: fn(&str) -> usize| {
        sample.iter().map(|text| measure(text)).sum::<usize>() as f64 / sample.len().max(1) as f64
    };
    let spaces = mean(|text| text.matches(' ').count());
    // Chinese and Japanese sentences have no spaces.
    let wordy = spaces >= 3.0 || mean(|text| text.chars().filter(|&c| c >= '\u{3000}').count()) >= 10.0;
    let letters = mean(|text| text.chars().filter(|c| c.is_alphabetic()).count());
    match (filled >= ENOUGH_ROWS, unique) {
        (true, true) if wordy || (spaces >= 0.9 && letters >= 4.0) => Kind::Text,
        (true, true) => Kind::Id,
        (true, false) if wordy && column.distinct > 30 && column.distinct * 4 > filled => Kind::Text,
        _ => Kind::Category,
    }
}
