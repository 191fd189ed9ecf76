//! What every part of a manifest is made with: arrays, real numbers and capabilities.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::marker::PhantomData;

use bytemuck::Pod;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const _: () = assert!(cfg!(target_endian = "little"), "arrays are copied as they lie in memory");

/// Everything that a file may require of its reader.
pub const CAPABILITIES: &[&str] = &[
    "calibrator/beta",
    "calibrator/isotonic",
    "calibrator/platt",
    "date-outcome",
    "learner/curves",
    "learner/kernel",
    "learner/likelihoods",
    "learner/linear",
    "learner/neighbours",
    "learner/networks",
    "learner/stack",
    "learner/trees",
    "recipe/inactive",
    "recipe/renewal",
    "sequences",
    "task/propensity",
    "units",
    "where",
];

/// Where some numbers lie among the arrays: the offset of the first in bytes, and how many they are.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Array<T>(u32, u32, #[serde(skip)] PhantomData<T>);

/// Gathers a file's arrays and the capabilities that it needs.
#[derive(Default)]
pub struct Writer {
    arrays: Vec<u8>,
    capabilities: BTreeSet<&'static str>,
}

impl Writer {
    /// Adds an array.
    pub fn array<T: Pod>(&mut self, values: &[T]) -> Array<T> {
        let offset = self.arrays.len();
        self.arrays.extend_from_slice(bytemuck::cast_slice(values));
        Array(offset as u32, values.len() as u32, PhantomData)
    }

    /// Notes that a reader needs one of the [`CAPABILITIES`].
    pub fn require(&mut self, capability: &'static str) {
        assert!(CAPABILITIES.contains(&capability), "{capability} is not listed");
        self.capabilities.insert(capability);
    }

    pub fn capabilities(&self) -> Vec<String> {
        self.capabilities.iter().map(|&name| name.to_owned()).collect()
    }

    pub fn into_arrays(self) -> Vec<u8> {
        self.arrays
    }
}

/// Hands out a file's arrays.
pub struct Reader<'a> {
    arrays: &'a [u8],
    /// No more bytes are handed out than there are, so arrays that overlap cannot multiply the memory.
    unread: Cell<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(arrays: &'a [u8]) -> Self {
        Self { arrays, unread: Cell::new(arrays.len()) }
    }

    /// An array's bytes, where they lie.
    pub fn bytes<T>(&self, Array(offset, count, _): Array<T>) -> Option<&'a [u8]> {
        let length = (count as usize).checked_mul(size_of::<T>())?;
        self.unread.set(self.unread.get().checked_sub(length)?);
        self.arrays.get(offset as usize..)?.get(..length)
    }

    pub fn array<T: Pod>(&self, array: Array<T>) -> Option<Vec<T>> {
        self.bytes(array).map(bytemuck::pod_collect_to_vec)
    }

    pub fn text(&self, array: Array<u8>) -> Option<String> {
        str::from_utf8(self.bytes(array)?).ok().map(str::to_owned)
    }
}

/// Reads each of `stored`, or gives `None` if any is damaged.
pub fn read_all<S, W>(stored: Vec<S>, read: impl FnMut(S) -> Option<W>) -> Option<Vec<W>> {
    stored.into_iter().map(read).collect()
}

/// A number in the manifest. JSON has none that is not finite, so those are written as words.
#[derive(Clone, Copy)]
pub struct Real(pub f64);

impl Real {
    pub fn of_single(value: f32) -> Self {
        Self(value.into())
    }

    pub fn single(self) -> f32 {
        self.0 as f32
    }
}

impl Serialize for Real {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            f64::INFINITY => serializer.serialize_str("Infinity"),
            f64::NEG_INFINITY => serializer.serialize_str("-Infinity"),
            value if value.is_nan() => serializer.serialize_str("NaN"),
            value => serializer.serialize_f64(value),
        }
    }
}

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RealVisitor).map(Self)
    }
}

struct RealVisitor;

impl Visitor<'_> for RealVisitor {
    type Value = f64;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<f64, E> {
        match word {
            "Infinity" => Ok(f64::INFINITY),
            "-Infinity" => Ok(f64::NEG_INFINITY),
            "NaN" => Ok(f64::NAN),
            _ => Err(E::custom("not a number")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_real_number_survives() {
        let values = [0.1 + 0.2, -0.0, 5e-324, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        let json = serde_json::to_string(&values.map(Real)).unwrap();
        let again: [Real; 7] = serde_json::from_str(&json).unwrap();
        assert_eq!(again.map(|real| real.0.to_bits()), values.map(f64::to_bits));
    }

    #[test]
    fn no_more_is_read_than_there_is() {
        let mut file = Writer::default();
        let array = file.array(&[1.5f32, -2.0]);
        let arrays = file.into_arrays();
        let file = Reader::new(&arrays);
        assert_eq!(file.array(array), Some(vec![1.5, -2.0]));
        assert_eq!(file.array(array), None);
    }
}
