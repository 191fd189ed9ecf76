//! What the rows of a new file come to, as a model reads them. The counts of a file's batches add up to the file's.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Model;
use crate::base::problem::Problem;
use crate::features::{Frame, Input, OTHER, Scale};
use crate::table::{Column, Table};

/// Numbers that agree in all but this many bits, and so to about a thousandth, are counted together.
const DROPPED_BITS: u32 = 42;

/// The counts of some rows, in memory that does not grow with their number.
#[derive(Default, Serialize, Deserialize)]
pub struct Census {
    /// One for each of the model's features.
    pub(super) features: Vec<Counts>,
}

/// The counts of one feature. They are empty if the model does not need it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Counts {
    /// The rows in each bin.
    pub bins: Vec<u32>,
    /// For numbers, by their leading bits: the least of them, and their rows.
    near: FxHashMap<u32, (f64, u32)>,
    /// The first value that the model does not know.
    pub unknown: Option<String>,
    /// The cells that could not be read.
    pub unreadable: Option<Unreadable>,
    /// Whether its values grow with the length of a log.
    pub accumulates: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unreadable {
    pub column: String,
    pub count: u64,
    pub example: String,
}

impl Census {
    /// Counts the next rows of a file. The model read their `table` as `frame`, and gave these `notices` of it.
    pub(super) fn add(&mut self, model: &Model, table: &Table, frame: &Frame, notices: &[Problem]) {
        let needed = model.needed();
        let places = table.find_all(&model.schema.names());
        let unreadable: FxHashMap<_, _> = notices
            .iter()
            .filter(|notice| notice.code == "unreadable-cells")
            .filter_map(|notice| Some((notice.fields["column"].as_str()?, notice)))
            .collect();
        self.features.resize_with(frame.inputs.len(), Counts::default);
        for (at, counts) in self.features.iter_mut().enumerate().filter(|&(at, _)| needed[at]) {
            counts.add(&frame.inputs[at]);
            if let Some(column) = places[at].map(|place| &table.columns[place]) {
                counts.add_cells(&frame.inputs[at], column, unreadable.get(column.name.as_str()).copied());
            }
        }
    }
}

impl Counts {
    fn add(&mut self, input: &Input) {
        let counts = input.counts();
        let bins = input.by_bin(&counts);
        self.bins.resize(bins.len(), 0);
        self.bins.iter_mut().zip(bins).for_each(|(sum, rows)| *sum += rows);
        let Scale::Number(_) = input.scale() else { return };
        for (&value, rows) in input.coding.values.iter().zip(counts) {
            if rows > 0 && !value.is_nan() {
                let (least, sum) =
                    self.near.entry((value.to_bits() >> DROPPED_BITS) as u32).or_insert((value, 0));
                *least = least.min(value);
                *sum += rows;
            }
        }
    }

    fn add_cells(&mut self, input: &Input, column: &Column, unreadable: Option<&Problem>) {
        self.accumulates = column.provenance.accumulates();
        if matches!(input.scale(), Scale::Category(_)) && self.bins[OTHER] > 0 && self.unknown.is_none() {
            let row = (0..input.codes.len()).find(|&row| input.codes.get(row) == OTHER);
            self.unknown = row.map(|row| column.text(row).to_owned());
        }
        if let Some(Problem { fields, .. }) = unreadable {
            let first = || Unreadable {
                column: column.name.clone(),
                count: 0,
                example: fields["value"].as_str().unwrap_or_default().to_owned(),
            };
            self.unreadable.get_or_insert_with(first).count += fields["count"].as_u64().unwrap_or(0);
        }
    }

    /// The numbers in ascending order, each with its rows.
    pub fn tally(&self) -> Vec<(f64, u32)> {
        let mut tally: Vec<_> = self.near.values().copied().collect();
        tally.sort_by(|a, b| a.0.total_cmp(&b.0));
        tally
    }
}
