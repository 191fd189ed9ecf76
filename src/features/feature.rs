//! One column as a model reads it: how its cells become numbers or levels.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::{Coding, Input, Scale};
use crate::base::problem::Problem;
use crate::base::sorting::Sorting;
use crate::cells::{Notation, Unit, words};
use crate::table::{Codes, Column, Kind};

/// The level of a blank cell in a category.
pub const BLANK: usize = 0;
/// The level shared by rare values and by values first seen at scoring.
pub const OTHER: usize = 1;
/// Numbers are clamped to this size, whose square still has room in an f64.
const LARGEST: f64 = 1e100;

/// One column as a model reads it.
#[derive(Clone, Debug)]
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
#[derive(Clone, Debug)]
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

/// What a feature's values are, for showing them.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FeatureKind {
    /// Numbers.
    Number,
    /// 1 for yes and 0 for no.
    Flag,
    /// Days before the as-of date.
    Age,
    /// Labels.
    Category,
}

impl Feature {
    /// What its values are.
    pub fn kind(&self) -> FeatureKind {
        match self.reading {
            Reading::Number(Notation::YesNo) => FeatureKind::Flag,
            Reading::Number(_) => FeatureKind::Number,
            Reading::Age { .. } => FeatureKind::Age,
            Reading::Category(_) => FeatureKind::Category,
        }
    }

    /// Learns how to read `column`, naming at most `most_levels` of a category's values, and reads it.
    pub(super) fn fit(column: &Column, today: &Today, most_levels: usize) -> (Self, Rc<Input>) {
        let reading = Reading::fit(column, most_levels);
        let (codes, values) = reading.read(column, today, &mut Vec::new());
        let scale = match reading {
            Reading::Category(_) => Scale::Category(values.len()),
            _ => Scale::fitted(&values, &codes.counts(values.len())),
        };
        let input = Input::new(codes, Coding::new(values, scale.clone()));
        (Self { name: column.name.clone(), reading, scale, counts: input.bin_counts() }, input)
    }

    /// Reads a new file's column.
    pub(super) fn read(&self, column: &Column, today: &Today, notices: &mut Vec<Problem>) -> Rc<Input> {
        let (codes, values) = self.reading.read(column, today, notices);
        Input::new(codes, Coding::new(values, self.scale.clone()))
    }

    /// An input of `rows` blanks.
    pub(super) fn blank(&self, rows: usize) -> Rc<Input> {
        let coding = match self.scale {
            Scale::Category(levels) => Coding::of_levels(levels),
            Scale::Number(_) => Coding::new(vec![f64::NAN], self.scale.clone()),
        };
        Input::new(Codes::Byte(vec![0; rows]), coding)
    }

    /// Whether a feature from a file is one that [`Feature::fit`] could have made.
    pub(super) fn is_valid(&self) -> bool {
        let matched = match (&self.reading, &self.scale) {
            (Reading::Category(named), Scale::Category(levels)) => named.len() + 2 == *levels,
            (Reading::Age { .. } | Reading::Number(_), Scale::Number(_)) => true,
            _ => false,
        };
        matched && self.scale.is_valid() && self.counts.len() == self.scale.bins()
    }
}

/// The last day in a column. Stand-ins for "never", such as 9999-12-31, are left out, as are slips of the pen: at
/// most a hundredth of the rows, a quarter of a year beyond the rest.
pub(super) fn latest_day(column: &Column, notation: Notation) -> Option<f64> {
    const YEAR_2090: f64 = 43_830.0;
    let mut days = crate::base::cuts::tally(&column.values(notation), &column.counts());
    days.retain(|&(day, _)| day < YEAR_2090);
    let (mut latest, mut spare) = (days.last()?.0, column.codes.len() as i64 / 100);
    for pair in days.windows(2).rev() {
        spare -= i64::from(pair[1].1);
        if spare < 0 {
            break;
        }
        latest = if pair[1].0 - pair[0].0 > 91.0 { pair[0].0 } else { latest };
    }
    Some(latest.floor())
}

/// The day to which ages are counted.
pub(super) struct Today<'a> {
    fixed: f64,
    by_row: Option<(&'a Codes, Vec<f64>)>,
}

impl<'a> Today<'a> {
    pub fn new(fixed: Option<f64>, snapshot: Option<(&'a Column, Notation)>) -> Self {
        Self {
            fixed: fixed.unwrap_or(0.0),
            by_row: snapshot.map(|(column, notation)| (&column.codes, column.values(notation))),
        }
    }
}

impl Reading {
    fn fit(column: &Column, most_levels: usize) -> Self {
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
                let mut common: Vec<_> = common.collect();
                common.order_by(|((key, _), count)| (std::cmp::Reverse(*count), key.clone()));
                let mut named: Vec<_> =
                    common.into_iter().take(most_levels).map(|(level, _)| level).collect();
                named.order_by(|(key, _)| key.clone());
                Self::Category(named)
            }
        }
    }

    /// Each row's code, and each code's value.
    fn read(&self, column: &Column, today: &Today, notices: &mut Vec<Problem>) -> (Codes, Vec<f64>) {
        let mut values = match self {
            Self::Category(named) => return read_levels(named, column),
            Self::Number(learnt) => {
                let number = if *learnt == Notation::YesNo { Notation::PLAIN } else { *learnt };
                let notation = number.for_new_file(column);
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
            Self::Age { notation, .. } => column.values(notation.for_new_file(column)),
        };
        let strays: Vec<_> = (1..values.len())
            .filter(|&code| values[code].is_nan() && !words::means_nothing(column.dictionary.get(code)))
            .collect();
        // Where the file itself read the column in the same way, reading it has already said so.
        let unit = if let Self::Number(learnt) = self { learnt.unit() } else { Unit::NONE };
        let is_news = column.notation == Notation::Text || column.notation.unit() != unit;
        if let Some(&first) = strays.first().filter(|_| is_news) {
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

fn read_levels(named: &[(String, String)], column: &Column) -> (Codes, Vec<f64>) {
    let by_key: FxHashMap<&str, usize> =
        named.iter().zip(2..).map(|((key, _), level)| (key.as_str(), level)).collect();
    let level_of = |text| {
        Notation::Text.key(text).map_or(BLANK, |key| by_key.get(key.as_str()).copied().unwrap_or(OTHER))
            as u32
    };
    let levels: Vec<u32> = column.dictionary.iter().map(level_of).collect();
    (
        column.codes.look_up(&levels).into_iter().collect(),
        (0..named.len() + 2).map(|level| level as f64).collect(),
    )
}
