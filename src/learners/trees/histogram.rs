//! Sums a node's rows by bin, for each column. This is where boosting spends its time.
//!
//! A histogram holds running totals: entry `b` of a column is the sum of its bins up to `b`. The split
//! search then needs no pass of its own, and a parent less one child is still the other child.

use wide::u8x16;

use super::packing::Packed;

/// Rows are copied to a dense buffer this many at a time, which stays in the first-level cache.
const CHUNK: usize = 1024;
/// A bundle's 256 sums, and a cache line more so that the bundles do not compete for the same cache sets.
type Slots = [i64; 264];

/// Where each chosen column stands in a histogram.
#[derive(Default)]
pub struct Layout {
    /// Each column with its range, which is a whole number of groups of four.
    pub columns: Vec<(usize, std::ops::Range<usize>)>,
}

impl Layout {
    /// Lays out the `chosen` columns end to end.
    pub fn arrange(&mut self, chosen: &[usize], widths: &[usize]) {
        self.columns.clear();
        for &column in chosen {
            let start = self.length();
            self.columns.push((column, start..start + widths[column].next_multiple_of(4)));
        }
    }

    /// The length of a histogram.
    pub fn length(&self) -> usize {
        self.columns.last().map_or(0, |(_, range)| range.end)
    }

    /// Fills `histogram` one column at a time, which is best for few rows or few columns.
    pub fn fill_by_column(&self, bins: &[&[u8]], rows: &[u32], sums: &[i64], histogram: &mut [i64]) {
        histogram.fill(0);
        for (column, range) in &self.columns {
            let (bins, totals) = (bins[*column], &mut histogram[range.clone()]);
            rows.iter().for_each(|&row| totals[usize::from(bins[row as usize])] += sums[row as usize]);
            let mut running = 0;
            for four in totals.as_chunks_mut().0 {
                *four = carry(&mut running, *four);
            }
        }
    }
}

/// Four more running totals.
#[inline(always)]
fn carry(running: &mut i64, sums: [i64; 4]) -> [i64; 4] {
    sums.map(|sum| {
        *running += sum;
        *running
    })
}

#[inline(always)]
fn running_totals(sums: impl Iterator<Item = [i64; 4]>, totals: &mut [i64]) {
    let mut running = 0;
    totals
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(sums)
        .for_each(|(totals, sums)| *totals = carry(&mut running, sums));
}

/// Fills histograms from the packed rows, eight bundles at a pass.
pub struct Kernel {
    packed: Packed,
    /// The bundles that hold a chosen column.
    active: Vec<usize>,
    /// For each sixteen active bundles: the vectors of a row that they lie in, and which bytes to take.
    picks: Vec<Vec<(usize, u8x16)>>,
    /// By column; empty for one that is not chosen.
    ranges: Vec<std::ops::Range<usize>>,
    /// All zeros between calls.
    slots: Vec<Slots>,
    codes: Vec<u8x16>,
    sums: Vec<i64>,
}

impl Kernel {
    pub fn new(packed: Packed) -> Self {
        let slots = vec![[0; 264]; packed.bundles.len()];
        let ranges = vec![0..0; packed.bundles.iter().map(|bundle| bundle.members.len()).sum()];
        Self {
            packed,
            active: Vec::new(),
            picks: Vec::new(),
            ranges,
            slots,
            codes: vec![u8x16::ZERO; CHUNK],
            sums: vec![0; CHUNK],
        }
    }

    /// Gets ready for the columns of `layout`, so that the others cost nothing.
    pub fn prepare(&mut self, layout: &Layout) {
        self.ranges.fill(0..0);
        layout.columns.iter().for_each(|(column, range)| self.ranges[*column] = range.clone());
        let bundles = &self.packed.bundles;
        self.active = (0..bundles.len())
            .filter(|&at| bundles[at].members.iter().any(|member| !self.ranges[member.column].is_empty()))
            .collect();
        let picks_for = |sixteen: &[usize]| {
            let from = |within: &[usize]| {
                let vector = within[0] / 16;
                (
                    vector,
                    u8x16::from_array(std::array::from_fn(|lane| {
                        sixteen.get(lane).filter(|&&at| at / 16 == vector).map_or(0x80, |&at| (at % 16) as u8)
                    })),
                )
            };
            sixteen.chunk_by(|a, b| a / 16 == b / 16).map(from).collect()
        };
        self.picks = self.active.chunks(16).map(picks_for).collect();
    }

    /// Fills `histogram` for `rows`.
    pub fn fill(&mut self, rows: &[u32], sums: &[i64], histogram: &mut [i64]) {
        for rows in rows.chunks(CHUNK) {
            let (codes, chunk_sums) = (&mut self.codes[..rows.len()], &mut self.sums[..rows.len()]);
            by_fours(chunk_sums, rows, |sum, row| *sum = sums[row]);
            for (picks, slots) in self.picks.iter().zip(self.slots[..self.active.len()].chunks_mut(16)) {
                gather(&self.packed, picks, rows, codes);
                for (half, slots) in slots.chunks_mut(8).enumerate() {
                    const BY_WIDTH: [AddRows; 8] = [
                        add_rows::<1>,
                        add_rows::<2>,
                        add_rows::<3>,
                        add_rows::<4>,
                        add_rows::<5>,
                        add_rows::<6>,
                        add_rows::<7>,
                        add_rows::<8>,
                    ];
                    BY_WIDTH[slots.len() - 1](slots, bytemuck::cast_slice(codes), half, chunk_sums);
                }
            }
        }
        self.drain(histogram);
    }

    /// Moves the bundles' sums to their columns' places.
    #[inline(never)]
    fn drain(&mut self, histogram: &mut [i64]) {
        let mut by_code = [0; 257];
        for (&bundle, slots) in self.active.iter().zip(&mut self.slots) {
            let bundle = &self.packed.bundles[bundle];
            for member in bundle.members.iter().filter(|member| !self.ranges[member.column].is_empty()) {
                let totals = &mut histogram[self.ranges[member.column].clone()];
                if member.codes.is_empty() {
                    running_totals(slots.as_chunks().0.iter().copied(), totals);
                    continue;
                }
                running_totals(
                    member.codes.as_chunks().0.iter().map(|codes| codes.map(|code| slots[usize::from(code)])),
                    &mut by_code[1..],
                );
                totals
                    .iter_mut()
                    .zip(&member.ends)
                    .for_each(|(total, &end)| *total = by_code[usize::from(end)]);
            }
            slots[..bundle.codes].fill(0);
        }
    }
}

/// Copies the wanted bytes of `rows` side by side. The loads are independent, so their cache misses overlap.
#[inline(never)]
fn gather(packed: &Packed, picks: &[(usize, u8x16)], rows: &[u32], codes: &mut [u8x16]) {
    for (at, &(vector, lanes)) in picks.iter().enumerate() {
        let (bytes, stride) = (&packed.bytes[vector..], packed.vectors);
        let picked = |row: usize| bytes[row * stride].shuffle_zeroing(lanes);
        if at == 0 {
            by_fours(codes, rows, |codes, row| *codes = picked(row))
        } else {
            by_fours(codes, rows, |codes, row| *codes |= picked(row))
        }
    }
}

/// Visits each target with its row, four to a turn of the loop: WebAssembly checks for interrupts at every turn.
#[inline(always)]
fn by_fours<T>(targets: &mut [T], rows: &[u32], visit: impl Fn(&mut T, usize)) {
    let ((target_fours, last_targets), (row_fours, last_rows)) =
        (targets.as_chunks_mut::<4>(), rows.as_chunks::<4>());
    let each = |targets: &mut [T], rows: &[u32]| {
        targets.iter_mut().zip(rows).for_each(|(target, &row)| visit(target, row as usize))
    };
    target_fours.iter_mut().zip(row_fours).for_each(|(targets, rows)| each(targets, rows));
    each(last_targets, last_rows);
}

type AddRows = fn(&mut [Slots], &[[[u8; 8]; 2]], usize, &[i64]);

/// Adds each row's sum to one slot of each of `N` bundles. A byte cannot index past a bundle's slots, so
/// there is no bounds check, and each bundle's place is a constant offset.
fn add_rows<const N: usize>(slots: &mut [Slots], codes: &[[[u8; 8]; 2]], half: usize, sums: &[i64]) {
    let slots: &mut [Slots; N] = slots.try_into().expect("chosen by length");
    let mut add = |codes: &[[[u8; 8]; 2]], sums: &[i64]| {
        for (codes, &sum) in codes.iter().zip(sums) {
            for (slots, &code) in slots.iter_mut().zip(&codes[half & 1]) {
                slots[usize::from(code)] += sum;
            }
        }
    };
    let ((code_pairs, last_codes), (sum_pairs, last_sum)) = (codes.as_chunks::<2>(), sums.as_chunks::<2>());
    code_pairs.iter().zip(sum_pairs).for_each(|(codes, sums)| add(codes, sums));
    add(last_codes, last_sum);
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::super::sums::{Sums, halves};
    use super::*;
    use crate::base::math::to_lanes;
    use crate::sampling::Seed;

    /// Compares every running total with plain f64 sums, to within `tolerance` of the size of all rows.
    fn check(rows: usize, columns: usize, hit_rate: f64, tolerance: f64) {
        let mut random = Seed(rows as u64).random();
        let widths: Vec<usize> = (0..columns).map(|column| [2, 3, 256, 5, 40, 2, 200][column % 7]).collect();
        let bins: Vec<Vec<u8>> = widths
            .iter()
            .map(|&width| (0..rows).map(|_| random.random_range(0..width) as u8).collect())
            .collect();
        let bins: Vec<&[u8]> = bins.iter().map(Vec::as_slice).collect();
        let gradients: Vec<f32> =
            (0..rows).map(|_| hit_rate as f32 - f32::from(u8::from(random.random_bool(hit_rate)))).collect();
        let hessian = (hit_rate * (1.0 - hit_rate)) as f32;
        let mut sums = Sums::default();
        sums.quantise(&to_lanes(gradients.iter().copied()), &to_lanes(vec![hessian; rows]));
        let node: Vec<u32> = (0..rows as u32).filter(|_| random.random_bool(0.7)).collect();

        let mut layout = Layout::default();
        layout.arrange(&(0..columns).filter(|column| column % 5 != 1).collect::<Vec<_>>(), &widths);
        let mut kernel = Kernel::new(Packed::new(&bins, &widths, rows));
        kernel.prepare(&layout);
        let (mut fast, mut plain) = (vec![7; layout.length()], vec![7; layout.length()]);
        kernel.fill(&node[..3], &sums.rows, &mut fast);
        kernel.fill(&node, &sums.rows, &mut fast);
        layout.fill_by_column(&bins, &node, &sums.rows, &mut plain);
        assert_eq!(fast, plain);

        let size: f64 = gradients.iter().map(|&gradient| f64::from(gradient.abs())).sum();
        for (column, range) in &layout.columns {
            let mut naive = vec![[0.0; 2]; range.len()];
            for &row in &node {
                let totals = &mut naive[usize::from(bins[*column][row as usize])];
                *totals = [totals[0] + f64::from(gradients[row as usize]), totals[1] + f64::from(hessian)];
            }
            let mut running = [0.0; 2];
            for (&packed, naive) in fast[range.clone()].iter().zip(naive) {
                running = [running[0] + naive[0], running[1] + naive[1]];
                let (gradient, hessian) = halves(packed);
                assert!((f64::from(gradient) * sums.gradient_unit - running[0]).abs() < tolerance * size);
                assert!((f64::from(hessian) * sums.hessian_unit - running[1]).abs() < tolerance * size);
            }
        }
    }

    #[test]
    fn matches_a_naive_kernel_at_every_width() {
        (1..60).for_each(|columns| check(1300, columns, 0.3, 1e-6));
    }

    #[test]
    fn matches_a_naive_kernel_on_a_million_rows_with_rare_positives() {
        check(1_000_000, 7, 0.001, 2e-6);
    }
}
