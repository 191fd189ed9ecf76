//! The parts of a number that has words around it: `Rp 5.000`, `36.4 GB`, `1h 30m`, `3 days 04:00:00`.

/// The most numbers in one cell, its clock aside.
pub const MOST_TERMS: usize = 4;
/// The most characters in such a cell.
pub const LONGEST: usize = 64;
/// What makes a number negative, when it stands before it.
pub const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '('];

/// A cell taken apart. Nothing says yet that its numbers are well formed or that its words are units.
#[derive(Clone, Copy, Debug)]
pub struct Quantity<'a> {
    /// Whether the terms are negative. A clock has a sign of its own, as in `-1 days +23:00:00`.
    pub is_negative: bool,
    /// The word before the first number.
    pub prefix: &'a str,
    /// The time at the end.
    pub clock: Option<Clock>,
    terms: [Term<'a>; MOST_TERMS],
    count: usize,
}

/// A number and the word after it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Term<'a> {
    /// From its first digit to its last.
    pub number: &'a str,
    /// Empty if there is none.
    pub word: &'a str,
}

/// `4:05:06`, or `4:05`.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// With the last part read as seconds.
    count: f64,
    /// Whether it may be hours and minutes as well as minutes and seconds.
    pub is_ambiguous: bool,
}

impl<'a> Quantity<'a> {
    /// `text` is plain and in lower case.
    pub fn of(text: &'a str) -> Option<Self> {
        let text = text.trim();
        if text.chars().count() > LONGEST {
            return None;
        }
        let (head, clock) = if text.contains(':') { Clock::split(text)? } else { (text, None) };
        // Some write ",-" for no cents.
        let head = head.strip_suffix(",-").or(head.strip_suffix(".-")).unwrap_or(head);
        let (before, mut rest) = head.split_at(head.find(is_digit).unwrap_or(head.len()));
        let prefix = before.trim_matches(|c| MINUS_SIGNS.contains(&c) || c == ' ' || c == '+');
        let mut quantity = Self {
            is_negative: before.contains(MINUS_SIGNS),
            prefix: prefix.trim_end_matches(['.', ',']),
            clock,
            terms: Default::default(),
            count: 0,
        };
        while !rest.is_empty() {
            (*quantity.terms.get_mut(quantity.count)?, rest) = Term::split(rest);
            quantity.count += 1;
        }
        // The point of ".5" would be lost.
        let starts_with_mark = quantity.prefix.is_empty() && !prefix.is_empty();
        (!starts_with_mark && (quantity.count > 0 || (clock.is_some() && head.is_empty())))
            .then_some(quantity)
    }

    /// The numbers before the clock.
    pub fn terms(&self) -> &[Term<'a>] {
        &self.terms[..self.count]
    }
}

impl<'a> Term<'a> {
    /// The term at the start of `text`, and what follows it.
    fn split(text: &'a str) -> (Self, &'a str) {
        let end = text.find(|c| !is_digit(c) && !".,'’ ".contains(c)).unwrap_or(text.len());
        let number = text[..end].trim_end_matches(|c| !is_digit(c));
        let after = &text[number.len()..];
        let (word, rest) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
        (Self { number, word: word.trim_matches([' ', '.', ',', ')']) }, rest)
    }
}

impl Clock {
    /// What stands before the clock that ends `text`, and that clock.
    fn split(text: &str) -> Option<(&str, Option<Self>)> {
        let (start, rest) = text.split_once(':')?;
        let head = start.trim_end_matches(is_digit);
        let mut count: f64 = start[head.len()..].parse().ok()?;
        let (parts, fraction) = match rest.split_once(['.', ',']) {
            Some((parts, digits)) => (parts, Some(digits)),
            None => (rest, None),
        };
        for part in parts.splitn(2, ':') {
            let &[tens @ b'0'..=b'5', ones @ b'0'..=b'9'] = part.as_bytes() else { return None };
            count = count * 60.0 + f64::from((tens - b'0') * 10 + ones - b'0');
        }
        if let Some(digits) = fraction {
            let is_fraction = !digits.is_empty() && digits.chars().all(is_digit);
            count += format!("0.{digits}").parse::<f64>().ok().filter(|_| is_fraction)?;
        }
        let clock = Self {
            count: if head.ends_with('-') { -count } else { count },
            is_ambiguous: parts.len() == 2 && fraction.is_none(),
        };
        Some((head.strip_suffix(['-', '+']).unwrap_or(head), Some(clock)))
    }

    /// Its length, where the last part of an ambiguous clock counts `last_part` seconds.
    pub fn seconds(self, last_part: f64) -> f64 {
        if self.is_ambiguous { self.count * last_part } else { self.count }
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
