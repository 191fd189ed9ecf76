//! Dates as people write them. A date is held as days since 1970-01-01, with the time as the fraction.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::date_words::{self, DateWord};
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
/// The seconds in a day.
pub const DAY_SECONDS: f64 = 86_400.0;

/// The spreadsheet's serial day of 1970-01-01.
pub const SERIAL_OF_1970: f64 = 25_569.0;
/// Unix time from 1979 to 2128, in seconds.
pub const UNIX_TIMES: Range<f64> = 3e8..5e9;
/// Unix time may count seconds, or their thousandths, millionths or billionths.
pub const TICKS_A_SECOND: [f64; 4] = [1.0, 1e3, 1e6, 1e9];

/// The day that `text` stands for. The time is taken as written, whatever zone follows it.
pub fn parse(text: &str, order: DateOrder) -> Option<f64> {
    if !(5..=120).contains(&text.len()) {
        return None;
    }
    if let Some(day) = parse_iso(text.as_bytes()) {
        return Some(day);
    }
    if !text.bytes().any(|byte| byte.is_ascii_digit() || !byte.is_ascii()) {
        return None;
    }
    let text = with_usual_clock(words::plain(text).to_lowercase());
    let (day_text, seconds) = split_time(&text)?;
    let mut parts = Parts::of(day_text)?;
    // C and Java put the year last: Tue Mar 5 14:30:00 UTC 2024.
    if parts.month.is_some() && parts.digits.len() == 1 && day_text.len() < text.len() {
        parts.digits.push(text.rsplit(' ').next().filter(|year| numbers::is_digits(year))?);
    }
    let (year, month, day) = match parts.month {
        Some(month) => parts.around_name(month)?,
        None => parts.in_order(order)?,
    };
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year) => year + if year < 50 { 2000 } else { 1900 },
        (4, year @ (1800..=2200 | 9999)) => year,
        _ => return None,
    };
    Some(days_of(Date::new(year, month, day).ok()?) + seconds / DAY_SECONDS)
}

/// What a day is written with.
struct Parts<'a> {
    text: &'a str,
    digits: Vec<&'a str>,
    /// The month that it names.
    month: Option<i8>,
    /// Whether it has a word that could be part of a label, and so needs more than a short year beside it.
    is_doubtful: bool,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let mut parts = Self { text, digits: Vec::with_capacity(3), month: None, is_doubtful: false };
        for token in tokens(text) {
            if numbers::is_digits(token) {
                parts.digits.push(token);
            } else if !token.starts_with(is_separator) {
                let DateWord { month, is_doubtful } = date_words::look_up(token)?;
                if month.is_some() && parts.month.is_some() {
                    return None;
                }
                parts.month = parts.month.or(month);
                parts.is_doubtful |= is_doubtful;
            }
        }
        Some(parts)
    }

    /// The year's digits, the month and the day, where the month has a name.
    fn around_name(&self, month: i8) -> Option<(&'a str, i8, i8)> {
        match self.digits[..] {
            // 15-Mar has a day and no year.
            [short] if short.len() == 2 && (self.is_doubtful || self.text.starts_with(short)) => None,
            [year] => Some((year, month, 1)),
            [year, day] if year.len() == 4 => Some((year, month, small(day)?)),
            [day, year] => Some((year, month, small(day)?)),
            _ => None,
        }
    }

    /// The year's digits, the month and the day, where all are numbers.
    fn in_order(&self, order: DateOrder) -> Option<(&'a str, i8, i8)> {
        let text = self.text;
        let is_full = self.digits.len() == 3 && self.digits.iter().any(|digits| digits.len() == 4);
        let (year, month, day) = match self.digits[..] {
            _ if self.is_doubtful && !is_full => return None,
            [all] if all.len() == 8 && text.starts_with(['1', '2']) => (&all[..4], &all[4..6], &all[6..]),
            // With a point, a year and a month is a decimal number.
            [year, month] if year.len() == 4 && text.contains(['-', '/', '年', '년']) => (year, month, "1"),
            [month, year] if year.len() == 4 && text.contains('/') => (year, month, "1"),
            [year, month, day] if year.len() == 4 => (year, month, day),
            // 1.2.10 is a version.
            [_, _, year] if year.len() == 2 && text.contains('.') && text.trim().len() < 8 => return None,
            [year, month, day] if order == DateOrder::YearFirst || text.contains(['年', '년']) => {
                (year, month, day)
            }
            [day, month, year] if order == DateOrder::DayFirst => (year, month, day),
            [month, day, year] => (year, month, day),
            _ => return None,
        };
        Some((year, small(month)?, small(day)?))
    }
}

fn small(digits: &str) -> Option<i8> {
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

/// `text` with its time of day written as in 14:30:00, and set apart from the day.
fn with_usual_clock(mut text: String) -> String {
    if text.contains(['时', '時']) {
        return text.trim_end_matches(['分', '秒']).replace(['时', '時', '分'], ":");
    }
    let colon = text.find(':').unwrap_or(text.len());
    // SAS: 05MAR2024:14:30:00.
    if colon < text.len()
        && ["00aaa0000", "00aaa00", "0aaa0000"].iter().any(|it| has_shape(&text[..colon], it))
    {
        text.replace_range(colon..=colon, " ");
        return text;
    }
    // Oracle and Db2: 05-MAR-24 10.30.01.000000 AM.
    let is_dotted =
        |at: usize, shape: &str| text.get(at..at + shape.len()).is_some_and(|it| has_shape(it, shape));
    let shapes = ["0 00.00.00", "0-00.00.00", "0 0.00.00"];
    let found = (6..colon.min(text.len().saturating_sub(8))).find_map(|at| {
        shapes.iter().find(|shape| is_dotted(at, shape)).map(|shape| at + 1..at + shape.len())
    });
    if let Some(clock) = found {
        let usual = text[clock.clone()].replace('.', ":").replace('-', " ");
        text.replace_range(clock, &usual);
    }
    text
}

/// Whether `text` is like `shape`, in which 0 is any digit and a is any letter.
fn has_shape(text: &str, shape: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_lowercase(),
        _ => byte == wanted,
    };
    text.len() == shape.len() && text.bytes().zip(shape.bytes()).all(fits)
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
    let number = numbers::parse(text, numbers::Decimal::Point)?;
    match number {
        3_000.0..80_000.0 => Some(number - SERIAL_OF_1970),
        190_001.0..220_000.0 => {
            Date::new((number / 100.0) as i16, (number % 100.0) as i8, 1).ok().map(days_of)
        }
        18_000_101.0..22_000_000.0 => parse(&number.to_string(), DateOrder::DayFirst),
        _ => {
            let ticks = TICKS_A_SECOND.into_iter().find(|ticks| UNIX_TIMES.contains(&(number / ticks)))?;
            Some(number / DAY_SECONDS / ticks)
        }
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

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '-' | '/' | '.' | ',' | '\'' | '’' | '،' | '׳' | '॰')
}

/// Runs of digits, of separators and of anything else.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let class = |c: char| (c.is_ascii_digit(), is_separator(c));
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
    let zone = if afternoon || morning { tail[half.len()..].trim_start() } else { tail };
    let is_zone = zone.len() <= 12 || zone.starts_with("gmt") || (zone.contains('/') && !zone.contains(' '));
    let valid = hour <= 24 && minute < 60 && second <= 60 && is_zone;
    valid.then(|| (day, f64::from(hour) * 3600.0 + f64::from(minute) * 60.0 + f64::from(second)))
}
