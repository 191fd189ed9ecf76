//! The columns of a log beside its customer and date: which are summarised, and their value at each event.

use super::columns::{LogColumn, MOST_COUNTED_LEVELS};
use super::log::{Event, Log};
use crate::base::privacy::FEWEST_CUSTOMERS;
use crate::base::problem::{Problem, quoted_list};
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::sampling::Seed;
use crate::table::{Codes, Column, Dictionary, Kind};

/// The summarised columns of one log, each kind in the order of their names.
#[derive(Default)]
pub struct Details<'a> {
    /// All of them, as a recipe lists them.
    pub listed: Vec<LogColumn>,
    pub amounts: Vec<Detail>,
    pub dates: Vec<Detail>,
    pub categories: Vec<Category<'a>>,
}

/// A column of a log that has a value.
pub struct Detail {
    pub name: String,
    /// In the order of the events.
    codes: Codes,
    values: Vec<f64>,
}

/// A column of a log that has a label.
pub struct Category<'a> {
    pub name: String,
    /// The levels whose events are counted.
    pub levels: Vec<String>,
    /// In the order of the events.
    codes: Codes,
    dictionary: &'a Dictionary,
    level_of_code: Vec<Option<u8>>,
}

/// A column of a log, with what the recipe says of it and the notation that follows.
struct Choice<'a> {
    listed: LogColumn,
    column: &'a Column,
    notation: Notation,
}

impl<'a> Details<'a> {
    /// The columns that the log's options list, or else those that it shows for `customers` up to `as_of`.
    /// Events at one time are ordered by these columns, so that the order of the rows changes nothing.
    pub fn new(log: &mut Log<'a>, customers: &[u32], as_of: f64, notices: &mut Vec<Problem>) -> Self {
        let choices = choose(log, &log.histories(customers, as_of), notices);
        let hashes: Vec<_> = choices.iter().map(Choice::hashes).collect();
        let rows = log.break_ties(|row| {
            let cells =
                choices.iter().zip(&hashes).map(|(choice, hashes)| hashes[choice.column.codes.get(row)]);
            cells.fold(0, |all: u64, hash| all.rotate_left(7) ^ hash) as i64
        });
        let mut details = Self::default();
        for choice in choices {
            notices.extend(choice.unreadable());
            details.add(choice, &rows);
        }
        details
    }

    fn add(&mut self, Choice { listed, column, notation }: Choice<'a>, rows: &[u32]) {
        let name = listed.name.clone();
        let codes = column.codes.take(rows);
        match notation {
            Notation::Number(..) | Notation::YesNo => {
                self.amounts.push(Detail { name, codes, values: column.values(notation) })
            }
            Notation::Date(..) => {
                let values = column.values(notation).into_iter().map(f64::floor).collect();
                self.dates.push(Detail { name, codes, values })
            }
            Notation::Text => {
                let levels = listed.levels.clone();
                let level_of_code = levels_of_codes(&levels, &column.dictionary);
                self.categories.push(Category {
                    name,
                    levels,
                    codes,
                    dictionary: &column.dictionary,
                    level_of_code,
                })
            }
        }
        self.listed.push(listed);
    }
}

/// The columns to summarise, in the order of their names. Even which they are must depend on no event
/// beyond the `histories`.
fn choose<'a>(log: &Log<'a>, histories: &[&[Event]], notices: &mut Vec<Problem>) -> Vec<Choice<'a>> {
    let options = log.options;
    let listed = options.columns.as_deref().unwrap_or_default();
    let mut listed_at = vec![None; log.table.columns.len()];
    let mut absent = Vec::new();
    let names: Vec<_> = listed.iter().map(|listed| &listed.name).collect();
    for (listed, found) in listed.iter().zip(log.table.find_all(&names)) {
        match found {
            Some(at) => listed_at[at] = Some(listed),
            None => absent.push(&listed.name),
        }
    }
    if !absent.is_empty() && !options.detect_others {
        notices.push(problem!(
            "log-lacks-columns",
            "The log “{value}” lacks {columns}, so nothing was computed from {count|that column|those columns}.",
            value = log.name,
            columns = quoted_list(&absent),
            count = absent.len()
        ));
    }
    let is_detected = |column: &Column| {
        let is_filled =
            || histories.iter().copied().flatten().any(|event| column.codes.get(event.row as usize) != 0);
        ![&log.id.name, &log.date.name].contains(&&column.name)
            && matches!(column.kind, Kind::Number | Kind::Category | Kind::Date | Kind::Constant)
            && (options.detect_others || (options.columns.is_none() && is_filled()))
    };
    let choice_of = |(column, listed): (&'a Column, Option<&LogColumn>)| match listed {
        Some(listed) => {
            Some(Choice { listed: listed.clone(), column, notation: listed.notation_for(column) })
        }
        None => is_detected(column).then(|| Choice::detected(column, histories)),
    };
    let mut choices: Vec<_> = log.table.columns.iter().zip(listed_at).filter_map(choice_of).collect();
    choices.sort_by_cached_key(|choice| names::key(&choice.listed.name));
    choices
}

impl<'a> Choice<'a> {
    fn detected(column: &'a Column, histories: &[&[Event]]) -> Self {
        let notation = column.notation;
        let levels = if notation == Notation::Text { common_levels(column, histories) } else { Vec::new() };
        Self { listed: LogColumn::new(column.name.clone(), notation, levels), column, notation }
    }

    /// For each code, a hash of its value that is the same in any spelling.
    fn hashes(&self) -> Vec<u64> {
        self.column
            .dictionary
            .iter()
            .map(|text| Seed(0).of(&self.notation.key(text).unwrap_or_default()).0)
            .collect()
    }

    /// The notice for cells that the log by itself could read, but that are not what the recipe expects.
    fn unreadable(&self) -> Option<Problem> {
        let own = self.column.notation;
        if self.notation == own || self.notation == Notation::Text {
            return None;
        }
        let is_lost = |&code: &usize| {
            let text = self.column.dictionary.get(code);
            self.notation.value(text).is_none()
                && !words::means_nothing(text)
                && (own == Notation::Text || own.value(text).is_some())
        };
        let lost: Vec<_> = (1..self.column.dictionary.len()).filter(is_lost).collect();
        Some(self.column.unreadable(*lost.first()?, &lost))
    }
}

/// The levels of `column` that enough customers have had, in order; none if it has too many to count each.
fn common_levels(column: &Column, histories: &[&[Event]]) -> Vec<String> {
    let levels = column.levels();
    let mut customers = vec![0; levels.keys.len()];
    let mut last_customer = vec![usize::MAX; levels.keys.len()];
    let mut seen = 0;
    for (customer, events) in histories.iter().enumerate() {
        for level in events.iter().filter_map(|event| levels.of_code[column.codes.get(event.row as usize)]) {
            let level = level as usize;
            if std::mem::replace(&mut last_customer[level], customer) != customer {
                seen += usize::from(customers[level] == 0);
                customers[level] += 1;
            }
        }
        if seen > MOST_COUNTED_LEVELS {
            return Vec::new();
        }
    }
    let common =
        levels.keys.into_iter().zip(customers).filter(|&(_, customers)| customers >= FEWEST_CUSTOMERS);
    let mut keys: Vec<_> = common.map(|(key, _)| key).collect();
    keys.sort_unstable();
    keys
}

/// For each text in `dictionary`, its place among `levels`.
fn levels_of_codes(levels: &[String], dictionary: &Dictionary) -> Vec<Option<u8>> {
    if levels.is_empty() {
        return Vec::new();
    }
    let keys: Vec<_> = levels.iter().map(|level| words::key(level)).collect();
    let level_of = |text| {
        let key = Notation::Text.key(text)?;
        // A key need not be its own key: that of "etc.." is "etc.".
        let place =
            levels.iter().position(|level| *level == key).or(keys.iter().position(|own| *own == key))?;
        Some(place as u8)
    };
    dictionary.iter().map(level_of).collect()
}

impl Detail {
    /// NaN for a blank.
    pub fn of(&self, event: &Event) -> f64 {
        self.values[self.codes.get(event.place as usize)]
    }

    /// The sum over `events`, blanks aside.
    pub fn sum(&self, events: &[Event]) -> f64 {
        events.iter().map(|event| self.of(event)).filter(|value| !value.is_nan()).sum()
    }
}

impl<'a> Category<'a> {
    /// The label of `event`, as typed.
    pub fn text(&self, event: &Event) -> &'a str {
        self.dictionary.get(self.codes.get(event.place as usize))
    }

    /// How many of `events` have the level that stands at `level`.
    pub fn count(&self, events: &[Event], level: usize) -> f64 {
        let has_level =
            |event: &&Event| self.level_of_code[self.codes.get(event.place as usize)] == Some(level as u8);
        events.iter().filter(has_level).count() as f64
    }
}
