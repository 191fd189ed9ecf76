//! What learners see of a table: numbers and category levels, still stored as codes.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::base::cuts::{
    MOST_CUTS, {self},
};
use crate::base::packed;
use crate::table::Codes;

/// Trees route this many rows at a time, so columns of bins are padded to a multiple of it.
pub const BLOCK: usize = 128;
/// A category with more levels than this reaches learners as a [`TargetStatistic`](super::TargetStatistic).
pub const MOST_NATIVE_LEVELS: usize = 32;

/// Rows of inputs. Cloning it or choosing columns copies no data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// The number of rows.
    pub rows: usize,
    /// The columns.
    pub inputs: Vec<Rc<Input>>,
    /// The sequences. Wherever inputs are numbered, these are numbered on after them.
    pub sequences: Vec<Sequence>,
}

/// A run of steps for each row of a [`Frame`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sequence {
    /// Where each row's steps start and end, the oldest first.
    #[serde(with = "packed")]
    pub spans: Vec<[u32; 2]>,
    /// A row for each step and an input for each channel.
    pub steps: Rc<Frame>,
}

impl Sequence {
    /// Just the steps of its rows, in order, and where each row's end.
    pub fn flattened(&self) -> (Frame, Vec<u32>) {
        let mut steps = Vec::new();
        let add = |&[start, end]: &[u32; 2]| {
            steps.extend(start..end);
            steps.len() as u32
        };
        let ends = self.spans.iter().map(add).collect();
        (self.steps.take(&steps), ends)
    }

    /// The most steps that a row has.
    pub fn longest(&self) -> usize {
        self.spans.iter().map(|[start, end]| (end - start) as usize).max().unwrap_or(0)
    }
}

/// One column of a [`Frame`].
#[derive(Debug, Serialize, Deserialize)]
pub struct Input {
    /// Each row's entry in `coding`. For a category it is the level itself.
    pub codes: Codes,
    /// What the codes stand for.
    pub coding: Rc<Coding>,
    #[serde(skip)]
    bins: OnceCell<Vec<u8>>,
}

/// The value of each code, and how values fall into bins.
#[derive(Debug, Serialize, Deserialize)]
pub struct Coding {
    /// By code; NaN is a blank.
    #[serde(with = "packed")]
    pub values: Vec<f64>,
    /// The bins.
    pub scale: Scale,
    #[serde(skip)]
    bins: OnceCell<Vec<u8>>,
}

/// How an input's values fall into bins. Bin 0 always holds the blanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    /// Ascending cuts. A value's bin is one more than the number of cuts below it.
    Number(Vec<f64>),
    /// This many levels, each its own bin.
    Category(usize),
}

impl Scale {
    /// Cuts for `values` that occur `counts` times.
    pub fn fitted(values: &[f64], counts: &[u32]) -> Self {
        Self::Number(cuts::choose(&cuts::tally(values, counts), MOST_CUTS))
    }

    /// The number of bins.
    pub fn bins(&self) -> usize {
        match self {
            Self::Number(cuts) => cuts.len() + 2,
            Self::Category(levels) => *levels,
        }
    }

    /// The bin of `value`.
    pub fn bin(&self, value: f64) -> usize {
        match self {
            Self::Number(_) if value.is_nan() => 0,
            Self::Number(cuts) => 1 + cuts.partition_point(|&cut| cut < value),
            Self::Category(_) => value as usize,
        }
    }

    /// Whether it is a category of more levels than a learner takes as they are.
    pub fn is_many_valued(&self) -> bool {
        matches!(*self, Self::Category(levels) if levels > MOST_NATIVE_LEVELS)
    }

    /// Whether a scale from a file is one that [`Scale::fitted`] could have made.
    pub fn is_valid(&self) -> bool {
        match self {
            Self::Number(cuts) => {
                cuts.len() <= MOST_CUTS
                    && cuts.is_sorted_by(|a, b| a < b)
                    && cuts.iter().all(|cut| cut.is_finite())
            }
            Self::Category(levels) => *levels >= 2,
        }
    }
}

impl Coding {
    /// Codes that stand for `values`.
    pub fn new(values: Vec<f64>, scale: Scale) -> Rc<Self> {
        Rc::new(Self { values, scale, bins: OnceCell::new() })
    }

    /// Codes that are the levels of a category.
    pub fn of_levels(levels: usize) -> Rc<Self> {
        Self::new((0..levels).map(|level| level as f64).collect(), Scale::Category(levels))
    }

    /// The bin of each code. Not for a many-valued category, whose levels do not fit a byte.
    pub fn bins(&self) -> &[u8] {
        self.bins.get_or_init(|| match &self.scale {
            Scale::Number(cuts) => cuts::bins(cuts, &self.values),
            Scale::Category(_) => self.values.iter().map(|&level| level as u8).collect(),
        })
    }
}

impl Input {
    /// An input whose rows have these codes.
    pub fn new(codes: Codes, coding: Rc<Coding>) -> Rc<Self> {
        Rc::new(Self { codes, coding, bins: OnceCell::new() })
    }

    /// How its values fall into bins.
    pub fn scale(&self) -> &Scale {
        &self.coding.scale
    }

    /// One row's number or level.
    #[inline]
    pub fn value(&self, row: usize) -> f64 {
        self.coding.values[self.codes.get(row)]
    }

    /// Each row's bin, then zeros up to a multiple of [`BLOCK`].
    pub fn bins(&self) -> &[u8] {
        self.bins.get_or_init(|| {
            let mut bins = self.codes.look_up(self.coding.bins());
            let padded = bins.len().next_multiple_of(BLOCK);
            bins.reserve_exact(padded - bins.len());
            bins.resize(padded, 0);
            bins
        })
    }

    /// How many rows have each code.
    pub fn counts(&self) -> Vec<u32> {
        self.codes.counts(self.coding.values.len())
    }

    /// How many rows fall in each bin.
    pub fn bin_counts(&self) -> Vec<u32> {
        self.by_bin(&self.counts())
    }

    /// Its [`Input::counts`], summed by bin.
    pub fn by_bin(&self, counts: &[u32]) -> Vec<u32> {
        let mut by_bin = vec![0; self.scale().bins()];
        if self.scale().is_many_valued() {
            return counts.to_vec();
        }
        self.coding.bins().iter().zip(counts).for_each(|(&bin, count)| by_bin[usize::from(bin)] += count);
        by_bin
    }
}

impl Frame {
    /// The number of inputs and sequences.
    pub fn width(&self) -> usize {
        self.inputs.len() + self.sequences.len()
    }

    /// The given rows, in the given order.
    pub fn take(&self, rows: &[u32]) -> Self {
        let inputs = self
            .inputs
            .iter()
            .map(|input| Input::new(input.codes.take(rows), input.coding.clone()))
            .collect();
        let sequences = self
            .sequences
            .iter()
            .map(|sequence| Sequence {
                spans: crate::base::math::pick(&sequence.spans, rows),
                steps: sequence.steps.clone(),
            })
            .collect();
        Self { rows: rows.len(), inputs, sequences }
    }

    /// The given inputs and sequences, which are in ascending order.
    pub fn select(&self, chosen: &[usize]) -> Self {
        let (inputs, sequences) = chosen.split_at(chosen.partition_point(|&at| at < self.inputs.len()));
        let sequences = sequences.iter().map(|&at| self.sequences[at - self.inputs.len()].clone()).collect();
        Self {
            rows: self.rows,
            inputs: inputs.iter().map(|&at| self.inputs[at].clone()).collect(),
            sequences,
        }
    }

    /// These rows followed by those of `more`, which has the same scales.
    pub fn followed_by(&self, more: &Self) -> Self {
        let join = |(first, second): (&Rc<Input>, &Rc<Input>)| {
            let own_values = matches!(first.scale(), Scale::Number(_));
            let offset = if own_values { first.coding.values.len() } else { 0 };
            let mut codes = first.codes.clone();
            let more: Vec<_> =
                (0..second.codes.len()).map(|row| (second.codes.get(row) + offset) as u32).collect();
            codes.extend(&more, offset + second.coding.values.len());
            let joined = || {
                Coding::new([&first.coding.values[..], &second.coding.values].concat(), first.scale().clone())
            };
            Input::new(codes, if own_values { joined() } else { first.coding.clone() })
        };
        let join_steps = |(first, second): (&Sequence, &Sequence)| {
            let later = second.spans.iter().map(|span| span.map(|step| step + first.steps.rows as u32));
            Sequence {
                spans: first.spans.iter().copied().chain(later).collect(),
                steps: Rc::new(first.steps.followed_by(&second.steps)),
            }
        };
        let sequences = self.sequences.iter().zip(&more.sequences).map(join_steps).collect();
        Self {
            rows: self.rows + more.rows,
            inputs: self.inputs.iter().zip(&more.inputs).map(join).collect(),
            sequences,
        }
    }

    /// Every row's position.
    pub fn all_rows(&self) -> Vec<u32> {
        (0..self.rows as u32).collect()
    }
}
