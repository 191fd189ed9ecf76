//! What a model remembers of its columns, so that it reads any later file the same way.

use std::borrow::Cow;
use std::rc::Rc;

use super::feature::Today;
use super::{Feature, Frame, MOST_NATIVE_LEVELS, Scale, Sequence};
use crate::base::problem::{Problem, Result, quoted_list};
use crate::cells::{Notation, names};
use crate::problem;
use crate::question::{Calendar, Clock, Dating, Days};
use crate::table::{Column, Folding, Steps, Table};

/// A model's features, in the order of their names, so that a file's column order changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// One for each input.
    pub features: Vec<Feature>,
    /// Each sequence, with how its channels are read.
    pub sequences: Vec<(String, Channels)>,
    /// The day at which dates became ages in training; none if there are no dates.
    pub as_of: Option<f64>,
    /// How it tells a new file's date. None if the training file's was not known, so that ages stay counted to `as_of`.
    pub calendar: Option<Calendar>,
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
    /// Learns how to read `columns`, and gives them as it reads them. `customers` gives each row's.
    pub fn fit(
        mut columns: Vec<&Column>,
        customers: &[u32],
        dating: Option<Dating>,
        snapshot: Option<&Column>,
    ) -> (Self, Frame) {
        columns.sort_by_cached_key(|column| (names::key(&column.name), column.name.clone()));
        // Where the date is not known, any fixed day will do to count from.
        let latest = || {
            let dated = columns.iter().filter(|column| matches!(column.notation, Notation::Date(..)));
            let edges = dated
                .filter_map(|column| Days::of(column, column.notation))
                .map(|days| days.edge(days.daily_share()));
            edges.reduce(f64::max).unwrap_or(0.0)
        };
        let as_of = dating.as_ref().map(|dating| dating.day.unwrap_or_else(latest));
        let calendar = dating.filter(|dating| dating.day.is_some()).map(|dating| dating.calendar);
        let snapshot = snapshot.filter(|_| as_of.is_some());
        let today = Today::new(as_of, snapshot.map(|column| (column, column.notation)));
        let (features, inputs) = columns
            .iter()
            .filter(|column| column.steps.is_none())
            .map(|column| Feature::fit(column, customers, &today, usize::MAX))
            .unzip();
        let learn_steps = |(name, steps): (&String, &Steps)| {
            let owners = steps
                .spans()
                .zip(customers)
                .flat_map(|([start, end], &customer)| (start..end).map(move |_| customer));
            let owners: Vec<_> = owners.collect();
            let channels = steps.table.columns.iter();
            let (features, inputs) = channels
                .map(|channel| Feature::fit(channel, &owners, &today, MOST_NATIVE_LEVELS - 2))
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
            Self { features, sequences: channels, as_of, calendar, snapshot },
            Frame { rows: customers.len(), inputs, sequences },
        )
    }

    /// The day to which a new file's ages are counted: the one `given`, or else the one that its dates show.
    /// `days_of` gives a clock's dates in the whole file. The error is the clock that cannot tell.
    pub fn date_of(
        &self,
        given: Option<f64>,
        days_of: impl Fn(&Clock) -> Option<Days>,
    ) -> Result<Option<f64>, &Clock> {
        match (&self.calendar, self.as_of, given) {
            (Some(_), _, Some(given)) => Ok(Some(given)),
            (Some(calendar), Some(learnt), None) => calendar.date_of(learnt, days_of).map(Some),
            _ => Ok(self.as_of),
        }
    }

    /// [`Schema::date_of`] a whole table. One made from logs knows its date.
    pub fn date_of_table(&self, table: &Table, given: Option<f64>) -> Result<Option<f64>, &Clock> {
        self.date_of(given.or(table.origin.as_ref().map(|origin| origin.as_of)), |clock| clock.days_in(table))
    }

    /// Reads a new table whose date is `as_of`. Features and sequences that are not `needed` may be absent from it.
    pub fn read(&self, table: &Table, needed: &[bool], as_of: Option<f64>) -> Result<(Frame, Vec<Problem>)> {
        let snapshot = self.snapshot.as_ref().and_then(|(name, learnt)| {
            table.column(name).ok().map(|column| (column, learnt.for_new_file(column)))
        });
        let today = Today::new(as_of.filter(|_| self.calendar.is_some()).or(self.as_of), snapshot);
        let mut notices = Vec::new();
        let inputs = read_features(&self.features, needed, table, &today, &mut notices)?;
        let read_steps = |((name, channels), &needed): (&(String, Channels), &bool)| {
            let steps = match table.column(name).ok().and_then(|column| column.steps.as_deref()) {
                _ if !needed => Cow::Owned(Steps {
                    ends: vec![0; table.rows],
                    table: Table::new(0, Vec::new()),
                    folding: Folding::new(),
                }),
                Some(steps) if channels.is_folded_like(steps) => Cow::Borrowed(steps),
                _ if !channels.folding.is_empty() => Cow::Owned(Steps::fold(table, name, &channels.folding)?),
                _ => return Err(missing(&[name])),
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

    /// Whether a schema from a file is one that [`Schema::fit`] could have made.
    pub fn is_valid(&self) -> bool {
        let channels = self.sequences.iter().flat_map(|(_, channels)| &channels.features);
        self.features.iter().chain(channels).all(Feature::is_valid)
            && self.as_of.is_none_or(|day| day.abs() < 1e7)
            && self.calendar.as_ref().is_none_or(Calendar::is_valid)
    }
}

impl Channels {
    /// Whether a new table's own `steps` will do. They may be of later months, but not of more of them:
    /// the model's were folded without the columns that were left out.
    fn is_folded_like(&self, steps: &Steps) -> bool {
        let length = |folding: &Folding| folding.values().next().map(Vec::len);
        length(&self.folding).zip(length(&steps.folding)).is_none_or(|(learnt, given)| given <= learnt)
    }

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
