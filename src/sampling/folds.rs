//! Divides rows into parts with like shares of hits, never parting the rows of one group.

use std::rc::Rc;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Seed;
use crate::base::sorting::Sorting;

/// Rows to learn from and rows to be judged on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Split {
    /// Ascending.
    pub train: Rc<[u32]>,
    /// Ascending.
    pub test: Rc<[u32]>,
    /// Identifies the split, and seeds whatever is fitted on it.
    pub seed: Seed,
}

impl Split {
    /// Puts the `rows` whose position passes `is_test` on the test side.
    pub fn by(rows: &[u32], seed: Seed, is_test: impl Fn(usize) -> bool) -> Self {
        let side = |test: bool| {
            rows.iter().enumerate().filter(|&(at, _)| is_test(at) == test).map(|(_, &row)| row).collect()
        };
        Self { train: side(false), test: side(true), seed }
    }
}

/// What splitting needs to know of every row.
#[derive(Clone, Copy)]
pub struct Population<'a> {
    /// Whether each row is a hit.
    pub labels: &'a [bool],
    /// Each row's group, such as a customer or a set of copies.
    pub groups: &'a [u32],
}

impl Population<'_> {
    /// `count` splits of `rows` in which every row is tested once.
    pub fn folds(&self, rows: &[u32], count: usize, seed: Seed) -> Vec<Split> {
        let parts = self.assign(rows, &vec![1.0; count], seed);
        (0..count).map(|fold| Split::by(rows, seed.at(fold), |at| usize::from(parts[at]) == fold)).collect()
    }

    /// One split of `rows` that tests about `share` of them.
    pub fn holdout(&self, rows: &[u32], share: f64, seed: Seed) -> Split {
        let parts = self.assign(rows, &[1.0 - share, share], seed);
        Split::by(rows, seed.at(0), |at| parts[at] == 1)
    }

    /// For each of `rows`, its part. The parts' sizes are in proportion to `shares`.
    pub fn assign(&self, rows: &[u32], shares: &[f64], seed: Seed) -> Vec<u8> {
        let group_of = |row: u32| self.groups[row as usize] as usize;
        let mut sizes = vec![[0u32; 2]; rows.iter().map(|&row| group_of(row) + 1).max().unwrap_or(0)];
        rows.iter().for_each(|&row| sizes[group_of(row)][usize::from(self.labels[row as usize])] += 1);
        let mut order: Vec<_> =
            (0..sizes.len() as u32).filter(|&group| sizes[group as usize] != [0, 0]).collect();
        order.shuffle(&mut seed.random());
        // Groups big enough to upset the balance go first; the rest stay in random order.
        let big = (rows.len() / 50).max(2) as u32;
        let bigness = |&group: &u32| -i64::from(sizes[group as usize].iter().sum::<u32>() / big);
        if order.iter().any(|group| bigness(group) < 0) {
            order.order_by_integer(bigness);
        }

        let rarer = usize::from(sizes.iter().map(|size| size[1] as usize).sum::<usize>() * 2 <= rows.len());
        let mut filled = vec![[0u32; 2]; shares.len()];
        let mut part_of = vec![0; sizes.len()];
        for group in order {
            let size = sizes[group as usize];
            let class = if size[rarer] > 0 { rarer } else { 1 - rarer };
            let fullness = filled.iter().zip(shares).map(|(filled, share)| {
                (f64::from(filled[class]) + 0.5 + f64::from(filled[1 - class]) * 1e-9) / share
            });
            let part = crate::base::math::position_of_least(fullness);
            filled[part] = [filled[part][0] + size[0], filled[part][1] + size[1]];
            part_of[group as usize] = part as u8;
        }
        rows.iter().map(|&row| part_of[group_of(row)]).collect()
    }
}
