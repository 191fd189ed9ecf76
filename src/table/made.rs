//! Columns that are computed rather than read.

use rustc_hash::FxHashMap;

use super::{Codes, Column, Dictionary, Kind};
use crate::cells::numbers::Decimal;
use crate::cells::{Evidence, Notation, Unit, words};

impl Column {
    /// A column of numbers, kept to six decimals; NaN is a blank.
    pub fn of_numbers(name: String, values: impl IntoIterator<Item = f64>) -> Self {
        let (mut dictionary, mut by_value) = (Dictionary::default(), FxHashMap::default());
        let code_of = |value: f64| {
            let value = if value.abs() < 1e9 { (value * 1e6).round() / 1e6 + 0.0 } else { value };
            if value.is_finite() {
                *by_value.entry(value.to_bits()).or_insert_with(|| dictionary.push(value))
            } else {
                0
            }
        };
        let codes = values.into_iter().map(code_of).collect();
        Self::made(
            name,
            Kind::Number,
            Notation::Number(Decimal::Point, Evidence::Shown, Unit::NONE),
            codes,
            dictionary,
        )
    }

    /// A column of `kind` whose cells are these texts.
    pub fn of_texts<'a>(
        name: String,
        kind: Kind,
        notation: Notation,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let (mut dictionary, mut by_text) = (Dictionary::default(), FxHashMap::from_iter([("", 0)]));
        let codes = texts
            .into_iter()
            .map(|text| *by_text.entry(text).or_insert_with(|| dictionary.push(text)))
            .collect();
        Self::made(name, kind, notation, codes, dictionary)
    }

    /// A column of text, of which nothing has been counted or decided.
    pub fn untyped(name: String, codes: Codes, dictionary: Dictionary) -> Self {
        Self {
            name,
            kind: Kind::Text,
            notation: Notation::Text,
            missing: 0,
            distinct: 0,
            codes,
            dictionary,
            steps: None,
            provenance: Default::default(),
        }
    }

    fn made(name: String, kind: Kind, notation: Notation, codes: Codes, dictionary: Dictionary) -> Self {
        let mut column = Self { kind, notation, ..Self::untyped(name, codes, dictionary) };
        let is_blank = |text: &str| {
            if notation == Notation::Text { words::is_empty(text) } else { notation.value(text).is_none() }
        };
        let blanks = column.dictionary.iter().zip(column.counts()).filter(|(text, _)| is_blank(text));
        let (blank_values, missing) =
            blanks.fold((0, 0), |(values, rows), (_, count)| (values + 1, rows + count as usize));
        column.missing = missing;
        column.distinct = if kind == Kind::Category {
            column.levels().keys.len()
        } else {
            column.dictionary.len() - blank_values
        };
        if kind != Kind::Id && column.distinct + usize::from(missing > 0) <= 1 {
            column.kind = Kind::Constant;
        }
        column
    }
}
