//! Reads a row's cells as the schema does, whether the table's columns are typed or all text.
//!
//! Every cell is first made text, which loses nothing and lets one query serve any column type.

use super::Dialect;
use super::query::Query;
use crate::cells::dates::DateOrder;
use crate::cells::numbers::{
    CURRENCY_SIGNS, CURRENCY_WORDS, Decimal, {self},
};
use crate::cells::{Notation, words};
use crate::features::{Reading, Schema};

/// The names of the types whose cells have lost their spelling.
const TYPED: &str = "'^(bool|[a-z]*int|double|float|real|decimal|numeric)'";

/// The ways of writing a day, the first that fits counting, and the groups that hold its year, month and day.
/// `D` is a day or a month, `Y` a year, `M` a month's name and `_` what parts them. Group 0 is the number 1.
const DATES: [(&str, [u8; 3]); 12] = [
    ("([0-9]{2})年(D)_(D)", [1, 2, 3]),
    ("([0-9]{4})_(D)_(D)", [1, 2, 3]),
    ("([12][0-9]{3})([0-9]{2})([0-9]{2})", [1, 2, 3]),
    ("([0-9]{4})[-/年](D)", [1, 2, 0]),
    ("((?:19|20|21)[0-9]{2})([0-9]{2})", [1, 2, 0]),
    ("(D)/([0-9]{4})", [2, 1, 0]),
    ("(D)(?:st|nd|rd|th|)_M_(Y)", [3, 2, 1]),
    ("M_(D)(?:st|nd|rd|th|)_(Y)", [3, 1, 2]),
    ("M_(Y)", [2, 1, 0]),
    ("(1[3-9]|[23][0-9])_(D)_(Y)", [3, 2, 1]),
    ("(D)_(1[3-9]|[23][0-9])_(Y)", [3, 1, 2]),
    ("(D)_(D)_(Y)", [3, 1, 2]),
];
const MONTHS: &str = "1|2|3|4|5|6|7|8|9|10|11|12|01|02|03|04|05|06|07|08|09|10|11|12|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

/// Adds the step `features`: for each needed feature its number, age or level, or null for a blank number.
/// `today` is the expression for the day to which ages are counted.
pub fn read(query: &mut Query, schema: &Schema, needed: &[bool], mut today: String, by_snapshot: bool) {
    let features: Vec<_> = schema.features.iter().zip(needed).filter(|(_, needed)| **needed).collect();
    let has_ages = features.iter().any(|(feature, _)| matches!(feature.reading, Reading::Age { .. }));
    let mut columns = Vec::new();
    for (feature, _) in &features {
        let notation = match feature.reading {
            Reading::Number(notation) | Reading::Age { notation, .. } => notation,
            Reading::Category(_) => Notation::Text,
        };
        columns.push((query.column(&feature.name), notation));
    }
    if let Some((name, notation)) = schema.snapshot.as_ref().filter(|_| has_ages && by_snapshot) {
        today = query.expand("coalesce(days[$0], $1)", &[&query.position(columns.len()), &today]);
        columns.push((query.column(name), *notation));
    }
    if columns.is_empty() {
        return;
    }
    read_keys(query, &columns);
    read_numbers(query);
    if has_ages {
        read_days(query, &columns);
    }

    let mut values = Vec::new();
    for (at, ((feature, _), (column, _))) in features.iter().zip(&columns).enumerate() {
        let at = query.position(at);
        values.push(match &feature.reading {
            Reading::Number(Notation::YesNo) => query.expand("coalesce(numbers[$0], flags[$0])", &[&at]),
            Reading::Number(_) => query.expand("numbers[$0]", &[&at]),
            Reading::Age { .. } => query.expand("$1 - days[$0]", &[&at, &today]),
            Reading::Category(named) => level(query, named, column, &at),
        });
    }
    query.step("features", "array{$0}", &[&values.join(",\n    ")]);
}

/// The steps `cells` and `keys`, which follows [`words::key`].
fn read_keys(query: &mut Query, columns: &[(String, Notation)]) {
    let mut cells = Vec::new();
    for (column, notation) in columns {
        let template = match notation {
            // With its marks swapped, a number has a decimal point like any other.
            Notation::Number(Decimal::Comma, ..) => {
                "CASE WHEN matches{type{$0}; $1} THEN text{$0} ELSE translate(text{$0}, '.,', ',.') END"
            }
            _ => "text{$0}",
        };
        cells.push(query.expand(template, &[column, TYPED]));
    }
    query.step("cells", "array{$0}", &[&cells.join(",\n    ")]);
    query.step(
        "spaced",
        "each{cells; lower(trim(rewrite{rewrite{coalesce(v, ''); $0; ''}; $1; ' '}))}",
        &[
            "'[\u{200B}\u{200E}\u{200F}\u{202A}-\u{202E}\u{FEFF}]'",
            &query.literal("[\\s\u{A0}\u{2000}-\u{200A}\u{202F}\u{3000}]+"),
        ],
    );
    query.step(
        "keys",
        "each{spaced; CASE WHEN matches{v; $0} THEN split_part(v, '.', 1) WHEN v LIKE '_%.' THEN left(v, length(v) - 1) ELSE v END}",
        &["'^[0-9]+[.]0*$'"],
    );
}

/// The steps `numbers`, which follows [`numbers::parse`], and `flags`.
fn read_numbers(query: &mut Query) {
    let mut decoration = ["(?:[-−– +()%", CURRENCY_SIGNS, "]|"].concat();
    for c in CURRENCY_WORDS.to_lowercase().chars() {
        match c {
            '$' | '.' => decoration.extend(['[', c, ']']),
            _ => decoration.push(c),
        }
    }
    query.step(
        "digits",
        "each{keys; rewrite{v; $0; ''}}",
        &[&query.literal(&["^", &decoration, ")+|", &decoration, ")+$"].concat())],
    );
    // A cell that fits only the other notation still has just one meaning.
    query.step(
        "plain",
        "each{digits; CASE WHEN matches{v; $0} THEN translate(v, $2, '') WHEN matches{v; $1} THEN translate(v, $3, '.') ELSE v END || CASE WHEN matches{keys[i]; '%'} THEN 'e-2' ELSE '' END}",
        &[
            &query.literal("^[1-9][0-9]{0,2}(,[0-9]{2})*([, '’][0-9]{3})+([.][0-9]+)?$"),
            &query.literal("^([0-9]*,[0-9]+|[1-9][0-9]{0,2}([. '’][0-9]{3})+,[0-9]+|[1-9][0-9]{0,2}([.][0-9]{3}){2,})$"),
            &query.literal(", '’"),
            &query.literal(",. '’"),
        ],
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

/// The step `days`: whole days since 1970, as [`Notation::value`] gives them.
fn read_days(query: &mut Query, columns: &[(String, Notation)]) {
    query.step("dates", "each{keys; rewrite{v; $0; ''}}", &["'t?[0-9]+:.*$'"]);
    let mut orders = Vec::new();
    for (_, notation) in columns {
        orders.push(if let Notation::Date(order, _) = notation { *order as i32 } else { 0 });
    }
    let [day_first, year_first] = [DateOrder::DayFirst, DateOrder::YearFirst]
        .map(|order| format!("{}[i] = {} AND ", query.integers(&orders), order as i32));
    let mut cases = date_case(query, &year_first, "([0-9]{2})_(D)_(D)", [1, 2, 3]);
    for (at, (shape, groups)) in DATES.into_iter().enumerate() {
        if at + 1 == DATES.len() {
            cases += &date_case(query, &day_first, shape, [3, 2, 1]);
        }
        cases += &date_case(query, "", shape, groups);
    }
    query.step("parted", "each{dates; CASE$0 END}", &[&cases]);
    let months = query.texts(&MONTHS.split('|').collect::<Vec<_>>());
    query.step("years", "each{parted; int{split_part(v, ' ', 1)}}", &[]);
    query.step("months", "each{parted; (find{$0; split_part(v, ' ', 2)} - 1) % 12 + 1}", &[&months]);
    query.step("month_days", "each{parted; int{split_part(v, ' ', 3)}}", &[]);
    // Counting on from the first of the month cannot fail, as making 30 February would.
    query.step(
        "counted",
        "each{years; CASE WHEN v < 100 OR v BETWEEN 1800 AND 2200 OR v = 9999 THEN make_date(v + CASE WHEN v < 50 THEN 2000 WHEN v < 100 THEN 1900 ELSE 0 END, months[i], 1) + (month_days[i] - 1) END}",
        &[],
    );
    query.step(
        "days",
        "each{numbers; CASE WHEN extract(DAY FROM counted[i]) = month_days[i] THEN double{int{counted[i] - DATE '1970-01-01'}} WHEN v >= 3000 AND v < 80000 THEN floor(v) - 25569 WHEN v >= 3e8 AND v < 5e9 THEN floor(v / 86400) WHEN v >= 3e11 AND v < 5e12 THEN floor(v / 86400000) END}",
        &[],
    );
}

/// The branch that rewrites a date of this shape as its year, month and day, with spaces between.
fn date_case(query: &Query, condition: &str, shape: &str, groups: [u8; 3]) -> String {
    let mut pattern = String::from("^");
    for c in shape.chars() {
        match c {
            'D' => pattern += "[0-9]{1,2}",
            'Y' => pattern += "[0-9]{4}|[0-9]{2}",
            'M' => pattern += "([a-z]{3})[a-z]*",
            '_' => pattern += "[-/., 年月]+",
            _ => pattern.push(c),
        }
    }
    let mut parts = String::new();
    for group in groups {
        if group > 0 {
            parts.push(if query.dialect == Dialect::Spark { '$' } else { '\\' });
        }
        parts.extend([char::from(b'0' + group.max(1)), ' ']);
    }
    query.expand(
        "\n    WHEN $0matches{v; $1} THEN rewrite{v; $1; $2}",
        &[condition, &query.literal(&(pattern + "[, 月日]*$")), &query.literal(&parts)],
    )
}

/// The level of the cell `at`: 0 for a blank, 1 for a value that the model does not know, and then those `named`.
fn level(query: &mut Query, named: &[(String, String)], column: &str, at: &str) -> String {
    let (mut keys, mut labels, mut typed) = (Vec::new(), Vec::new(), Vec::new());
    for (key, label) in named {
        keys.push(key.as_str());
        labels.push(label.as_str());
        // An import may have made Yes a boolean, or 007 the number 7.
        typed.push(match (numbers::parse(key, Decimal::Point), words::yes_no(key)) {
            (Some(number), _) => number.to_string(),
            (_, Some(yes)) => String::from(if yes { "true" } else { "false" }),
            _ => key.clone(),
        });
    }
    let typed: Vec<_> = typed.iter().map(String::as_str).collect();
    let mut tries = String::new();
    let mut attempt = |template, spellings: &[&str]| {
        let spellings = query.texts(spellings);
        tries += &query.expand(template, &[&spellings, at, column, TYPED]);
    };
    if !named.is_empty() {
        attempt("find{$0; keys[$1]}, ", &keys);
    }
    // Engines lack Unicode's compatibility forms and differ on its cases, but all can match a label as it was written.
    if !labels.iter().all(|label| label.is_ascii()) {
        attempt("find{$0; trim(cells[$1])}, ", &labels);
    }
    if typed != keys {
        attempt("CASE WHEN matches{type{$2}; $3} THEN find{$0; keys[$1]} END, ", &typed);
    }
    query.expand("double{CASE WHEN keys[$0] = '' THEN 0 ELSE 1 + coalesce($1 0) END}", &[at, &tries])
}
