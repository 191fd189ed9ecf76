//! Squared distances from many rows to many, as ‖a‖² + ‖b‖² − 2a·b by matrix products.

use wide::f32x4;

use crate::base::gemm::{Left, add_product};
use crate::base::math::{dot, to_lanes};
use crate::features::Matrix;

/// The points are cut into panels of this many vectors, each of which fits the first-level cache.
const PANEL: usize = 8;
/// Each panel is used for this many queries while it is there.
const QUERIES: usize = 128;

/// Rows to measure distances to.
#[derive(Clone, Debug)]
pub struct Points {
    count: usize,
    width: usize,
    /// Panel after panel, each transposed and multiplied by −2.
    panels: Vec<f32x4>,
    /// Squared lengths; huge in the padding, so that it is never near.
    lengths: Vec<f32x4>,
}

impl Points {
    /// Lays out the rows of `matrix`.
    pub fn new(matrix: &Matrix) -> Self {
        let (count, width) = (matrix.rows(), matrix.width.max(1));
        let padded = count.next_multiple_of(PANEL * 4);
        let mut panels = vec![f32x4::ZERO; padded / 4 * width];
        let cells: &mut [f32] = bytemuck::cast_slice_mut(&mut panels);
        for row in 0..count {
            let first = row / (PANEL * 4) * PANEL * 4 * width + row % (PANEL * 4);
            matrix
                .values(row)
                .iter()
                .enumerate()
                .for_each(|(column, value)| cells[first + column * PANEL * 4] = -2.0 * value);
        }
        let lengths = matrix.each_row().map(|row| dot(row, row)).chain(std::iter::repeat(1e30));
        Self { count, width, panels, lengths: to_lanes(lengths.take(padded)) }
    }

    /// The number of vectors that hold one query's distances.
    pub fn vectors(&self) -> usize {
        self.lengths.len()
    }

    /// Calls `visit(query, first vector, squared distances)` for each of the `queries` rows and each panel.
    /// A distance may be a little below zero.
    #[inline]
    pub fn scan(
        &self,
        queries: &Matrix,
        rows: std::ops::Range<usize>,
        mut visit: impl FnMut(usize, usize, &[f32x4; PANEL]),
    ) {
        let mut sums = vec![[f32x4::ZERO; PANEL]; QUERIES.min(rows.len())];
        for first in rows.clone().step_by(QUERIES) {
            let within = first..rows.end.min(first + QUERIES);
            let own: Vec<_> = within.clone().map(|row| dot(queries.row(row), queries.row(row))).collect();
            let left = Left::new(queries.lanes(within.clone()), queries.stride() / 4, self.width);
            for (at, (panel, lengths)) in self
                .panels
                .chunks_exact(self.width * PANEL)
                .zip(self.lengths.as_chunks::<PANEL>().0)
                .enumerate()
            {
                sums.iter_mut().zip(&own).for_each(|(sums, &own)| *sums = lengths.map(|length| length + own));
                add_product(left, panel, PANEL, sums.as_flattened_mut());
                within.clone().zip(&sums).for_each(|(query, distances)| visit(query, at * PANEL, distances));
            }
        }
    }

    /// Calls `visit(query, distances)` with each query's distances, not squared, to all points.
    pub fn for_each_query(&self, queries: &Matrix, mut visit: impl FnMut(usize, &[f32])) {
        let at_once = (250_000 / self.vectors().max(1)).clamp(4, QUERIES) / 4 * 4;
        let mut all = vec![f32x4::ZERO; at_once * self.vectors()];
        for first in (0..queries.rows()).step_by(at_once) {
            let rows = first..queries.rows().min(first + at_once);
            self.scan(queries, rows.clone(), |query, at, squares| {
                all[(query - first) * self.vectors() + at..][..PANEL]
                    .copy_from_slice(&squares.map(|square| square.fast_max(f32x4::ZERO).sqrt()));
            });
            rows.zip(all.chunks(self.vectors().max(1)))
                .for_each(|(query, distances)| visit(query, &bytemuck::cast_slice(distances)[..self.count]));
        }
    }
}
