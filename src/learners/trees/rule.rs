//! The question at a split: which bins go right.

use serde::{Deserialize, Serialize};
use wide::{i8x16, u8x16};

/// Which bins go right. Training, scoring, reasons and SQL all go by it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Rule {
    /// The bins above this one. Blanks, in bin 0, go left.
    Above(u8),
    /// The bins above this one, which is at least 1, and the blanks.
    AboveOrBlank(u8),
    /// The levels whose bit is set.
    Among(u32),
}

impl Rule {
    /// Whether a row in `bin` goes to the right child.
    #[inline]
    pub fn goes_right(self, bin: u8) -> bool {
        match self {
            Self::Above(last) => bin > last,
            // Taking one away wraps the blanks round to the top.
            Self::AboveOrBlank(last) => bin.wrapping_sub(1) >= last,
            Self::Among(levels) => levels.wrapping_shr(bin.into()) & 1 == 1,
        }
    }
}

/// What is done with a rule's vector form, compiled once for each kind of rule.
pub(super) trait WithLanes {
    type Output;
    /// `goes_right` gives −1 for each of sixteen bins that goes right, and 0 for the others.
    fn run(self, goes_right: impl Fn(i8x16) -> i8x16) -> Self::Output;
}

impl Rule {
    /// Runs `work` with [`Rule::goes_right`] for sixteen bins at once.
    #[inline(always)]
    pub(super) fn with_lanes<W: WithLanes>(self, work: W) -> W::Output {
        match self {
            Self::Above(last) | Self::AboveOrBlank(last) => {
                // Adding 128 makes the signed comparison an unsigned one.
                let shift = if let Self::Above(_) = self { i8::MIN } else { i8::MAX };
                let (shift, last) = (i8x16::splat(shift), i8x16::splat((last as i8).wrapping_add(shift)));
                work.run(|bins| (bins + shift).simd_gt(last))
            }
            Self::Among(levels) => {
                // Sixteen of the set's bits, spread to a byte each.
                let table = |bits: u32| {
                    let masks: u8x16 = bytemuck::cast([0x8040_2010_0804_0201u64; 2]);
                    let bytes: u8x16 = bytemuck::cast(
                        [bits, bits >> 8].map(|byte| u64::from(byte as u8) * 0x0101_0101_0101_0101),
                    );
                    bytemuck::cast::<_, i8x16>((bytes & masks).simd_eq(masks))
                };
                let (low, high) = (table(levels), table(levels >> 16));
                work.run(|bins| {
                    low.shuffle_zeroing(bytemuck::cast(bins))
                        | high.shuffle_zeroing(bytemuck::cast(bins - i8x16::splat(16)))
                })
            }
        }
    }
}
