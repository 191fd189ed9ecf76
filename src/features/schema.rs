//! What a model remembers of its columns, so that it reads any later file the same way.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Coding, Frame, Input, Scale};
use crate::problem;
use crate::problem::{Problem, Result, quoted_list};
use crate::table::numbers::Decimal;
use crate::table::{Codes, Column, Evidence, Kind, Notation, Table, dates, names, words};

/// The level of a blank cell in a category.
pub const BLANK: usize = 0;
/// The level shared by rare values and by values first seen at scoring.
pub const OTHER: usize = 1;
/// Numbers are clamped to this size, whose square still has room in an f64.
const LARGEST: f64 = 1e100;

/// A model's features, in the order of their names, so that a file's column order changes nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schema {
    /// One for each input.
    pub features: Vec<Feature>,
    /// Each sequence, with how its channels are read.
    pub sequences: Vec<(String, Channels)>,
    /// The day at which dates became ages in training; none if there are no dates.
    pub as_of: Option<f64>,
    /// The column that gives each row its own as-of day, where customers repeat over snapshots.
    pub snapshot: Option<(String, Notation)>,
}

/// How a sequence's steps are read. It is not a [`Schema`] again, so that no file can nest them without end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Channels(Vec<Feature>);

impl Channels {
    /// The scale of each channel.
    pub fn scales(&self) -> Vec<&Scale> {
        self.0.iter().map(|feature| &feature.scale).collect()
    }
}

/// One column as a model reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Feature {
    /// The column's name.
    pub name: String,
    /// How its cells become values.
    pub reading: Reading,
    /// How its values fall into bins.
    pub scale: Scale,
    /// How many training rows fell in each bin.
    pub counts: Vec<u32>,
}

/// How a feature's cells become values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reading {
    /// As numbers; yes and no are 1 and 0.
    Number(Notation),
    /// As days before the as-of day.
    Age {
        /// How the dates were written.
        notation: Notation,
        /// The latest of them in training.
        latest: f64,
    },
    /// As levels. These are the named ones, from level 2 up: each as it is matched and as it is shown.
    Category(Vec<(String, String)>),
}

impl Schema {
    /// Learns how to read `columns` of `table`, and gives the table as it reads them.
    /// `as_of` defaults to the table's latest date.
    pub fn fit(
        table: &Table,
        columns: &[usize],
        as_of: Option<f64>,
        snapshot: Option<&Column>,
    ) -> (Self, Frame) {
        let mut columns: Vec<_> = columns.iter().map(|&at| &table.columns[at]).collect();
        columns.sort_by_cached_key(|column| (names::key(&column.name), column.name.clone()));
        let readings: Vec<_> = columns.iter().map(|column| Reading::fit(column)).collect();
        let latest = readings
            .iter()
            .filter_map(
                |reading| if let Reading::Age { latest, .. } = reading { Some(*latest) } else { None },
            )
            .reduce(f64::max);
        let as_of = latest.map(|latest| as_of.unwrap_or(latest));
        let snapshot = snapshot.filter(|_| as_of.is_some());
        let today = Today::new(as_of, snapshot.map(|column| (column, column.notation)));
        let learn = |(column, reading): (&&Column, Reading)| {
            let (codes, values) = reading.read(column, &today, &mut Vec::new());
            let scale = match reading {
                Reading::Category(_) => Scale::Category(values.len()),
                _ => Scale::fitted(&values, &codes.counts(values.len())),
            };
            let input = Input::new(codes, Coding::new(values, scale.clone()));
            (Feature { name: column.name.clone(), reading, scale, counts: input.bin_counts() }, input)
        };
        let (features, inputs) = columns.iter().zip(readings).map(learn).unzip();
        let snapshot = snapshot.map(|column| (column.name.clone(), column.notation));
        (
            Self { features, sequences: Vec::new(), as_of, snapshot },
            Frame { rows: table.rows, inputs, sequences: Vec::new() },
        )
    }

    /// Reads a new table. Features that are not `needed` may be absent from it.
    pub fn read(&self, table: &Table, needed: &[bool], as_of: Option<f64>) -> Result<(Frame, Vec<Problem>)> {
        let found: Vec<_> = self
            .features
            .iter()
            .zip(needed)
            .map(|(feature, &needed)| table.find(&feature.name).filter(|_| needed))
            .collect();
        let absent: Vec<_> = self
            .features
            .iter()
            .zip(needed)
            .zip(&found)
            .filter(|((_, needed), found)| **needed && found.is_none())
            .map(|((feature, _), _)| &feature.name)
            .collect();
        if let Some(first) = absent.first() {
            return Err(problem!(
                "missing-column",
                "The file lacks {count} column(s) that the model needs: {columns}. Export it with the same columns as the training file.",
                column = first,
                count = absent.len(),
                columns = quoted_list(&absent)
            ));
        }
        let snapshot = self.snapshot.as_ref().and_then(|(name, learnt)| {
            table.column(name).ok().map(|column| (column, learnt.for_new_file(column.notation)))
        });
        let today = Today::new(as_of.or(self.as_of), snapshot);
        let mut notices = Vec::new();
        let read = |(feature, found): (&Feature, &Option<usize>)| {
            let Some(at) = *found else { return feature.blank_input(table.rows) };
            let (codes, values) = feature.reading.read(&table.columns[at], &today, &mut notices);
            Input::new(codes, Coding::new(values, feature.scale.clone()))
        };
        let inputs = self.features.iter().zip(&found).map(read).collect();
        if let Some(day) = self.as_of_for(table).filter(|&day| {
            as_of.is_none() && snapshot.is_none() && self.as_of.is_some_and(|learnt| day > learnt + 7.0)
        }) {
            notices.push(problem!(
                "later-dates",
                "This file's dates run later than the training file's, yet ages were counted to the training date, {learnt}. Give the date of this file; it appears to be {value}.",
                learnt = self.as_of.map(dates::iso), value = dates::iso(day),
            ));
        }
        Ok((Frame { rows: table.rows, inputs, sequences: Vec::new() }, notices))
    }

    /// The names of the features and then of the sequences.
    pub fn names(&self) -> Vec<String> {
        self.features
            .iter()
            .map(|feature| &feature.name)
            .chain(self.sequences.iter().map(|(name, _)| name))
            .cloned()
            .collect()
    }

    /// The scale of each feature.
    pub fn scales(&self) -> Vec<&Scale> {
        self.features.iter().map(|feature| &feature.scale).collect()
    }

    /// The as-of day that a new table suggests: the training one, moved on as far as its dates have moved.
    pub fn as_of_for(&self, table: &Table) -> Option<f64> {
        let moved = |feature: &Feature| {
            let Reading::Age { notation, latest } = feature.reading else { return None };
            let column = table.column(&feature.name).ok()?;
            Some(latest_day(column, notation.for_new_file(column.notation))? - latest)
        };
        Some(self.as_of? + self.features.iter().filter_map(moved).fold(0.0, f64::max))
    }

    /// Whether a schema from a file is one that [`Schema::fit`] could have made.
    pub fn is_valid(&self) -> bool {
        self.features.iter().all(|feature| {
            let matched = match (&feature.reading, &feature.scale) {
                (Reading::Category(named), Scale::Category(levels)) => named.len() + 2 == *levels,
                (Reading::Age { .. }, Scale::Number(_)) => self.as_of.is_some_and(f64::is_finite),
                (Reading::Number(_), Scale::Number(_)) => true,
                _ => false,
            };
            matched && feature.scale.is_valid() && feature.counts.len() == feature.scale.bins()
        })
    }
}

impl Feature {
    fn blank_input(&self, rows: usize) -> Rc<Input> {
        let coding = match self.scale {
            Scale::Category(levels) => Coding::of_levels(levels),
            Scale::Number(_) => Coding::new(vec![f64::NAN], self.scale.clone()),
        };
        Input::new(Codes::Byte(vec![0; rows]), coding)
    }
}

/// The last day in a column, leaving out stand-ins for "never" such as 9999-12-31.
fn latest_day(column: &Column, notation: Notation) -> Option<f64> {
    const YEAR_2090: f64 = 43_830.0;
    column.values(notation).into_iter().filter(|&day| day < YEAR_2090).map(f64::floor).reduce(f64::max)
}

/// The day to which ages are counted.
struct Today<'a> {
    fixed: f64,
    by_row: Option<(&'a Codes, Vec<f64>)>,
}

impl<'a> Today<'a> {
    fn new(fixed: Option<f64>, snapshot: Option<(&'a Column, Notation)>) -> Self {
        Self {
            fixed: fixed.unwrap_or(0.0),
            by_row: snapshot.map(|(column, notation)| (&column.codes, column.values(notation))),
        }
    }
}

impl Reading {
    fn fit(column: &Column) -> Self {
        match (column.kind, column.notation) {
            (_, notation @ Notation::Date(..)) => {
                Self::Age { notation, latest: latest_day(column, notation).unwrap_or(0.0) }
            }
            (_, notation @ (Notation::Number(..) | Notation::YesNo)) => Self::Number(notation),
            (kind, Notation::Text) => {
                // A value held by a customer or two teaches nothing, and would put them in the model file.
                let least = if column.codes.len() < 200 && kind != Kind::Id { 3 } else { 5 };
                let levels = column.levels();
                let common = levels
                    .keys
                    .into_iter()
                    .zip(levels.labels)
                    .zip(levels.counts)
                    .filter(|&(_, count)| count >= least);
                let mut named: Vec<_> = common.map(|(level, _)| level).collect();
                named.sort_unstable();
                Self::Category(named)
            }
        }
    }

    /// Each row's code, and each code's value.
    fn read(&self, column: &Column, today: &Today, notices: &mut Vec<Problem>) -> (Codes, Vec<f64>) {
        let mut values = match self {
            Self::Category(named) => return read_levels(named, column, notices),
            Self::Number(learnt) => {
                let number = if *learnt == Notation::YesNo {
                    Notation::Number(Decimal::Point, Evidence::Unneeded)
                } else {
                    *learnt
                };
                let notation = number.for_new_file(column.notation);
                let read = |text| {
                    notation.value(text).or_else(|| {
                        Notation::YesNo
                            .value(text)
                            .filter(|_| *learnt == Notation::YesNo || column.notation == Notation::YesNo)
                    })
                };
                column
                    .dictionary
                    .iter()
                    .map(|text| read(text).map_or(f64::NAN, |value| value.clamp(-LARGEST, LARGEST)))
                    .collect()
            }
            Self::Age { notation, .. } => column.values(notation.for_new_file(column.notation)),
        };
        let strays: Vec<_> = (1..values.len())
            .filter(|&code| values[code].is_nan() && !words::means_nothing(column.dictionary.get(code)))
            .collect();
        if let Some(&first) = strays.first() {
            notices.push(column.unreadable(first, &strays));
        }
        let Self::Age { .. } = self else { return (column.codes.clone(), values) };
        let Some((snapshots, days)) = &today.by_row else {
            values.iter_mut().for_each(|day| *day = today.fixed - day.floor());
            return (column.codes.clone(), values);
        };
        let age = |row| {
            Some(days[snapshots.get(row)].floor()).filter(|day| !day.is_nan()).unwrap_or(today.fixed)
                - values[column.codes.get(row)].floor()
        };
        ((0..snapshots.len() as u32).collect(), (0..snapshots.len()).map(age).collect())
    }
}

fn read_levels(named: &[(String, String)], column: &Column, notices: &mut Vec<Problem>) -> (Codes, Vec<f64>) {
    let by_key: FxHashMap<&str, usize> =
        named.iter().zip(2..).map(|((key, _), level)| (key.as_str(), level)).collect();
    let level_of = |text| {
        Notation::Text.key(text).map_or(BLANK, |key| by_key.get(key.as_str()).copied().unwrap_or(OTHER))
            as u32
    };
    let levels: Vec<u32> = column.dictionary.iter().map(level_of).collect();
    let unknown: Vec<_> =
        column.counts().into_iter().enumerate().filter(|&(code, _)| levels[code] == OTHER as u32).collect();
    if let Some(&(commonest, _)) = unknown.iter().rev().max_by_key(|&&(_, count)| count) {
        notices.push(problem!(
            "new-category",
            "In “{column}”, {count} row(s) have a value that was rare or absent in training, such as “{value}”. They are scored as the rare values were.",
            column = column.name, count = unknown.iter().map(|&(_, count)| count).sum::<u32>(), value = column.dictionary.get(commonest),
        ));
    }
    (
        column.codes.look_up(&levels).into_iter().collect(),
        (0..named.len() + 2).map(|level| level as f64).collect(),
    )
}
