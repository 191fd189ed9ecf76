//! What the engines spell differently, and the templates in which the rest is written once.
//!
//! In a template `$0` is an argument, put in as it is, and `word{a; b}` is one of the words below.

use serde::Deserialize;
use tsify::Tsify;

/// A database engine.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// DuckDB.
    Duckdb,
    /// PostgreSQL.
    Postgres,
    /// Spark SQL.
    Spark,
}

/// Each word's template for DuckDB, PostgreSQL and Spark. A shorter list repeats its last.
const WORDS: &[(&str, &[&str])] = &[
    ("int", &["CAST($0 AS INT)"]),
    ("real", &["CAST($0 AS REAL)"]),
    ("double", &["CAST($0 AS DOUBLE)", "CAST($0 AS FLOAT8)", "CAST($0 AS DOUBLE)"]),
    ("text", &["CAST($0 AS TEXT)", "CAST($0 AS TEXT)", "CAST($0 AS STRING)"]),
    ("type", &["lower(typeof($0))", "text{pg_typeof($0)}", "typeof($0)"]),
    ("bit", &["(($0 >> $1) & 1)", "(($0 >> $1) & 1)", "(shiftright($0, $1) & 1)"]),
    ("matches", &["regexp_matches($0, $1)", "($0 ~ $1)", "($0 RLIKE $1)"]),
    (
        "rewrite",
        &["regexp_replace($0, $1, $2, 'g')", "regexp_replace($0, $1, $2, 'g')", "regexp_replace($0, $1, $2)"],
    ),
    // The position of an array's first element.
    ("first", &["1", "1", "0"]),
    ("array", &["[$0]", "ARRAY[$0]", "array($0)"]),
    // Where $1 is in the array $0, counting from 1 in every engine; null if it is not there.
    ("find", &["list_position($0, $1)", "array_position($0, $1)", "int{nullif(array_position($0, $1), 0)}"]),
    // The array of $1 for each element `v` of $0, whose position is `i`.
    (
        "each",
        &[
            "list_transform($0, lambda v, i: $1)",
            "ARRAY(SELECT $1 FROM unnest($0) WITH ORDINALITY AS item(v, i) ORDER BY i)",
            "transform($0, (v, i) -> $1)",
        ],
    ),
    // The sum of $2, in order and in its own precision, for `k` from $0 up to $1. $3 is a zero of that type.
    (
        "sum",
        &[
            "list_reduce(list_transform(generate_series($0, $1), lambda k: $2), lambda s, t: s + t)",
            "(SELECT sum($2) FROM generate_series($0, $1) AS term(k))",
            "aggregate(sequence($0, $1), $3, (s, k) -> s + ($2))",
        ],
    ),
    // The matrix $0 times the vector $1, which starts with a 1, added in order in single precision.
    // DuckDB's `list_dot_product` is faster but adds in another order.
    (
        "product",
        &[
            "list_transform($0, lambda w: list_reduce(w, lambda s, a, k: s + a * $1[k]))",
            "ARRAY(SELECT (SELECT sum(t) FROM (SELECT unnest($0[k:k]) * unnest($1)) AS term(t)) FROM generate_subscripts($0, 1) AS unit(k))",
            "transform($0, w -> aggregate(zip_with(w, $1, (a, b) -> a * b), real{0}, (s, t) -> s + t))",
        ],
    ),
    // An error that says $0. PostgreSQL has no function for one, and would raise it early if $1 were a constant.
    ("fail", &["error($0)", "double{$0 || left(text{$1}, 0)}", "raise_error($0)"]),
    ("clamp", &["least(greatest($0, $1), $2)"]),
    ("logit", &["ln(clamp{$0; 1e-15; 1 - double{1e-15}} / (1 - clamp{$0; 1e-15; 1 - double{1e-15}}))"]),
    // PostgreSQL takes an underflow for an error.
    ("softplus", &["(greatest($0, 0) + ln(1 + exp(-least(abs($0), 700))))"]),
    ("flush", &["CASE WHEN abs($0) < 1e-12 THEN 0 ELSE $0 END"]),
    ("tame", &["(CASE WHEN abs($0) <= 16 THEN $0 ELSE sign($0) * (16 + ln(1 + ln(abs($0) - 15))) END)"]),
];

impl Dialect {
    /// `template` as SQL. Arguments are never scanned, so a user's text in one cannot pass for a word.
    pub(super) fn expand(self, mut template: &str, arguments: &[&str]) -> String {
        let mut sql = String::new();
        self.expand_part(&mut template, arguments, &mut sql);
        sql
    }

    /// Expands up to the next `;` or `}` that is not inside a word, and tells whether it was a `;`.
    fn expand_part(self, rest: &mut &str, arguments: &[&str], sql: &mut String) -> bool {
        while let Some(at) = rest.bytes().position(|byte| b"${;}".contains(&byte)) {
            let (before, mark) = (&rest[..at], rest.as_bytes()[at]);
            *rest = &rest[at + 1..];
            sql.push_str(before);
            match mark {
                b'$' => {
                    sql.push_str(arguments[usize::from(rest.as_bytes()[0] - b'0')]);
                    *rest = &rest[1..];
                }
                b'{' => {
                    let word =
                        &before[at - before.bytes().rev().take_while(u8::is_ascii_lowercase).count()..];
                    sql.truncate(sql.len() - word.len());
                    let (mut parts, mut more) = (Vec::new(), true);
                    while more {
                        let mut part = String::new();
                        more = self.expand_part(rest, arguments, &mut part);
                        parts.push(part);
                    }
                    let spellings = WORDS.iter().find(|(name, _)| *name == word).expect("a known word").1;
                    let parts: Vec<_> = parts.iter().map(|part| part.trim_ascii()).collect();
                    sql.push_str(&self.expand(spellings[(self as usize).min(spellings.len() - 1)], &parts));
                }
                _ => return mark == b';',
            }
        }
        sql.push_str(rest);
        false
    }

    /// `text` as a string literal.
    pub(super) fn literal(self, text: &str) -> String {
        // With E, a backslash means the same whatever `standard_conforming_strings` is.
        let mut sql = String::from(if self == Self::Postgres && text.contains('\\') { "E'" } else { "'" });
        for (at, c) in text.char_indices() {
            match (self, c) {
                (_, '\0') => {}
                (Self::Spark, '\'') => sql += "\\'",
                (_, '\'') => sql += "''",
                (Self::Postgres | Self::Spark, '\\') => sql += "\\\\",
                // Spark replaces `${name}` by a setting before it parses anything.
                (Self::Spark, '{') if text[..at].ends_with('$') => sql += "\\u007B",
                _ => sql.push(c),
            }
        }
        sql + "'"
    }

    /// The name that has these parts, quoted.
    pub(super) fn name(self, parts: &[&str]) -> String {
        let quote = if self == Self::Spark { '`' } else { '"' };
        let mut sql = String::new();
        for part in parts {
            if !sql.is_empty() {
                sql.push('.');
            }
            sql.push(quote);
            for c in part.chars() {
                sql.push(c);
                if c == quote {
                    sql.push(c);
                }
            }
            sql.push(quote);
        }
        // Only a string can keep `${` from Spark's substitution.
        if self == Self::Spark && sql.contains("${") {
            return self.expand("IDENTIFIER($0)", &[&self.literal(&sql)]);
        }
        sql
    }
}
