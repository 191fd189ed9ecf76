//! The model file: a signature, the format version, a checksum, and the model in postcard's encoding.

use super::{Head, Model, Predictor};
use crate::base::problem::{Problem, Result};
use crate::base::{MODEL_SIGNATURE, jobs, limits};
use crate::cells::dates;
use crate::features::Schema;
use crate::learners::Shape;
use crate::problem;
use crate::question::{Goal, Question};

/// Raise this, and keep a reader for the old one, whenever a stored type changes other than by a new last variant.
const VERSION: u32 = 1;

impl Model {
    /// The model as a file.
    pub fn save(&self) -> Vec<u8> {
        let body = jobs::encode(&(
            &self.question.target,
            &self.question.customer,
            &self.schema,
            &self.head().blend,
            &self.head().output,
            &self.summary,
            &self.recipe,
        ));
        [
            MODEL_SIGNATURE,
            &VERSION.to_le_bytes(),
            &(!VERSION).to_le_bytes(),
            &crc32fast::hash(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }

    /// Opens what [`Model::save`] wrote. A model that opens is safe to score with.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        limits::MODEL_BYTES.check(bytes.len())?;
        let Some(rest) = bytes.strip_prefix(MODEL_SIGNATURE) else {
            return Err(problem!(
                "not-a-model",
                "This is not a Propensity model file, or its start is damaged. Choose a file made with “Save model”."
            ));
        };
        let (header, body) = rest.split_first_chunk::<12>().ok_or_else(damaged)?;
        let [version, complement, checksum] = bytemuck::cast::<_, [u32; 3]>(*header).map(u32::from_le);
        // The complement tells a flipped bit from a real later version.
        if version > VERSION && complement == !version {
            return Err(problem!(
                "newer-model",
                "This model was made by a newer version of Propensity (format {version}; this one reads up to {known}). Update Propensity to open it.",
                version = version,
                known = VERSION
            ));
        }
        if version != VERSION || complement != !version || checksum != crc32fast::hash(body) {
            return Err(damaged());
        }
        let (target, customer, schema, blend, output, summary, recipe): (_, _, Schema, _, _, _, _) =
            postcard::from_bytes(body).map_err(|_| damaged())?;
        let question = Question {
            customer,
            eligibility: Default::default(),
            as_of: schema.as_of.filter(|_| schema.is_valid()).map(dates::iso),
            snapshot: schema.snapshot.as_ref().map(|(name, _)| name.clone()),
            goal: Goal::of(&target),
            target,
            horizon_days: None,
        };
        let predictor = Predictor::Propensity(Head { blend, output });
        Some(Self { question, schema, predictor, summary, report: String::new(), recipe })
            .filter(Self::is_valid)
            .ok_or_else(damaged)
    }

    fn is_valid(&self) -> bool {
        let shape = Shape {
            scales: self.schema.scales(),
            sequences: self.schema.sequences.iter().map(|(_, channels)| channels.scales()).collect(),
        };
        self.schema.is_valid() && self.head().blend.is_valid(&shape) && self.head().output.shift.is_finite()
    }
}

fn damaged() -> Problem {
    problem!(
        "damaged-model",
        "This model file is damaged or incomplete. Use another copy, or train and save the model again."
    )
}
