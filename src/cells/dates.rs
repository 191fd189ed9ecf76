//! Dates as people write them. A date is held as days since 1970-01-01, with the time as the fraction.

use jiff::SignedDuration;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{numbers, words};
use crate::base::options::invalid;
use crate::base::problem::Result;

/// Which comes first in a date such as 03/05/2024.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    /// 3 May
    DayFirst,
    /// 5 March
    MonthFirst,
    /// Only where the year has two digits: 24/03/05 is 5 March 2024.
    YearFirst,
}

impl DateOrder {
    /// The order to try for a date that does not fit this one.
    pub fn other(self) -> Self {
        if self == Self::DayFirst { Self::MonthFirst } else { Self::DayFirst }
    }
}

const EPOCH: Date = date(1970, 1, 1);
const DAY_SECONDS: f64 = 86_400.0;

/// English, German, French, Spanish, Portuguese, Italian and Dutch. Three letters or more may stand for a name.
const MONTHS: [&str; 12] = [
    "january|januar|janvier|enero|janeiro|gennaio|januari",
    "february|februar|février|febrero|fevereiro|febbraio|februari",
    "march|märz|mrz|mars|marzo|março|maart|mrt",
    "april|avril|abril|aprile",
    "may|mai|mayo|maio|maggio|mei",
    "june|juni|juin|junio|junho|giugno",
    "july|juli|juillet|julio|julho|luglio",
    "august|août|agosto|augustus",
    "september|septembre|septiembre|setembro|settembre",
    "october|oktober|octobre|octubre|outubro|ottobre",
    "november|novembre|noviembre|novembro",
    "december|dezember|décembre|diciembre|dezembro|dicembre",
];
const FILLERS: &str = "t|st|nd|rd|th|of|at|de|年|月|日|号|년|월|일|mon|monday|tue|tues|tuesday|wed|wednesday|thu|thur|thurs|thursday|fri|friday|sat|saturday|sun|sunday|上午|下午";

/// The day that `text` stands for. The time is taken as written, whatever zone follows it.
pub fn parse(text: &str, order: DateOrder) -> Option<f64> {
    if !(5..=80).contains(&text.len()) {
        return None;
    }
    if let Some(day) = parse_iso(text.as_bytes()) {
        return Some(day);
    }
    if !text.bytes().any(|byte| byte.is_ascii_digit() || !byte.is_ascii()) {
        return None;
    }
    let mut text = words::plain(text).to_lowercase();
    if text.contains(['时', '時']) {
        text = text.trim_end_matches(['分', '秒']).replace(['时', '時', '分'], ":");
    }
    let (day_text, seconds) = split_time(&text)?;
    let (mut digits, mut named_month) = (Vec::with_capacity(3), None);
    for token in tokens(day_text) {
        if numbers::is_digits(token) {
            digits.push(token);
        } else if let Some(month) = month_named(token).filter(|_| named_month.is_none()) {
            named_month = Some(month);
        } else if !(words::listed(FILLERS, token) || token.chars().all(|c| " -/.,'".contains(c))) {
            return None;
        }
    }
    // C and Java put the year last: Tue Mar 5 14:30:00 UTC 2024.
    if named_month.is_some() && digits.len() == 1 && day_text.len() < text.len() {
        digits.push(text.rsplit(' ').next().filter(|year| numbers::is_digits(year))?);
    }
    let small = |text: &str| text.parse::<i8>().ok().filter(|_| text.len() <= 2);
    let (year, month, day) = match (named_month, &digits[..]) {
        // 15-Mar has a day and no year.
        (Some(_), &[day]) if day.len() == 2 && day_text.starts_with(day) => return None,
        (Some(month), &[year]) => (year, month, 1),
        (Some(month), &[year, day]) if year.len() == 4 => (year, month, small(day)?),
        (Some(month), &[day, year]) => (year, month, small(day)?),
        (None, &[all]) if all.len() == 8 && day_text.starts_with(['1', '2']) => {
            (&all[..4], small(&all[4..6])?, small(&all[6..])?)
        }
        // With a point, a year and a month is a decimal number.
        (None, &[year, month]) if year.len() == 4 && day_text.contains(['-', '/', '年']) => {
            (year, small(month)?, 1)
        }
        (None, &[month, year]) if year.len() == 4 && day_text.contains('/') => (year, small(month)?, 1),
        (None, &[year, month, day]) if year.len() == 4 => (year, small(month)?, small(day)?),
        // 1.2.10 is a version.
        (None, &[_, _, year]) if year.len() == 2 && day_text.contains('.') && day_text.trim().len() < 8 => {
            return None;
        }
        (None, &[year, month, day]) if order == DateOrder::YearFirst || day_text.contains(['年', '년']) => {
            (year, small(month)?, small(day)?)
        }
        (None, &[day, month, year]) if order == DateOrder::DayFirst => (year, small(month)?, small(day)?),
        (None, &[month, day, year]) => (year, small(month)?, small(day)?),
        _ => return None,
    };
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year) => year + if year < 50 { 2000 } else { 1900 },
        (4, year @ (1800..=2200 | 9999)) => year,
        _ => return None,
    };
    Some(days_of(Date::new(year, month, day).ok()?) + seconds / DAY_SECONDS)
}

/// The usual case, `2024-03-05` with or without `14:30:00`, read in place.
fn parse_iso(text: &[u8]) -> Option<f64> {
    let pair = |at: usize| {
        let [tens, ones] = [text[at], text[at + 1]].map(|byte| byte.wrapping_sub(b'0'));
        (tens < 10 && ones < 10).then(|| (tens * 10 + ones) as i8)
    };
    let [_, _, _, _, b'-', _, _, b'-', _, _, clock @ ..] = text else { return None };
    let [hour, minute, second] = match clock {
        [] => [0; 3],
        [b' ' | b'T', _, _, b':', _, _, b':', _, _] => [pair(11)?, pair(14)?, pair(17)?].map(i32::from),
        _ => return None,
    };
    let year = i16::from(pair(0)?) * 100 + i16::from(pair(2)?);
    let day = days_of(Date::new(year, pair(5)?, pair(8)?).ok()?);
    ((1800..=2200).contains(&year) && hour < 24 && minute < 60 && second < 60)
        .then(|| day + f64::from(hour * 3600 + minute * 60 + second) / DAY_SECONDS)
}

/// The three numbers of a date such as 24/03/05, any of which might be its year.
pub fn short_parts(text: &str) -> Option<[u8; 3]> {
    let mut parts = text.split(' ').next()?.split(['/', '-', '.']);
    let mut next = || parts.next().filter(|part| part.len() <= 2)?.parse().ok();
    Some([next()?, next()?, next()?])
}

/// The day for a number in a column known to hold dates: 202403, a spreadsheet's serial day, or Unix time.
pub fn parse_number(text: &str) -> Option<f64> {
    const SERIAL_OF_1970: f64 = 25_569.0;
    let number = numbers::parse(text, numbers::Decimal::Point)?;
    match number {
        3_000.0..80_000.0 => Some(number - SERIAL_OF_1970),
        190_001.0..220_000.0 => {
            Date::new((number / 100.0) as i16, (number % 100.0) as i8, 1).ok().map(days_of)
        }
        18_000_101.0..22_000_000.0 => parse(&number.to_string(), DateOrder::DayFirst),
        3e8..5e9 => Some(number / DAY_SECONDS),
        3e11..5e12 => Some(number / DAY_SECONDS / 1000.0),
        _ => None,
    }
}

/// `2024-03-05`, or `2024-03-05T14:30:00` if the day has a time.
pub fn iso(day: f64) -> String {
    let seconds = (day * DAY_SECONDS).round() as i64;
    let moment = EPOCH.at(0, 0, 0, 0).saturating_add(SignedDuration::from_secs(seconds));
    let (year, month, day) = (moment.year(), moment.month(), moment.day());
    if seconds % 86_400 == 0 {
        return format!("{year:04}-{month:02}-{day:02}");
    }
    format!(
        "{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}",
        moment.hour(),
        moment.minute(),
        moment.second()
    )
}

/// The day that the option `name` gives as an ISO date.
pub fn parse_day(name: &str, text: &str) -> Result<f64> {
    let day = parse(text, DateOrder::DayFirst).filter(|&day| parse(text, DateOrder::MonthFirst) == Some(day));
    day.map(f64::floor)
        .ok_or_else(|| invalid(name, &format!("got “{text}”, expected a date such as 2024-03-31")))
}

/// The same day of the month `months` earlier, or that month's last day.
pub fn months_before(day: f64, months: usize) -> f64 {
    let from = EPOCH.saturating_add(SignedDuration::from_hours(day as i64 * 24));
    let month = i32::from(from.year()) * 12 + i32::from(from.month()) - 1 - months as i32;
    Date::new((month / 12) as i16, (month % 12 + 1) as i8, 1)
        .map_or(day, |first| days_of(first) + f64::from(from.day().min(first.days_in_month()) - 1))
}

fn days_of(day: Date) -> f64 {
    day.duration_since(EPOCH).as_secs() as f64 / DAY_SECONDS
}

fn month_named(word: &str) -> Option<i8> {
    let fits = |names: &&str| word.len() >= 3 && names.split('|').any(|name| name.starts_with(word));
    MONTHS.iter().position(fits).map(|month| month as i8 + 1)
}

/// Runs of digits, of letters and of anything else.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let class = |c: char| (c.is_ascii_digit(), c.is_alphabetic());
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = class(rest.chars().next()?);
        let (token, after) = rest.split_at(rest.find(|c| class(c) != first).unwrap_or(rest.len()));
        rest = after;
        Some(token)
    })
}

/// The text before any time of day, and that time in seconds.
fn split_time(text: &str) -> Option<(&str, f64)> {
    let Some(colon) = text.find(':') else { return Some((text, 0.0)) };
    let day = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let rest = &text[day.len()..];
    let (clock, tail) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(rest.len()));
    let mut parts = clock.split([':', '.', ',']).map(|part| part.parse::<u8>().ok());
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let tail = tail.trim();
    let half = tail.split([' ', '+', '-']).next().unwrap_or_default();
    let afternoon = words::listed("pm|p.m|p.m.", half) || day.contains("下午");
    let morning = words::listed("am|a.m|a.m.", half) || day.contains("上午");
    let hour = if afternoon || morning { hour % 12 + 12 * u8::from(afternoon) } else { hour };
    let is_zone = tail.len() <= 12 || tail.starts_with("gmt") || (tail.contains('/') && !tail.contains(' '));
    let valid = hour <= 24 && minute < 60 && second <= 60 && is_zone;
    valid.then(|| (day, f64::from(hour) * 3600.0 + f64::from(minute) * 60.0 + f64::from(second)))
}
