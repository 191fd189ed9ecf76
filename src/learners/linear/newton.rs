//! Minimises a smooth loss of a linear model with an L2 penalty.
//!
//! A small problem takes plain Newton steps. For a large one the Hessian is the whole cost, so it is taken
//! from a sample of rows, kept for several steps, and made up for by conjugate directions. Either way each
//! step has an exact line search and the exact gradient, so the minimum is the same.

use linfa_linalg::cholesky::CholeskyInplace;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, s};
use wide::f32x4;

use crate::base::jobs::Step;
use crate::base::math::{dot, sum_lanes, to_lanes};
use crate::features::Matrix;
use crate::loss::{Lanes, Targets};

const MOST_STEPS: usize = 400;
/// Past this many columns, factoring the Hessian costs more than the steps that it saves.
const WIDEST_HESSIAN: usize = 600;

/// The cost of one row's margin.
#[derive(Clone, Copy)]
pub enum Cost {
    /// The targets' own loss.
    Loss,
    /// max(0, 1 − y·margin)², with y = ±1.
    SquaredHinge,
}

/// Σ weight × loss + λ/2 × ‖coefficients‖². The intercept is not penalised.
pub struct Objective<'a> {
    /// The cost of a row.
    pub cost: Cost,
    /// The rows' targets and weights.
    pub targets: &'a Targets,
    /// What the weight of a hit is multiplied by.
    pub positive_weight: f64,
    /// λ.
    pub lambda: f64,
}

impl Objective<'_> {
    /// The first and second derivatives of the cost.
    #[inline(always)]
    fn derivatives(&self, margin: f32x4, target: f32x4) -> (f32x4, f32x4) {
        match self.cost {
            Cost::Loss => self.targets.loss.derivatives(margin, target),
            Cost::SquaredHinge => {
                let sign = target * 2.0 - 1.0;
                let inside = (margin * sign).simd_lt(f32x4::ONE);
                (inside & ((margin - sign) * 2.0), inside & f32x4::splat(2.0))
            }
        }
    }

    /// The coefficients and the intercept at the minimum.
    pub fn minimise(&self, mut matrix: Matrix, progress: &dyn Fn(Step)) -> (Vec<f32>, f64) {
        let (rows, width, stride) = (matrix.rows(), matrix.width, matrix.stride());
        matrix.cells_mut().chunks_exact_mut(stride).for_each(|row| row[width] = 1.0);
        let Lanes { values: targets, weights, .. } = self.targets.lanes(self.positive_weight);
        let penalty = |column: usize| if column < width { self.lambda } else { 0.0 };
        let inner = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let is_small = rows * stride * stride < 8_000_000;

        let (mut coefficients, mut margins) = (vec![0.0; width + 1], vec![f32x4::ZERO; targets.len()]);
        let (mut hessian, mut last) = (Hessian::Diagonal(Vec::new()), None::<(Vec<f64>, Vec<f64>, f64)>);
        for step in 0..MOST_STEPS {
            let weighted = |at: usize| {
                let (first, second) = self.derivatives(margins[at], targets[at]);
                (first * weights[at], second * weights[at])
            };
            let (first, second): (Vec<_>, Vec<_>) = (0..targets.len()).map(weighted).unzip();
            if is_small || matches!(step, 0 | 2 | 8) || step % 25 == 0 {
                (hessian, last) =
                    (Hessian::new(&matrix, bytemuck::cast_slice(&second), is_small, &penalty), None);
            }
            let mut gradient = weighted_row_sum(&matrix, bytemuck::cast_slice(&first), |cell| cell);
            gradient.truncate(width + 1);
            (0..width).for_each(|column| gradient[column] += self.lambda * coefficients[column]);
            let newton = hessian.solve(&gradient);
            let decrement = inner(&gradient, &newton);
            if decrement.is_nan() || decrement < if is_small { 1e-9 } else { 1e-9 * rows as f64 } {
                break;
            }
            // Polak and Ribière's share of the last direction.
            let carried = last.as_ref().map_or(0.0, |(_, before, decrement_before)| {
                ((decrement - inner(before, &newton)) / decrement_before).max(0.0)
            });
            let direction: Vec<f64> = (0..=width)
                .map(|column| last.as_ref().map_or(0.0, |last| carried * last.0[column]) - newton[column])
                .collect();

            let change =
                to_lanes(products(&matrix, &direction.iter().map(|&value| value as f32).collect::<Vec<_>>()));
            let (pull, stiffness) = (
                self.lambda * inner(&coefficients[..width], &direction),
                self.lambda * inner(&direction[..width], &direction),
            );
            let length = line_search(|length| {
                let [slope, curvature] = sum_lanes(targets.len(), |at| {
                    let (first, second) =
                        self.derivatives(margins[at] + change[at] * length as f32, targets[at]);
                    [first * weights[at] * change[at], second * weights[at] * change[at] * change[at]]
                });
                (slope + pull + length * stiffness, curvature + stiffness)
            });
            coefficients
                .iter_mut()
                .zip(&direction)
                .for_each(|(coefficient, direction)| *coefficient += length * direction);
            margins.iter_mut().zip(change).for_each(|(margin, change)| *margin += change * length as f32);
            last = Some((direction, gradient, decrement));
            progress(Step::of(step + 1, step + 5));
        }
        (coefficients[..width].iter().map(|&coefficient| coefficient as f32).collect(), coefficients[width])
    }
}

/// The step length at which a convex function is level, given its slope and curvature at any length.
fn line_search(at: impl Fn(f64) -> (f64, f64)) -> f64 {
    let (mut short, mut long, mut length) = (0.0, f64::INFINITY, 1.0);
    for _ in 0..30 {
        let (slope, curvature) = at(length);
        *(if slope > 0.0 { &mut long } else { &mut short }) = length;
        let next =
            Some(length - slope / curvature).filter(|next| (short..=long.min(4.0 * length)).contains(next));
        let next = next.unwrap_or(if long.is_finite() { (short + long) / 2.0 } else { 4.0 * length });
        if (std::mem::replace(&mut length, next) - next).abs() < 0.02 * next {
            break;
        }
    }
    length
}

/// `matrix × weights`; any weights past the matrix's width are ignored.
pub fn products(matrix: &Matrix, weights: &[f32]) -> Vec<f32> {
    let weights = to_lanes((0..matrix.stride()).map(|column| weights.get(column).copied().unwrap_or(0.0)));
    matrix.each_row().map(|row| dot(row, &weights)).collect()
}

/// Σ weight × `term(row)`, by column.
pub fn weighted_row_sum(matrix: &Matrix, weights: &[f32], term: impl Fn(f32x4) -> f32x4) -> Vec<f64> {
    let (mut sums, mut run) = (vec![0.0; matrix.stride()], vec![f32x4::ZERO; matrix.stride() / 4]);
    for (at, (row, &weight)) in matrix.each_row().zip(weights).enumerate() {
        run.iter_mut().zip(row).for_each(|(run, &cell)| *run += term(cell) * weight);
        if at % 128 == 127 || at + 1 == matrix.rows() {
            sums.iter_mut()
                .zip(bytemuck::cast_slice::<_, f32>(&run))
                .for_each(|(sum, &run)| *sum += f64::from(run));
            run.fill(f32x4::ZERO);
        }
    }
    sums
}

/// Σ weight × rowᵀ row over the given rows, for the first `size` columns.
pub fn gram(matrix: &Matrix, size: usize, rows: impl Iterator<Item = (usize, f32)>) -> Array2<f64> {
    const ROWS_AT_ONCE: usize = 512;
    const STRIP: usize = 32;
    let (mut total, mut part) = (Array2::zeros((size, size)), Array2::<f32>::zeros((size, size)));
    let (mut block, mut rows) = (Matrix::zeros(ROWS_AT_ONCE, matrix.width), rows.peekable());
    while rows.peek().is_some() {
        let mut filled = 0;
        for (cells, (row, weight)) in bytemuck::cast_slice_mut::<_, f32x4>(block.cells_mut())
            .chunks_exact_mut(matrix.stride() / 4)
            .zip(&mut rows)
        {
            cells.iter_mut().zip(matrix.row(row)).for_each(|(cell, &value)| *cell = value * weight.sqrt());
            filled += 1;
        }
        // The result is symmetric, so only strips of its lower triangle are multiplied.
        let block = block.view();
        for start in (0..size).step_by(STRIP) {
            let end = size.min(start + STRIP);
            general_mat_mul(
                1.0,
                &block.slice(s![..filled, start..end]).t(),
                &block.slice(s![..filled, ..end]),
                0.0,
                &mut part.slice_mut(s![start..end, ..end]),
            );
        }
        total.zip_mut_with(&part, |total, &part| *total += f64::from(part));
    }
    Array2::from_shape_fn((size, size), |(row, column)| total[[row.max(column), row.min(column)]])
}

enum Hessian {
    /// The lower Cholesky factor.
    Factored(Array2<f64>),
    Diagonal(Vec<f64>),
}

impl Hessian {
    fn new(matrix: &Matrix, curvatures: &[f32], exact: bool, penalty: &dyn Fn(usize) -> f64) -> Self {
        let size = matrix.width + 1;
        let sums = weighted_row_sum(matrix, curvatures, |cell| cell * cell);
        let diagonal: Vec<_> = (0..size).map(|column| sums[column] + penalty(column) + 1e-9).collect();
        if size > WIDEST_HESSIAN {
            return Self::Diagonal(diagonal);
        }
        let every = if exact { 1 } else { (matrix.rows() / (40 * size + 1000)).max(1) };
        let mut hessian =
            gram(matrix, size, (0..matrix.rows()).step_by(every).map(|row| (row, curvatures[row])));
        // A sample misjudges rare levels and outliers most, so each column is scaled to its exact diagonal.
        let scale: Vec<_> = (0..size)
            .map(|column| {
                (sums[column] / hessian[[column, column]].max(1e-30)).sqrt().min(2.0 * (every as f64).sqrt())
            })
            .collect();
        hessian.indexed_iter_mut().for_each(|((row, column), cell)| {
            *cell =
                if row == column { diagonal[row] * (1.0 + 1e-5) } else { *cell * scale[row] * scale[column] }
        });
        if hessian.cholesky_inplace().is_ok() { Self::Factored(hessian) } else { Self::Diagonal(diagonal) }
    }

    fn solve(&self, gradient: &[f64]) -> Vec<f64> {
        use linfa_linalg::triangular::{SolveTriangularInplace, UPLO};
        match self {
            Self::Diagonal(diagonal) => {
                gradient.iter().zip(diagonal).map(|(gradient, diagonal)| gradient / diagonal).collect()
            }
            Self::Factored(lower) => {
                let mut solution = Array2::from_shape_fn((gradient.len(), 1), |(row, _)| gradient[row]);
                lower
                    .solve_triangular_inplace(&mut solution, UPLO::Lower)
                    .and_then(|half| lower.t().solve_triangular_inplace(half, UPLO::Upper))
                    .expect("the factor is square");
                solution.into_iter().collect()
            }
        }
    }
}
