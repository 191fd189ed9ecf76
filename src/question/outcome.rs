//! The outcome column: which of its values are hits, and each row's label.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::goal::{Goal, LikelyHits};
use super::meaning::Meaning;
use crate::base::options::OneOrMany;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::cells::dates::{self, DateOrder};
use crate::cells::{Notation, words};
use crate::problem;
use crate::table::{Column, Levels, Table};

/// The days, from 1901 to 2089, outside which a date stands for "never".
const REAL_DAYS: std::ops::Range<f64> = -25_202.0..43_830.0;

/// A value of the outcome column, as a caller may give it.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Value {
    /// As it is written.
    Text(String),
    /// A number.
    Number(f64),
    /// Yes or no.
    Flag(bool),
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
        }
    }
}

/// The value, or the values, that count as a hit.
pub type Positive = OneOrMany<Value>;

/// What a model predicts.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Target {
    /// The outcome column.
    pub column: String,
    /// How it tells a hit.
    pub kind: OutcomeKind,
    /// Its values that count as a hit, as the training file wrote them; none for a date.
    pub positive: Vec<String>,
}

/// How an outcome column tells a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum OutcomeKind {
    /// By some of its values.
    Values,
    /// By having a date, such as that of a cancellation. Any other cell is not a hit.
    Date,
}

/// An outcome column's cells, gathered into levels.
pub struct Values {
    /// How it tells a hit.
    pub kind: OutcomeKind,
    /// For a date, the rows that have one and then the rest, each labelled by one of its cells.
    pub levels: Levels,
}

/// An outcome column, read.
pub struct Outcome {
    /// Its position in the table.
    pub position: usize,
    /// Its name and hits.
    pub target: Target,
    /// What its words say that the business wants of the hits.
    pub goal: Goal,
    /// Whether each row is a hit; false where the outcome is blank.
    pub labels: Vec<bool>,
    /// The rows whose outcome is not blank.
    pub known: Vec<u32>,
}

impl Outcome {
    /// Reads the column `name`. Without `positive`, the hit is chosen by meaning, or else is the rarer value.
    pub fn read(table: &Table, name: &str, positive: Option<&Positive>) -> Result<Self> {
        let position = table.position(name)?;
        let column = &table.columns[position];
        let values = Values::of(column);
        let is_hit = values.hits(column, positive)?;
        let hits = values.levels.labels.iter().zip(&is_hit).filter(|(_, is_hit)| **is_hit);
        let positive =
            hits.filter(|_| values.kind == OutcomeKind::Values).map(|(label, _)| label.clone()).collect();
        let target = Target { column: column.name.clone(), kind: values.kind, positive };
        Ok(Self::of(table, position, target, &values.levels, &is_hit))
    }

    /// Reads a known `target` in another table, where the hits may be spelt otherwise or be absent.
    pub fn read_again(table: &Table, target: &Target) -> Result<Self> {
        let position = table.position(&target.column)?;
        let column = &table.columns[position];
        if target.kind == OutcomeKind::Date {
            return Ok(Self::of(table, position, target.clone(), &dated_levels(column), &[true, false]));
        }
        let levels = real_levels(column);
        let mut is_hit = vec![false; levels.keys.len()];
        for level in target.positive.iter().filter_map(|text| find_level(column, &levels, text)) {
            is_hit[level] = true;
        }
        Ok(Self::of(table, position, target.clone(), &levels, &is_hit))
    }

    fn of(table: &Table, position: usize, target: Target, levels: &Levels, is_hit: &[bool]) -> Self {
        let by_row = table.columns[position].codes.look_up(&levels.of_code);
        let labels = by_row.iter().map(|level| level.is_some_and(|level| is_hit[level as usize])).collect();
        let others =
            levels.labels.iter().zip(is_hit).filter(|(_, is_hit)| !**is_hit).map(|(label, _)| label.clone());
        let goal = match target.kind {
            OutcomeKind::Values => Goal::of(&target.column, &target.positive, &Vec::from_iter(others)),
            OutcomeKind::Date if Meaning::of_name(&target.column) == Some(Meaning::Buys) => Goal::Win,
            OutcomeKind::Date => Goal::Keep,
        };
        let known = (0..table.rows as u32).filter(|&row| by_row[row as usize].is_some()).collect();
        Self { position, target, goal, labels, known }
    }
}

impl Values {
    /// The column's values. It is a date if some rows have dates, and the rest one of a few ways of saying none.
    pub fn of(column: &Column) -> Self {
        if matches!(column.notation, Notation::Date(..) | Notation::Text) {
            let levels = dated_levels(column);
            let others = levels.of_code.iter().filter(|&&level| level == Some(1)).count();
            if !levels.counts.contains(&0) && (others <= 4 || others * 10 <= levels.of_code.len()) {
                return Self { kind: OutcomeKind::Date, levels };
            }
        }
        Self { kind: OutcomeKind::Values, levels: real_levels(column) }
    }

    /// The levels that are probably hits.
    pub fn likely_hits(&self, name: &str) -> LikelyHits {
        match self.kind {
            OutcomeKind::Values => LikelyHits::of(name, &self.levels),
            OutcomeKind::Date => LikelyHits { is_hit: vec![true, false], is_clear: true },
        }
    }

    /// Whether each level is a hit.
    fn hits(&self, column: &Column, positive: Option<&Positive>) -> Result<Vec<bool>> {
        let (name, levels) = (&column.name, &self.levels);
        let values = quoted_list(&levels.labels);
        let is_hit = match (levels.keys.len(), positive.filter(|_| self.kind == OutcomeKind::Values)) {
            (0, _) => {
                return Err(problem!(
                    "outcome-blank",
                    "The outcome “{column}” is blank in every row. Train on a file in which it is known.",
                    column = name
                ));
            }
            (1, _) => return Err(one_value(name, &levels.labels[0])),
            (_, Some(positive)) => named_hits(column, levels, positive.as_slice())?,
            (count, None) => match self.likely_hits(name) {
                LikelyHits { is_hit, is_clear: true } => is_hit,
                _ => {
                    return Err(problem!(
                        "outcome-many-values",
                        "The outcome “{column}” has {count} values: {values}. Say which of them count as a hit (the option “positive”).",
                        column = name,
                        count = count,
                        values = values
                    ));
                }
            },
        };
        if is_hit.contains(&false) && is_hit.contains(&true) {
            return Ok(is_hit);
        }
        Err(problem!(
            "outcome-no-contrast",
            "Some values of “{column}” must count as a hit and some must not. Its values are {values}.",
            column = name,
            values = values
        ))
    }
}

/// Level 0 for the cells that are dates, and level 1 for all others.
fn dated_levels(column: &Column) -> Levels {
    let day_of = |text: &str| match column.notation {
        Notation::Date(..) => column.notation.value(text),
        _ => dates::parse(text, DateOrder::DayFirst).or_else(|| dates::parse(text, DateOrder::MonthFirst)),
    };
    // Programs write day zero where they have no date.
    let is_date = |text: &str| day_of(text).is_some_and(|day| REAL_DAYS.contains(&day) && day != 0.0);
    let mut levels = Levels {
        of_code: column.dictionary.iter().map(|text| Some(u32::from(!is_date(text)))).collect(),
        keys: vec!["date".to_owned(), "none".to_owned()],
        labels: vec![String::new(); 2],
        counts: vec![0; 2],
    };
    for (code, count) in column.counts().into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let level = usize::from(levels.of_code[code] == Some(1));
        if levels.counts[level] == 0 {
            levels.labels[level] = column.dictionary.get(code).to_owned();
        }
        levels.counts[level] += count;
    }
    levels
}

fn one_value(name: &str, value: &str) -> Problem {
    problem!(
        "outcome-one-value",
        "The outcome “{column}” has only one value, “{value}”. A model needs customers with each outcome to learn from; if a blank means no, fill it in.",
        column = name,
        value = value
    )
}

/// The column's values. Beside two real ones, `NA` and the like mean that the outcome is not known.
fn real_levels(column: &Column) -> Levels {
    let mut levels = column.levels();
    let real: Vec<_> = (0..levels.keys.len())
        .filter(|&level| levels.keys.len() > 40 || !words::means_nothing(&levels.keys[level]))
        .collect();
    if real.len() == 2 && levels.keys.len() > 2 {
        levels.of_code.iter_mut().for_each(|level| {
            *level = real.iter().position(|&kept| Some(kept as u32) == *level).map(|at| at as u32)
        });
        let keep = |texts: &[String]| real.iter().map(|&level| texts[level].clone()).collect();
        (levels.keys, levels.labels, levels.counts) = (
            keep(&levels.keys),
            keep(&levels.labels),
            real.iter().map(|&level| levels.counts[level]).collect(),
        );
    }
    levels
}

fn find_level(column: &Column, levels: &Levels, text: &str) -> Option<usize> {
    let exact = column.notation.key(text).and_then(|key| levels.keys.iter().position(|known| *known == key));
    exact.or_else(|| {
        words::yes_no(text)
            .and_then(|answer| levels.keys.iter().position(|known| words::yes_no(known) == Some(answer)))
    })
}

fn named_hits(column: &Column, levels: &Levels, positive: &[Value]) -> Result<Vec<bool>> {
    let mut is_hit = vec![false; levels.keys.len()];
    for value in positive {
        let text = value.to_string();
        let absent = || {
            problem!(
                "unknown-positive",
                "“{value}” does not occur in the outcome “{column}”. Its values are {values}.",
                value = text,
                column = column.name,
                values = quoted_list(&levels.labels)
            )
        };
        is_hit[find_level(column, levels, &text).ok_or_else(absent)?] = true;
    }
    Ok(is_hit)
}
