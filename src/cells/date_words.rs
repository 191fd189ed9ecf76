//! The words that a date may hold: names of months, and fillers such as weekdays.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::locale_words::{COMMON_MONTHS, DATE_FILLERS, OTHER_MONTHS};

/// The fillers that any date may have.
const FILLERS: &str = "t|st|nd|rd|th|of|at|de|年|月|日|号|년|월|일|mon|monday|tue|tues|tuesday|wed|wednesday|thu|thur|thurs|thursday|fri|friday|sat|saturday|sun|sunday|上午|下午";

/// What a word says of a date.
#[derive(Clone, Copy)]
pub struct DateWord {
    /// From 1 to 12; none for a filler.
    pub month: Option<i8>,
    /// Whether it may as well be part of a label: `Pro 12` is likelier a product than a Czech December.
    pub is_doubtful: bool,
}

static WORDS: LazyLock<FxHashMap<&str, DateWord>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    let mut add = |list: &'static str, month: Option<i8>, is_rare: bool| {
        for word in list.split('|') {
            let is_doubtful = is_rare && (month.is_none() || word.is_ascii());
            words.insert(word, DateWord { month, is_doubtful });
        }
    };
    add(DATE_FILLERS, None, true);
    add(FILLERS, None, false);
    for (at, month) in (1..=12).enumerate() {
        add(OTHER_MONTHS[at], Some(month), true);
        add(COMMON_MONTHS[at], Some(month), false);
    }
    words
});

/// What `word`, in lower case, says; none if no date has it.
pub fn look_up(word: &str) -> Option<DateWord> {
    WORDS.get(word).copied()
}

/// Every word, in order.
pub fn all() -> Vec<&'static str> {
    let mut words: Vec<_> = WORDS.keys().copied().collect();
    words.sort_unstable();
    words
}
