//! Cells as words: one key for every spelling of a label, and the words for yes, no and nothing.

use super::numbers::{self, Decimal};
pub use super::text::{listed, mentions, plain};

/// What a label is matched by: `Yes`, `yes ` and `YES.` share a key, as do `2` and `2.0`, but not `02`.
pub fn key(text: &str) -> String {
    let text = plain(text);
    let mut key = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !key.is_empty() {
            key.push(' ');
        }
        key += word;
    }
    let whole = key
        .split_once('.')
        .filter(|(whole, zeros)| numbers::is_digits(whole) && zeros.bytes().all(|byte| byte == b'0'));
    let end =
        whole.map(|(whole, _)| whole.len()).or(key.strip_suffix('.').map(str::len).filter(|&end| end > 0));
    key[..end.unwrap_or(key.len())].to_lowercase()
}

/// Whether the cell shows nothing.
pub fn is_empty(text: &str) -> bool {
    !text.bytes().any(|byte| byte.is_ascii_graphic()) && plain(text).trim().is_empty()
}

/// Whether the cell is a way of writing "no value". Only columns of numbers and dates take it so.
pub fn means_nothing(text: &str) -> bool {
    const WORDS: &str = "na|n/a|n.a|n/d|nan|nat|null|(null)|<null>|<na>|\\n|nil|none|missing|unknown|unk|blank|(blank)|undefined|not available|not applicable|tbd|inf|-inf|+inf|infinity|-infinity|+infinity|∞|0000-00-00|0000-00-00 00:00:00|k.a|未知|无|無|空|不详|不明|缺失|なし|н/д";
    // No such word has these digits, and most cells do, which spares making their keys.
    if text.bytes().any(|byte| matches!(byte, b'1'..=b'9')) {
        return false;
    }
    let key = key(text);
    let spreadsheet_error = key.starts_with('#') && (key.ends_with(['!', '?']) || key == "#n/a");
    spreadsheet_error || key.chars().all(|c| "-–—?.*#_ ".contains(c)) || listed(WORDS, &key)
}

pub(crate) const YES: &str =
    "yes|y|true|t|1|是|有|はい|예|да|ja|oui|sí|si|sì|sim|tak|wahr|vrai|verdadero|verdadeiro|истина";
pub(crate) const NO: &str =
    "no|n|false|f|0|否|不是|无|無|いいえ|아니오|нет|nein|nee|non|não|nao|nie|falsch|faux|falso|ложь";

/// Whether the cell says yes or no.
pub fn yes_no(text: &str) -> Option<bool> {
    if text.len() > 24 {
        return None;
    }
    let key = numbers::parse(text, Decimal::Comma).map_or_else(|| key(text), |number| number.to_string());
    (listed(YES, &key) || listed(NO, &key)).then(|| listed(YES, &key))
}
