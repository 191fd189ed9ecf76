//! The keys by which spellings of an ID are compared.

use std::borrow::Cow;

use crate::cells::numbers::{self, Decimal};
use crate::cells::words;

/// How much of an ID's spelling counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// All that can be seen of it.
    Typed,
    /// Not its spacing, nor how a whole number is formatted.
    Tidy,
    /// Nor its letter case and leading zeros.
    Loose,
}

impl Strictness {
    /// What `id` is compared by; empty for a blank.
    pub fn key(self, id: &str) -> Cow<'_, str> {
        let is_bare = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_');
        let key = match self {
            _ if is_bare => Cow::Borrowed(id),
            Self::Typed => plain_key(id),
            Self::Tidy | Self::Loose => tidy(plain_key(id)),
        };
        if self == Self::Loose { loosen(key) } else { key }
    }
}

/// `id` without what cannot be seen, and without the marks that make a spreadsheet keep it as text.
pub fn plain_key(id: &str) -> Cow<'_, str> {
    narrow(words::plain(id), |id| {
        let id = id.trim();
        let formula = id.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        formula.or(id.strip_prefix('\'')).unwrap_or(id).trim()
    })
}

/// Whether `id` is a code with both capital and small letters, as those of some CRMs are.
pub fn mixes_case(id: &str) -> bool {
    let has = |test: fn(&u8) -> bool| id.as_bytes().iter().any(test);
    has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase) && has(u8::is_ascii_digit) && !id.contains('@')
}

fn tidy(id: Cow<str>) -> Cow<str> {
    match whole_number(&id) {
        Some(digits) => Cow::Owned(digits),
        None if id.contains(' ') => Cow::Owned(id.replace(' ', "")),
        None => id,
    }
}

fn loosen(id: Cow<str>) -> Cow<str> {
    if numbers::is_digits(id.strip_prefix('+').unwrap_or(&id)) {
        // The last digit stays, so that 0 is not a blank.
        return narrow(id, |id| &id[id.find(|c| c != '+' && c != '0').unwrap_or(id.len() - 1)..]);
    }
    let is_upper = id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase());
    if is_upper { id } else { Cow::Owned(id.to_uppercase()) }
}

/// The digits of a whole number that was formatted, as in `12,345`, `12345.0` and `1e+05`.
fn whole_number(id: &str) -> Option<String> {
    if !id.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if id.contains("e+") || id.contains("E+") {
        let number = numbers::parse(id, Decimal::Point).or(numbers::parse(id, Decimal::Comma))?;
        return (number < 1e15 && number.fract() == 0.0).then(|| number.to_string());
    }
    let without_zeros = || {
        let (whole, fraction) = id.rsplit_once(['.', ','])?;
        fraction.bytes().all(|byte| byte == b'0').then_some(whole)
    };
    ungrouped(id).or_else(|| ungrouped(without_zeros()?))
}

/// The digits of `text`, if it has nothing else but thousands marks in their places.
fn ungrouped(text: &str) -> Option<String> {
    let groups: Vec<_> = text.split([',', '.', '\'', '’', ' ']).collect();
    let is_grouped = match &groups[..] {
        [first, middle @ .., last] => {
            // India groups by twos above the first thousand.
            let middle_is = |length| middle.iter().all(|group| group.len() == length);
            first.len() <= 3 && last.len() == 3 && (middle_is(3) || middle_is(2))
        }
        _ => true,
    };
    (is_grouped && groups.iter().all(|group| numbers::is_digits(group))).then(|| groups.concat())
}

/// A part of `text`, which is copied only if `text` was.
fn narrow<'a>(text: Cow<'a, str>, part: impl Fn(&str) -> &str) -> Cow<'a, str> {
    match text {
        Cow::Borrowed(text) => Cow::Borrowed(part(text)),
        Cow::Owned(text) => Cow::Owned(part(&text).to_owned()),
    }
}
