//! Stable sorts that share their machine code.
//!
//! The standard ones are compiled anew for each closure, some 7 KB a time, which over forty uses would be a
//! tenth of the download. These sort positions, by one routine for all callers, and then move the items.

use std::cmp::Ordering;

use super::math::order_of;

/// Sorting for slices.
pub trait Sorting<T> {
    /// Ascending by a whole number.
    fn order_by_integer(&mut self, key: impl FnMut(&T) -> i64);
    /// Ascending by a real number.
    fn order_by_number(&mut self, mut key: impl FnMut(&T) -> f64) {
        self.order_by_integer(|item| order_of(key(item)));
    }
    /// Ascending by any key, which is computed once for each item.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by_integer(&mut self, key: impl FnMut(&T) -> i64) {
        if self.len() > 1 {
            arrange(self, positions_by_integer(self.iter().map(key).zip(0..).collect()));
        }
    }

    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        arrange(self, positions_by(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

/// The positions, in the order of their keys and then of themselves.
#[inline(never)]
pub fn positions_by_integer(mut keyed: Vec<(i64, u32)>) -> Vec<u32> {
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, at)| at).collect()
}

#[inline(never)]
fn positions_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u32> {
    let mut positions: Vec<_> = (0..count as u32).collect();
    positions.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
    positions
}

/// Puts the item from `sources[at]` at `at`, by following the permutation's cycles.
fn arrange<T>(items: &mut [T], mut sources: Vec<u32>) {
    for start in 0..items.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at as u32) as usize;
            if source == start {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let mut random = Seed(1).random();
        for length in 0..200 {
            let items: Vec<(i32, usize)> = (0..length).map(|at| (random.random_range(-9..9), at)).collect();
            let [mut expected, mut by_number, mut by_key] = [0; 3].map(|_| items.clone());
            expected.sort_by_key(|item| item.0);
            by_number.order_by_number(|item| item.0.into());
            by_key.order_by(|item| item.0);
            assert_eq!((&by_number, &by_key), (&expected, &expected));
        }
    }
}
