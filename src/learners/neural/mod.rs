//! Neural networks, for tables and for sequences, on one set of layers and one optimiser.

mod adam;
mod convolution;
mod dense;
mod encoder;
mod learning;
mod lstm;
mod mlp;
mod network;
mod networks;
mod recurrent;
mod stack;
mod stacking;
#[cfg(test)]
mod tests;

pub use dense::Dense;
pub use mlp::{ElsaAnn, Mlp};
pub use networks::Networks;
pub use recurrent::{AverageLstm, Lstm, SnapshotLstm, WeightedLstm, needs_sequence};
pub use stack::Stack;
pub use stacking::StackedCnn;
pub(crate) use {
    encoder::Encoder,
    network::{Architecture, BranchKind},
    networks::Parameters,
    stack::Bases,
};
