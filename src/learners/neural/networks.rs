//! The fitted form of every neural learner: one or more sets of parameters for one network.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::Dense;
use super::dense::Backward;
use super::encoder::{Encoded, Encoder};
use super::network::{Architecture, Memory, Network, ROWS_AT_ONCE};
use crate::base::math::{logit, sigmoid};
use crate::features::{Design, Frame, Matrix};
use crate::learners::{Predict, Shape};

/// The gradient is taken at this many points on the way from the average customer to each row.
const PATH_POINTS: usize = 4;

/// Dense layers, each with its number of units.
type Layers = Vec<(Dense, usize)>;

/// Networks of one architecture, and how their outputs are combined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Networks {
    pub(crate) encoder: Encoder,
    pub(crate) architecture: Architecture,
    pub(crate) members: Vec<Parameters>,
    /// The weights of the members' margins, and an intercept; none for the mean of their probabilities.
    pub(crate) stacking: Option<(Vec<f32>, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parameters {
    #[serde(with = "crate::base::packed")]
    pub values: Vec<f32x4>,
    /// The mean of the joined inputs over training rows: the average customer.
    #[serde(with = "crate::base::packed")]
    pub(crate) centre: Vec<f32x4>,
}

impl Networks {
    /// A model with no members yet.
    pub(super) fn new(encoder: Encoder, architecture: Architecture) -> Self {
        Self { encoder, architecture, members: Vec::new(), stacking: None }
    }

    pub(super) fn network(&self) -> Network {
        Network::new(
            &self.architecture,
            self.encoder.columns.width(),
            self.encoder.sequences.iter().map(Design::width),
        )
    }

    /// Adds a member that was trained on `data`.
    pub(super) fn add(&mut self, values: Vec<f32x4>, data: &Encoded) {
        let (network, mut memory) = (self.network(), Memory::default());
        let rows: Vec<_> = (0..data.columns.rows() as u32).step_by(data.columns.rows() / 1024 + 1).collect();
        let mut centre = vec![f32x4::ZERO; network.head[0].0.stride()];
        for some in rows.chunks(ROWS_AT_ONCE) {
            network.join(&values, data, some, &mut memory);
            for joined in memory.signals[0].chunks_exact(centre.len()) {
                centre
                    .iter_mut()
                    .zip(joined)
                    .for_each(|(centre, &value)| *centre += value / rows.len() as f32);
            }
        }
        self.members.push(Parameters { values, centre });
    }

    /// Each member's margins for `rows`.
    pub(super) fn member_margins(&self, data: &Encoded, rows: &[u32]) -> Vec<Vec<f32>> {
        let (network, mut memory) = (self.network(), Memory::default());
        self.members.iter().map(|member| network.margins(&member.values, data, rows, &mut memory)).collect()
    }

    /// The combined margin, given each member's.
    pub(super) fn combine(&self, margins: impl ExactSizeIterator<Item = f32>) -> f64 {
        let count = margins.len();
        match &self.stacking {
            Some((weights, intercept)) => {
                intercept
                    + margins.zip(weights).map(|(margin, weight)| f64::from(margin * weight)).sum::<f64>()
            }
            None if count == 1 => margins.map(f64::from).sum(),
            None => logit(margins.map(|margin| sigmoid(margin.into())).sum::<f64>() / count as f64),
        }
    }

    /// The scaling, the dense layers with their units, and the parameters, if it is one network that reads only columns.
    pub fn as_plain(&self) -> Option<(&Design, Layers, &[f32x4])> {
        let [only] = &self.members[..] else { return None };
        (self.architecture.branches.is_empty() && self.stacking.is_none())
            .then(|| (&self.encoder.columns, self.network().head, &only.values[..]))
    }

    /// Adds `share` of one member's integrated gradients to `parts`, by joined input, and gives its margin at the centre.
    fn add_parts(
        &self,
        member: &Parameters,
        share: f32,
        data: &Encoded,
        parts: &mut Matrix,
        margins: &mut Vec<f32>,
    ) -> f32 {
        let (network, mut memory, mut turned) = (self.network(), Memory::default(), Vec::new());
        network.turn(&member.values, &mut turned, true);
        let (stride, rows) = (parts.stride() / 4, (0..parts.rows() as u32).collect::<Vec<_>>());
        for (rows, parts) in rows
            .chunks(ROWS_AT_ONCE)
            .zip(bytemuck::cast_slice_mut::<_, f32x4>(parts.cells_mut()).chunks_mut(ROWS_AT_ONCE * stride))
        {
            network.join(&member.values, data, rows, &mut memory);
            margins.extend(network.finish(&member.values, &mut memory));
            let offsets: Vec<_> = memory.signals[0]
                .iter()
                .zip(member.centre.iter().cycle())
                .map(|(&joined, &centre)| joined - centre)
                .collect();
            for point in 0..PATH_POINTS {
                let along = (point as f32 + 0.5) / PATH_POINTS as f32;
                memory.signals[0]
                    .iter_mut()
                    .zip(&offsets)
                    .zip(member.centre.iter().cycle())
                    .for_each(|((joined, &offset), &centre)| *joined = centre + offset * along);
                network.finish(&member.values, &mut memory).for_each(drop);
                network.backward(
                    &mut Backward { turned: &turned, gradient: None },
                    &[share / PATH_POINTS as f32; ROWS_AT_ONCE][..rows.len()],
                    &mut memory,
                );
                for ((parts, errors), offsets) in parts
                    .chunks_exact_mut(stride)
                    .zip(memory.errors.chunks_exact(member.centre.len()))
                    .zip(offsets.chunks_exact(member.centre.len()))
                {
                    parts
                        .iter_mut()
                        .zip(errors)
                        .zip(offsets)
                        .for_each(|((part, &error), &offset)| *part += error * offset);
                }
            }
        }
        memory.signals.resize_with(network.head.len() + 1, Vec::new);
        memory.signals[0].clone_from(&member.centre);
        network.finish(&member.values, &mut memory).sum()
    }
}

impl Predict for Networks {
    fn margins(&self, frame: &Frame) -> Vec<f64> {
        let margins = self.member_margins(&self.encoder.encode(frame), &frame.all_rows());
        (0..frame.rows).map(|row| self.combine(margins.iter().map(|margins| margins[row]))).collect()
    }

    /// Integrated gradients (Sundararajan, Taly and Yan, 2017), made to add up exactly.
    fn effects(&self, frame: &Frame) -> Array2<f32> {
        let (network, data) = (self.network(), self.encoder.encode(frame));
        let mut parts = Matrix::zeros(frame.rows, network.head[0].0.inputs);
        let mut margins = vec![Vec::new(); self.members.len()];
        let share = |at: usize| {
            self.stacking.as_ref().map_or(1.0 / self.members.len() as f32, |(weights, _)| weights[at])
        };
        let centres: Vec<_> = self
            .members
            .iter()
            .zip(&mut margins)
            .enumerate()
            .map(|(at, (member, margins))| self.add_parts(member, share(at), &data, &mut parts, margins))
            .collect();

        let of_branches = network
            .branches
            .iter()
            .enumerate()
            .flat_map(|(at, (_, place))| std::iter::repeat_n(frame.inputs.len() + at, place.len() * 4));
        let mut effects = parts
            .sums_by(&of_branches.chain(self.encoder.columns.sources()).collect::<Vec<_>>(), frame.width());
        let average = self.combine(centres.into_iter());
        crate::base::math::settle(&mut effects, |row| {
            self.combine(margins.iter().map(|margins| margins[row])) - average
        });
        effects
    }

    fn cost_per_row(&self) -> f64 {
        self.members
            .iter()
            .map(|member| {
                member.values.len() as f64 * if self.architecture.branches.is_empty() { 0.4 } else { 5.0 }
            })
            .sum()
    }

    fn is_valid(&self, shape: &Shape) -> bool {
        let described = self.encoder.is_valid(shape)
            && self.architecture.is_valid()
            && self.architecture.branches.len() == self.encoder.sequences.len();
        described
            && !self.members.is_empty()
            && self.stacking.as_ref().is_none_or(|(weights, _)| weights.len() == self.members.len())
            && self.has_whole_members()
    }
}

impl Networks {
    pub(super) fn has_whole_members(&self) -> bool {
        let network = self.network();
        self.members.iter().all(|member| {
            member.values.len() == network.places.parameters
                && member.centre.len() == network.head[0].0.stride()
        })
    }
}
