//! The texts of a column of any length, counted in bounded memory, for deciding how it writes its values.
//!
//! The first texts are kept as they are. After that, a few of each sort are kept, and the rows of the others are
//! counted with those. How many rows read in each way, and which was the first to, thus stay exact.

use rustc_hash::FxHashMap;

use crate::cells::dates::{self, DateOrder};
use crate::cells::{numbers, words};
use crate::table::{Codes, Column, Dictionary};

/// The memory for all columns' first texts, and the least and most for one column's.
const ALL_BYTES: usize = 16_000_000;
const COLUMN_BYTES: [usize; 2] = [8_000, 500_000];
/// What a kept text takes beside itself.
const ENTRY_BYTES: usize = 64;
/// How many texts of each sort are kept.
const EXAMPLES: usize = 4;
/// A text longer than this is no number or date.
const LONGEST_VALUE: usize = 48;

/// What some texts have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sort {
    /// The ways in which they can be read.
    readings: [bool; 12],
    /// The first and last parts of the likes of 24/03/05.
    short_date: Option<[u8; 2]>,
    /// The text with nines for digits, which shows its unit and its size. None once there are too many patterns.
    pattern: Option<Vec<u8>>,
}

impl Sort {
    fn of(text: &str) -> Self {
        let [point, comma] = numbers::parse_both(text);
        let [month_first, day_first, year_first] =
            [DateOrder::MonthFirst, DateOrder::DayFirst, DateOrder::YearFirst]
                .map(|order| dates::parse(text, order));
        let is_serial = point.is_some() && dates::parse_number(text).is_some();
        let nines = text.bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte });
        Self {
            readings: [
                point.is_some(),
                comma.is_some(),
                point == comma,
                month_first.is_some(),
                day_first.is_some(),
                year_first.is_some(),
                month_first == day_first,
                is_serial,
                text.is_ascii(),
                numbers::is_code(text),
                text.contains(['.', ',']),
                point.is_none() && words::means_nothing(text),
            ],
            short_date: dates::short_parts(text).map(|[first, _, last]| [first, last]),
            pattern: (text.len() <= LONGEST_VALUE).then(|| nines.collect()),
        }
    }
}

/// One column.
pub struct Tally {
    name: String,
    dictionary: Dictionary,
    counts: Vec<u32>,
    codes: FxHashMap<Box<str>, usize>,
    /// The bytes left for first texts.
    room: usize,
    most_sorts: usize,
    /// For each sort, how many of its texts were kept, and the code of the last.
    sorts: FxHashMap<Sort, (usize, usize)>,
}

impl Tally {
    /// An empty tally for one of a table's `width` columns.
    pub fn new(name: String, width: usize) -> Self {
        let room = (ALL_BYTES / width).clamp(COLUMN_BYTES[0], COLUMN_BYTES[1]);
        Self {
            name,
            dictionary: Dictionary::default(),
            counts: vec![0],
            codes: FxHashMap::from_iter([("".into(), 0)]),
            room,
            most_sorts: room / (2 * EXAMPLES * ENTRY_BYTES),
            sorts: FxHashMap::default(),
        }
    }

    /// Counts the next rows.
    pub fn add(&mut self, column: &Column) {
        for (text, count) in column.dictionary.iter().zip(column.counts()) {
            let code = self.codes.get(text).copied().unwrap_or_else(|| self.place(text));
            self.counts[code] += count;
        }
    }

    /// The code that a new text is counted under.
    fn place(&mut self, text: &str) -> usize {
        if self.room > 0 {
            self.room = self.room.saturating_sub(text.len() + ENTRY_BYTES);
            return self.keep(text);
        }
        let mut sort = Sort::of(text);
        if self.sorts.len() >= self.most_sorts && !self.sorts.contains_key(&sort) {
            sort.pattern = None;
        }
        match self.sorts.get(&sort).copied().unwrap_or_default() {
            (EXAMPLES, code) => code,
            (kept, _) => {
                let code = self.keep(text);
                self.sorts.insert(sort, (kept + 1, code));
                code
            }
        }
    }

    fn keep(&mut self, text: &str) -> usize {
        let code = self.dictionary.push(text) as usize;
        self.codes.insert(text.into(), code);
        self.counts.push(0);
        code
    }

    /// A column with as many rows of each text.
    pub fn into_column(self) -> Column {
        Column::untyped(self.name, Codes::runs(&self.counts), self.dictionary)
    }
}
