//! Targets and weights four to a vector, for the loops that run once a tree.
//!
//! Each loop is compiled apart for the logistic loss, so that it does not ask for the loss at every step.

use wide::f32x4;

use super::Loss;
use crate::base::math::sum_lanes;

/// Rows' targets and weights. The padding has no weight.
pub struct Lanes {
    /// What they are judged by.
    pub loss: Loss,
    /// The targets.
    pub values: Vec<f32x4>,
    /// The weights.
    pub weights: Vec<f32x4>,
}

impl Lanes {
    /// The weighted loss of all rows, given the margins of each vector.
    pub fn total_loss(&self, margins: impl Fn(usize) -> f32x4) -> f64 {
        let count = self.values.len();
        let [total] =
            match self.loss {
                Loss::Logistic => sum_lanes(count, |at| {
                    [Loss::Logistic.values(margins(at), self.values[at]) * self.weights[at]]
                }),
                loss => sum_lanes(count, |at| [loss.values(margins(at), self.values[at]) * self.weights[at]]),
            };
        total
    }

    /// Writes each row's weighted derivatives. A row with any weight has a hessian above zero.
    #[inline(never)]
    pub fn write_derivatives(&self, margins: &[f32x4], gradients: &mut [f32x4], hessians: &mut [f32x4]) {
        match self.loss {
            Loss::Logistic => self.write_for(Loss::Logistic, margins, gradients, hessians),
            loss => self.write_for(loss, margins, gradients, hessians),
        }
    }

    #[inline(always)]
    fn write_for(&self, loss: Loss, margins: &[f32x4], gradients: &mut [f32x4], hessians: &mut [f32x4]) {
        let rows = margins.iter().zip(self.values.iter().zip(&self.weights));
        for ((&margin, (&target, &weight)), (gradient, hessian)) in
            rows.zip(gradients.iter_mut().zip(hessians))
        {
            let (first, second) = loss.derivatives(margin, target);
            *gradient = first * weight;
            *hessian = second.fast_max(f32x4::splat(1e-12)) * weight;
        }
    }
}
