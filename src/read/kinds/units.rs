//! Finds the unit of a column such as `36.4 GB`, and tells it from labels and codes such as `3G` and `Plan 2`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::problem::Problem;
use crate::cells::quantity::{Quantity, Term};
use crate::cells::scales::{Dimension, HOUR, Scale};
use crate::cells::unit::without_label;
use crate::cells::{Unit, currencies, names, numbers, words};
use crate::problem;
use crate::table::Column;

/// How many different cells are looked at.
const SAMPLE: usize = 1000;
/// So few values that repeat, such as 12, 24 and 36 months, are a choice of plans or sizes.
const FEW: usize = 6;
/// More values than labels such as `3G` run to.
const MANY: usize = 12;
/// Chinese words that make a number a name: number 12, floor 3, class 2, March.
const ORDINALS: &str = "号|號|楼|樓|栋|棟|室|班|区|區|期|组|組|月|月份|番";

/// The unit that the column's cells show. Unless told to `insist`, there is none if they look like labels.
pub fn find(column: &Column, counts: &[u32], insist: bool) -> Option<Unit> {
    let sampled = column.dictionary.iter().zip(counts).skip(1).step_by(counts.len() / SAMPLE + 1);
    let filled = sampled.filter(|(text, _)| !words::means_nothing(text));
    // Most columns of words show at once that they hold no numbers.
    let has_digit = |text: &str| words::plain(text).contains(|c: char| c.is_ascii_digit());
    if !insist && !filled.clone().take(20).any(|(text, _)| has_digit(text)) {
        return None;
    }
    let texts: Vec<_> = filled.map(|(text, &rows)| (words::plain(text), rows as usize)).collect();
    let lowered: Vec<_> = texts.iter().map(|(text, _)| text.to_lowercase()).collect();
    let cells = texts
        .iter()
        .zip(&lowered)
        .filter_map(|((text, rows), lower)| Some(Cell { text, quantity: Quantity::of(lower)?, rows: *rows }));
    let sample = Sample {
        cells: cells.collect(),
        rows: texts.iter().map(|(_, rows)| rows).sum(),
        distinct: counts.len() - 1,
        is_named_measure: names::names_measure(&column.name),
    };
    sample.commonest_unit().filter(|unit| insist || sample.measures_in(*unit))
}

/// Money is an amount even where it is all written out, since the next file may hold the likes of `$1.2K`.
pub fn of_plain_numbers(column: &Column) -> Unit {
    let has_currency = |text: &str| {
        let lower = words::plain(text).to_lowercase();
        Quantity::of(&lower).is_some_and(|quantity| has_common_currency(&quantity))
    };
    if column.dictionary.iter().skip(1).take(3).any(has_currency) { Unit::AMOUNT } else { Unit::NONE }
}

/// The notice for a column of amounts in which two cells cannot be of one currency.
pub fn mixed_currencies(column: &Column) -> Option<Problem> {
    let labels = Unit::AMOUNT.labels();
    let synonyms_of = |text: &str| {
        let lower = words::plain(text).to_lowercase();
        Some(currencies::synonyms(currency_of(&Quantity::of(&lower)?, &labels)?))
    };
    let sampled = column.dictionary.iter().skip(1).step_by(column.dictionary.len() / SAMPLE + 1);
    let mut marked =
        sampled.filter_map(|text| Some((text, synonyms_of(text).filter(|all| !all.is_empty())?)));
    let (value, first) = marked.next()?;
    // Signs are shared between currencies, and codes are not.
    let is_code = |name: &&&str| name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let (other, _) =
        marked.find(|(_, names)| !names.iter().filter(is_code).any(|code| first.contains(code)))?;
    Some(problem!(
        "mixed-currencies",
        "“{column}” holds amounts in different currencies, such as “{value}” and “{other}”, and they were not converted. Convert them to one currency before they are compared or summed.",
        column = column.name,
        value = value,
        other = other,
    ))
}

fn has_common_currency(quantity: &Quantity) -> bool {
    currency_of(quantity, &Unit::AMOUNT.labels()).is_some()
}

/// The one of `labels` that stands before or after the number.
fn currency_of<'a>(quantity: &Quantity<'a>, labels: &[&str]) -> Option<&'a str> {
    if labels.contains(&quantity.prefix) {
        return Some(quantity.prefix);
    }
    let word = quantity.terms().last()?.word;
    let label = &word[without_label(word, labels).len()..];
    (!label.is_empty()).then(|| label.trim_start_matches([' ', '.', ',']))
}

struct Cell<'a> {
    text: &'a str,
    quantity: Quantity<'a>,
    rows: usize,
}

impl Cell<'_> {
    fn first(&self) -> Term<'_> {
        self.quantity.terms().first().copied().unwrap_or_default()
    }

    /// The unit that this cell alone shows.
    fn unit(&self) -> Option<Unit> {
        let (prefix, word) = (self.quantity.prefix, self.first().word);
        let is_size = |word: &str| word.is_empty() || Scale::ONE.size_of(word).is_some();
        if self.quantity.clock.is_some() {
            return Some(Unit::SECOND);
        }
        if has_common_currency(&self.quantity) && is_size(without_label(word, &Unit::AMOUNT.labels())) {
            return Some(Unit::AMOUNT);
        }
        if !prefix.is_empty() {
            return label(prefix);
        }
        match Scale::meanings(word) {
            [] if word.is_empty() => None,
            [] => {
                label(word.split_once(' ').filter(|(size, _)| is_size(size)).map_or(word, |(_, rest)| rest))
            }
            [only] if only.dimension == Dimension::Count => Some(Unit::AMOUNT),
            [only] => Unit::new(only.name),
            // An m or a b means what the other cells say.
            _ => None,
        }
    }

    /// Whether it is a duration in several parts that starts below a month, as `2d 3h` does.
    fn is_short_compound(&self) -> bool {
        let is_short = |term: &Term| Unit::SECOND.scale().size_of(term.word).is_some_and(|size| size <= HOUR);
        let terms = self.quantity.terms();
        terms.len() > 1 && terms.iter().any(|term| term.word != "m" && is_short(term))
    }

    /// Whether its number has decimals or thousands marks.
    fn has_marks(&self) -> bool {
        !numbers::is_digits(self.first().number)
    }

    /// Whether its number ends as money does, with cents or a group of thousands.
    fn is_like_money(&self) -> bool {
        let number = self.first().number;
        number.rfind(|c: char| !c.is_ascii_digit()).is_some_and(|mark| number[mark..].chars().count() > 2)
    }
}

/// The unit that is known only by this word.
fn label(word: &str) -> Option<Unit> {
    let is_word = word.contains(char::is_alphabetic) && !word.contains([' ', '@', '_', '#', '-', '.']);
    let unit = Unit::new(word).filter(|unit| unit.scale() == Scale::ONE && *unit != Unit::AMOUNT);
    unit.filter(|_| currencies::is_known(word) || (is_word && !words::listed(ORDINALS, word)))
}

/// Some of a column's cells.
struct Sample<'a> {
    /// Those that have the shape of a quantity.
    cells: Vec<Cell<'a>>,
    /// The rows of all the sampled cells.
    rows: usize,
    /// The column's number of different cells.
    distinct: usize,
    is_named_measure: bool,
}

impl Sample<'_> {
    fn commonest_unit(&self) -> Option<Unit> {
        let clocks: Vec<_> = self.cells.iter().filter_map(|cell| cell.quantity.clock).collect();
        let ambiguous = clocks.iter().filter(|clock| clock.is_ambiguous).count();
        // Beside 1:02:03, 54:36 has dropped its hours.
        if ambiguous > 0 && ambiguous < clocks.len() {
            return Some(Unit::STOPWATCH);
        }
        if !clocks.is_empty() || self.cells.iter().any(Cell::is_short_compound) {
            return Some(Unit::SECOND);
        }
        let mut votes = FxHashMap::<Unit, usize>::default();
        for cell in &self.cells {
            if let Some(unit) = cell.unit() {
                *votes.entry(unit).or_default() += cell.rows;
            }
        }
        let Some((winner, _)) = votes.iter().max_by_key(|(unit, rows)| (**rows, unit.as_str())) else {
            return self.unit_of_letter();
        };
        // The plural also reads the singular.
        let plural = Unit::new(&format!("{}s", winner.as_str())).filter(|plural| votes.contains_key(plural));
        plural.or(Some(*winner))
    }

    /// With no other word to go by, 1.2M is millions, and 12m is 12 of something.
    fn unit_of_letter(&self) -> Option<Unit> {
        let cell = self.cells.iter().find(|cell| !Scale::meanings(cell.first().word).is_empty())?;
        if cell.text.contains(['M', 'B']) { Some(Unit::AMOUNT) } else { Unit::new(cell.first().word) }
    }

    /// Whether the cells are measurements in `unit`.
    fn measures_in(&self, unit: Unit) -> bool {
        let is_read = |cell: &Cell| unit.parse_both(cell.text) != [None; 2];
        let worded = self.cells.iter().filter(|cell| {
            let is_bare = cell.quantity.prefix.is_empty() && cell.first().word.is_empty();
            (!is_bare || cell.quantity.clock.is_some()) && is_read(cell)
        });
        let worded: Vec<_> = worded.collect();
        let worded_rows: usize = worded.iter().map(|cell| cell.rows).sum();
        let Some(&example) = worded.first() else { return false };
        let traits = Traits::of(&worded, self.distinct);
        if unit == Unit::AMOUNT {
            let is_shortened = worded_rows * 20 >= self.rows && self.has_shortened_counts(&worded, &traits);
            return is_shortened || worded.iter().any(|cell| has_common_currency(&cell.quantity));
        }
        // One "2 years" among bare numbers does not say what the rest are in.
        if worded_rows * 2 < self.rows {
            return false;
        }
        match (unit.scale() != Scale::ONE, example.quantity.prefix) {
            (true, _) => self.has_scaled_numbers(&worded, &traits),
            (false, _) if currencies::is_known(unit.as_str()) => self.has_money(unit.as_str(), &traits),
            (false, "") => self.has_counts_of(unit.as_str(), &traits),
            (false, prefix) => prefix.chars().count() <= 3 && self.has_money_by_shape(&traits),
        }
    }

    fn is_choice(&self) -> bool {
        self.distinct <= FEW && self.rows >= 3 * self.distinct
    }

    fn has_many(&self, traits: &Traits) -> bool {
        self.distinct > MANY && !traits.is_coded
    }

    /// `1.2M` and `45K` are counts, but `12B` is a seat and `4K` a screen.
    fn has_shortened_counts(&self, cells: &[&Cell], traits: &Traits) -> bool {
        let is_clear = cells.iter().any(|cell| Scale::meanings(cell.first().word).len() == 1);
        let has_words = cells.iter().any(|cell| cell.first().word.len() > 1);
        !self.is_choice()
            && (traits.has_marks
                || has_words
                || ((is_clear || self.is_named_measure) && self.has_many(traits)))
    }

    fn has_scaled_numbers(&self, cells: &[&Cell], traits: &Traits) -> bool {
        let is_full_clock = |cell: &&Cell| cell.quantity.clock.is_some_and(|clock| !clock.is_ambiguous);
        // A single letter after a whole number may be a label's, as in 3G.
        let is_clear = |cell: &&Cell| cell.first().word.len() != 1 || cell.quantity.terms().len() > 1;
        cells.iter().any(is_full_clock)
            || (!self.is_choice()
                && (cells.iter().any(is_clear) || traits.has_marks || self.has_many(traits)))
    }

    /// `RM 101` may be a room, `TOP 10` a rank and `Q1` a quarter.
    fn has_money(&self, currency: &str, traits: &Traits) -> bool {
        if !currency.chars().all(char::is_alphabetic) {
            return !traits.is_coded || self.is_named_measure;
        }
        if currency.chars().count() == 1 && currency.is_ascii() {
            return self.has_money_by_shape(traits);
        }
        let is_varied = self.distinct > MANY || traits.largest >= 1000.0;
        traits.is_like_money
            || (self.is_named_measure && !traits.is_padded)
            || (is_varied
                && (traits.is_spaced || traits.has_several_lengths)
                && !traits.is_coded
                && !traits.is_dense)
    }

    /// For a prefix that says little, the numbers or the column's name must speak of money.
    fn has_money_by_shape(&self, traits: &Traits) -> bool {
        let is_named = self.is_named_measure && !traits.is_coded && !traits.is_dense;
        self.distinct > MANY && (is_named || (traits.is_like_money && traits.has_several_lengths))
    }

    /// As in `12 visits` and `25岁`, but not `12A`.
    fn has_counts_of(&self, word: &str, traits: &Traits) -> bool {
        let is_word = !word.is_ascii() || word == "m" || (traits.is_spaced && word.len() > 1);
        self.has_many(traits) && (is_word || traits.has_marks || self.is_named_measure)
    }
}

/// What the numbers in some cells are like.
struct Traits {
    /// Some have decimals or thousands marks.
    has_marks: bool,
    /// A quarter have cents or thousands marks.
    is_like_money: bool,
    /// A space parts them from their word.
    is_spaced: bool,
    /// Some start with a zero.
    is_padded: bool,
    has_several_lengths: bool,
    /// They are padded, or all have the same four or more digits and are not round.
    is_coded: bool,
    /// They are whole and leave few gaps, as a numbering does.
    is_dense: bool,
    largest: f64,
}

impl Traits {
    /// The `cells` are a sample of `distinct` different ones.
    fn of(cells: &[&Cell], distinct: usize) -> Self {
        let most =
            |test: &dyn Fn(&Cell) -> bool| cells.iter().filter(|cell| test(cell)).count() * 2 > cells.len();
        let digits: Vec<_> = cells.iter().map(|cell| cell.first().number).collect();
        let lengths: FxHashSet<_> = digits.iter().map(|number| number.len()).collect();
        let values =
            digits.iter().filter_map(|number| numbers::parse_both(number).into_iter().flatten().next());
        let largest = values.clone().fold(0.0, f64::max);
        let has_marks = cells.iter().any(|cell| cell.has_marks());
        let is_padded = digits.iter().any(|number| number.starts_with('0') && numbers::is_code(number));
        let is_fixed = lengths.len() == 1 && digits[0].len() >= 4 && !has_marks;
        Self {
            has_marks,
            is_like_money: cells.iter().filter(|cell| cell.is_like_money()).count() * 4 >= cells.len(),
            is_spaced: most(&|cell| cell.text.trim().contains(' ')),
            is_padded,
            has_several_lengths: lengths.len() > 1,
            is_coded: is_padded || (is_fixed && !most(&|cell| cell.first().number.ends_with("00"))),
            is_dense: !has_marks && largest - values.fold(largest, f64::min) < 1.5 * distinct as f64,
            largest,
        }
    }
}
