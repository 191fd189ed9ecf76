//! The few nearest rows. Most are ruled out in 16-bit integers, which multiply twice as fast as floats.
//!
//! Rounding moves a row by a known amount at most, so no near row is ruled out. The rest are measured exactly.

use wide::{f32x4, i16x8, i32x4};

use crate::base::math::{dot, total};
use crate::features::Matrix;

/// The length of the longest row once it is scaled. The square of twice this, rounding included, fits an i32.
const RADIUS: f32 = 20_000.0;
/// The points and the queries that are compared at once, in registers.
const POINTS: usize = 8;
const QUERIES: usize = 4;
/// Every query meets this many bytes of points while they are in the first-level cache.
const BYTES_IN_CACHE: usize = 16 << 10;

/// A neighbour's squared distance and its position.
pub type Neighbour = (f32, u32);

/// A rounded copy of the rows that neighbours are sought among.
#[derive(Clone, Debug)]
pub struct Sieve {
    scale: f32,
    /// Panels of [`POINTS`] rows, each holding one pair of columns after another.
    panels: Vec<[i16x8; 2]>,
    /// Half of each row's squared length.
    halves: Vec<[i32x4; 2]>,
}

impl Sieve {
    /// The sieve for `points`.
    pub fn new(points: &Matrix) -> Self {
        let scale = RADIUS / points.each_row().map(|row| dot(row, row)).fold(1e-12, f32::max).sqrt();
        let (cells, halves) = rounded(points, scale, POINTS);
        Self {
            scale,
            panels: bytemuck::pod_collect_to_vec(&cells),
            halves: bytemuck::pod_collect_to_vec(&halves),
        }
    }

    /// For each query, its `count` nearest `points`, the nearest first; ties go by position.
    /// With `are_own`, the queries are the points themselves, and none is its own neighbour.
    pub fn nearest(
        &self,
        points: &Matrix,
        queries: &Matrix,
        count: usize,
        are_own: bool,
    ) -> Vec<Vec<Neighbour>> {
        let (pairs, (cells, own_halves)) = (pairs_of(points), rounded(queries, self.scale, QUERIES));
        let mut found = vec![Vec::<Neighbour>::with_capacity(count + 1); queries.rows()];
        // A point passes if its half less its product with the query is below the query's bar.
        let mut bars = vec![i32::MAX; queries.rows()];
        bars.resize(own_halves.len(), i32::MIN);
        // Two roundings of up to half a unit in each column, and what the floats lose.
        let slack = (points.width as f64).sqrt() + 2.0;
        let bar_for = |query: usize, square: f32| {
            let reach = f64::from(self.scale) * f64::from(square).sqrt() * 1.0001 + slack;
            if square > 0.0 { (reach * reach / 2.0 - f64::from(own_halves[query])) as i32 } else { i32::MIN }
        };
        let at_once = (BYTES_IN_CACHE / (pairs * size_of::<[i16x8; 2]>())).max(1);
        for first in (0..self.halves.len()).step_by(at_once) {
            let end = self.halves.len().min(first + at_once);
            for (group, cells) in cells.as_chunks().0.chunks_exact(pairs).enumerate() {
                let (bars, mut next) = (&mut bars.as_chunks_mut().0[group], first);
                while let Some((panel, passed)) = self.sift(next..end, cells, bars) {
                    next = panel + 1;
                    for bit in (0..QUERIES * POINTS).filter(|bit| passed >> bit & 1 == 1) {
                        let (query, point) = (group * QUERIES + bit / POINTS, panel * POINTS + bit % POINTS);
                        if point >= points.rows() || (are_own && point == query) {
                            continue;
                        }
                        let (nearest, square) =
                            (&mut found[query], square(queries.row(query), points.row(point)));
                        nearest.insert(
                            nearest.partition_point(|other| other.0 <= square),
                            (square, point as u32),
                        );
                        nearest.truncate(count);
                        if let Some(last) = nearest.get(count - 1) {
                            bars[bit / POINTS] = bar_for(query, last.0);
                        }
                    }
                }
            }
        }
        found
    }

    /// The first of the `panels` in which a point passes, and a bit for each query and point that does.
    #[inline(never)]
    fn sift(
        &self,
        panels: std::ops::Range<usize>,
        queries: &[[[i16; 2]; QUERIES]],
        bars: &[i32; QUERIES],
    ) -> Option<(usize, u32)> {
        panels.into_iter().find_map(|panel| {
            let mut products = [[i32x4::ZERO; 2]; QUERIES];
            for (points, queries) in self.panels[panel * queries.len()..][..queries.len()].iter().zip(queries)
            {
                for (products, &pair) in products.iter_mut().zip(queries) {
                    let pair: i16x8 = bytemuck::cast(i32x4::splat(bytemuck::cast(pair)));
                    *products = [0, 1].map(|at| products[at] + points[at].dot(pair));
                }
            }
            let passes: [[i32x4; 2]; QUERIES] = std::array::from_fn(|query| {
                [0, 1].map(|at| {
                    (self.halves[panel][at] - products[query][at]).simd_lt(i32x4::splat(bars[query]))
                })
            });
            let passes = passes.as_flattened();
            (passes.iter().fold(i32x4::ZERO, |all, &some| all | some).any())
                .then(|| (panel, passes.iter().rfold(0, |bits, some| bits << 4 | some.to_bitmask())))
        })
    }
}

fn pairs_of(matrix: &Matrix) -> usize {
    matrix.width.div_ceil(2).max(1)
}

/// The rows as integers, interleaved by pairs of columns in groups of `group`, and half of their squared lengths.
/// A row beyond [`RADIUS`] is drawn in to it, which takes it no further from any point.
fn rounded(matrix: &Matrix, scale: f32, group: usize) -> (Vec<[i16; 2]>, Vec<i32>) {
    let (pairs, padded) = (pairs_of(matrix), matrix.rows().next_multiple_of(group));
    let (mut cells, mut halves) = (vec![[0; 2]; padded * pairs], vec![0; padded]);
    for (at, row) in matrix.each_row().enumerate() {
        let scale = scale.min(RADIUS / dot(row, row).sqrt());
        let places = cells[at / group * group * pairs + at % group..].iter_mut().step_by(group).take(pairs);
        for (place, pair) in places.zip(bytemuck::cast_slice::<_, [f32; 2]>(row)) {
            *place = pair.map(|value| (value * scale + crate::base::math::ROUNDER).to_bits() as i16);
            halves[at] =
                place.iter().fold(halves[at], |sum: i32, &cell| sum.wrapping_add(i32::from(cell).pow(2)));
        }
        halves[at] /= 2;
    }
    (cells, halves)
}

fn square(a: &[f32x4], b: &[f32x4]) -> f32 {
    total(a.iter().zip(b).fold(f32x4::ZERO, |sum, (&a, &b)| sum + (a - b) * (a - b)))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn finds_what_measuring_every_row_finds() {
        let mut random = Seed(7).random();
        for round in 0..300 {
            let [rows, width, count] = [400, 40, 9].map(|most: u32| random.random_range(1..most) as usize);
            // Coarse cells make ties, and a far one makes the rounding of the rest coarse.
            let (steps, far) = ([2.0, 1e6][round % 2], [1.0, 300.0, 1e6][round % 3]);
            let mut drawn = |rows: usize| {
                let cells: Vec<f32> = (0..rows * width)
                    .map(|_| (random.random::<f32>() * steps).round() / steps - 0.5)
                    .collect();
                let odd = random.random_range(0..2 * rows as u32) as usize;
                Matrix::from_fn(rows, width, |row, at| {
                    cells[row * width + at] * if row == odd { far } else { 1.0 }
                })
            };
            let (points, others) = (drawn(rows), drawn(13));
            for (queries, are_own) in [(&others, false), (&points, true)] {
                let found = Sieve::new(&points).nearest(&points, queries, count, are_own);
                assert_eq!(found.len(), queries.rows());
                for (query, found) in found.into_iter().enumerate() {
                    let mut all: Vec<_> = (0..rows)
                        .filter(|&point| !(are_own && point == query))
                        .map(|point| (square(queries.row(query), points.row(point)), point as u32))
                        .collect();
                    all.sort_by(|a, b| a.0.total_cmp(&b.0));
                    all.truncate(count);
                    assert_eq!(found, all, "round {round}");
                }
            }
        }
    }
}
