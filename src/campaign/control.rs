//! The control group: who is in it, and what size of effect it can show.

use serde::Serialize;
use tsify::Tsify;

use crate::question::{Goal, Strictness};
use crate::sampling::Seed;

/// The normal quantiles of a two-sided test at 5%, and of a power of 80%.
pub const Z_LEVEL: f64 = 1.959_963_984_540_054;
const Z_POWER: f64 = 0.841_621_233_572_914;

/// Whether the customer with this `id` is held back. Nothing else bears on it, so nobody changes group when
/// other rows do, and a larger `share` only adds to the control group.
pub fn is_control(id: &str, share: f64, seed: u64) -> bool {
    let Seed(bits) = Seed(seed).of("control").of(&Strictness::Loose.key(id));
    ((bits >> 11) as f64) < share * (1u64 << 53) as f64
}

/// What a campaign with a control group will be able to show.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ControlDesign {
    /// The customers to contact.
    pub contacted: usize,
    /// Those held back.
    pub control: usize,
    /// The mean probability of both: the hit rate to expect without the campaign.
    pub rate: f64,
    /// The least change in that rate that a follow-up would show four times in five, at the 95% level: a fall
    /// where the goal is to keep, a rise where it is to win. Null if no change could be shown.
    pub detectable: Option<f64>,
}

impl ControlDesign {
    /// For groups of these sizes, with `hits` expected in both together.
    pub fn new(contacted: usize, control: usize, hits: f64, goal: Goal) -> Self {
        let rate = hits / (contacted + control).max(1) as f64;
        let design = Self { contacted, control, rate, detectable: None };
        let largest = if goal == Goal::Keep { -rate } else { 1.0 - rate };
        if contacted == 0 || control == 0 || !design.shows(largest) {
            return design;
        }
        let (mut missed, mut shown) = (0.0, largest);
        for _ in 0..40 {
            let middle = (missed + shown) / 2.0;
            *(if design.shows(middle) { &mut shown } else { &mut missed }) = middle;
        }
        Self { detectable: Some(shown.abs()), ..design }
    }

    /// Whether the test of two proportions has the power for this `change`, by the normal approximation.
    fn shows(&self, change: f64) -> bool {
        let (contacted, control) = (self.contacted as f64, self.control as f64);
        let variance = |rate: f64| rate * (1.0 - rate);
        let pooled = self.rate + change * contacted / (contacted + control);
        let error_by_chance = (variance(pooled) * (1.0 / contacted + 1.0 / control)).sqrt();
        let error = (variance(self.rate + change) / contacted + variance(self.rate) / control).sqrt();
        change.abs() >= Z_LEVEL * error_by_chance + Z_POWER * error
    }
}
