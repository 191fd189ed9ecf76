//! Random numbers that depend only on the user's seed and on what they are for.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

/// The generator; unlike `SmallRng` it is the same on 32 and 64 bits.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The root of a tree of independent random streams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of the `index`th part of something, by SplitMix64's mixing function.
    pub fn at(self, index: usize) -> Self {
        let mut bits = self.0.wrapping_add((index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ bits >> 31)
    }

    /// The seed for a named purpose.
    pub fn of(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.at(byte.into()))
    }

    /// A generator that starts from this seed.
    pub fn random(self) -> Random {
        Random::seed_from_u64(self.0)
    }

    /// Up to `most` of `rows`, drawn without replacement, in ascending order.
    pub fn sample(self, rows: &[u32], most: usize) -> Vec<u32> {
        let mut rows = rows.to_vec();
        if rows.len() > most {
            rows = rows.partial_shuffle(&mut self.random(), most).0.to_vec();
            rows.sort_unstable();
        }
        rows
    }
}
