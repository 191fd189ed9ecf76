//! A column's distinct texts, and the hash table that finds them while a file is read.

use std::fmt::Write;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::rows::Span;
use crate::packed;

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
    /// Adds a text that is not yet there, and gives its code.
    pub(super) fn push(&mut self, text: impl std::fmt::Display) -> u32 {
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

    /// The text that has this code.
    pub fn get(&self, code: usize) -> &str {
        &self.text[span(&self.ends, code)]
    }

    /// Every text, in code order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|code| self.get(code))
    }

    /// Keeps the first `entries` entries.
    pub(super) fn truncate(&mut self, entries: usize) {
        self.ends.truncate(entries);
        self.text.truncate(self.ends[self.ends.len() - 1] as usize);
    }
}

#[inline]
fn span(ends: &[u32], code: usize) -> std::ops::Range<usize> {
    (if code == 0 { 0 } else { ends[code - 1] as usize })..ends[code] as usize
}

/// Gives each distinct text a code, in order of first appearance.
pub struct Interner {
    text: Vec<u8>,
    ends: Vec<u32>,
    /// By code. A text of up to seven bytes is its own key, so most cells are matched by one comparison.
    keys: Vec<u64>,
    /// Open addressing; 0 marks a free slot, since the empty text is never looked up.
    slots: Vec<u32>,
    shift: u32,
}

impl Default for Interner {
    fn default() -> Self {
        Self { text: Vec::new(), ends: vec![0], keys: vec![0], slots: vec![0; 64], shift: 58 }
    }
}

impl Interner {
    /// Finds the code of each of `cells`, trimmed.
    pub fn code_all(&mut self, text: &[u8], cells: impl Iterator<Item = Span>, codes: &mut [u32]) {
        for (code, cell) in codes.iter_mut().zip(cells) {
            let [mut start, mut end] = cell.map(|offset| offset as usize);
            while start < end && text[start] <= b' ' {
                start += 1;
            }
            while start < end && text[end - 1] <= b' ' {
                end -= 1;
            }
            *code = self.code(text, start, end);
        }
    }

    /// The code of `buffer[start..end]`. Bytes after `end` let a short text be read as one word.
    #[inline(always)]
    fn code(&mut self, buffer: &[u8], start: usize, end: usize) -> u32 {
        let cell = &buffer[start..end];
        let length = cell.len();
        if length == 0 {
            return 0;
        }
        let key = match buffer[start..].first_chunk() {
            Some(&word) if length < 8 => {
                u64::from_le_bytes(word) & ((1 << (8 * length)) - 1) | (length as u64) << 56
            }
            _ => key_of(cell),
        };
        let mut slot = self.first_slot(key);
        loop {
            let code = self.slots[slot];
            if code == 0 {
                return self.insert(cell, key, slot);
            }
            if self.keys[code as usize] == key
                && (length < 8 || same(&self.text[span(&self.ends, code as usize)], cell))
            {
                return code;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    fn first_slot(&self, key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize
    }

    #[inline(never)]
    fn insert(&mut self, cell: &[u8], key: u64, slot: usize) -> u32 {
        let (code, end) = (self.keys.len() as u32, self.text.len() + cell.len());
        // A short text is written as its key, since a copy of variable length is a slow call in WebAssembly.
        if cell.len() < 8 {
            self.text.extend_from_slice(&key.to_le_bytes())
        } else {
            self.text.extend_from_slice(cell)
        }
        self.text.truncate(end);
        self.ends.push(end as u32);
        self.keys.push(key);
        self.slots[slot] = code;
        // A small table is kept sparse, since each collision costs a mispredicted branch.
        let is_small = self.slots.len() < 1 << 16;
        if self.keys.len() * if is_small { 8 } else { 2 } > self.slots.len() {
            self.shift -= if is_small { 2 } else { 1 };
            self.slots = vec![0; 1 << (64 - self.shift)];
            for (code, &key) in self.keys.iter().enumerate().skip(1) {
                let mut slot = self.first_slot(key);
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & (self.slots.len() - 1);
                }
                self.slots[slot] = code as u32;
            }
        }
        code
    }

    /// The number of distinct texts so far.
    pub fn entries(&self) -> usize {
        self.ends.len()
    }

    /// The texts, without the table.
    pub fn finish(self) -> Dictionary {
        let text = String::from_utf8(self.text).expect("cells are cut from decoded text at ASCII bytes");
        Dictionary { text, ends: self.ends }
    }
}

fn key_of(cell: &[u8]) -> u64 {
    if cell.len() < 8 {
        return cell.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)) | (cell.len() as u64) << 56;
    }
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(cell);
    hasher.finish() | 0xFF << 56
}

/// Equality of texts of eight bytes or more, by words: WebAssembly's `memcmp` goes byte by byte.
#[inline]
fn same(a: &[u8], b: &[u8]) -> bool {
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    a.len() == b.len()
        && a.last_chunk().map(word) == b.last_chunk().map(word)
        && a.as_chunks().0.iter().zip(b.as_chunks().0).all(|(a, b)| word(a) == word(b))
}
