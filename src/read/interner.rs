//! Gives each distinct text of a column a code while a file is read.

use std::hash::Hasher;

use wide::u8x16;

use super::rows::Span;
use crate::table::Dictionary;

/// A text up to this long is its own key.
const SHORT: usize = 16;

/// This many cells are looked up together, and each has a bit of one word.
const GROUP: usize = 64;

/// A short text's bytes and then zeros. For a long one, its hash and length, then [`LONG`] plus where it is kept.
type Key = [u64; 2];

/// Bytes that are in no UTF-8 text.
const LONG: u64 = u64::MAX << 32;

/// For each length, the bits of a key that a text covers.
static MASKS: [Key; SHORT + 1] = {
    let mut masks = [[0; 2]; SHORT + 1];
    let mut length = 1;
    while length <= SHORT {
        let mask = u128::MAX >> (8 * (SHORT - length));
        masks[length] = [mask as u64, (mask >> 64) as u64];
        length += 1;
    }
    masks
};

/// Codes texts in order of first appearance. The empty text is 0.
pub struct Interner {
    /// By code.
    keys: Vec<Key>,
    /// The long texts, end to end.
    long: Vec<u8>,
    /// Open addressing. A free slot holds 0, and so does the first, which is where the empty text is looked for.
    slots: Vec<u32>,
    shift: u32,
}

impl Default for Interner {
    fn default() -> Self {
        Self { keys: vec![[0; 2]], long: Vec::new(), slots: vec![0; 64], shift: 58 }
    }
}

impl Interner {
    /// Gives `codes` the code of each of the `cells` at these `positions`, trimmed.
    pub fn code_all(&mut self, text: &[u8], cells: &[Span], positions: &[u32], codes: &mut [u32]) {
        let mut keys = [[0; 2]; GROUP];
        for (positions, codes) in positions.chunks(GROUP).zip(codes.chunks_mut(GROUP)) {
            gather(text, cells, positions, &mut keys);
            let mut unsettled = self.settle(&keys, codes);
            while unsettled != 0 {
                let at = unsettled.trailing_zeros() as usize;
                codes[at] = self.code(text, cells[positions[at] as usize]);
                unsettled &= unsettled - 1;
            }
        }
    }

    /// Most cells are short, need no trimming, and are in the first slot tried. This gives them their codes, and a bit
    /// for each of the others. Its loops are short and have no branch to mispredict, so their cache misses overlap.
    #[inline(never)]
    fn settle(&self, keys: &[Key], codes: &mut [u32]) -> u64 {
        let (slots, known, shift) = (&self.slots[..], &self.keys[..], self.shift);
        for (code, &key) in codes.iter_mut().zip(keys) {
            *code = slots[slot_of(key, shift)];
        }
        codes.iter().zip(keys).rfold(0, |all, (&code, key)| {
            let other = known[code as usize];
            all << 1 | u64::from((key[0] ^ other[0]) | (key[1] ^ other[1]) != 0)
        })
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
        if start == end {
            return 0;
        }
        let (cell, is_short) = (&text[start..end], end - start <= SHORT);
        let mut key = if is_short { short_key(&text[start..], cell.len()) } else { long_key(cell) };
        let mut slot = slot_of(key, self.shift).max(1);
        while let code @ 1.. = self.slots[slot] {
            let other = self.keys[code as usize];
            let is_same = || match self.long_text(other) {
                Some(long) => !is_short && same(long, cell),
                None => other[1] == key[1],
            };
            if other[0] == key[0] && is_same() {
                return code;
            }
            slot = self.after(slot);
        }
        if !is_short {
            key[1] += self.long.len() as u64;
            self.long.extend_from_slice(cell);
        }
        self.slots[slot] = self.entries() as u32;
        self.keys.push(key);
        // A small table is kept sparse, since a text that is not in its first slot is found the slow way every time.
        let is_small = self.slots.len() < 1 << 16;
        if self.entries() * if is_small { 8 } else { 2 } > self.slots.len() {
            self.grow(if is_small { 2 } else { 1 });
        }
        self.entries() as u32 - 1
    }

    #[inline(always)]
    fn long_text(&self, [first, second]: Key) -> Option<&[u8]> {
        (second >= LONG).then(|| &self.long[second as u32 as usize..][..first as u32 as usize])
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        ((slot + 1) & (self.slots.len() - 1)).max(1)
    }

    #[inline(never)]
    fn grow(&mut self, doublings: u32) {
        self.shift -= doublings;
        self.slots = vec![0; 1 << (64 - self.shift)];
        for (code, &[first, second]) in self.keys.iter().enumerate().skip(1) {
            let mut slot = slot_of([first, second.min(LONG)], self.shift).max(1);
            while self.slots[slot] != 0 {
                slot = self.after(slot);
            }
            self.slots[slot] = code as u32;
        }
    }

    /// The text that has this code.
    pub fn text(&self, code: usize) -> &str {
        str::from_utf8(self.bytes(code)).expect("cells are cut from decoded text at ASCII bytes")
    }

    /// The same as bytes.
    pub fn bytes(&self, code: usize) -> &[u8] {
        let key = &self.keys[code];
        self.long_text(*key).unwrap_or_else(|| &bytemuck::bytes_of(key)[..length_of(*key) as usize])
    }

    /// The number of distinct texts so far.
    pub fn entries(&self) -> usize {
        self.keys.len()
    }

    /// The texts, without the table.
    pub fn finish(mut self) -> Dictionary {
        self.slots = Vec::new();
        let (mut ends, mut end) = (Vec::with_capacity(self.keys.len()), 0);
        for &key in &self.keys {
            end += length_of(key);
            ends.push(end);
        }
        let mut text = vec![0; end as usize + SHORT];
        for (&key, &start) in self.keys[1..].iter().zip(&ends) {
            // A short text is written as its key, since a copy of variable length is a slow call in WebAssembly.
            match self.long_text(key) {
                Some(long) => text[start as usize..][..long.len()].copy_from_slice(long),
                None => text[start as usize..][..SHORT].copy_from_slice(bytemuck::bytes_of(&key)),
            }
        }
        text.truncate(end as usize);
        Dictionary::new(
            String::from_utf8(text).expect("cells are cut from decoded text at ASCII bytes"),
            ends,
        )
    }
}

#[inline]
fn length_of([first, second]: Key) -> u32 {
    match second {
        LONG.. => first as u32,
        _ => SHORT as u32 - (u128::from(second) << 64 | u128::from(first)).leading_zeros() / 8,
    }
}

/// The keys of the cells as they stand. A long cell, or one at the very end of `text`, gets one that matches nothing.
#[inline(never)]
fn gather(text: &[u8], cells: &[Span], positions: &[u32], keys: &mut [Key]) {
    for (key, &position) in keys.iter_mut().zip(positions) {
        let [start, end] = cells[position as usize].map(|at| at as usize);
        *key = match (text.get(start..).and_then(<[u8]>::first_chunk), MASKS.get(end.wrapping_sub(start))) {
            (Some(&bytes), Some(&mask)) => masked(bytes, mask),
            _ => [0, LONG],
        };
    }
}

#[inline(always)]
fn masked(bytes: [u8; SHORT], mask: Key) -> Key {
    bytemuck::cast(u8x16::from_array(bytes) & bytemuck::cast::<_, u8x16>(mask))
}

#[inline(always)]
fn slot_of([low, high]: Key, shift: u32) -> usize {
    let mixed = low.wrapping_add(high.wrapping_mul(0x7FEB_352D));
    ((mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize
}

/// The key of the first `length` bytes of `text`.
#[inline(always)]
fn short_key(text: &[u8], length: usize) -> Key {
    masked(text.first_chunk().copied().unwrap_or_else(|| padded(text)), MASKS[length])
}

#[cold]
fn padded(rest: &[u8]) -> [u8; SHORT] {
    let mut padded = [0; SHORT];
    padded[..rest.len()].copy_from_slice(rest);
    padded
}

#[inline(always)]
fn long_key(text: &[u8]) -> Key {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(text);
    [hasher.finish() << 32 | text.len() as u64, LONG]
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
