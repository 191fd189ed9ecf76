//! The words for units that convert into each other, and their sizes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::locale_words::TIME_UNITS;

/// What a unit measures. Units of one dimension convert into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    /// Thousands and millions of anything.
    Count,
    /// In seconds.
    Time,
    /// In bytes.
    Data,
    /// In bits a second.
    Bandwidth,
    /// In grams.
    Mass,
    /// In metres.
    Length,
    /// In watt-hours.
    Energy,
}

/// One unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// Its first spelling. Model files hold it, so it must never change.
    pub name: &'static str,
    /// What it measures.
    pub dimension: Dimension,
    /// How many of the dimension's base unit it holds.
    pub size: f64,
}

const MINUTE: f64 = 60.0;
/// The seconds in an hour.
pub const HOUR: f64 = 3_600.0;
const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;
const MONTH: f64 = YEAR / 12.0;

/// Each unit's size and spellings. Those of time go on in [`TIME_UNITS`], in the same order.
const UNITS: [(Dimension, &[(f64, &str)]); 7] = [
    (
        Dimension::Count,
        &[
            (1e3, "k|thousand|tsd|тыс|千|rb|ribu"),
            (1e4, "万|萬|만"),
            (1e5, "lakh|lakhs"),
            (1e6, "m|mm|mn|mln|mio|million|млн|百万|jt|juta"),
            (1e7, "crore|crores"),
            (1e8, "亿|億|억"),
            (1e9, "b|bn|billion|mrd|млрд"),
        ],
    ),
    (
        Dimension::Time,
        &[
            (1.0, "second|s|sec|secs|sek|сек|秒"),
            (MINUTE, "minute|min|mins|мин"),
            (HOUR, "hour|h|hr|hrs|std|ч"),
            (DAY, "day|d|day(s|дн"),
            (7.0 * DAY, "week|wk|wks"),
            (MONTH, "month|mo|mos|mon|mons|mth|mths|month(s|мес|ヶ月"),
            (YEAR, "year|y|yr|yrs|year(s"),
            (1e-3, "ms|msec|millisecond|milliseconds"),
        ],
    ),
    (
        Dimension::Data,
        &[
            (1.0, "byte|bytes|b"),
            (1e3, "kb|кб"),
            (1e6, "mb|мб"),
            (1e9, "gb|гб"),
            (1e12, "tb|тб"),
            (1_024.0, "kib"),
            (1_048_576.0, "mib"),
            (1_073_741_824.0, "gib"),
            (1_099_511_627_776.0, "tib"),
        ],
    ),
    (Dimension::Bandwidth, &[(1e3, "kbps|kbit/s"), (1e6, "mbps|mbit/s"), (1e9, "gbps|gbit/s")]),
    (
        Dimension::Mass,
        &[(1.0, "gram|grams|g"), (1e3, "kg|kgs|кг|公斤"), (28.349_523_125, "oz"), (453.592_37, "lb|lbs")],
    ),
    (
        Dimension::Length,
        &[
            (0.01, "cm"),
            (1.0, "metre|metres|meter|meters|m"),
            (1e3, "km|км|公里"),
            (1_609.344, "mile|miles|mi"),
        ],
    ),
    (Dimension::Energy, &[(1.0, "wh"), (1e3, "kwh"), (1e6, "mwh")]),
];

/// Each spelling with its meanings.
static SCALES: LazyLock<FxHashMap<&str, Vec<Scale>>> = LazyLock::new(|| {
    let mut scales = FxHashMap::<_, Vec<_>>::default();
    for (dimension, units) in UNITS {
        for (at, &(size, spellings)) in units.iter().enumerate() {
            let name = spellings.split('|').next().unwrap_or_default();
            let translations = TIME_UNITS.get(at).filter(|_| dimension == Dimension::Time);
            for word in translations.into_iter().chain([&spellings]).flat_map(|list| list.split('|')) {
                let meanings = scales.entry(word).or_default();
                meanings.retain(|other: &Scale| other.name != name);
                meanings.push(Scale { name, dimension, size });
            }
        }
    }
    scales
});

impl Scale {
    /// That of numbers as they stand.
    pub const ONE: Self = Self { name: "", dimension: Dimension::Count, size: 1.0 };

    /// The units that `word` may mean.
    pub fn meanings(word: &str) -> &'static [Self] {
        SCALES.get(word).map_or(&[], Vec::as_slice)
    }

    /// The size that `word` has in a column of this unit.
    pub fn size_of(self, word: &str) -> Option<f64> {
        match (self.dimension, word) {
            // Among days and weeks it could be either.
            (Dimension::Time, "m") if self.size <= HOUR => Some(MINUTE),
            (Dimension::Time, "m") if self.size >= MONTH => Some(MONTH),
            _ => {
                Self::meanings(word).iter().find(|other| other.dimension == self.dimension).map(|it| it.size)
            }
        }
    }

    /// Every word that has a size in a column of this unit, in order.
    pub fn words(self) -> Vec<&'static str> {
        let mut words: Vec<_> = SCALES.keys().copied().filter(|word| self.size_of(word).is_some()).collect();
        words.sort_unstable();
        words
    }
}
