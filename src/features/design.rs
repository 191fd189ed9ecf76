//! Inputs as a dense matrix of like-sized numbers, for the learners that are not trees.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Frame, Input, Matrix, Scale};
use crate::base::problem::Result;
use crate::base::{cuts, limits};

/// Scaled values are clamped to this size, so that an absurd cell cannot overflow an f32 sum.
const LARGEST: f64 = 1e6;

/// How numbers are brought to a common size. Each way centres them, and fills a blank with the centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    /// To a standard deviation of one.
    Standard,
    /// To a range of one.
    Range,
    /// By the quartiles, with far values drawn in smoothly, so that outliers cannot dominate.
    Robust,
    /// As `robust`, and also as ramps between quantiles, which let a network bend its response to each column.
    Smooth,
}

impl Scaling {
    /// Every way.
    pub const ALL: [Self; 4] = [Self::Standard, Self::Range, Self::Robust, Self::Smooth];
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
    /// `(value − centre) × factor`, then the ramps, and then a column that marks blanks if training had any.
    Number {
        /// What a blank counts as.
        centre: f64,
        /// The inverse of the spread.
        factor: f64,
        /// Whether z then becomes z ÷ √(1 + z²/9).
        softened: bool,
        /// Ascending. Between each two, a ramp rises from −½ to ½.
        knots: Vec<f64>,
        /// The share of blanks in training.
        blank_share: f32,
    },
    /// For each level seen in training, its share: the column is 1 or 0, less that share.
    /// Any other level is all zeros, which is the average customer.
    Levels(Vec<(u8, f32)>),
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
                    Term::Number { centre, factor, softened, ref knots, blank_share } => {
                        for (cells, row) in rows {
                            let value = input.value(row);
                            let z = if value.is_nan() {
                                0.0
                            } else {
                                ((value - centre) * factor).clamp(-LARGEST, LARGEST) as f32
                            };
                            cells[at] = if softened { z / (1.0 + z * z / 9.0).sqrt() } else { z };
                            for (cell, ends) in
                                cells[at + 1..].iter_mut().zip(knots.windows(2)).filter(|_| !value.is_nan())
                            {
                                *cell =
                                    (((value - ends[0]) / (ends[1] - ends[0])).clamp(0.0, 1.0) - 0.5) as f32;
                            }
                            if blank_share > 0.0 {
                                cells[at + width - 1] = f32::from(u8::from(value.is_nan())) - blank_share;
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

    /// Effects for a model that can only be asked for `margins`: what a row loses when one input is made average.
    pub fn effects_by_removal(&self, frame: &Frame, margins: impl Fn(&Matrix) -> Vec<f64>) -> Array2<f32> {
        let (matrix, sources, inputs) = (self.matrix(frame), self.sources(), self.terms.len());
        let (whole, average) = (margins(&matrix), margins(&Matrix::zeros(1, matrix.width))[0]);
        let mut effects = Array2::zeros((frame.rows, inputs));
        for input in 0..inputs {
            let without = margins(&Matrix::from_fn(frame.rows, matrix.width, |row, column| {
                if sources[column] == input { 0.0 } else { matrix.values(row)[column] }
            }));
            effects
                .column_mut(input)
                .iter_mut()
                .zip(whole.iter().zip(without))
                .for_each(|(effect, (whole, without))| *effect = (whole - without) as f32);
        }
        crate::base::math::settle(&mut effects, |row| whole[row] - average);
        effects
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
        let mut knots = Vec::new();
        let (centre, spread) = match scaling {
            _ if low >= high => (mean, 0.0),
            Scaling::Standard => (mean, deviation),
            Scaling::Range => (mean, high - low),
            Scaling::Robust | Scaling::Smooth => {
                let tally = cuts::tally(&input.coding.values, &counts);
                let [first, lower, median, upper, last] =
                    [0.01, 0.25, 0.5, 0.75, 0.99].map(|share| cuts::quantile(&tally, share));
                if scaling == Scaling::Smooth && tally.len() > 2 {
                    knots = [0.0, 0.03, 0.25, 0.5, 0.75, 0.95]
                        .map(|share| cuts::quantile(&tally, share))
                        .to_vec();
                    knots.dedup();
                }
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
            softened: matches!(scaling, Scaling::Robust | Scaling::Smooth),
            knots,
            blank_share: (1.0 - filled / rows) as f32,
        }
    }

    /// The number of its matrix columns.
    pub fn width(&self) -> usize {
        match self {
            Self::Number { knots, blank_share, .. } => knots.len().max(1) + usize::from(*blank_share > 0.0),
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
