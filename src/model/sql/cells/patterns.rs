//! Pieces of regular expressions that mean the same in every engine.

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
