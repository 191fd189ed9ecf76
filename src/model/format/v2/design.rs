//! The stored design, which makes inputs into a row of a matrix, and matrices of such rows.

use serde::{Deserialize, Serialize};

use super::storage::{Array, Reader, Real, Writer, read_all};
use crate::features::{self, Matrix};

#[derive(Serialize, Deserialize)]
pub struct Design(Vec<Term>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Term {
    Number { centre: Real, factor: Real, softened: bool, knots: Array<f64>, blank_share: Real },
    Levels { levels: Array<u8>, shares: Array<f32> },
}

impl Design {
    pub fn write(design: &features::Design, file: &mut Writer) -> Self {
        Self(design.terms.iter().map(|term| Term::write(term, file)).collect())
    }

    pub fn read(self, file: &Reader) -> Option<features::Design> {
        Some(features::Design { terms: read_all(self.0, |term| term.read(file))? })
    }
}

impl Term {
    fn write(term: &features::Term, file: &mut Writer) -> Self {
        match *term {
            features::Term::Number { centre, factor, softened, ref knots, blank_share } => Self::Number {
                centre: Real(centre),
                factor: Real(factor),
                softened,
                knots: file.array(knots),
                blank_share: Real::of_single(blank_share),
            },
            features::Term::Levels(ref seen) => {
                let (levels, shares): (Vec<_>, Vec<_>) = seen.iter().copied().unzip();
                Self::Levels { levels: file.array(&levels), shares: file.array(&shares) }
            }
        }
    }

    fn read(self, file: &Reader) -> Option<features::Term> {
        match self {
            Self::Number { centre, factor, softened, knots, blank_share } => Some(features::Term::Number {
                centre: centre.0,
                factor: factor.0,
                softened,
                knots: file.array(knots)?,
                blank_share: blank_share.single(),
            }),
            Self::Levels { levels, shares } => {
                let levels = file.array(levels)?;
                let shares = file.array(shares).filter(|shares| shares.len() == levels.len())?;
                Some(features::Term::Levels(levels.into_iter().zip(shares).collect()))
            }
        }
    }
}

/// Stores `matrix` row after row, without its padding.
pub fn write_matrix(matrix: &Matrix, file: &mut Writer) -> Array<f32> {
    let rows: Vec<_> = (0..matrix.rows()).map(|row| matrix.values(row)).collect();
    file.array(&rows.concat())
}

/// The matrix in `cells`, if they are `rows` rows of `width`.
pub fn read_matrix(cells: Array<f32>, rows: usize, width: usize, file: &Reader) -> Option<Matrix> {
    let cells = file.array(cells).filter(|cells| rows.checked_mul(width) == Some(cells.len()))?;
    Some(Matrix::from_fn(rows, width, |row, column| cells[row * width + column]))
}
