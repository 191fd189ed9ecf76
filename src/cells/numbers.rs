//! Numbers as people write them.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::text::{listed, plain};

/// The mark between a number's whole part and its fraction. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub enum Decimal {
    /// 1,234.5
    #[serde(rename = ".")]
    Point,
    /// 1.234,5
    #[serde(rename = ",")]
    Comma,
}

impl Decimal {
    /// The other mark.
    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn mark(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

pub(crate) const CURRENCY_SIGNS: &str = "$€£¥₹₽₩₺₪₫฿₴₦₱¢";
pub(crate) const CURRENCY_WORDS: &str = "USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|RUB|ZAR|HKD|SGD|US$|HK$|NT$|NZ$|CA$|AU$|R$|A$|C$|S$|Rs.|Rs|kr.|kr|zł|Kč|руб.|руб|元|円|원";

/// The finite number that `text` stands for. A percentage is its hundredth, as in a spreadsheet.
#[inline]
pub fn parse(text: &str, decimal: Decimal) -> Option<f64> {
    match parse_short(text.as_bytes()) {
        Some(Short { value, mark, .. }) if mark.is_none_or(|mark| mark == decimal) => Some(value),
        _ => parse_long(text, decimal),
    }
}

/// [`parse`] with a decimal point, and with a decimal comma.
#[inline]
pub fn parse_both(text: &str) -> [Option<f64>; 2] {
    const BOTH: [Decimal; 2] = [Decimal::Point, Decimal::Comma];
    match parse_short(text.as_bytes()) {
        // A mark before other than three digits groups nothing.
        Some(Short { value, mark, places }) if places != 3 => {
            BOTH.map(|decimal| mark.is_none_or(|mark| mark == decimal).then_some(value))
        }
        _ => BOTH.map(|decimal| parse(text, decimal)),
    }
}

#[inline(never)]
fn parse_long(text: &str, decimal: Decimal) -> Option<f64> {
    let bare = text.parse::<f64>().ok().filter(|_| decimal == Decimal::Point || !text.contains('.'));
    // Adding zero turns -0 into 0, so that the two are one value.
    bare.or_else(|| parse_decorated(text, decimal))
        .filter(|number| number.is_finite())
        .map(|number| number + 0.0)
}

/// Digits with at most one mark, read as the decimal one.
struct Short {
    value: f64,
    mark: Option<Decimal>,
    /// The digits after it.
    places: usize,
}

/// The usual case. Up to 15 digits and a power of ten are both exact, so their quotient is rounded rightly.
#[inline]
fn parse_short(text: &[u8]) -> Option<Short> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let is_negative = *text.first()? == b'-';
    let digits = &text[usize::from(is_negative)..];
    if digits.len() > 15 || !digits.last()?.is_ascii_digit() {
        return None;
    }
    let (mut whole, mut mark, mut places) = (0i64, None, 0);
    for (at, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => whole = whole * 10 + i64::from(byte - b'0'),
            b'.' | b',' if mark.is_none() => {
                (mark, places) =
                    (Some(if byte == b'.' { Decimal::Point } else { Decimal::Comma }), digits.len() - 1 - at)
            }
            _ => return None,
        }
    }
    Some(Short { value: if is_negative { -whole } else { whole } as f64 / POWERS[places & 15], mark, places })
}

fn parse_decorated(text: &str, decimal: Decimal) -> Option<f64> {
    if text.len() > 64 {
        return None;
    }
    let text = plain(text);
    let is_mark = |c: char| c == decimal.mark();
    let Some(first_digit) = text.find(|c: char| c.is_ascii_digit()) else {
        // The accounting format writes zero as a currency and a dash.
        return (text.contains('-') && text.trim() != "-" && is_decoration(&text)).then_some(0.0);
    };
    let leading_mark =
        text[..first_digit].ends_with(is_mark) && !text[..first_digit - 1].ends_with(char::is_alphabetic);
    let (start, end) =
        (first_digit - usize::from(leading_mark), text.rfind(|c: char| c.is_ascii_digit())? + 1);
    let (before, after) = (&text[..start], &text[end..]);
    if !is_decoration(before)
        || !is_decoration(after)
        || before.contains('(') != after.contains(')')
        || after.contains('+')
    {
        return None;
    }

    let (mantissa, exponent) = match text[start..end].split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i16>().ok()?),
        None => (&text[start..end], 0),
    };
    let (whole, fraction) = mantissa.split_once(is_mark).unwrap_or((mantissa, "0"));
    if !is_digits(fraction) || !(whole.is_empty() || is_digits(whole) || is_grouped(whole, decimal)) {
        return None;
    }
    let whole: String = whole.chars().filter(char::is_ascii_digit).collect();
    let around = |marks: &[char]| before.contains(marks) || after.contains(marks);
    let exponent = i32::from(exponent) - if around(&['%']) { 2 } else { 0 };
    let sign = if around(&['-', '−', '–', '(']) { "-" } else { "" };
    format!("{sign}0{whole}.{fraction}e{exponent}").parse().ok()
}

/// Whether `text` may stand beside a number: signs, brackets, a percent sign and one currency.
fn is_decoration(text: &str) -> bool {
    let rest = text.trim_matches(|c| " +-−–()%".contains(c));
    let signs = text.matches(['+', '-', '−', '–']).count();
    signs <= 1
        && (rest.is_empty()
            || (rest.chars().count() == 1 && CURRENCY_SIGNS.contains(rest))
            || listed(CURRENCY_WORDS, rest))
}

/// Whether `whole` is digits in groups of three, or in India's twos and a three.
fn is_grouped(whole: &str, decimal: Decimal) -> bool {
    let marks = [decimal.other().mark(), ' ', '\'', '’'];
    let Some(mark) = whole.chars().find(|c| marks.contains(c)) else { return false };
    let groups: Vec<_> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let middle_is = |length| middle.iter().all(|group| group.len() == length);
    groups.iter().all(|group| is_digits(group))
        && first.len() <= 3
        && !first.starts_with('0')
        && last.len() == 3
        && (middle_is(3) || (mark == ',' && first.len() <= 2 && middle_is(2)))
}

/// Whether `text` is one or more ASCII digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is digits that a number would spoil: zero-padded, too long to be exact, or a phone number.
pub fn is_code(text: &str) -> bool {
    match text.as_bytes() {
        [b'0', _, ..] => is_digits(text),
        [b'+', ..] => text.len() > 9 && is_digits(&text[1..]),
        _ => (16..=40).contains(&text.len()) && is_digits(text) && !text.ends_with("000000"),
    }
}
