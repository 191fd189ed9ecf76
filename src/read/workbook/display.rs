//! A stored number as the text that a CSV export of it would have.

/// What a cell's number format makes of its number.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Display {
    /// Nothing that changes how it is read.
    #[default]
    Other,
    /// "General" in Chinese or Japanese, whose `G` is otherwise the code for an era.
    General,
    /// Digits filled out with zeros. A `0` of the pattern stands for a digit.
    Padded(String),
    /// Hours, minutes or seconds with no day.
    Clock,
}

impl Display {
    /// Of a format code such as `00000` or `h:mm`.
    pub fn of(code: &str) -> Self {
        let positive = code.split(';').next().unwrap_or_default();
        // Text in quotes is shown as it is, and brackets hold colours, locales and elapsed units.
        let unquoted: String = positive.split('"').step_by(2).collect();
        let symbols = unquoted.split(['[', ']']).step_by(2).collect::<String>().to_ascii_lowercase();
        let pattern = positive.replace(['"', '\\'], "");
        let zeros = symbols.matches('0').count();
        let has_only_zeros = symbols.chars().all(|symbol| "0-\\ ".contains(symbol));
        if symbols.starts_with("g/") {
            Self::General
        } else if zeros > 1
            && has_only_zeros
            && !positive.contains('[')
            && pattern.matches('0').count() == zeros
        {
            Self::Padded(pattern)
        } else if symbols.contains(['h', 's']) && !symbols.contains(['d', 'y']) {
            Self::Clock
        } else {
            Self::Other
        }
    }

    /// Of a format that Excel knows by its number alone.
    pub fn built_in(id: u32) -> Self {
        if matches!(id, 18..=21 | 45..=47) { Self::Clock } else { Self::Other }
    }

    /// The text of a number that is no date.
    pub fn number(&self, number: f64) -> String {
        match self {
            Self::Padded(pattern) if number >= 0.0 && number.fract() == 0.0 => padded(number, pattern),
            _ => stored_number(number),
        }
    }

    /// The text of a count of `days` that has a format for dates or times; none if it is a date.
    pub fn unless_date(&self, days: f64, is_elapsed: bool) -> Option<String> {
        /// Past this, a cell that shows only a time holds a date as well.
        const LONGEST_DAYS: f64 = 3650.0;
        match self {
            Self::General => Some(stored_number(days)),
            _ if is_elapsed || (0.0..1.0).contains(&days) => Some(clock(days * 86_400.0)),
            Self::Clock if days < LONGEST_DAYS => Some(clock(days * 86_400.0)),
            _ => (!(1.0..3e6).contains(&days)).then(|| stored_number(days)),
        }
    }
}

fn padded(number: f64, pattern: &str) -> String {
    let places = pattern.matches('0').count();
    let digits = format!("{number:0places$}");
    // The first place takes any digits beyond the pattern's.
    let (first, rest) = digits.split_at(digits.len() - places + 1);
    let mut pieces = std::iter::once(first).chain(rest.split_inclusive(|_| true));
    pattern
        .split_inclusive(|_| true)
        .map(|symbol| if symbol == "0" { pieces.next().unwrap_or("") } else { symbol })
        .collect()
}

/// A number that was stored as one, written so that it reads only one way.
pub fn stored_number(number: impl Into<f64> + ToString + Copy) -> String {
    let digits = number.to_string();
    // A stored 1.234 must not be open to being read as thousands, as a typed one is.
    let like_thousands = (1.0..1000.0).contains(&number.into().abs())
        && digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3);
    if like_thousands { digits + "0" } else { digits }
}

/// A length of time as `h:mm:ss`, with as many hours as it takes, to the millisecond.
pub fn clock(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 { "-" } else { "" };
    let whole = milliseconds / 1000;
    let time = format!("{sign}{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
    match milliseconds % 1000 {
        0 => time,
        fraction => format!("{time}.{fraction:03}"),
    }
}
