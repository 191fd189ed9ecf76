//! E-mail addresses and phone numbers, as people write them.

use rustc_hash::FxHashMap;

use crate::cells::{numbers, words};

/// The fewest and the most digits of a phone number, by E.164.
const PHONE_DIGITS: std::ops::RangeInclusive<usize> = 7..=15;
/// The most digits of a country code.
const COUNTRY_DIGITS: usize = 3;

/// The addresses in a cell such as `Ann <ann@example.org>; bo@example.org`, in lower case.
pub fn addresses(text: &str) -> Vec<String> {
    if !text.contains(['@', '＠']) {
        return Vec::new();
    }
    let is_address =
        |word: &&str| word.split_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty());
    words::plain(text)
        .split([' ', ',', ';', ':', '<', '>', '(', ')', '[', ']', '"', '|'])
        .map(|word| word.trim_matches(['\'', '.']))
        .filter(is_address)
        .map(str::to_lowercase)
        .collect()
}

/// A phone number.
pub struct Phone {
    /// Without the zeros that are dialled first.
    digits: String,
    /// Whether they are known to start with a country code.
    is_international: bool,
}

impl Phone {
    pub fn parse(text: &str) -> Option<Self> {
        if !(*PHONE_DIGITS.start()..=80).contains(&text.len()) {
            return None;
        }
        let text = words::plain(text);
        let text = text.trim().trim_start_matches('\'').trim_start_matches("tel:");
        // A program that took it for a number may have added a decimal.
        let text = text.strip_suffix(".0").filter(|whole| numbers::is_digits(whole)).unwrap_or(text);
        if !text.chars().all(|c| c.is_ascii_digit() || " +-–‐./()".contains(c)) {
            return None;
        }
        let mut digits: String = text.replace("(0)", "").chars().filter(char::is_ascii_digit).collect();
        let is_international = text.trim_start_matches('(').starts_with('+') || digits.starts_with("00");
        digits.drain(..digits.len() - digits.trim_start_matches('0').len());
        PHONE_DIGITS.contains(&digits.len()).then_some(Self { digits, is_international })
    }

    /// Whether `text` is a phone number that could hardly be anything else, as a short run of digits could.
    pub fn is_plain(text: &str) -> bool {
        Self::parse(text).is_some_and(|phone| phone.digits.len() >= 9 || !numbers::is_digits(text))
    }

    /// The last digits, which every way of writing the number has.
    fn ending(&self) -> u32 {
        self.digits[self.digits.len() - PHONE_DIGITS.start()..].parse().unwrap_or_default()
    }

    /// Whether it is `other`, or `other` without its country code.
    fn is_within(&self, other: &Self) -> bool {
        let lacking = other.digits.strip_suffix(&self.digits).map(str::len);
        // Some write the zero that is dialled at home after the country code.
        let is_country = |digits: usize| other.digits[..digits].trim_end_matches('0').len() <= COUNTRY_DIGITS;
        lacking.is_some_and(|digits| {
            digits == 0 || (!self.is_international && digits <= COUNTRY_DIGITS + 1 && is_country(digits))
        })
    }
}

/// Each position in `theirs` and in `ours` at which both have the same address.
pub fn same_addresses<'a>(theirs: &[&str], ours: impl Iterator<Item = &'a str>) -> Vec<[u32; 2]> {
    let mut by_address: FxHashMap<String, Vec<u32>> = FxHashMap::default();
    for (text, entry) in theirs.iter().zip(0..) {
        addresses(text).into_iter().for_each(|address| by_address.entry(address).or_default().push(entry));
    }
    let mut found = Vec::new();
    for (text, code) in ours.zip(0..).take_while(|_| !by_address.is_empty()) {
        let entries = addresses(text).into_iter().filter_map(|address| by_address.get(&address)).flatten();
        found.extend(entries.map(|&entry| [entry, code]));
    }
    found
}

/// Each position in `theirs` and in `ours` at which both have the same phone number.
pub fn same_phones<'a>(theirs: &[&str], ours: impl Iterator<Item = &'a str>) -> Vec<[u32; 2]> {
    let mut by_ending: FxHashMap<u32, Vec<(Phone, u32)>> = FxHashMap::default();
    for (phone, entry) in
        theirs.iter().zip(0..).filter_map(|(text, entry)| Some((Phone::parse(text)?, entry)))
    {
        by_ending.entry(phone.ending()).or_default().push((phone, entry));
    }
    let mut found = Vec::new();
    for (text, code) in ours.zip(0..).take_while(|_| !by_ending.is_empty()) {
        let Some(own) = Phone::parse(text) else { continue };
        let alike = by_ending.get(&own.ending()).into_iter().flatten();
        let same = alike.filter(|(phone, _)| phone.is_within(&own) || own.is_within(phone));
        found.extend(same.map(|&(_, entry)| [entry, code]));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_number_is_the_same_with_or_without_its_country() {
        let is_same = |a: &str, b: &str| !same_phones(&[a], [b].into_iter()).is_empty();
        for text in ["07700 900511", "7700900511.0", "0044 7700 900511", "+44 (0)7700-900511", "447700900511"]
        {
            assert!(is_same(text, "+447700900511") && is_same("+447700900511", text), "{text}");
        }
        for text in ["+337700900511", "+7700900511", "07800 900511", "0900511", "x7700900511"] {
            assert!(!is_same(text, "+447700900511"), "{text}");
        }
    }

    #[test]
    fn addresses_are_found_among_names() {
        assert_eq!(addresses("Ann <Ann@x.org>; mailto:o'b@y.org. @ home"), ["ann@x.org", "o'b@y.org"]);
    }
}
