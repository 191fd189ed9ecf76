//! A frame as the matrices that a network reads.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::problem::Result;
use crate::features::{Design, Frame, Matrix, Scaling};
use crate::learners::Shape;

/// How the columns, and each sequence's channels, are scaled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Encoder {
    /// For the columns; it has no terms if the network reads none.
    pub columns: Design,
    pub sequences: Vec<Design>,
}

/// Rows, ready for a network.
pub struct Encoded {
    pub columns: Matrix,
    pub sequences: Vec<Steps>,
}

/// One sequence of every row.
pub struct Steps {
    /// All the steps, row after row.
    pub matrix: Matrix,
    /// Where each row's steps end.
    pub ends: Vec<u32>,
}

impl Steps {
    /// The steps of one row, the oldest first.
    pub fn span(&self, row: u32) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before as usize] as usize)
            ..self.ends[row as usize] as usize
    }
}

impl Encoder {
    /// Learns the scaling. Without a `scaling` for the columns, only sequences are read.
    pub fn fit(frame: &Frame, scaling: Option<Scaling>) -> Result<Self> {
        let columns =
            scaling.map_or(Ok(Design { terms: Vec::new() }), |scaling| Design::fit(frame, scaling))?;
        Ok(Self {
            columns,
            sequences: frame
                .sequences
                .iter()
                .map(|sequence| Design::fit(&sequence.flattened().0, Scaling::Robust))
                .collect::<Result<_>>()?,
        })
    }

    pub fn encode(&self, frame: &Frame) -> Encoded {
        let steps = |(design, sequence): (&Design, &crate::features::Sequence)| {
            let (steps, ends) = sequence.flattened();
            Steps { matrix: design.matrix(&steps), ends }
        };
        Encoded {
            columns: self.columns.matrix(frame),
            sequences: self.sequences.iter().zip(&frame.sequences).map(steps).collect(),
        }
    }

    pub fn is_valid(&self, shape: &Shape) -> bool {
        (self.columns.terms.is_empty() || self.columns.is_valid(&shape.scales))
            && self.sequences.len() == shape.sequences.len()
            && self.sequences.iter().zip(&shape.sequences).all(|(design, scales)| design.is_valid(scales))
    }
}
