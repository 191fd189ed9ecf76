//! Inputs as a dense matrix of like-sized numbers, for the learners that are not trees.

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::{Frame, Input, Scale, cuts};
use crate::limits;
use crate::problem::Result;

/// Scaled values are clamped to this size, so that an absurd cell cannot overflow an f32 sum.
const LARGEST: f64 = 1e6;

/// How numbers are brought to a common size. All three centre them, and fill a blank with the centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scaling {
    /// To a standard deviation of one.
    Standard,
    /// To a range of one.
    Range,
    /// By the quartiles, with far values drawn in smoothly, so that outliers cannot dominate.
    Robust,
}

/// How each input becomes columns of the matrix.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    /// One for each input, in order.
    pub terms: Vec<Term>,
}

/// The matrix columns of one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Term {
    /// `(value − centre) × factor`, and then a column that marks blanks if training had any.
    Number {
        /// What a blank counts as.
        centre: f64,
        /// The inverse of the spread.
        factor: f64,
        /// Whether z then becomes z ÷ √(1 + z²/9).
        softened: bool,
        /// The share of blanks in training.
        blank_share: f32,
    },
    /// For each level seen in training, its share: the column is 1 or 0, less that share.
    /// Any other level is all zeros, which is the average customer.
    Levels(Vec<(u8, f32)>),
}

/// Rows of f32, each padded with zeros to whole vectors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matrix {
    /// The number of columns in use.
    pub width: usize,
    #[serde(with = "crate::packed")]
    lanes: Vec<f32x4>,
}

impl Design {
    /// Learns the scaling from `frame`, which has no many-valued categories.
    pub fn fit(frame: &Frame, scaling: Scaling) -> Result<Self> {
        let design = Self { terms: frame.inputs.iter().map(|input| Term::fit(input, scaling)).collect() };
        limits::MATRIX_CELLS.check(frame.rows.saturating_mul(design.width()))?;
        Ok(design)
    }

    /// The number of matrix columns.
    pub fn width(&self) -> usize {
        self.terms.iter().map(Term::width).sum()
    }

    /// For each matrix column, the input that it comes from.
    pub fn sources(&self) -> Vec<usize> {
        self.terms
            .iter()
            .enumerate()
            .flat_map(|(input, term)| std::iter::repeat_n(input, term.width()))
            .collect()
    }

    /// The matrix of `frame`.
    pub fn matrix(&self, frame: &Frame) -> Matrix {
        const ROWS_IN_CACHE: usize = 256;
        let mut matrix = Matrix::zeros(frame.rows, self.width());
        let stride = matrix.stride();
        let level_rows: Vec<_> = self.terms.iter().map(Term::level_rows).collect();
        for (block, cells) in matrix.cells_mut().chunks_mut(ROWS_IN_CACHE * stride).enumerate() {
            let mut at = 0;
            for ((term, input), level_rows) in self.terms.iter().zip(&frame.inputs).zip(&level_rows) {
                let (width, rows) =
                    (term.width(), cells.chunks_exact_mut(stride).zip(block * ROWS_IN_CACHE..));
                match *term {
                    Term::Number { centre, factor, softened, blank_share } => {
                        for (cells, row) in rows {
                            let value = input.value(row);
                            let z = if value.is_nan() {
                                0.0
                            } else {
                                ((value - centre) * factor).clamp(-LARGEST, LARGEST) as f32
                            };
                            cells[at] = if softened { z / (1.0 + z * z / 9.0).sqrt() } else { z };
                            if width == 2 {
                                cells[at + 1] = f32::from(u8::from(value.is_nan())) - blank_share;
                            }
                        }
                    }
                    Term::Levels(_) => {
                        for (cells, row) in rows {
                            let encoded = level_rows.iter().skip(input.codes.get(row) * width);
                            cells[at..at + width]
                                .iter_mut()
                                .zip(encoded)
                                .for_each(|(cell, &value)| *cell = value);
                        }
                    }
                }
                at += width;
            }
        }
        matrix
    }

    /// Sums, for each row of `parts`, the columns that come from each input.
    pub fn by_input(&self, parts: &Matrix) -> Array2<f32> {
        let (sources, mut sums) = (self.sources(), Array2::zeros((parts.rows(), self.terms.len())));
        for (row, mut sums) in sums.rows_mut().into_iter().enumerate() {
            parts.values(row).iter().zip(&sources).for_each(|(part, &input)| sums[input] += part);
        }
        sums
    }

    /// Whether a design from a file suits inputs of these scales.
    pub fn is_valid(&self, scales: &[&Scale]) -> bool {
        let suits = |(term, scale): (&Term, &&Scale)| {
            matches!(
                (term, scale),
                (Term::Number { .. }, Scale::Number(_)) | (Term::Levels(_), Scale::Category(_))
            )
        };
        self.terms.len() == scales.len()
            && self.terms.iter().zip(scales).all(suits)
            && self.terms.iter().all(|term| term.width() <= 256)
    }
}

impl Term {
    fn fit(input: &Input, scaling: Scaling) -> Self {
        let (counts, rows) = (input.counts(), input.codes.len().max(1) as f64);
        if let Scale::Category(_) = input.scale() {
            let seen = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            return Self::Levels(
                seen.map(|(level, &count)| (level as u8, (f64::from(count) / rows) as f32)).collect(),
            );
        }
        let present = || {
            input
                .coding
                .values
                .iter()
                .zip(&counts)
                .filter(|&(value, &count)| count > 0 && !value.is_nan())
                .map(|(&value, &count)| (value, f64::from(count)))
        };
        let filled: f64 = present().map(|(_, count)| count).sum();
        let mean = present().map(|(value, count)| value * count).sum::<f64>() / filled.max(1.0);
        let deviation = (present().map(|(value, count)| (value - mean).powi(2) * count).sum::<f64>()
            / filled.max(1.0))
        .sqrt();
        let (low, high) = present().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), (value, _)| {
            (low.min(value), high.max(value))
        });
        let (centre, spread) = match scaling {
            _ if low >= high => (mean, 0.0),
            Scaling::Standard => (mean, deviation),
            Scaling::Range => (mean, high - low),
            Scaling::Robust => {
                let tally = cuts::tally(&input.coding.values, &counts);
                let [first, lower, median, upper, last] =
                    [0.01, 0.25, 0.5, 0.75, 0.99].map(|share| cuts::quantile(&tally, share));
                // Mostly equal values have no spread between the quartiles.
                let spread = [(upper - lower) / 1.35, (last - first) / 4.0].into_iter().fold(0.0, f64::max);
                (
                    if tally.len() <= 2 { mean } else { median },
                    if spread > 0.0 && tally.len() > 2 { spread } else { (high - low) / 2.0 },
                )
            }
        };
        let factor = if spread > 1e-150 { 1.0 / spread } else { 0.0 };
        Self::Number {
            centre,
            factor,
            softened: scaling == Scaling::Robust,
            blank_share: (1.0 - filled / rows) as f32,
        }
    }

    /// The number of its matrix columns.
    pub fn width(&self) -> usize {
        match self {
            Self::Number { blank_share, .. } => 1 + usize::from(*blank_share > 0.0),
            Self::Levels(seen) => seen.len(),
        }
    }

    /// For a category, the columns of level 0, then those of level 1, and so on to the last level seen.
    pub fn level_rows(&self) -> Vec<f32> {
        let Self::Levels(seen) = self else { return Vec::new() };
        let cell = |level: u8, &(column, share): &(u8, f32)| {
            if seen.iter().any(|&(known, _)| known == level) {
                f32::from(u8::from(column == level)) - share
            } else {
                0.0
            }
        };
        seen.iter()
            .map(|&(level, _)| level)
            .max()
            .into_iter()
            .flat_map(|last| 0..=last)
            .flat_map(|level| seen.iter().map(move |column| cell(level, column)))
            .collect()
    }
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { width, lanes: vec![f32x4::ZERO; rows * (width / 4 + 1)] }
    }

    /// The distance between rows. It exceeds the width, which leaves a spare column for an intercept.
    pub fn stride(&self) -> usize {
        (self.width / 4 + 1) * 4
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.lanes.len() * 4 / self.stride()
    }

    /// One row, as vectors.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32x4] {
        &self.lanes[row * self.stride() / 4..][..self.stride() / 4]
    }

    /// Every row, as vectors.
    pub fn each_row(&self) -> std::slice::ChunksExact<'_, f32x4> {
        self.lanes.chunks_exact(self.stride() / 4)
    }

    /// One row's values.
    pub fn values(&self, row: usize) -> &[f32] {
        &bytemuck::cast_slice(self.row(row))[..self.width]
    }

    /// All cells, padding included, row after row.
    pub fn cells_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lanes)
    }

    /// As rows by stride, for matrix products.
    pub fn view(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.rows(), self.stride()), bytemuck::cast_slice(&self.lanes))
            .expect("the cells are whole rows")
    }

    /// The given rows.
    pub fn take(&self, rows: &[u32]) -> Self {
        Self {
            width: self.width,
            lanes: rows.iter().flat_map(|&row| self.row(row as usize)).copied().collect(),
        }
    }
}
