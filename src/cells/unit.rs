//! The unit of a column of numbers.

use serde::{Deserialize, Serialize};

/// What a column's numbers count, by its name in lower case: `gb`, `day`, `rp`.
/// A model keeps it, and reads every later file in that unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit([u8; Self::LONGEST]);

impl Unit {
    /// The most bytes in a name. A shorter one is padded with zeros.
    const LONGEST: usize = 23;

    /// That of plain numbers.
    pub const NONE: Self = Self([0; Self::LONGEST]);

    /// The unit of this name, unless the name is too long for one.
    pub fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; Self::LONGEST];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        Some(Self(bytes))
    }

    /// Its name, which is empty for plain numbers.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().take_while(|&&byte| byte != 0).count();
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// Whether it is that of plain numbers.
    #[inline]
    pub fn is_none(&self) -> bool {
        self.0[0] == 0
    }
}

impl Default for Unit {
    fn default() -> Self {
        Self::NONE
    }
}
