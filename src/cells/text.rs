//! Text made plain, and lists of words: what every parser of cells starts from.

use std::borrow::Cow;

/// `text` with full-width forms, composed accents and odd spaces made plain, and invisible marks removed.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.chars().all(is_plain) {
        return Cow::Borrowed(text);
    }
    let invisible = |c: char| {
        matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{FEFF}')
            || (c.is_control() && !c.is_whitespace())
    };
    compose(text)
        .chars()
        .filter(|&c| !invisible(c))
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .collect()
}

/// Unicode's NFKC form. Every JavaScript engine has the tables, and the first load has no room for them.
#[cfg(target_arch = "wasm32")]
fn compose(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKC").into()
}

#[cfg(not(target_arch = "wasm32"))]
fn compose(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}

/// ASCII, accented Latin letters, Cyrillic and Chinese characters are already in Unicode's NFKC form.
fn is_plain(c: char) -> bool {
    matches!(c, ' '..='~' | 'À'..='ÿ' | 'А'..='я' | '\u{4E00}'..='\u{9FFF}')
}

/// Whether `word` is in a list separated by `|`.
pub fn listed(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b'|').any(|entry| entry == word.as_bytes())
}

/// Whether `text` contains an entry of a list separated by `|`.
pub fn mentions(list: &str, text: &str) -> bool {
    list.split('|').any(|entry| text.contains(entry))
}
