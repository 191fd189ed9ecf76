//! Serialises a vector of numbers as one run of little-endian bytes: `#[serde(with = "packed")]`.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer};
use serde_bytes::ByteBuf;

/// Writes the numbers' bytes.
pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(bytemuck::pod_collect_to_vec(&ByteBuf::deserialize(deserializer)?))
}

/// The same for a long text, which JavaScript then holds as bytes and never decodes whole.
pub mod text {
    use super::*;

    /// Writes the text as UTF-8.
    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(text.as_bytes())
    }

    /// Reads what [`serialize`] wrote.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        String::from_utf8(ByteBuf::deserialize(deserializer)?.into_vec()).map_err(serde::de::Error::custom)
    }
}
