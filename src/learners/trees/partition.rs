//! Divides a node's rows between its children.

use wide::{i8x16, u8x16};

use super::rule::{Rule, WithLanes};

/// For each choice among four rows, the shuffle that moves the chosen ones to the front.
static TO_FRONT: [[u8; 16]; 16] = {
    let mut shuffles = [[0; 16]; 16];
    let mut chosen = 0;
    while chosen < 16 {
        let (mut byte, mut filled) = (0, 0);
        while byte < 16 {
            shuffles[chosen][filled] = byte as u8;
            filled += chosen >> (byte / 4) & 1;
            byte += 1;
        }
        chosen += 1;
    }
    shuffles
};

/// Moves the rows that go left to the front, keeping both sides in order, and returns their number.
/// `spare` has room for four rows more than `rows`.
#[inline(never)]
pub fn partition(rows: &mut [u32], spare: &mut [u32], bins: &[u8], rule: Rule) -> usize {
    rule.with_lanes(Partition { rows, spare, bins, rule })
}

struct Partition<'a> {
    rows: &'a mut [u32],
    spare: &'a mut [u32],
    bins: &'a [u8],
    rule: Rule,
}

impl WithLanes for Partition<'_> {
    type Output = usize;

    /// Rows are written to both sides and only the right number are kept, so there is no branch to mispredict.
    #[inline(always)]
    fn run(self, goes_right: impl Fn(i8x16) -> i8x16) -> usize {
        let Self { rows, spare, bins, rule } = self;
        let (mut lefts, mut rights) = (0, 0);
        while let Some(&sixteen) = rows[lefts + rights..].first_chunk::<16>() {
            let right =
                goes_right(bytemuck::cast(sixteen.map(|row| bins[row as usize]))).to_bitmask() as usize;
            for (at, four) in bytemuck::cast::<_, [u8x16; 4]>(sixteen).into_iter().enumerate() {
                let right = right >> (4 * at) & 15;
                let front = |chosen: usize| {
                    bytemuck::cast::<_, [u32; 4]>(four.shuffle_zeroing(u8x16::from_array(TO_FRONT[chosen])))
                };
                rows[lefts..lefts + 4].copy_from_slice(&front(right ^ 15));
                spare[rights..rights + 4].copy_from_slice(&front(right));
                (lefts, rights) =
                    (lefts + 4 - right.count_ones() as usize, rights + right.count_ones() as usize);
            }
        }
        for at in lefts + rights..rows.len() {
            let row = rows[at];
            let right = usize::from(rule.goes_right(bins[row as usize]));
            (rows[lefts], spare[rights]) = (row, row);
            (lefts, rights) = (lefts + 1 - right, rights + right);
        }
        rows[lefts..].copy_from_slice(&spare[..rights]);
        lefts
    }
}
