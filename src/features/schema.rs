//! What a model remembers of its columns, so that it reads any later file the same way.

use std::borrow::Cow;
use std::rc::Rc;

use super::feature::{Today, latest_day};
use super::{Feature, Frame, MOST_NATIVE_LEVELS, Reading, Scale, Sequence};
use crate::base::problem::{Problem, Result, quoted_list};
use crate::base::sorting::Sorting;
use crate::cells::{Notation, dates, names};
use crate::problem;
use crate::table::{Column, Folding, Steps, Table};

/// A model's features, in the order of their names, so that a file's column order changes nothing.
#[derive(Clone, Debug)]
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

/// How a sequence's steps are read.
#[derive(Clone, Debug)]
pub struct Channels {
    /// One for each channel.
    pub features: Vec<Feature>,
    /// The columns that it was folded from, so that a new file need only have those.
    pub folding: Folding,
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
        columns.order_by(|column| (names::key(&column.name), column.name.clone()));
        let dated = columns.iter().filter(|column| matches!(column.notation, Notation::Date(..)));
        let latest = dated.map(|column| latest_day(column, column.notation).unwrap_or(0.0)).reduce(f64::max);
        let as_of = latest.map(|latest| as_of.unwrap_or(latest));
        let snapshot = snapshot.filter(|_| as_of.is_some());
        let today = Today::new(as_of, snapshot.map(|column| (column, column.notation)));
        let (features, inputs) = columns
            .iter()
            .filter(|column| column.steps.is_none())
            .map(|column| Feature::fit(column, &today, usize::MAX))
            .unzip();
        let learn_steps = |(name, steps): (&String, &Steps)| {
            let (features, inputs) = steps
                .table
                .columns
                .iter()
                .map(|channel| Feature::fit(channel, &today, MOST_NATIVE_LEVELS - 2))
                .unzip();
            ((name.clone(), Channels { features, folding: steps.folding.clone() }), sequence(steps, inputs))
        };
        let (channels, sequences) = columns
            .iter()
            .filter_map(|column| Some((&column.name, column.steps.as_deref()?)))
            .map(learn_steps)
            .unzip();
        let snapshot = snapshot.map(|column| (column.name.clone(), column.notation));
        (
            Self { features, sequences: channels, as_of, snapshot },
            Frame { rows: table.rows, inputs, sequences },
        )
    }

    /// Reads a new table. Features and sequences that are not `needed` may be absent from it.
    pub fn read(&self, table: &Table, needed: &[bool], as_of: Option<f64>) -> Result<(Frame, Vec<Problem>)> {
        let snapshot = self.snapshot.as_ref().and_then(|(name, learnt)| {
            table.column(name).ok().map(|column| (column, learnt.for_new_file(column)))
        });
        let today = Today::new(as_of.or(self.as_of), snapshot);
        let mut notices = Vec::new();
        let inputs = read_features(&self.features, needed, table, &today, &mut notices)?;
        let read_steps = |((name, channels), &needed): (&(String, Channels), &bool)| {
            let steps = match table.column(name).ok().and_then(|column| column.steps.as_deref()) {
                _ if !needed => Cow::Owned(Steps {
                    ends: vec![0; table.rows],
                    table: Table::new(0, Vec::new()),
                    folding: Folding::new(),
                }),
                Some(steps) => Cow::Borrowed(steps),
                None if !channels.folding.is_empty() => {
                    Cow::Owned(Steps::fold(table, name, &channels.folding)?)
                }
                None => return Err(missing(&[name])),
            };
            let needed = vec![needed; channels.features.len()];
            Ok(sequence(
                &steps,
                read_features(&channels.features, &needed, &steps.table, &today, &mut Vec::new())?,
            ))
        };
        let sequences = self
            .sequences
            .iter()
            .zip(&needed[self.features.len()..])
            .map(read_steps)
            .collect::<Result<_>>()?;
        if let Some(day) = self.as_of_for(table).filter(|&day| {
            as_of.is_none() && snapshot.is_none() && self.as_of.is_some_and(|learnt| day > learnt + 7.0)
        }) {
            notices.push(problem!(
                "later-dates",
                "This file's dates run later than the training file's, yet ages were counted to the training date, {learnt}. Give the date of this file; it appears to be {value}.",
                learnt = self.as_of.map(dates::iso), value = dates::iso(day),
            ));
        }
        Ok((Frame { rows: table.rows, inputs, sequences }, notices))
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
            Some(latest_day(column, notation.for_new_file(column))? - latest)
        };
        Some(self.as_of? + self.features.iter().filter_map(moved).fold(0.0, f64::max))
    }

    /// Whether a schema from a file is one that [`Schema::fit`] could have made.
    pub fn is_valid(&self) -> bool {
        let channels = self.sequences.iter().flat_map(|(_, channels)| &channels.features);
        self.features.iter().chain(channels).all(Feature::is_valid)
            && self.as_of.is_none_or(|day| day.abs() < 1e7)
    }
}

impl Channels {
    /// The scale of each channel.
    pub fn scales(&self) -> Vec<&Scale> {
        self.features.iter().map(|feature| &feature.scale).collect()
    }
}

fn sequence(steps: &Steps, inputs: Vec<Rc<super::Input>>) -> Sequence {
    Sequence {
        spans: steps.spans().collect(),
        steps: Rc::new(Frame { rows: steps.table.rows, inputs, sequences: Vec::new() }),
    }
}

fn read_features(
    features: &[Feature],
    needed: &[bool],
    table: &Table,
    today: &Today,
    notices: &mut Vec<Problem>,
) -> Result<Vec<Rc<super::Input>>> {
    let (found, mut absent) =
        (table.find_all(&features.iter().map(|feature| &feature.name).collect::<Vec<_>>()), Vec::new());
    let read = |((feature, found), &needed): ((&Feature, Option<usize>), &bool)| match found {
        Some(at) if needed => feature.read(&table.columns[at], today, notices),
        _ => {
            absent.extend(needed.then(|| feature.name.clone()));
            feature.blank(table.rows)
        }
    };
    let inputs = features.iter().zip(found).zip(needed).map(read).collect();
    if absent.is_empty() { Ok(inputs) } else { Err(missing(&absent)) }
}

fn missing(names: &[impl AsRef<str>]) -> Problem {
    problem!(
        "missing-column",
        "The file lacks {count|# column|# columns} that the model needs: {columns}. Export it with the same columns as the training file.",
        column = names[0].as_ref(),
        count = names.len(),
        columns = quoted_list(names),
    )
}
