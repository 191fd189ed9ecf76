//! Reads dates as [`Notation::value`] does, to the whole day.

use super::patterns::{folded, rewrite};
use crate::cells::Notation;
use crate::cells::date_words::{self, DateWord};
use crate::cells::dates::{DAY_SECONDS, DateOrder, TICKS_A_SECOND, UNIX_TIMES};
use crate::model::sql::query::{Query, number};

/// The ways of writing a day, the first that fits counting, and its year, month and day from their groups.
/// `D` is a day or a month, `Y` a year, `M` a month that had a name and `_` what parts them.
const DATES: [(&str, &str); 12] = [
    ("([0-9]{2})年(D)_(D)", "#1 #2 #3"),
    ("([0-9]{4})_(D)_(D)", "#1 #2 #3"),
    ("([12][0-9]{3})([0-9]{2})([0-9]{2})", "#1 #2 #3"),
    ("([0-9]{4})[-/年](D)", "#1 #2 1"),
    ("((?:19|20|21)[0-9]{2})([0-9]{2})", "#1 #2 1"),
    ("(D)/([0-9]{4})", "#2 #1 1"),
    ("M_([0-9]{4})_(D)", "#2 #1 #3"),
    ("M_(D)_(Y)", "#3 #1 #2"),
    ("M_(Y)", "#2 #1 1"),
    ("(1[3-9]|[23][0-9])_(D)_(Y)", "#3 #2 #1"),
    ("(D)_(1[3-9]|[23][0-9])_(Y)", "#3 #1 #2"),
    ("(D)_(D)_(Y)", "#3 #1 #2"),
];

/// What takes the time off a date: that of SAS, of Oracle, of C, and any other.
const TIMES: [(&str, &str); 4] = [
    ("^([0-9]{1,2}[a-z]{3}[0-9]{2,4}):.*$", "#1"),
    ("^([^:]{6,}[0-9])[ -][0-9]{1,2}[.][0-9]{2}[.][0-9]{2}.*$", "#1"),
    ("^([^0-9]*[0-9]{1,2}) [0-9]+:.* ([0-9]{4})$", "#1 #2"),
    ("[0-9]+[:时時].*$", ""),
];

/// The step `days`: whole days since 1970, for each of the cells, which have these `notations`.
pub fn read(query: &mut Query, notations: &[Notation]) {
    let timeless = TIMES.iter().fold("v".to_owned(), |text, (time, day)| rewrite(query, &text, time, day));
    query.step("dates", "each{keys; $0}", &[&timeless]);
    read_words(query);
    part(query, notations);
    query.step("years", "each{parted; int{split_part(v, ' ', 1)}}", &[]);
    query.step("months", "each{parted; int{split_part(v, ' ', 2)}}", &[]);
    query.step("month_days", "each{parted; int{split_part(v, ' ', 3)}}", &[]);
    // Counting on from the first of the month cannot fail, as making 30 February would.
    query.step(
        "counted",
        "each{years; CASE WHEN (v < 100 OR v BETWEEN 1800 AND 2200 OR v = 9999) AND months[i] BETWEEN 1 AND 12 THEN make_date(v + CASE WHEN v < 50 THEN 2000 WHEN v < 100 THEN 1900 ELSE 0 END, months[i], 1) + (month_days[i] - 1) END}",
        &[],
    );
    let unix_times = TICKS_A_SECOND.map(|ticks| {
        let [low, high, day] = [UNIX_TIMES.start, UNIX_TIMES.end, DAY_SECONDS].map(|it| number(it * ticks));
        query.expand(" WHEN v >= $0 AND v < $1 THEN floor(v / $2)", &[&low, &high, &day])
    });
    query.step(
        "days",
        "each{numbers; CASE WHEN extract(DAY FROM counted[i]) = month_days[i] THEN double{int{counted[i] - DATE '1970-01-01'}} WHEN v >= 3000 AND v < 80000 THEN floor(v) - 25569$0 END}",
        &[&unix_times.concat()],
    );
}

/// The step `wordless`, in which `5 марта 2024 г.` is `m3 5 2024`, and a cell with a word that no date has is empty.
///
/// A cell's words are summed: a month counts 100 more than its number, a doubtful word 1,000 and any other 100,000.
fn read_words(query: &mut Query) {
    let words = date_words::all();
    let code = |DateWord { month, is_doubtful }| {
        month.map_or(0, |month| 100 + i32::from(month)) + 1000 * i32::from(is_doubtful)
    };
    let codes: Vec<_> = words.iter().filter_map(|word| date_words::look_up(word)).map(code).collect();
    let spaced = folded(query, &rewrite(query, "v", "[-0-9 /.,'’،׳॰]+", " "), words.iter().copied());
    let [words, codes] = [query.texts(&words), query.integers(&codes)];
    query.step("date_words", "each{dates; trim($0)}", &[&spaced]);
    query.step("numerals", "each{dates; trim($0)}", &[&rewrite(query, "v", "[^0-9]+", " ")]);
    query.step(
        "word_sums",
        "each{date_words; CASE WHEN v = '' THEN 0 WHEN NOT matches{numerals[i]; ' |^[0-9][0-9]'} THEN 100000 ELSE int{sum{1; 8; CASE WHEN split_part(v, ' ', k) = '' THEN 0 ELSE coalesce($1[find{$0; split_part(v, ' ', k)} - 1 + first{}], 100000) END; 0}} END}",
        &[&words, &codes],
    );
    query.step(
        "wordless",
        "each{word_sums; CASE WHEN date_words[i] = '' THEN dates[i]
    WHEN v >= 100000 OR v % 1000 > 112 THEN ''
    WHEN v % 1000 > 100 AND length(numerals[i]) = 2 AND (v >= 1000 OR matches{dates[i]; '^[0-9]'}) THEN ''
    WHEN v % 1000 > 100 THEN 'm' || text{v % 100} || ' ' || numerals[i]
    WHEN v = 0 AND matches{dates[i]; '[年년]'} AND NOT matches{numerals[i]; $0} THEN replace(numerals[i], ' ', '年')
    WHEN numerals[i] LIKE '% % %' AND (v = 0 OR matches{numerals[i]; $1}) THEN numerals[i]
    WHEN v = 0 THEN rewrite{dates[i]; $2; ''} ELSE '' END}",
        &["' [0-9]{4}'", "'[0-9]{4}'", "'[ t]+$'"],
    );
}

/// The step `parted`: the year, month and day, with spaces between.
fn part(query: &mut Query, notations: &[Notation]) {
    let order = |notation: &Notation| if let Notation::Date(order, _) = notation { *order as i32 } else { 0 };
    let orders = query.integers(&notations.iter().map(order).collect::<Vec<_>>());
    let [day_first, year_first] = [DateOrder::DayFirst, DateOrder::YearFirst]
        .map(|order| format!("{orders}[i] = {} AND ", order as i32));
    let mut cases = case(query, &year_first, "([0-9]{2})_(D)_(D)", "#1 #2 #3");
    for (at, (shape, parts)) in DATES.into_iter().enumerate() {
        if at + 1 == DATES.len() {
            cases += &case(query, &day_first, shape, "#3 #2 #1");
        }
        cases += &case(query, "", shape, parts);
    }
    query.step("parted", "each{wordless; CASE$0 END}", &[&cases]);
}

/// The branch that rewrites a date of this shape as its `parts`.
fn case(query: &Query, condition: &str, shape: &str, parts: &str) -> String {
    let mut pattern = String::from("^");
    for c in shape.chars() {
        match c {
            'D' => pattern += "[0-9]{1,2}",
            'Y' => pattern += "[0-9]{4}|[0-9]{2}",
            'M' => pattern += "m([0-9]+)",
            '_' => pattern += "[-/., 年]+",
            _ => pattern.push(c),
        }
    }
    pattern += "[-., ]*$";
    let rewritten = rewrite(query, "v", &pattern, parts);
    query.expand("\n    WHEN $0matches{v; $1} THEN $2", &[condition, &query.literal(&pattern), &rewritten])
}
