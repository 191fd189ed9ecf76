//! The model file: a signature, the format's version, a checksum and a body. docs/model-format.md describes it.
//!
//! Every stored type is in this folder, so that changing a working type cannot change the file.

mod v1;
mod v2;

use super::Model;
use crate::base::problem::{Problem, Result};
use crate::base::{MODEL_SIGNATURE, limits};
use crate::learners::Shape;
use crate::problem;

/// The version that is written. New kinds of model need only a new capability, not a new version.
const VERSION: u32 = 2;

impl Model {
    /// The model as a file.
    pub fn save(&self) -> Vec<u8> {
        let body = v2::write(self);
        let mut checksum = crc32fast::Hasher::new();
        body.iter().for_each(|part| checksum.update(part));
        let header = [VERSION, !VERSION, checksum.finalize()].map(u32::to_le_bytes);
        [MODEL_SIGNATURE, header.as_flattened(), &body[0], &body[1]].concat()
    }

    /// Opens a file of any released version. A model that opens is safe to score with.
    pub fn load(file: &[u8]) -> Result<Self> {
        let model = match unwrap(file)? {
            (1, body) => v1::read(body),
            (VERSION, body) => {
                if let Some(capability) = v2::unknown_capability(body) {
                    return Err(newer(&capability));
                }
                v2::read(body)
            }
            _ => None,
        };
        model.filter(Self::is_valid).ok_or_else(damaged)
    }

    fn is_valid(&self) -> bool {
        let shape = Shape {
            scales: self.schema.scales(),
            sequences: self.schema.sequences.iter().map(|(_, channels)| channels.scales()).collect(),
        };
        self.schema.is_valid() && self.head().blend.is_valid(&shape) && self.head().output.shift.is_finite()
    }
}

/// Whether `file` is of the version that [`Model::save`] writes.
pub fn is_current(file: &[u8]) -> bool {
    file.strip_prefix(MODEL_SIGNATURE).is_some_and(|rest| rest.starts_with(&VERSION.to_le_bytes()))
}

/// The version and the body of a whole file.
fn unwrap(file: &[u8]) -> Result<(u32, &[u8])> {
    limits::MODEL_BYTES.check(file.len())?;
    let Some(rest) = file.strip_prefix(MODEL_SIGNATURE) else {
        return Err(problem!(
            "not-a-model",
            "This is not a Propensity model file, or its start is damaged. Choose a file made with “Save model”."
        ));
    };
    let (header, body) = rest.split_first_chunk::<12>().ok_or_else(damaged)?;
    let [version, complement, checksum] = bytemuck::cast::<_, [u32; 3]>(*header).map(u32::from_le);
    // The complement tells a flipped bit from a real later version.
    if complement != !version {
        return Err(damaged());
    }
    if version > VERSION {
        return Err(newer(&format!("format {version}")));
    }
    if checksum == crc32fast::hash(body) { Ok((version, body)) } else { Err(damaged()) }
}

fn newer(needed: &str) -> Problem {
    problem!(
        "newer-model",
        "This model was made by a newer version of Propensity: it needs “{needed}”, which this one lacks. Update Propensity to open it.",
        needed = needed
    )
}

/// The error for a file whose parts do not fit together.
pub fn damaged() -> Problem {
    problem!(
        "damaged-model",
        "This model file is damaged or incomplete. Use another copy, or train and save the model again."
    )
}
