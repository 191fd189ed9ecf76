//! Reads numbers as [`crate::cells::numbers::parse`] does, and yes and no.

use super::patterns::any_of;
use crate::cells::numbers::{CURRENCY_SIGNS, CURRENCY_WORDS};
use crate::cells::words;
use crate::model::sql::query::Query;

/// The steps `numbers` and `flags`.
pub fn read(query: &mut Query) {
    let currencies = any_of(&CURRENCY_WORDS.to_lowercase().split('|').collect::<Vec<_>>());
    let decoration = format!("(?:[-−– +()%{CURRENCY_SIGNS}]|{currencies})+");
    query.step(
        "digits",
        "each{keys; rewrite{v; $0; ''}}",
        &[&query.literal(&format!("^{decoration}|{decoration}$"))],
    );
    query.step(
        "plain",
        "each{digits; $0 || CASE WHEN matches{keys[i]; '%'} THEN 'e-2' ELSE '' END}",
        &[&ungrouped(query)],
    );
    // The bounds on length and exponent keep a cast from overflowing, which is an error.
    query.step(
        "numbers",
        "each{plain; CASE WHEN length(v) <= 64 AND matches{v; $0} THEN least(double{v}, 1e100) * CASE WHEN matches{keys[i]; $1} THEN -1 ELSE 1 END WHEN v = 'true' THEN 1 WHEN v = 'false' THEN 0 END}",
        &["'^[0-9]*[.]?[0-9]+(e[-+]?[01]?[0-9]{1,2})?$'", "'^[^0-9]*[-−–(]|[-−–][^0-9]*$'"],
    );
    let [yes, no] = [words::YES, words::NO].map(|list| query.literal(&["^(", list, ")$"].concat()));
    query.step(
        "flags",
        "each{keys; CASE WHEN matches{v; $0} THEN 1 WHEN matches{v; $1} THEN 0 END}",
        &[&yes, &no],
    );
}

/// The text `v` with a decimal point and no thousands marks.
/// A cell that fits only the other notation still has just one meaning.
pub fn ungrouped(query: &Query) -> String {
    query.expand(
        "CASE WHEN matches{v; $0} THEN translate(v, $2, '') WHEN matches{v; $1} THEN translate(v, $3, '.') ELSE v END",
        &[
            &query.literal("^[1-9][0-9]{0,2}(,[0-9]{2})*([, '’][0-9]{3})+([.][0-9]+)?$"),
            &query.literal("^([0-9]*,[0-9]+|[1-9][0-9]{0,2}([. '’][0-9]{3})+,[0-9]+|[1-9][0-9]{0,2}([.][0-9]{3}){2,})$"),
            &query.literal(", '’"),
            &query.literal(",. '’"),
        ],
    )
}
