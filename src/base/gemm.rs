//! The matrix product behind distances and neural networks.
//!
//! These products are small and many, so unlike a general GEMM this one packs and allocates nothing. Each
//! cell is summed in the order of the inner index wherever it lies, so a row's result never depends on its batch.

use wide::f32x4;

/// The inner index is taken in runs of this length, which keeps a strip of the right matrix in the cache.
const RUN: usize = 64;
const ROWS_IN_CACHE: usize = 32;

/// The left matrix, which may be stored either way round.
#[derive(Clone, Copy)]
pub struct Left<'a> {
    cells: &'a [f32],
    rows: usize,
    inner: usize,
    row_step: usize,
    inner_step: usize,
}

impl<'a> Left<'a> {
    /// The first `inner` columns of a matrix whose rows are `stride` vectors long.
    pub fn new(lanes: &'a [f32x4], stride: usize, inner: usize) -> Self {
        Self {
            cells: bytemuck::cast_slice(lanes),
            rows: lanes.len() / stride,
            inner,
            row_step: stride * 4,
            inner_step: 1,
        }
    }

    /// Its transpose.
    pub fn transposed(self) -> Self {
        Self {
            rows: self.inner,
            inner: self.rows,
            row_step: self.inner_step,
            inner_step: self.row_step,
            ..self
        }
    }
}

/// Adds `left × right` to `sums`. The rows of `right` and of `sums` are `width` vectors long.
pub fn add_product(left: Left, right: &[f32x4], width: usize, sums: &mut [f32x4]) {
    let Left { rows, inner, row_step, inner_step, .. } = left;
    if rows == 0 || inner == 0 {
        return;
    }
    assert!(
        left.cells.len() > (rows - 1) * row_step + (inner - 1) * inner_step
            && right.len() >= inner * width
            && sums.len() >= rows * width
    );
    for first_row in (0..rows).step_by(ROWS_IN_CACHE) {
        for first in (0..inner).step_by(RUN) {
            let block = Block {
                left,
                right,
                width,
                rows: first_row..rows.min(first_row + ROWS_IN_CACHE),
                inner: first..inner.min(first + RUN),
            };
            // SAFETY: the assertion above covers every row, column and inner index.
            unsafe { if inner_step == 1 { block.add_to::<false>(sums) } else { block.add_to::<true>(sums) } }
        }
    }
}

struct Block<'a> {
    left: Left<'a>,
    right: &'a [f32x4],
    width: usize,
    rows: std::ops::Range<usize>,
    inner: std::ops::Range<usize>,
}

impl Block<'_> {
    /// # Safety
    /// `rows`, `inner` and `width` must lie inside all three matrices.
    #[inline(never)]
    unsafe fn add_to<const TRANSPOSED: bool>(&self, sums: &mut [f32x4]) {
        let fours = self.rows.start..self.rows.end - self.rows.len() % 4;
        // SAFETY: each tile is chosen to end within `rows` and `width`.
        unsafe {
            for column in (0..self.width).step_by(2) {
                for row in fours.clone().step_by(4) {
                    if column + 2 <= self.width {
                        self.tile::<4, 2, TRANSPOSED>(row, column, sums)
                    } else {
                        self.tile::<4, 1, TRANSPOSED>(row, column, sums)
                    }
                }
            }
            // A lone row takes a wider tile, which gives as many independent sums.
            for row in fours.end..self.rows.end {
                let wide = self.width - self.width % 8;
                (0..wide).step_by(8).for_each(|column| self.tile::<1, 8, TRANSPOSED>(row, column, sums));
                (wide..self.width).for_each(|column| self.tile::<1, 1, TRANSPOSED>(row, column, sums));
            }
        }
    }

    /// Sums `ROWS` by `VECTORS` cells in registers.
    ///
    /// # Safety
    /// As for [`Block::add_to`], and the tile must lie inside the block.
    #[inline(always)]
    unsafe fn tile<const ROWS: usize, const VECTORS: usize, const TRANSPOSED: bool>(
        &self,
        row: usize,
        column: usize,
        sums: &mut [f32x4],
    ) {
        // One of the two steps is known to be 1, which turns its indices into constant offsets.
        let (row_step, inner_step) =
            if TRANSPOSED { (1, self.left.inner_step) } else { (self.left.row_step, 1) };
        // SAFETY: every index is of a row, column and inner index that the caller vouches for.
        unsafe {
            let place = |at: usize| (row + at) * self.width + column;
            let mut tile: [[f32x4; VECTORS]; ROWS] =
                std::array::from_fn(|at| *sums.as_ptr().add(place(at)).cast());
            let mut left: [*const f32; ROWS] = std::array::from_fn(|at| {
                self.left.cells.as_ptr().add((row + at) * row_step + self.inner.start * inner_step)
            });
            let mut right = self.right.as_ptr().add(self.inner.start * self.width + column);
            for _ in self.inner.clone() {
                let factors: [f32x4; VECTORS] = *right.cast();
                for at in 0..ROWS {
                    let cell = f32x4::splat(if TRANSPOSED { *left[0].add(at) } else { *left[at] });
                    tile[at] = std::array::from_fn(|vector| tile[at][vector] + cell * factors[vector]);
                }
                (left, right) =
                    (left.map(|cell| cell.wrapping_add(inner_step)), right.wrapping_add(self.width));
            }
            (0..ROWS).for_each(|at| *sums.as_mut_ptr().add(place(at)).cast() = tile[at]);
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, s};
    use rand::RngExt;

    use super::*;
    use crate::base::math::to_lanes;
    use crate::sampling::Seed;

    #[test]
    fn matches_ndarray_at_every_edge() {
        let mut random = Seed(3).random();
        for _ in 0..300 {
            let [rows, inner, width] = [70, 140, 6].map(|most| random.random_range(1..most as u32) as usize);
            let mut filled = |rows: usize, columns: usize| {
                Array2::from_shape_fn((rows, columns.next_multiple_of(4)), |_| {
                    random.random_range(-4..5) as f32
                })
            };
            let (left, turned, right, start) =
                (filled(rows, inner), filled(inner, rows), filled(inner, width * 4), filled(rows, width * 4));
            let lanes = |matrix: &Array2<f32>| to_lanes(matrix.iter().copied());
            let check = |left: Left, expected: Array2<f32>| {
                let mut sums = lanes(&start);
                add_product(left, &lanes(&right), width, &mut sums);
                assert_eq!(sums, lanes(&(expected + &start)));
            };
            check(
                Left::new(&lanes(&left), inner.div_ceil(4), inner),
                left.slice(s![.., ..inner]).dot(&right),
            );
            check(
                Left::new(&lanes(&turned), rows.div_ceil(4), rows).transposed(),
                turned.slice(s![.., ..rows]).t().dot(&right),
            );
        }
    }
}
