//! The one shape of every error and notice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Something that the user should know: an error where it is returned as one, otherwise a notice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Problem {
    /// Stable, for programs to branch on.
    pub code: String,
    /// A sentence that a business user can act on.
    pub message: String,
    /// What the sentence speaks of, such as `column`, `row` and `value`.
    #[serde(flatten)]
    #[tsify(type = "{ column?: string; row?: number; value?: string; [field: string]: unknown }")]
    pub fields: BTreeMap<String, serde_json::Value>,
}

/// A value, or the problem that prevented it.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Builds a [`Problem`] from a code, a sentence and the fields that the sentence names.
#[macro_export]
macro_rules! problem {
    ($code:literal, $sentence:literal $(, $field:ident = $value:expr)* $(,)?) => {
        $crate::base::problem::Problem::new($code, $sentence, vec![$((stringify!($field), serde_json::json!($value))),*])
    };
}

impl Problem {
    /// Fills each `{field}` of `sentence`, and each `{count|# row is|# rows are}`. Use [`problem!`] instead.
    pub fn new(code: &str, sentence: &str, fields: Vec<(&str, serde_json::Value)>) -> Self {
        let fields: BTreeMap<_, _> =
            fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let mut pieces = sentence.split(['{', '}']);
        let mut message = String::new();
        while let Some(words) = pieces.next() {
            message += words;
            let Some(blank) = pieces.next() else { break };
            let parts: Vec<_> = blank.split('|').collect();
            message += &match (&fields[parts[0]], &parts[1..]) {
                (count, [one, other]) => if *count == 1 { one } else { other }.replace('#', &grouped(count)),
                (serde_json::Value::String(text), _) => shorten(text, 400),
                (other, _) => other.to_string(),
            };
        }
        Self { code: code.to_owned(), message, fields }
    }
}

/// A whole number with its thousands marked.
fn grouped(count: &serde_json::Value) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The first `most` characters of `text`, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first few `items`, quoted, for use in a sentence.
pub fn quoted_list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> =
        items.by_ref().take(8).map(|item| format!("“{}”", shorten(item.as_ref(), 40))).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

/// A share as a whole percentage, for use in a sentence.
pub fn percent(share: f64) -> String {
    format!("{:.*}%", usize::from(share < 0.1), share * 100.0)
}
