//! Patterns and rewritings of text that mean the same in every engine.

use std::collections::BTreeSet;

use crate::model::sql::Dialect;
use crate::model::sql::query::Query;

/// The pattern for any one of `words`, the longest first. A decimal comma swaps points and commas, so they are alike.
pub fn any_of(words: &[&str]) -> String {
    let mut words = words.to_vec();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let escape = |c: char| match c {
        '.' | ',' => "[.,]".to_owned(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => c.to_string(),
    };
    let escaped: Vec<String> = words.iter().map(|word| word.chars().map(escape).collect()).collect();
    format!("(?:{})", escaped.join("|"))
}

/// The expression `text` with each match of `pattern` replaced. In `replacement`, `#1` is the first group.
pub fn rewrite(query: &Query, text: &str, pattern: &str, replacement: &str) -> String {
    let replacement = replacement.replace('#', if query.dialect == Dialect::Spark { "$" } else { "\\" });
    query.expand("rewrite{$0; $1; $2}", &[text, &query.literal(pattern), &query.literal(&replacement)])
}

/// The expression `text` with the capitals of the letters in `words` made small.
/// In the C locale, PostgreSQL's `lower` leaves all but ASCII as it is.
pub fn folded<'a>(query: &Query, text: &str, words: impl Iterator<Item = &'a str>) -> String {
    // The two small sigmas share a capital.
    let letters: BTreeSet<char> = words.flat_map(str::chars).filter(|&letter| letter != 'ς').collect();
    let pairs = letters.into_iter().filter_map(|small| {
        // Turkish keeps the dot on a capital i.
        let capitals = if small == 'i' { "İ".to_owned() } else { small.to_uppercase().to_string() };
        let capital = capitals.parse::<char>().ok()?;
        (capital != small && !capital.is_ascii()).then_some((capital, small))
    });
    let (capitals, smalls): (String, String) = pairs.unzip();
    if query.dialect != Dialect::Postgres || capitals.is_empty() {
        return text.to_owned();
    }
    query.expand("translate($0, $1, $2)", &[text, &query.literal(&capitals), &query.literal(&smalls)])
}
