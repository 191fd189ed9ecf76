//! The rows of a node, as bits: dividing them then takes one comparison for sixteen rows, and moves none.

use rand::Rng;
use wide::i8x16;

use super::rule::{Rule, WithLanes};
use crate::sampling::Random;

/// Some of 64 consecutive rows.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The first of the 64, over 64.
    at: u32,
    bits: u64,
}

/// A set of rows. Runs of 64 that have none of them take no room.
#[derive(Clone, Default)]
pub struct RowSet {
    /// Those past `used` are spare room.
    words: Vec<Word>,
    used: usize,
    count: usize,
}

impl RowSet {
    /// The first `rows` rows.
    pub fn all(rows: usize) -> Self {
        Self::of_words(rows, |_| u64::MAX)
    }

    /// Those of the first `rows` rows that pass `keep`.
    pub fn filtered(rows: usize, keep: impl Fn(usize) -> bool) -> Self {
        Self::of_words(rows, |first| {
            (first..rows.min(first + 64)).rfold(0, |bits, row| bits << 1 | u64::from(keep(row)))
        })
    }

    /// Each of the first `rows` rows with probability `share`, by one random byte a row; but never none.
    pub fn drawn(rows: usize, share: f64, random: &mut Random) -> Self {
        if share >= 1.0 {
            return Self::all(rows);
        }
        let last = i8x16::splat(((share * 256.0).round() as i16 - 129) as i8);
        let drawn = Self::of_words(rows, |_| {
            let bytes: [u64; 8] = std::array::from_fn(|_| random.next_u64());
            !bits_of(&bytemuck::cast(bytes), |bytes| bytes.simd_gt(last))
        });
        if drawn.count == 0 { Self::all(1) } else { drawn }
    }

    /// `bits_from` gives the bits of the 64 rows from its argument on.
    fn of_words(rows: usize, mut bits_from: impl FnMut(usize) -> u64) -> Self {
        let word = |first: usize| Word {
            at: (first / 64) as u32,
            bits: bits_from(first) & u64::MAX >> (first + 64).saturating_sub(rows),
        };
        let words: Vec<_> = (0..rows).step_by(64).map(word).collect();
        Self {
            used: words.len(),
            count: words.iter().map(|word| word.bits.count_ones() as usize).sum(),
            words,
        }
    }

    /// The number of rows.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Moves the rows that `rule` sends right into `right`, in place of what that held.
    #[inline(never)]
    pub(super) fn divide(&mut self, bins: &[u8], rule: Rule, right: &mut Self) {
        if right.words.len() < self.used {
            right.words.resize(self.used, Word::default());
        }
        rule.with_lanes(Divide { left: self, right, bins: bins.as_chunks().0 });
    }

    /// The rows in order, written to `room`, which has 64 places more than there are rows.
    #[inline(never)]
    pub(super) fn list<'a>(&self, room: &'a mut [u32]) -> &'a [u32] {
        let mut filled = 0;
        for &Word { at, mut bits } in &self.words[..self.used] {
            let places: &mut [u32; 64] = room[filled..].first_chunk_mut().expect("there is room");
            filled += bits.count_ones() as usize;
            // Several places are written whether or not they are needed, which spares most mispredicted branches.
            for places in places.as_chunks_mut::<8>().0 {
                for place in places {
                    *place = at * 64 + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
            }
        }
        &room[..filled]
    }
}

/// A bit for each of `bytes` that passes `test`.
#[inline(always)]
fn bits_of(bytes: &[u8; 64], test: impl Fn(i8x16) -> i8x16) -> u64 {
    let quarters: [i8x16; 4] = bytemuck::cast(*bytes);
    quarters.into_iter().rfold(0, |bits, quarter| bits << 16 | u64::from(test(quarter).to_bitmask()))
}

struct Divide<'a> {
    left: &'a mut RowSet,
    right: &'a mut RowSet,
    bins: &'a [[u8; 64]],
}

impl WithLanes for Divide<'_> {
    type Output = ();

    /// Each word is written to both sides and kept only where it has rows, so there is no branch to mispredict.
    #[inline(always)]
    fn run(self, goes_right: impl Fn(i8x16) -> i8x16) {
        let Self { left, right, bins } = self;
        let (left_words, right_words) = (&mut left.words[..left.used], &mut right.words[..left.used]);
        let (mut lefts, mut rights, mut moved) = (0, 0, 0);
        for next in 0..left_words.len() {
            let Word { at, bits } = left_words[next];
            let going = bits & bits_of(&bins[at as usize], &goes_right);
            (left_words[lefts], right_words[rights]) =
                (Word { at, bits: bits ^ going }, Word { at, bits: going });
            (lefts, rights) = (lefts + usize::from(going != bits), rights + usize::from(going != 0));
            moved += going.count_ones() as usize;
        }
        (left.used, left.count, right.used, right.count) = (lefts, left.count - moved, rights, moved);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn divides_as_the_rule_does_row_by_row() {
        let (mut random, mut right) = (Seed(2).random(), RowSet::default());
        for rows in (1..700usize).step_by(7) {
            let bins: Vec<u8> = (0..rows.next_multiple_of(64)).map(|_| random.random_range(0..32)).collect();
            let mut left = RowSet::drawn(rows, 0.8, &mut random);
            let listed = |set: &RowSet| set.list(&mut vec![0; rows + 64]).to_vec();
            for rule in
                [Rule::Above(25), Rule::AboveOrBlank(20), Rule::Among(random.random()), Rule::Above(2)]
            {
                let expected: (Vec<u32>, Vec<u32>) =
                    listed(&left).iter().partition(|&&row| rule.goes_right(bins[row as usize]));
                left.divide(&bins, rule, &mut right);
                assert_eq!((right.count(), left.count()), (expected.0.len(), expected.1.len()));
                assert_eq!((listed(&right), listed(&left)), expected);
            }
        }
    }

    #[test]
    fn draws_the_share_that_is_asked_for() {
        for share in [0.01, 0.3, 0.8, 0.999, 1.0] {
            let count = RowSet::drawn(100_001, share, &mut Seed(3).random()).count();
            assert!((count as f64 / 100_001.0 - share).abs() < 0.005, "{share}: {count}");
        }
        assert_eq!(RowSet::filtered(130, |row| row % 64 == 1).list(&mut [0; 194]), [1, 65, 129]);
    }
}
