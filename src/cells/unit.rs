//! The unit of a column of numbers, and the value that a cell has in it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::currencies;
use super::numbers::{self, CURRENCY_SIGNS, CURRENCY_WORDS, Decimal};
use super::quantity::Quantity;
use super::scales::{Dimension, Scale};
use super::text::plain;

/// Conversion leaves noise in the last digits. A value below the first of a pair is rounded to one part in the second.
pub const ROUNDING: [(f64, f64); 4] = [(1e3, 1e10), (1e6, 1e7), (1e9, 1e4), (1e14, 1e1)];

/// What a number with no word beside it is made of, apart from digits.
pub const BARE_MARKS: &str = "-+−.,'’ ()eE";

/// The currencies that plain numbers may have.
static COMMON_CURRENCIES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let words = CURRENCY_WORDS.split('|').filter(|word| !word.ends_with('.')).map(str::to_lowercase);
    CURRENCY_SIGNS.chars().map(String::from).chain(words).collect()
});

/// What a column's numbers count, by its name in lower case: `gb`, `day`, `rp`.
/// A model keeps it, and reads every later file in that unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit([u8; Self::LONGEST]);

impl Unit {
    /// The most bytes in a name. A shorter one is padded with zeros.
    const LONGEST: usize = 23;

    /// That of plain numbers.
    pub const NONE: Self = Self([0; Self::LONGEST]);
    /// Money in a common currency, or counts, either of which may be shortened as in `$592.1K`.
    pub const AMOUNT: Self = Self::named("¤");
    /// Seconds, where `4:05` is hours and minutes, as it is to a spreadsheet.
    pub const SECOND: Self = Self::named("second");
    /// Seconds, where `4:05` is minutes and seconds.
    pub const STOPWATCH: Self = Self::named("m:s");

    const fn named(name: &str) -> Self {
        let mut bytes = [0; Self::LONGEST];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self(bytes)
    }

    /// The unit of this name, unless the name is too long for one.
    pub fn new(name: &str) -> Option<Self> {
        (name.len() <= Self::LONGEST).then(|| Self::named(name))
    }

    /// Its name, which is empty for plain numbers.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().take_while(|&&byte| byte != 0).count();
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// Whether it is that of plain numbers.
    #[inline]
    pub fn is_none(&self) -> bool {
        self.0[0] == 0
    }

    /// The number of these units that `text` stands for. A bare number is taken to be in them already.
    #[inline]
    pub fn parse(&self, text: &str, decimal: Decimal) -> Option<f64> {
        let as_plain = self.is_none() || *self == Self::AMOUNT || is_bare(text);
        let number = if as_plain { numbers::parse(text, decimal) } else { None };
        if number.is_some() || self.is_none() { number } else { self.parse_worded(text, [decimal])[0] }
    }

    /// [`Unit::parse`] with a decimal point, and with a decimal comma.
    #[inline]
    pub fn parse_both(&self, text: &str) -> [Option<f64>; 2] {
        let as_plain = self.is_none() || *self == Self::AMOUNT || is_bare(text);
        match if as_plain { numbers::parse_both(text) } else { [None; 2] } {
            [None, None] if !self.is_none() => self.parse_worded(text, [Decimal::Point, Decimal::Comma]),
            both => both,
        }
    }

    /// How it converts. A unit that converts into no other is a count of its label.
    pub fn scale(&self) -> Scale {
        let name = if *self == Self::STOPWATCH { Self::SECOND.as_str() } else { self.as_str() };
        let is_own = |scale: &Scale| scale.name == name && scale.dimension != Dimension::Count;
        Scale::meanings(name).iter().copied().find(is_own).unwrap_or(Scale::ONE)
    }

    /// The words that may stand before or after a count without changing it.
    pub fn labels(&self) -> Vec<&str> {
        if *self == Self::AMOUNT {
            return COMMON_CURRENCIES.iter().map(String::as_str).collect();
        }
        if self.scale() != Scale::ONE {
            return Vec::new();
        }
        let name = self.as_str();
        let singular = name.strip_suffix('s').filter(|stem| stem.len() > 2 && !currencies::is_known(name));
        [name].into_iter().chain(singular).chain(currencies::synonyms(name).iter().copied()).collect()
    }

    /// The seconds that the last part of a clock such as `4:05` counts.
    pub fn last_clock_part(&self) -> f64 {
        if *self == Self::STOPWATCH { 1.0 } else { 60.0 }
    }

    #[inline(never)]
    fn parse_worded<const N: usize>(&self, text: &str, decimals: [Decimal; N]) -> [Option<f64>; N] {
        let text = plain(text).to_lowercase();
        let Some(quantity) = Quantity::of(&text) else { return [None; N] };
        let (scale, labels) = (self.scale(), self.labels());
        let Some(clock) = self.clock_seconds(&quantity, scale) else { return [None; N] };
        decimals.map(|decimal| {
            let sum = sum_terms(&quantity, scale, &labels, decimal)?;
            Some(round((sum + clock) / scale.size))
        })
    }

    fn clock_seconds(&self, quantity: &Quantity, scale: Scale) -> Option<f64> {
        let Some(clock) = quantity.clock else { return Some(0.0) };
        (scale.dimension == Dimension::Time).then(|| clock.seconds(self.last_clock_part()))
    }
}

fn is_bare(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || BARE_MARKS.contains(c))
}

/// The terms, which must go from larger units to smaller, in the dimension's base unit.
fn sum_terms(quantity: &Quantity, scale: Scale, labels: &[&str], decimal: Decimal) -> Option<f64> {
    if !quantity.prefix.is_empty() && !labels.contains(&quantity.prefix) {
        return None;
    }
    let terms = quantity.terms();
    let (mut sum, mut previous) = (0.0, f64::INFINITY);
    for (at, term) in terms.iter().enumerate() {
        let word = if at + 1 == terms.len() { without_label(term.word, labels) } else { term.word };
        let is_alone = word.is_empty() && terms.len() == 1 && quantity.clock.is_none();
        let size = if is_alone { scale.size } else { scale.size_of(word).filter(|&size| size < previous)? };
        sum += numbers::parse(term.number, decimal)? * size;
        previous = size;
    }
    Some(if quantity.is_negative { -sum } else { sum })
}

/// `word` without the longest label that ends it. What is left is a word apart, as in `k €` and `万元`.
pub fn without_label<'a>(word: &'a str, labels: &[&str]) -> &'a str {
    let stem = |label: &&str| {
        let stem = word.strip_suffix(label)?;
        let is_joined = stem.ends_with(|c: char| c.is_ascii_lowercase())
            && label.starts_with(|c: char| c.is_ascii_lowercase());
        (!is_joined).then(|| stem.trim_end_matches([' ', '.', ',']))
    };
    labels.iter().filter_map(stem).min_by_key(|stem| stem.len()).unwrap_or(word)
}

/// In steps that SQL can take alike.
fn round(value: f64) -> f64 {
    let band = ROUNDING.iter().find(|(below, _)| value.abs() < *below);
    band.map_or(value, |(_, parts)| (value * parts + 0.5).floor() / parts)
}

impl Default for Unit {
    fn default() -> Self {
        Self::NONE
    }
}
