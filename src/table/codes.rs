//! One small whole number per row, in the narrowest type that holds them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

/// For each row, the position of its value in a list of distinct values.
#[derive(Clone, Debug, PartialEq)]
pub enum Codes {
    /// Up to 256 values.
    Byte(Vec<u8>),
    /// Up to 65,536 values.
    Short(Vec<u16>),
    /// More.
    Wide(Vec<u32>),
    /// Rows in the order of their codes, as the row at which each code ends. It takes no room for its length.
    Runs(Vec<u32>),
}

/// Runs `$body` on the vector inside, compiled once per width.
macro_rules! each_width {
    ($codes:expr, $vector:ident => $body:expr) => {
        match $codes {
            Codes::Byte($vector) => $body,
            Codes::Short($vector) => $body,
            Codes::Wide($vector) => $body,
            Codes::Runs(ends) => {
                let $vector = &spelt_out(ends);
                $body
            }
        }
    };
    ($codes:expr, $vector:ident => $body:expr, $ends:ident => $of_runs:expr) => {
        match $codes {
            Codes::Byte($vector) => $body,
            Codes::Short($vector) => $body,
            Codes::Wide($vector) => $body,
            Codes::Runs($ends) => $of_runs,
        }
    };
}

#[cold]
fn spelt_out(ends: &[u32]) -> Vec<u32> {
    let mut codes = Vec::new();
    ends.iter().zip(0..).for_each(|(&end, code)| codes.resize(end as usize, code));
    codes
}

#[cold]
fn run_of(ends: &[u32], row: usize) -> usize {
    ends.partition_point(|&end| end as usize <= row)
}

impl Codes {
    /// So many rows of each code, in order.
    pub fn runs(counts: &[u32]) -> Self {
        let ends = counts.iter().scan(0, |end, count| {
            *end += count;
            Some(*end)
        });
        Self::Runs(ends.collect())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        each_width!(self, codes => codes.len(), ends => ends.last().map_or(0, |&end| end as usize))
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        each_width!(self, codes => size_of_val(&codes[..]), ends => size_of_val(&ends[..]))
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The code of one row.
    #[inline]
    pub fn get(&self, row: usize) -> usize {
        each_width!(self, codes => codes[row] as usize, ends => run_of(ends, row))
    }

    /// Adds rows whose codes are below `values`, widening the storage if they need it.
    pub fn extend(&mut self, more: &[u32], values: usize) {
        match self {
            Self::Byte(codes) if values <= 1 << 8 => {
                return codes.extend(more.iter().map(|&code| code as u8));
            }
            Self::Short(codes) if values <= 1 << 16 => {
                return codes.extend(more.iter().map(|&code| code as u16));
            }
            Self::Wide(codes) => return codes.extend(more),
            Self::Runs(ends) => *self = Self::Wide(spelt_out(ends)),
            Self::Byte(codes) => *self = Self::Short(codes.iter().map(|&code| code.into()).collect()),
            Self::Short(codes) => *self = Self::Wide(codes.iter().map(|&code| code.into()).collect()),
        }
        self.extend(more, values);
    }

    /// Keeps the first `rows` rows.
    pub fn truncate(&mut self, rows: usize) {
        each_width!(self, codes => { codes.truncate(rows); codes.shrink_to_fit() }, ends => ends.iter_mut().for_each(|end| *end = rows.min(*end as usize) as u32))
    }

    /// Calls `visit(row, code)` for every row.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, usize)) {
        each_width!(self, codes => codes.iter().enumerate().for_each(|(row, &code)| visit(row, code as usize)))
    }

    /// Each row's entry of `by_code`.
    pub fn look_up<T: Copy>(&self, by_code: &[T]) -> Vec<T> {
        each_width!(self, codes => codes.iter().map(|&code| by_code[code as usize]).collect())
    }

    /// How many rows have each of `values` codes.
    pub fn counts(&self, values: usize) -> Vec<u32> {
        let mut counts = vec![0; values];
        if let Self::Runs(ends) = self {
            let starts = std::iter::once(&0).chain(ends);
            counts
                .iter_mut()
                .zip(ends.iter().zip(starts))
                .for_each(|(count, (end, start))| *count = end - start);
            return counts;
        }
        let Self::Byte(codes) = self else {
            self.for_each(|_, code| counts[code] += 1);
            return counts;
        };
        // With few values, one counter would wait for itself; four take turns.
        let (mut lanes, (fours, rest)) = ([[0; 256]; 4], codes.as_chunks::<4>());
        fours.iter().for_each(|four| {
            lanes.iter_mut().zip(four).for_each(|(lane, &code)| lane[usize::from(code)] += 1)
        });
        rest.iter().for_each(|&code| lanes[0][usize::from(code)] += 1);
        counts
            .iter_mut()
            .zip(0..256)
            .for_each(|(count, code)| *count = lanes.iter().map(|lane| lane[code]).sum());
        counts
    }

    /// The given rows, in the given order.
    pub fn take(&self, rows: &[u32]) -> Self {
        fn take<T: Copy>(codes: &[T], rows: &[u32]) -> Vec<T> {
            rows.iter().map(|&row| codes[row as usize]).collect()
        }
        match self {
            Self::Byte(codes) => Self::Byte(take(codes, rows)),
            Self::Short(codes) => Self::Short(take(codes, rows)),
            Self::Wide(codes) => Self::Wide(take(codes, rows)),
            Self::Runs(ends) => rows.iter().map(|&row| run_of(ends, row as usize) as u32).collect(),
        }
    }
}

impl Default for Codes {
    fn default() -> Self {
        Self::Byte(Vec::new())
    }
}

impl FromIterator<u32> for Codes {
    fn from_iter<I: IntoIterator<Item = u32>>(items: I) -> Self {
        let (mut codes, items) = (Self::default(), Vec::from_iter(items));
        codes.extend(&items, items.iter().max().map_or(0, |&last| last as usize + 1));
        codes
    }
}

/// Written as the width in bytes and then the bytes, which JavaScript holds as one typed array.
impl Serialize for Codes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn parts<T: bytemuck::Pod>(codes: &[T]) -> (u8, &Bytes) {
            (size_of::<T>() as u8, Bytes::new(bytemuck::cast_slice(codes)))
        }
        each_width!(self, codes => parts(codes).serialize(serializer))
    }
}

impl<'de> Deserialize<'de> for Codes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, bytes) = <(u8, ByteBuf)>::deserialize(deserializer)?;
        Ok(match width {
            1 => Self::Byte(bytes.into_vec()),
            2 => Self::Short(bytemuck::pod_collect_to_vec(&bytes)),
            _ => Self::Wide(bytemuck::pod_collect_to_vec(&bytes)),
        })
    }
}
