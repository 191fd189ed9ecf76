//! The figures of a follow-up, each with its 95% interval.

use serde::Serialize;
use tsify::Tsify;

use super::past_list::{Group, Listed};
use super::results::Results;
use crate::campaign::control::Z_LEVEL;
use crate::metrics::wilson;

/// A share of hits.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Rate {
    /// The customers.
    pub customers: usize,
    /// The hits among them.
    pub hits: usize,
    /// Their share.
    pub rate: f64,
    /// Its lower 95% Wilson bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
    /// Their mean probability.
    pub promised: f64,
}

/// The contacted customers against the control group. Only this shows what the campaign did.
#[derive(Debug, Serialize, Tsify)]
pub struct Comparison {
    /// Those marked to be contacted.
    pub contacted: Rate,
    /// Those held back.
    pub control: Rate,
    /// The contacted rate less the control's.
    pub difference: f64,
    /// The lower 95% bound of the difference, by Newcombe's method.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

/// The money among the outcomes.
#[derive(Debug, Serialize, Tsify)]
pub struct Amounts {
    /// The sum over the matched customers.
    pub total: f64,
    /// Its mean, with those who have none.
    pub mean: f64,
    /// Null unless both groups have two customers or more.
    pub comparison: Option<AmountComparison>,
}

/// The mean amount of the contacted customers against the control group's.
#[derive(Debug, Serialize, Tsify)]
pub struct AmountComparison {
    /// The mean of those marked to be contacted.
    pub contacted: f64,
    /// That of those held back.
    pub control: f64,
    /// The first less the second.
    pub difference: f64,
    /// Its lower 95% bound, by the normal approximation.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

fn members<'a>(customers: &'a [&'a Listed], group: Group) -> impl Iterator<Item = &'a Listed> + Clone {
    customers.iter().copied().filter(move |listed| listed.group == Some(group))
}

impl Rate {
    pub(super) fn of<'a>(group: impl Iterator<Item = &'a Listed> + Clone, results: &Results) -> Self {
        let customers = group.clone().count();
        let hits = group.clone().filter(|listed| results.hit[listed.customer] == Some(true)).count();
        let [low, high] = wilson(hits as f64, customers as f64);
        let promised = group.map(|listed| listed.probability).sum::<f64>() / customers as f64;
        Self { customers, hits, rate: hits as f64 / customers as f64, low, high, promised }
    }
}

impl Comparison {
    pub(super) fn of(customers: &[&Listed], results: &Results) -> Option<Self> {
        let rate_of =
            |group| Some(Rate::of(members(customers, group), results)).filter(|rate| rate.customers > 0);
        let contacted = rate_of(Group::Contact)?;
        let control = rate_of(Group::Control)?;
        let difference = contacted.rate - control.rate;
        let low = difference - (contacted.rate - contacted.low).hypot(control.high - control.rate);
        let high = difference + (contacted.high - contacted.rate).hypot(control.rate - control.low);
        Some(Self { contacted, control, difference, low, high })
    }
}

/// The mean of some amounts, and its variance.
struct Mean {
    value: f64,
    variance: f64,
}

impl Mean {
    fn of(amounts: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = amounts.clone().count() as f64;
        let value = amounts.clone().sum::<f64>() / count;
        let squares: f64 = amounts.map(|amount| (amount - value).powi(2)).sum();
        (count > 1.0).then(|| Self { value, variance: squares / (count - 1.0) / count })
    }
}

impl Amounts {
    pub(super) fn of(customers: &[&Listed], amounts: &[f64]) -> Self {
        let total: f64 = customers.iter().map(|listed| amounts[listed.customer]).sum();
        let mean_of = |group| Mean::of(members(customers, group).map(|listed| amounts[listed.customer]));
        let comparison = mean_of(Group::Contact).zip(mean_of(Group::Control)).map(|(contacted, control)| {
            let difference = contacted.value - control.value;
            let margin = Z_LEVEL * (contacted.variance + control.variance).sqrt();
            AmountComparison {
                contacted: contacted.value,
                control: control.value,
                difference,
                low: difference - margin,
                high: difference + margin,
            }
        });
        Self { total, mean: total / customers.len() as f64, comparison }
    }
}
