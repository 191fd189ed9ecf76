//! The codes and symbols of the world's currencies, in lower case.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::locale_words::CURRENCIES;
use super::text::listed;

/// The dinars and the rial that are divided into thousandths.
const THOUSANDTHS: &str = "bhd|iqd|jod|kwd|lyd|omr|tnd";

static SYNONYMS: LazyLock<FxHashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut synonyms = FxHashMap::<_, Vec<_>>::default();
    for currency in CURRENCIES.split('|') {
        for name in currency.split('_') {
            synonyms.entry(name).or_default().extend(currency.split('_'));
        }
    }
    synonyms
});

/// Whether `name` is a currency's code or symbol.
pub fn is_known(name: &str) -> bool {
    SYNONYMS.contains_key(name)
}

/// The codes and symbols of the currencies that `name` may mean.
pub fn synonyms(name: &str) -> &'static [&'static str] {
    SYNONYMS.get(name).map_or(&[], Vec::as_slice)
}

/// Whether `name` is a currency whose amounts never have three decimal places.
pub fn lacks_thousandths(name: &str) -> bool {
    is_known(name) && !synonyms(name).iter().any(|code| listed(THOUSANDTHS, code))
}
