//! Decides what a column holds, once it is known how its values are written.

use super::spread::Spread;
use crate::base::problem::Problem;
use crate::cells::numbers::{self, Decimal};
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::table::{Column, Kind};

/// Fewer rows than this are all different by chance, so their being so shows nothing.
const ENOUGH_ROWS: usize = 12;

/// What the numbers or days of a column come to.
#[derive(Clone, Copy)]
pub struct Summary {
    missing: usize,
    distinct: usize,
    low: f64,
    high: f64,
    are_whole: bool,
    are_hundreds: bool,
}

impl Summary {
    /// Of `values` that occur `counts` times; NaN is a blank.
    pub fn of(values: &[f64], counts: &[u32]) -> Self {
        let (mut missing, mut low, mut high, mut are_whole) = (0, f64::INFINITY, 0.0, true);
        for (&value, &count) in values.iter().zip(counts) {
            if value.is_nan() {
                missing += count as usize;
                continue;
            }
            (low, high) = (if value < low { value } else { low }, if value > high { value } else { high });
            are_whole &= value.trunc() == value;
        }
        let are_hundreds = values.iter().all(|value| value.is_nan() || value % 100.0 == 0.0);
        Self { missing, distinct: count_distinct(values), low, high, are_whole, are_hundreds }
    }
}

/// How many different numbers there are, NaN aside.
///
/// Two spellings of one number are rare, so one bit for each hash rules most values out, and only the rest are sorted.
fn count_distinct(values: &[f64]) -> usize {
    let bits = (values.len().clamp(2, 1 << 24) * 32).ilog2();
    let place = |value: f64| {
        let hash = ((value.to_bits() ^ value.to_bits() >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            >> (64 - bits)) as usize;
        (hash / 32, 1u32 << (hash % 32))
    };
    let numbers = || values.iter().copied().filter(|value| !value.is_nan());
    let mut met = vec![[0; 2]; 1 << (bits - 5)];
    for (word, bit) in numbers().map(place) {
        let [once, twice] = met[word];
        met[word] = [once | bit, twice | once & bit];
    }
    let is_doubtful = |&value: &f64| met[place(value).0][1] & place(value).1 != 0;
    let mut doubtful: Vec<_> = numbers().filter(is_doubtful).map(f64::to_bits).collect();
    doubtful.sort_unstable();
    numbers().count() - doubtful.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

/// Counts blanks and distinct values under the column's notation, and from them picks its kind.
/// `known` spares reading its numbers again.
pub fn measure(column: &mut Column, counts: &[u32], known: Option<Summary>, forced: Option<Kind>) {
    let rows = column.codes.len();
    let mut kind = None;
    if let Notation::Number(..) | Notation::Date(..) = column.notation {
        let summary = known.unwrap_or_else(|| Summary::of(&column.values(column.notation), counts));
        (column.missing, column.distinct) = (summary.missing, summary.distinct);
        let is_date = matches!(column.notation, Notation::Date(..));
        kind = forced.or(Some(if is_date { Kind::Date } else { kind_of_numbers(column, counts, summary) }));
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

fn kind_of_numbers(column: &Column, counts: &[u32], summary: Summary) -> Kind {
    if !summary.are_whole || !column.notation.unit().is_none() {
        return Kind::Number;
    }
    // Most columns are settled without it.
    let measured = || Spread::of(column, counts, column.notation, |_| true).filter(Spread::is_measured);
    let by_name = kind_by_name(column, summary, &measured);
    by_name.or_else(|| kind_by_values(column, summary, &measured)).unwrap_or(Kind::Number)
}

/// The kind of whole numbers that are named as labels, unless their values belie the name.
fn kind_by_name(column: &Column, summary: Summary, measured: &dyn Fn() -> Option<Spread>) -> Option<Kind> {
    let (name, filled) = (&column.name, column.codes.len() - column.missing);
    let unique = column.distinct * 10 >= filled * 9;
    // "customer_no" heads IDs, but "calls_per_customer_no" would start at zero.
    let heads_customers = (tells_customers_apart(column)
        && (unique || summary.low > 0.0 || names::key(name).ends_with("id")))
        || (names::is_customer_word(name) && column.distinct >= 30 && summary.low > 0.0);
    if heads_customers {
        let is_own = words::mentions("cust|client|kunde", &names::key(name));
        let counts_people = !unique
            && names::may_count(name)
            && measured().is_some_and(|spread| !is_own || spread.has_lower_tail());
        return Some(if counts_people { Kind::Number } else { Kind::Id });
    }
    // What is left of a row count after filtering still starts near zero.
    if unique && filled >= ENOUGH_ROWS && summary.low * 20.0 <= summary.high && names::names_row_label(name) {
        return Some(Kind::Id);
    }
    if !names::names_code(name) || column.distinct <= 2 {
        return None;
    }
    if names::ends_with_phone(name) {
        let are_dialled = summary.low >= 1e6 && !summary.are_hundreds;
        if !(are_dialled || (unique && !names::names_measure(name))) || measured().is_some() {
            return Some(Kind::Number);
        }
    }
    Some(if unique { Kind::Id } else { Kind::Category })
}

/// The kind of whole numbers that behave as labels, under a name that does not say so.
fn kind_by_values(column: &Column, summary: Summary, measured: &dyn Fn() -> Option<Spread>) -> Option<Kind> {
    let Summary { low, high, are_hundreds, .. } = summary;
    let filled = column.codes.len() - column.missing;
    if filled < ENOUGH_ROWS || names::names_measure(&column.name) {
        return None;
    }
    let spread = (high - low + 1.0) / column.distinct as f64;
    // Measurements this dense would collide; counters and serial numbers never do.
    let counter =
        low >= 0.0 && column.distinct * 100 >= filled * 99 && spread <= if filled >= 200 { 5.0 } else { 1.1 };
    let fixed_length =
        low >= 1e7 && low.log10().floor() == high.log10().floor() && column.distinct >= ENOUGH_ROWS;
    let identifies = counter || (fixed_length && !are_hundreds && measured().is_none());
    // Long codes that so many rows share name branches or products.
    identifies.then_some(if column.distinct * 60 < filled { Kind::Category } else { Kind::Id })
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

/// The notice for IDs that a spreadsheet has turned into the likes of 1.23457E+17.
pub fn rounded_ids(column: &Column) -> Option<Problem> {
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
pub fn holds_codes(column: &Column) -> bool {
    column.dictionary.iter().any(numbers::is_code)
        && !column.dictionary.iter().any(|text| text.contains(['.', ',']))
}
