//! Divides rows into parts with like shares of each stratum, never parting the rows of one group.

use std::cmp::Reverse;
use std::rc::Rc;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Seed;
use crate::base::math::position_of_least;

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
    /// Each row's stratum, such as its class.
    pub strata: &'a [u8],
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
        let strata = rows.iter().map(|&row| usize::from(self.strata[row as usize]) + 1).max().unwrap_or(1);
        let groups = rows.iter().map(|&row| group_of(row) + 1).max().unwrap_or(0);
        let mut sizes = vec![0u32; groups * strata];
        let mut totals = vec![0u32; strata];
        for &row in rows {
            let stratum = usize::from(self.strata[row as usize]);
            sizes[group_of(row) * strata + stratum] += 1;
            totals[stratum] += 1;
        }
        let size_of = |group: u32| &sizes[group as usize * strata..][..strata];
        let mut rarest_first: Vec<_> = (0..strata).rev().collect();
        rarest_first.sort_by_key(|&stratum| totals[stratum]);

        let mut filled = vec![vec![0u32; strata]; shares.len()];
        let mut part_of = vec![0; groups];
        for group in placing_order(groups, rows.len(), |group| size_of(group).iter().sum(), seed) {
            // A group goes where its rarest stratum is most lacking; the other strata break ties.
            let size = size_of(group);
            let stratum = rarest_first.iter().copied().find(|&stratum| size[stratum] > 0).unwrap_or(0);
            let fullness = filled.iter().zip(shares).map(|(filled, share)| {
                let others = filled.iter().sum::<u32>() - filled[stratum];
                (f64::from(filled[stratum]) + 0.5 + f64::from(others) * 1e-9) / share
            });
            let part = position_of_least(fullness);
            filled[part].iter_mut().zip(size).for_each(|(filled, more)| *filled += more);
            part_of[group as usize] = part as u8;
        }
        rows.iter().map(|&row| part_of[group_of(row)]).collect()
    }
}

/// The groups that have rows: first those big enough to upset the balance, and then the rest at random.
fn placing_order(groups: usize, rows: usize, size_of: impl Fn(u32) -> u32, seed: Seed) -> Vec<u32> {
    let mut order: Vec<_> = (0..groups as u32).filter(|&group| size_of(group) > 0).collect();
    order.shuffle(&mut seed.random());
    let big = (rows / 50).max(2) as u32;
    if order.iter().any(|&group| size_of(group) >= big) {
        order.sort_by_key(|&group| Reverse(size_of(group) / big));
    }
    order
}
