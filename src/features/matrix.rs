//! A dense matrix of f32, laid out for vector arithmetic.

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// Rows of f32, each padded with zeros to whole vectors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matrix {
    /// The number of columns in use.
    pub width: usize,
    #[serde(with = "crate::base::packed")]
    pub(crate) lanes: Vec<f32x4>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { width, lanes: vec![f32x4::ZERO; rows * (width / 4 + 1)] }
    }

    /// A matrix of `cell(row, column)`.
    pub fn from_fn(rows: usize, width: usize, cell: impl Fn(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, width);
        let stride = matrix.stride();
        for (row, cells) in matrix.cells_mut().chunks_exact_mut(stride).enumerate() {
            cells[..width].iter_mut().enumerate().for_each(|(column, value)| *value = cell(row, column));
        }
        matrix
    }

    /// Whether a matrix from a file is whole rows of this `width`.
    pub fn is_valid(&self, width: usize) -> bool {
        self.width == width && self.lanes.len().is_multiple_of(self.stride() / 4)
    }

    /// Rows by `groups`: each row's cells summed by the group of their column.
    pub fn sums_by(&self, group_of_column: &[usize], groups: usize) -> Array2<f32> {
        let mut sums = Array2::zeros((self.rows(), groups));
        for (row, mut sums) in sums.rows_mut().into_iter().enumerate() {
            self.values(row).iter().zip(group_of_column).for_each(|(cell, &group)| sums[group] += cell);
        }
        sums
    }

    /// Some consecutive rows, as vectors.
    pub fn lanes(&self, rows: std::ops::Range<usize>) -> &[f32x4] {
        &self.lanes[rows.start * (self.stride() / 4)..rows.end * (self.stride() / 4)]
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
