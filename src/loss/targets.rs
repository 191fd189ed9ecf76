//! What each row should have been given, and how much it counts.

use serde::{Deserialize, Serialize};

use super::{Lanes, Loss};
use crate::base::math::{pick, to_lanes};

/// Amounts are spread over the folds by this many ranges of equal count.
const QUANTILES: usize = 10;

/// The targets of some rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Targets {
    /// What they are judged by.
    pub loss: Loss,
    /// Whether each row is a hit; for amounts, whether it is above zero.
    pub labels: Vec<bool>,
    /// From the margins that learners give to those of the amounts as they were given.
    pub units: Units,
    amounts: Option<Vec<f32>>,
    weights: Option<Vec<f32>>,
    strata: Option<Vec<u8>>,
}

/// Amounts are brought to a size of about one, for which the learners' penalties and limits are made. This undoes that.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Units {
    /// What a margin is multiplied by.
    pub factor: f64,
    /// What is then added.
    pub offset: f64,
}

impl Units {
    /// `margin` for the amounts as they were given.
    pub fn apply(self, margin: f64) -> f64 {
        margin * self.factor + self.offset
    }
}

impl Targets {
    /// A yes-or-no outcome. Its strata are the two classes.
    pub fn hits(labels: Vec<bool>) -> Self {
        let units = Units { factor: 1.0, offset: 0.0 };
        Self { loss: Loss::Logistic, labels, units, amounts: None, weights: None, strata: None }
    }

    /// Finite amounts under the squared loss. Their strata are quantiles.
    pub fn squared(amounts: &[f64]) -> Self {
        let mean = mean_of(amounts.iter().copied());
        let deviation = mean_of(amounts.iter().map(|amount| (amount - mean).powi(2))).sqrt();
        let factor = if deviation > 0.0 { deviation } else { 1.0 };
        Self::amounts(Loss::Squared, amounts, Units { factor, offset: mean }, |amount| {
            (amount - mean) / factor
        })
    }

    /// Amounts of zero or more under the Tweedie loss of this `power`. Their strata are quantiles.
    pub fn tweedie(amounts: &[f64], power: f32) -> Self {
        assert!(1.0 < power && power < 2.0, "the power of a Tweedie loss is between 1 and 2");
        let mean = mean_of(amounts.iter().copied()).max(f64::MIN_POSITIVE);
        Self::amounts(Loss::Tweedie(power), amounts, Units { factor: 1.0, offset: mean.ln() }, |amount| {
            amount / mean
        })
    }

    fn amounts(loss: Loss, amounts: &[f64], units: Units, scaled: impl Fn(f64) -> f64) -> Self {
        Self {
            loss,
            labels: amounts.iter().map(|&amount| amount > 0.0).collect(),
            units,
            amounts: Some(amounts.iter().map(|&amount| scaled(amount) as f32).collect()),
            weights: None,
            strata: Some(quantiles(amounts)),
        }
    }

    /// The same, with each row counting as many rows as its weight says. No weight is negative.
    pub fn weighted(self, weights: Vec<f32>) -> Self {
        assert_eq!(weights.len(), self.labels.len(), "each row has a weight");
        Self { weights: Some(weights), ..self }
    }

    /// The same, with other strata, such as an experiment's arm and the class together.
    pub fn stratified(self, strata: Vec<u8>) -> Self {
        assert_eq!(strata.len(), self.labels.len(), "each row has a stratum");
        Self { strata: Some(strata), ..self }
    }

    /// Whether the labels say everything: the outcome is yes or no, and all rows count alike.
    pub fn is_plain(&self) -> bool {
        self.amounts.is_none() && self.weights.is_none()
    }

    /// Each row's stratum. Every fold gets a like share of each.
    pub fn strata(&self) -> &[u8] {
        self.strata.as_deref().unwrap_or(bytemuck::cast_slice(&self.labels))
    }

    /// One row's target, as learners see it.
    #[inline]
    pub fn value(&self, row: usize) -> f64 {
        self.amounts.as_ref().map_or_else(|| u8::from(self.labels[row]).into(), |amounts| amounts[row].into())
    }

    /// One row's weight.
    #[inline]
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[row].into())
    }

    /// The targets of some of the rows.
    pub fn take(&self, rows: &[u32]) -> Self {
        Self {
            labels: pick(&self.labels, rows),
            amounts: self.amounts.as_ref().map(|amounts| pick(amounts, rows)),
            weights: self.weights.as_ref().map(|weights| pick(weights, rows)),
            strata: self.strata.as_ref().map(|strata| pick(strata, rows)),
            ..*self
        }
    }

    /// As vectors, with each hit's weight multiplied by `positive_weight`.
    pub fn lanes(&self, positive_weight: f64) -> Lanes {
        let weight = |row: usize| self.weight(row) * if self.labels[row] { positive_weight } else { 1.0 };
        Lanes {
            loss: self.loss,
            values: to_lanes((0..self.labels.len()).map(|row| self.value(row) as f32)),
            weights: to_lanes((0..self.labels.len()).map(|row| weight(row) as f32)),
        }
    }

    /// The weighted mean, kept where its margin is finite.
    pub fn mean(&self) -> f64 {
        let mean = self.average(|row| self.value(row));
        match self.loss {
            Loss::Logistic => mean.clamp(1e-6, 1.0 - 1e-6),
            Loss::Squared => mean,
            Loss::Tweedie(_) => mean.max(1e-6),
        }
    }

    /// The best margin that is the same for all rows.
    pub fn start(&self) -> f64 {
        self.loss.link(self.mean())
    }

    /// The sum of the hessians at the start: what the rows can teach, which rare hits limit as few rows do.
    pub fn information(&self) -> f64 {
        match self.loss {
            Loss::Logistic => self.total_weight() * self.mean() * (1.0 - self.mean()),
            Loss::Squared | Loss::Tweedie(_) => self.total_weight(),
        }
    }

    /// Pearson's estimate of the factor from [`Loss::variance`] to the targets' variance about the rows' `margins`.
    pub fn dispersion(&self, margins: impl Fn(usize) -> f64) -> f64 {
        if self.loss == Loss::Logistic {
            return 1.0;
        }
        let residual = |row: usize| {
            let mean = self.loss.mean(margins(row));
            (self.value(row) - mean).powi(2) / self.loss.variance(mean)
        };
        self.average(residual).max(1e-4)
    }

    fn total_weight(&self) -> f64 {
        (0..self.labels.len()).map(|row| self.weight(row)).sum()
    }

    fn average(&self, of_row: impl Fn(usize) -> f64) -> f64 {
        let total: f64 = (0..self.labels.len()).map(|row| self.weight(row) * of_row(row)).sum();
        total / self.total_weight().max(f64::MIN_POSITIVE)
    }
}

fn mean_of(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}

/// Each amount's range. Equal amounts share one, and the zeros have theirs to themselves.
fn quantiles(amounts: &[f64]) -> Vec<u8> {
    let mut sorted: Vec<_> = amounts.iter().copied().filter(|&amount| amount != 0.0).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let cuts: Vec<_> =
        (1..QUANTILES).filter_map(|part| sorted.get(part * sorted.len() / QUANTILES)).collect();
    let range =
        |&amount: &f64| if amount == 0.0 { 0 } else { 1 + cuts.partition_point(|&&cut| cut <= amount) as u8 };
    amounts.iter().map(range).collect()
}
