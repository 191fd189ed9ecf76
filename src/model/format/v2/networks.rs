//! The stored neural networks. The file has plain matrices; in memory their rows are padded to whole vectors.

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::design::Design;
use super::storage::{Array, Reader, Real, Writer, read_all};
use super::trees::Trees;
use crate::learners::neural::{self, Architecture, BranchKind, Encoder, Parameters};

const LANES: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Networks {
    design: Design,
    branches: Vec<Branch>,
    hidden: Vec<usize>,
    members: Vec<Member>,
    stacking: Option<Stacking>,
}

/// What reads one sequence.
#[derive(Serialize, Deserialize)]
struct Branch {
    design: Design,
    layers: BranchLayers,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum BranchLayers {
    Lstm { units: usize, depth: usize },
    Convolution { filters: usize, steps: usize },
}

#[derive(Serialize, Deserialize)]
struct Member {
    /// One for each [`Layer`].
    matrices: Vec<Array<f32>>,
    centre: Array<f32>,
}

#[derive(Serialize, Deserialize)]
struct Stacking {
    weights: Array<f32>,
    intercept: Real,
}

impl Networks {
    pub fn write(networks: &neural::Networks, file: &mut Writer) -> Self {
        let neural::Networks { encoder, architecture, members, stacking } = networks;
        file.require("learner/networks");
        let write_branch = |(design, kind): (_, &BranchKind)| Branch {
            design: Design::write(design, file),
            layers: match *kind {
                BranchKind::Recurrent { units, layers } => BranchLayers::Lstm { units, depth: layers },
                BranchKind::Convolution { filters, steps } => BranchLayers::Convolution { filters, steps },
            },
        };
        let layout = Layout::of(encoder, architecture);
        Self {
            branches: encoder.sequences.iter().zip(&architecture.branches).map(write_branch).collect(),
            design: Design::write(&encoder.columns, file),
            hidden: architecture.hidden.clone(),
            members: members.iter().map(|member| Member::write(member, &layout, file)).collect(),
            stacking: stacking.as_ref().map(|(weights, intercept)| Stacking {
                weights: file.array(weights),
                intercept: Real(*intercept),
            }),
        }
    }

    pub fn read(self, file: &Reader) -> Option<neural::Networks> {
        let kind_of = |branch: &Branch| match branch.layers {
            BranchLayers::Lstm { units, depth } => BranchKind::Recurrent { units, layers: depth },
            BranchLayers::Convolution { filters, steps } => BranchKind::Convolution { filters, steps },
        };
        let branches = self.branches.iter().map(kind_of).collect();
        let architecture =
            Some(Architecture { branches, hidden: self.hidden }).filter(Architecture::is_valid)?;
        let encoder = Encoder {
            columns: self.design.read(file)?,
            sequences: read_all(self.branches, |branch| branch.design.read(file))?,
        };
        let layout = Layout::of(&encoder, &architecture);
        let members = read_all(self.members, |member| member.read(&layout, file))?;
        let stacking = match self.stacking {
            Some(Stacking { weights, intercept }) => Some((file.array(weights)?, intercept.0)),
            None => None,
        };
        Some(neural::Networks { encoder, architecture, members, stacking })
    }
}

impl Member {
    fn write(Parameters { values, centre }: &Parameters, layout: &Layout, file: &mut Writer) -> Self {
        let mut padded: &[f32] = bytemuck::cast_slice(values);
        let write_matrix = |layer: &Layer| {
            let mut cells = Vec::with_capacity(layer.stored_rows() * layer.outputs);
            for is_stored in layer.rows() {
                let row = padded.split_off(..layer.stride()).expect("the parameters fill the layers");
                if is_stored {
                    cells.extend_from_slice(&row[..layer.outputs]);
                }
            }
            file.array(&cells)
        };
        Self {
            matrices: layout.layers.iter().map(write_matrix).collect(),
            centre: file.array(&bytemuck::cast_slice(centre)[..layout.joined]),
        }
    }

    fn read(self, layout: &Layout, file: &Reader) -> Option<Parameters> {
        if self.matrices.len() != layout.layers.len() {
            return None;
        }
        let mut padded: Vec<f32> = Vec::new();
        for (layer, matrix) in layout.layers.iter().zip(self.matrices) {
            let size = layer.stored_rows().checked_mul(layer.outputs)?;
            let cells = file.array(matrix).filter(|cells| cells.len() == size)?;
            let mut rows = cells.chunks_exact(layer.outputs);
            for is_stored in layer.rows() {
                let end = padded.len() + layer.stride();
                if is_stored {
                    padded.extend_from_slice(rows.next()?);
                }
                padded.resize(end, 0.0);
            }
        }
        let centre = file.array(self.centre).filter(|centre| centre.len() == layout.joined)?;
        Some(Parameters { values: vectors(&padded), centre: vectors(&centre) })
    }
}

/// `cells` in fours, the last filled up with zeros.
fn vectors(cells: &[f32]) -> Vec<f32x4> {
    bytemuck::pod_collect_to_vec(cells)
}

/// The matrices of a network, in order.
struct Layout {
    layers: Vec<Layer>,
    /// The inputs of the first dense layer: the branches' outputs, and then the columns.
    joined: usize,
}

/// One matrix: a row of weights for each input, and then a row of biases.
struct Layer {
    inputs: usize,
    outputs: usize,
    /// A convolution has its inputs twice: those of a step, and of the one before it.
    is_paired: bool,
    has_bias: bool,
}

impl Layout {
    fn of(encoder: &Encoder, architecture: &Architecture) -> Self {
        let mut layers = Vec::new();
        let mut joined = encoder.columns.width();
        for (design, kind) in encoder.sequences.iter().zip(&architecture.branches) {
            let channels = design.width().max(1);
            match *kind {
                BranchKind::Recurrent { units, layers: depth } => {
                    for at in 0..depth {
                        layers.push(Layer::dense(if at == 0 { channels } else { units }, 4 * units));
                        layers.push(Layer { has_bias: false, ..Layer::dense(units, 4 * units) });
                    }
                    joined += units;
                }
                BranchKind::Convolution { filters, steps } => {
                    let paired = |inputs| Layer { is_paired: true, ..Layer::dense(inputs, filters) };
                    layers.extend([paired(channels), paired(filters)]);
                    joined += steps.div_ceil(4) * filters;
                }
            }
        }
        let joined = joined.max(1);
        let mut inputs = joined;
        for &units in architecture.hidden.iter().chain([&1]) {
            layers.push(Layer::dense(std::mem::replace(&mut inputs, units), units));
        }
        Self { layers, joined }
    }
}

impl Layer {
    fn dense(inputs: usize, outputs: usize) -> Self {
        Self { inputs, outputs, is_paired: false, has_bias: true }
    }

    /// The length of a row in memory.
    fn stride(&self) -> usize {
        self.outputs.next_multiple_of(LANES)
    }

    fn stored_rows(&self) -> usize {
        self.inputs * (1 + usize::from(self.is_paired)) + usize::from(self.has_bias)
    }

    /// For each row in memory, whether the file has it. The others are never used, or only ever multiply zeros.
    fn rows(&self) -> impl Iterator<Item = bool> {
        let padded = if self.is_paired { self.inputs.next_multiple_of(LANES) } else { self.inputs };
        let weights =
            (0..padded * (1 + usize::from(self.is_paired))).map(move |row| row % padded < self.inputs);
        weights.chain([self.has_bias])
    }
}

#[derive(Serialize, Deserialize)]
pub struct Stack {
    folds: Vec<Bases>,
    centre: Real,
    top: Networks,
}

#[derive(Serialize, Deserialize)]
struct Bases {
    forest: Trees,
    boosting: Trees,
    lstm: Networks,
    cnn: Networks,
}

impl Stack {
    pub fn write(neural::Stack { folds, centre, top }: &neural::Stack, file: &mut Writer) -> Self {
        file.require("learner/stack");
        let write_bases = |neural::Bases([forest, boosting], [lstm, cnn]): &neural::Bases| Bases {
            forest: Trees::write(forest, file),
            boosting: Trees::write(boosting, file),
            lstm: Networks::write(lstm, file),
            cnn: Networks::write(cnn, file),
        };
        let folds = folds.iter().map(write_bases).collect();
        Self { folds, centre: Real(*centre), top: Networks::write(top, file) }
    }

    pub fn read(self, file: &Reader) -> Option<neural::Stack> {
        let read_bases = |Bases { forest, boosting, lstm, cnn }| {
            Some(neural::Bases(
                [forest.read(file)?, boosting.read(file)?],
                [lstm.read(file)?, cnn.read(file)?],
            ))
        };
        let folds = read_all(self.folds, read_bases)?;
        Some(neural::Stack { folds, centre: self.centre.0, top: self.top.read(file)? })
    }
}
