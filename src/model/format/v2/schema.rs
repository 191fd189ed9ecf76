//! The stored schema: how a table's columns are read.

use serde::{Deserialize, Serialize};

use super::calendar::Calendar;
use super::notation::Notation;
use super::storage::{Array, Reader, Real, Writer, read_all};
use crate::features::{self, Scale};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    features: Vec<Feature>,
    sequences: Vec<Sequence>,
    as_of_day: Option<Real>,
    calendar: Option<Calendar>,
    snapshot: Option<Snapshot>,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    column: String,
    notation: Notation,
}

#[derive(Serialize, Deserialize)]
struct Sequence {
    name: String,
    channels: Vec<Feature>,
    folding: Vec<Fold>,
}

#[derive(Serialize, Deserialize)]
struct Fold {
    channel: String,
    columns: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Feature {
    name: String,
    reading: Reading,
    counts: Array<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Reading {
    Number { notation: Notation, cuts: Array<f64> },
    Age { notation: Notation, cuts: Array<f64> },
    Category { keys: Vec<String>, labels: Vec<String> },
}

impl Schema {
    pub fn write(schema: &features::Schema, file: &mut Writer) -> Self {
        let features::Schema { features, sequences, as_of, calendar, snapshot } = schema;
        Self {
            features: features.iter().map(|feature| Feature::write(feature, file)).collect(),
            sequences: sequences
                .iter()
                .map(|(name, channels)| Sequence::write(name, channels, file))
                .collect(),
            as_of_day: as_of.map(Real),
            calendar: calendar.as_ref().map(|calendar| Calendar::write(calendar, file)),
            snapshot: snapshot
                .clone()
                .map(|(column, notation)| Snapshot { column, notation: Notation::write(notation, file) }),
        }
    }

    pub fn read(self, file: &Reader) -> Option<features::Schema> {
        Some(features::Schema {
            features: read_all(self.features, |feature| feature.read(file))?,
            sequences: read_all(self.sequences, |sequence| sequence.read(file))?,
            as_of: self.as_of_day.map(|day| day.0),
            calendar: match self.calendar {
                Some(calendar) => Some(calendar.read()?),
                None => None,
            },
            snapshot: match self.snapshot {
                Some(Snapshot { column, notation }) => Some((column, notation.read()?)),
                None => None,
            },
        })
    }
}

impl Sequence {
    fn write(name: &str, channels: &features::Channels, file: &mut Writer) -> Self {
        let features::Channels { features, folding } = channels;
        file.require("sequences");
        Self {
            name: name.to_owned(),
            channels: features.iter().map(|feature| Feature::write(feature, file)).collect(),
            folding: folding
                .clone()
                .into_iter()
                .map(|(channel, columns)| Fold { channel, columns })
                .collect(),
        }
    }

    fn read(self, file: &Reader) -> Option<(String, features::Channels)> {
        let channels = features::Channels {
            features: read_all(self.channels, |channel| channel.read(file))?,
            folding: self.folding.into_iter().map(|fold| (fold.channel, fold.columns)).collect(),
        };
        Some((self.name, channels))
    }
}

impl Feature {
    fn write(feature: &features::Feature, file: &mut Writer) -> Self {
        let features::Feature { name, reading, scale, counts } = feature;
        let reading = match *reading {
            features::Reading::Number(notation) => Reading::Number {
                notation: Notation::write(notation, file),
                cuts: file.array(cuts_of(scale)),
            },
            features::Reading::Age { notation } => {
                Reading::Age { notation: Notation::write(notation, file), cuts: file.array(cuts_of(scale)) }
            }
            features::Reading::Category(ref levels) => {
                let (keys, labels) = levels.iter().cloned().unzip();
                Reading::Category { keys, labels }
            }
        };
        Self { name: name.clone(), reading, counts: file.array(counts) }
    }

    fn read(self, file: &Reader) -> Option<features::Feature> {
        let (reading, scale) = match self.reading {
            Reading::Number { notation, cuts } => {
                (features::Reading::Number(notation.read()?), Scale::Number(file.array(cuts)?))
            }
            Reading::Age { notation, cuts } => {
                (features::Reading::Age { notation: notation.read()? }, Scale::Number(file.array(cuts)?))
            }
            Reading::Category { keys, labels } => {
                let scale = Scale::Category(keys.len() + 2);
                (features::Reading::Category(keys.into_iter().zip(labels).collect()), scale)
            }
        };
        Some(features::Feature { name: self.name, reading, scale, counts: file.array(self.counts)? })
    }
}

/// The cuts between the bins of a scale of numbers.
pub fn cuts_of(scale: &Scale) -> &[f64] {
    match scale {
        Scale::Number(cuts) => cuts,
        Scale::Category(_) => &[],
    }
}
