//! A column's distinct texts.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::packed;

/// Texts stored end to end. Entry 0 is the empty text.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Dictionary {
    #[serde(with = "packed::text")]
    #[tsify(type = "Uint8Array")]
    text: String,
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    ends: Vec<u32>,
}

impl Default for Dictionary {
    fn default() -> Self {
        Self { text: String::new(), ends: vec![0] }
    }
}

impl Dictionary {
    /// The parts of `text` that stop at `ends`, of which the first is 0.
    pub fn new(text: String, ends: Vec<u32>) -> Self {
        Self { text, ends }
    }

    /// Adds a text that is not yet there, and gives its code.
    pub fn push(&mut self, text: impl std::fmt::Display) -> u32 {
        write!(self.text, "{text}").expect("a string takes any text");
        self.ends.push(self.text.len() as u32);
        self.ends.len() as u32 - 1
    }

    /// The number of entries, the empty one included.
    #[expect(clippy::len_without_is_empty, reason = "entry 0 is always there")]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    /// Whether every text is ASCII.
    pub fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    /// The text that has this code.
    #[inline]
    pub fn get(&self, code: usize) -> &str {
        &self.text
            [code.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[code] as usize]
    }

    /// Every text, in code order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|code| self.get(code))
    }

    /// Keeps the first `entries` entries.
    pub fn truncate(&mut self, entries: usize) {
        self.ends.truncate(entries);
        self.text.truncate(self.ends[self.ends.len() - 1] as usize);
    }
}
