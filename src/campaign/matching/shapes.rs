//! What a column's IDs look like, which tells a file that names nobody here from one that never could.

use rustc_hash::FxHashSet;

use crate::cells::numbers;
use crate::question::Strictness;

/// IDs with more different runs of letters than this have random letters, and not a prefix.
const MOST_PREFIXES: usize = 20;

/// The forms that some IDs take.
pub struct Shapes {
    has_random_letters: bool,
    known: FxHashSet<String>,
}

impl Shapes {
    /// Of a sample of IDs.
    pub fn of(ids: &[&str]) -> Self {
        let with = |has_random_letters| Self {
            has_random_letters,
            known: ids.iter().map(|id| shape(id, has_random_letters)).collect(),
        };
        Some(with(false)).filter(|shapes| shapes.known.len() <= MOST_PREFIXES).unwrap_or_else(|| with(true))
    }

    /// Whether `id` could be one of them.
    pub fn fit(&self, id: &str) -> bool {
        self.known.contains(&shape(id, self.has_random_letters))
    }
}

/// A number's length; a prefix with `#` for its number, as in `CUS-#`; or a random code's length and punctuation.
fn shape(id: &str, has_random_letters: bool) -> String {
    let key = Strictness::Loose.key(id);
    if numbers::is_digits(&key) {
        return key.len().to_string();
    }
    if has_random_letters {
        let code = key.chars().map(|c| if c.is_alphanumeric() { 'x' } else { c });
        return code.chain(key.contains(|c: char| c.is_ascii_digit()).then_some('#')).collect();
    }
    let mut marks: Vec<_> = key.chars().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect();
    marks.dedup_by(|a, b| *a == '#' && *b == '#');
    marks.into_iter().collect()
}
