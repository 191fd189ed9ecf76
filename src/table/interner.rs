//! Gives each distinct text of a column a code while a file is read.

use std::hash::Hasher;

use wide::u8x16;

use super::Dictionary;
use super::rows::Span;

/// A text up to this long is hashed and compared as one vector.
const SHORT: usize = 16;

/// Stands for a cell that the quick pass did not settle.
const UNSETTLED: u32 = u32::MAX;

/// For each length, the bytes of a key that a text covers.
static MASKS: [u8x16; SHORT + 1] = {
    let mut masks = [u8x16::ZERO; SHORT + 1];
    let mut length = 1;
    while length <= SHORT {
        masks[length] = u8x16::from_array((u128::MAX >> (8 * (SHORT - length))).to_le_bytes());
        length += 1;
    }
    masks
};

/// Codes texts in order of first appearance. The empty text is 0.
pub struct Interner {
    /// The texts end to end, and then at least [`SHORT`] spare bytes.
    text: Vec<u8>,
    /// A text lies between its code's entry and the next.
    bounds: Vec<u32>,
    /// Open addressing. A free slot holds 0, and so does the first, which is where the empty text is looked for.
    slots: Vec<u32>,
    shift: u32,
}

impl Default for Interner {
    fn default() -> Self {
        Self { text: vec![0; SHORT], bounds: vec![0; 2], slots: vec![0; 64], shift: 58 }
    }
}

impl Interner {
    /// Gives `codes` the code of each of the `cells` at these `positions`, trimmed.
    pub fn code_all(&mut self, text: &[u8], cells: &[Span], positions: &[u32], codes: &mut [u32]) {
        codes.copy_from_slice(positions);
        self.settle(text, cells, codes);
        for (code, &position) in codes.iter_mut().zip(positions).filter(|(code, _)| **code == UNSETTLED) {
            *code = self.code(text, cells[position as usize]);
        }
    }

    /// Most cells are short, need no trimming, and are in the first slot tried. This settles those with no branch to
    /// mispredict, so that their cache misses overlap, and brings in the slots that the others will need.
    /// `codes` come as positions in `cells`.
    #[inline(never)]
    fn settle(&self, text: &[u8], cells: &[Span], codes: &mut [u32]) {
        let (slots, bounds, known) = (&self.slots[..], &self.bounds[..], &self.text[..]);
        let starts = text.len().saturating_sub(SHORT);
        for code in codes {
            let [start, end] = cells[*code as usize];
            let length = end.wrapping_sub(start);
            if start as usize >= starts || length as usize > SHORT {
                *code = UNSETTLED;
                continue;
            }
            // SAFETY: `text` has a vector's bytes from `start`, as just checked. `slot_of` is below the number of slots,
            // a slot holds a code that has two bounds, and the texts have a vector's bytes after any bound.
            unsafe {
                let load = |bytes: &[u8], at: u32| {
                    bytes.as_ptr().add(at as usize).cast::<u8x16>().read_unaligned() & MASKS[length as usize]
                };
                let key = load(text, start);
                let found = *slots.get_unchecked(self.slot_of(key));
                let [from, to] = [0, 1].map(|next| *bounds.get_unchecked(found as usize + next));
                let differs = (key.simd_eq(load(known, from)).to_bitmask() ^ 0xFFFF) | (to - from) ^ length;
                *code = found | u32::from(differs != 0).wrapping_neg();
            }
        }
    }

    /// The code of one cell of `text`, trimmed.
    #[inline]
    pub fn code(&mut self, text: &[u8], cell: Span) -> u32 {
        let [mut start, mut end] = cell.map(|offset| offset as usize);
        while start < end && text[start] <= b' ' {
            start += 1;
        }
        while start < end && text[end - 1] <= b' ' {
            end -= 1;
        }
        let (length, key) = (end - start, key_of(text, [start, end]));
        if length == 0 {
            return 0;
        }
        let mut slot = self.slot_of(key).max(1);
        while let code @ 1.. = self.slots[slot] {
            let [from, to] = self.span(code);
            let is_same = || match length {
                ..=SHORT => vector_at(&self.text, from, length) == key,
                _ => same(&self.text[from..to], &text[start..end]),
            };
            if to - from == length && is_same() {
                return code;
            }
            slot = self.after(slot);
        }
        self.insert(&text[start..end], key, slot)
    }

    #[inline(always)]
    fn span(&self, code: u32) -> [usize; 2] {
        self.bounds[code as usize..].first_chunk().expect("it was given out").map(|bound| bound as usize)
    }

    #[inline(always)]
    fn slot_of(&self, key: u8x16) -> usize {
        let [low, high]: [u64; 2] = bytemuck::cast(key);
        let mixed = low.wrapping_add(high.wrapping_mul(0x7FEB_352D));
        ((mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        ((slot + 1) & (self.slots.len() - 1)).max(1)
    }

    #[inline(always)]
    fn insert(&mut self, cell: &[u8], key: u8x16, slot: usize) -> u32 {
        let code = self.entries() as u32;
        let start = self.bounds[code as usize] as usize;
        let end = start + cell.len();
        if self.text.len() < end + SHORT {
            self.text.resize(end + (end / 4).clamp(4 * SHORT, 1 << 16), 0);
        }
        // A short text is written as its key, since a copy of variable length is a slow call in WebAssembly.
        if cell.len() <= SHORT {
            self.text[start..start + SHORT].copy_from_slice(key.as_array());
        } else {
            self.text[start..end].copy_from_slice(cell);
        }
        self.bounds.push(end as u32);
        self.slots[slot] = code;
        // A small table is kept sparse, since a text that is not in its first slot is found the slow way every time.
        let is_small = self.slots.len() < 1 << 16;
        if self.entries() * if is_small { 8 } else { 2 } > self.slots.len() {
            self.grow(if is_small { 2 } else { 1 });
        }
        code
    }

    #[inline(never)]
    fn grow(&mut self, doublings: u32) {
        self.shift -= doublings;
        self.slots = vec![0; 1 << (64 - self.shift)];
        for code in 1..self.entries() as u32 {
            let mut slot = self.slot_of(key_of(&self.text, self.span(code))).max(1);
            while self.slots[slot] != 0 {
                slot = self.after(slot);
            }
            self.slots[slot] = code;
        }
    }

    /// The number of distinct texts so far.
    pub fn entries(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The texts, without the table.
    pub fn finish(mut self) -> Dictionary {
        self.text.truncate(self.bounds[self.entries()] as usize);
        self.bounds.remove(0);
        Dictionary::new(
            String::from_utf8(self.text).expect("cells are cut from decoded text at ASCII bytes"),
            self.bounds,
        )
    }
}

/// The `length` bytes from `start`, which are at most [`SHORT`], and then zeros.
#[inline(always)]
fn vector_at(text: &[u8], start: usize, length: usize) -> u8x16 {
    let rest = &text[start..];
    u8x16::from_array(rest.first_chunk().copied().unwrap_or_else(|| padded(rest))) & MASKS[length]
}

#[cold]
fn padded(rest: &[u8]) -> [u8; SHORT] {
    let mut padded = [0; SHORT];
    padded[..rest.len()].copy_from_slice(rest);
    padded
}

/// What a text is filed under: a short one's own bytes, or a hash of a long one.
#[inline(always)]
fn key_of(text: &[u8], [start, end]: [usize; 2]) -> u8x16 {
    if end - start <= SHORT {
        return vector_at(text, start, end - start);
    }
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(&text[start..end]);
    bytemuck::cast([hasher.finish(), 0])
}

/// Equality of long texts of one length, by words: WebAssembly's `memcmp` goes byte by byte.
#[inline]
fn same(a: &[u8], b: &[u8]) -> bool {
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    a.last_chunk().map(word) == b.last_chunk().map(word)
        && a.as_chunks().0.iter().zip(b.as_chunks().0).all(|(a, b)| word(a) == word(b))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn agrees_with_a_plain_map() {
        let (mut random, mut interner) = (Seed(4).random(), Interner::default());
        let mut known = rustc_hash::FxHashMap::from_iter([(String::new(), 0)]);
        for _ in 0..400 {
            let (mut text, mut cells) = (String::new(), Vec::new());
            for _ in 0..300 {
                let (start, stem) = (text.len() as u32, [0, 0, 6, 13, 30][random.random_range(0..5)]);
                text.extend(std::iter::repeat_n('x', stem));
                text.extend(
                    (0..random.random_range(0..7))
                        .map(|_| ['a', 'b', 'c', 'é', '1', '2', ' ', '\0'][random.random_range(0..8)]),
                );
                cells.push([start, text.len() as u32]);
            }
            let mut codes = [0; 300];
            interner.code_all(text.as_bytes(), &cells, &Vec::from_iter(0..300), &mut codes);
            for ([start, end], code) in cells.into_iter().zip(codes) {
                let (cell, next) =
                    (text[start as usize..end as usize].trim_matches([' ', '\0']), known.len() as u32);
                assert_eq!(code, *known.entry(cell.to_owned()).or_insert(next), "{cell:?}");
            }
        }
        let dictionary = interner.finish();
        assert!(
            dictionary.len() == known.len()
                && known.iter().all(|(text, &code)| dictionary.get(code as usize) == text)
        );
    }
}
