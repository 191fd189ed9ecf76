//! Fitted learners, each with its own view of the inputs, and their weighted sum in log-odds.

use std::rc::Rc;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::base::math::tame;
use crate::features::{Frame, Scale, TargetStatistic};
use crate::learners::{Fitted, Shape};

/// Rows are scored this many at a time, which bounds the matrices and bins that scoring makes.
const BATCH: usize = 8192;

/// A weighted sum of members' margins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Blend {
    /// Each member with its weight.
    pub members: Vec<(f64, Rc<Member>)>,
    /// Added to the sum.
    pub intercept: f64,
}

/// One fitted learner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// The schema's features that it uses.
    pub inputs: Vec<usize>,
    /// What replaces the many-valued categories among those.
    pub statistics: Vec<TargetStatistic>,
    /// The learner.
    pub fitted: Fitted,
}

impl Member {
    /// `frame` as the learner saw its training rows.
    pub fn view(&self, frame: &Frame) -> Frame {
        TargetStatistic::apply_all(&self.statistics, frame.select(&self.inputs))
    }

    fn is_valid(&self, all: &Shape) -> bool {
        if !self.inputs.is_sorted_by(|a, b| a < b)
            || self.inputs.last().is_some_and(|&last| last >= all.scales.len() + all.sequences.len())
        {
            return false;
        }
        let mut scales: Vec<_> =
            self.inputs.iter().filter_map(|&input| all.scales.get(input).copied()).collect();
        let sequences: Vec<_> = self.inputs[scales.len()..]
            .iter()
            .map(|&input| all.sequences[input - all.scales.len()].clone())
            .collect();
        for TargetStatistic { input, coding } in &self.statistics {
            let suits =
                scales.get(*input).is_some_and(|scale| **scale == Scale::Category(coding.values.len()));
            if !suits || !matches!(coding.scale, Scale::Number(_)) || !coding.scale.is_valid() {
                return false;
            }
            scales[*input] = &coding.scale;
        }
        !scales.iter().chain(sequences.iter().flatten()).any(|scale| scale.is_many_valued())
            && self.fitted.is_valid(&Shape { scales, sequences })
    }
}

impl Blend {
    /// The mean of `members`.
    pub fn mean(members: Vec<Rc<Member>>) -> Self {
        let weight = 1.0 / members.len() as f64;
        Self { members: members.into_iter().map(|member| (weight, member)).collect(), intercept: 0.0 }
    }

    /// Adds `weight` times `other`.
    pub fn add(&mut self, weight: f64, other: &Self) {
        self.members.extend(other.members.iter().map(|(share, member)| (weight * share, member.clone())));
        self.intercept += weight * other.intercept;
    }

    /// The margins of `rows`. Each depends on its own row alone.
    pub fn margins(&self, frame: &Frame, rows: &[u32]) -> Vec<f64> {
        let mut margins = vec![self.intercept; rows.len()];
        for (rows, margins) in rows.chunks(BATCH).zip(margins.chunks_mut(BATCH)) {
            let batch = frame.take(rows);
            for (weight, member) in &self.members {
                margins
                    .iter_mut()
                    .zip(member.fitted.margins(&member.view(&batch)))
                    .for_each(|(sum, margin)| *sum += weight * tame(margin));
            }
        }
        margins
    }

    /// Rows by features: each feature's part in each row's margin, against the average customer.
    pub fn effects(&self, frame: &Frame, rows: &[u32]) -> Array2<f32> {
        let batch = frame.take(rows);
        let mut effects = Array2::zeros((rows.len(), frame.width()));
        for (weight, member) in &self.members {
            for (mut sums, own) in
                effects.rows_mut().into_iter().zip(member.fitted.effects(&member.view(&batch)).rows())
            {
                member
                    .inputs
                    .iter()
                    .zip(own)
                    .for_each(|(&input, effect)| sums[input] += *weight as f32 * effect);
            }
        }
        effects
    }

    /// Roughly the nanoseconds that scoring one row takes.
    pub fn cost_per_row(&self) -> f64 {
        self.members.iter().map(|(_, member)| member.fitted.cost_per_row() + member.inputs.len() as f64).sum()
    }

    /// Roughly how many times the cost of its margins its effects are.
    pub fn cost_of_effects(&self) -> f64 {
        self.members
            .iter()
            .map(|(_, member)| if member.fitted.holds_rows() { member.inputs.len() as f64 } else { 8.0 })
            .fold(1.0, f64::max)
    }

    /// How many rows make a job that is worth sending to a worker, yet short enough for steady progress.
    pub fn rows_per_job(&self, times_the_cost: f64) -> usize {
        const JOB_NANOSECONDS: f64 = 1e8;
        ((JOB_NANOSECONDS / (self.cost_per_row() * times_the_cost + 1.0)) as usize)
            .next_power_of_two()
            .clamp(16, 1 << 17)
    }

    /// Whether a blend from a file suits features of these scales.
    pub fn is_valid(&self, shape: &Shape) -> bool {
        self.intercept.is_finite()
            && self.members.iter().all(|(weight, member)| weight.is_finite() && member.is_valid(shape))
    }
}
