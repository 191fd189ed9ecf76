//! One column as a model reads it: how its cells become numbers or levels.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::{Coding, Input, Scale};
use crate::base::privacy;
use crate::base::problem::Problem;
use crate::cells::{Notation, Unit, words};
use crate::table::{Codes, Column};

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
    /// `customers` gives each row's.
    pub(super) fn fit(
        column: &Column,
        customers: &[u32],
        today: &Today,
        most_levels: usize,
    ) -> (Self, Rc<Input>) {
        let reading = Reading::fit(column, customers, most_levels);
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

    /// Roughly the numbers of the training rows: the middle of each bin, with its rows. Nothing for a category.
    pub fn tally(&self) -> Vec<(f64, u32)> {
        let Scale::Number(cuts) = &self.scale else { return Vec::new() };
        let middle =
            |bin: usize| Some((cuts.get(bin.saturating_sub(1))? + cuts.get(bin).or(cuts.last())?) / 2.0);
        self.counts[BLANK + 1..]
            .iter()
            .enumerate()
            .filter_map(|(bin, &count)| Some((middle(bin)?, count)))
            .collect()
    }

    /// Whether a feature from a file is one that [`Feature::fit`] could have made.
    pub(super) fn is_valid(&self) -> bool {
        let matched = match (&self.reading, &self.scale) {
            (Reading::Category(named), Scale::Category(levels)) => named.len() + 2 == *levels,
            (Reading::Age { .. } | Reading::Number(_), Scale::Number(_)) => true,
            _ => false,
        };
        let rows = self.counts.iter().try_fold(0u32, |rows, &count| rows.checked_add(count));
        matched && self.scale.is_valid() && self.counts.len() == self.scale.bins() && rows.is_some()
    }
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
    fn fit(column: &Column, customers: &[u32], most_levels: usize) -> Self {
        match column.notation {
            notation @ Notation::Date(..) => Self::Age { notation },
            notation @ (Notation::Number(..) | Notation::YesNo) => Self::Number(notation),
            Notation::Text => Self::Category(common_levels(column, customers, most_levels)),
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

/// The keys and labels of the `most` commonest values, by key. One that only a few customers have teaches
/// nothing, and would put them in the model file.
fn common_levels(column: &Column, customers: &[u32], most: usize) -> Vec<(String, String)> {
    let levels = column.levels();
    let held = customers
        .iter()
        .enumerate()
        .filter_map(|(row, &customer)| Some((levels.of_code[column.codes.get(row)]? as usize, customer)));
    let holders = privacy::holders(levels.keys.len(), held);
    let mut common: Vec<_> = (0..holders.len()).filter(|&level| holders[level].is_anonymous()).collect();
    common.sort_by_key(|&level| (std::cmp::Reverse(levels.counts[level]), &levels.keys[level]));
    common.truncate(most);
    common.sort_by_key(|&level| &levels.keys[level]);
    common.into_iter().map(|level| (levels.keys[level].clone(), levels.labels[level].clone())).collect()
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
