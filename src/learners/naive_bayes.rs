//! Naive Bayes: normal within each class for numbers, smoothed counts for categories. A blank number says nothing.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::{Capabilities, Evidence, Fit, Fitted, Learn, Likelihoods, Size, Training};
use crate::base::math::{hit_rate, logit};
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::features::{Input, Scale};

/// Naive Bayes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct NaiveBayes {
    /// The count added to each level of a category in each class. Default 1.
    pub smoothing: f64,
}

impl Default for NaiveBayes {
    fn default() -> Self {
        Self { smoothing: 1.0 }
    }
}

impl Learn for NaiveBayes {
    fn capabilities(&self) -> Capabilities {
        Capabilities::RANKS_HITS
    }

    fn choices(&self) -> Value {
        json!({})
    }

    fn check(&self) -> Result<()> {
        in_range("smoothing", self.smoothing, 1e-6..=1e6)
    }

    fn cost(&self, size: Size) -> f64 {
        size.rows * size.columns * 6.0
    }

    fn notice(&self, _: Size) -> Option<Problem> {
        None
    }

    fn fit(&self, training: &Training) -> Result<Fit> {
        let learn = |input: &std::rc::Rc<Input>| {
            let values = &input.coding.values;
            let mut counts = vec![[0.0; 2]; values.len()];
            input.codes.for_each(|row, code| counts[code][usize::from(training.labels()[row])] += 1.0);
            let evidence = if let Scale::Category(_) = input.scale() {
                self.levels(&counts)
            } else {
                normal(values, &counts)
            };
            let total: f64 = values
                .iter()
                .zip(&counts)
                .filter(|(_, counts)| **counts != [0.0; 2])
                .map(|(&value, counts)| evidence.of(value) * (counts[0] + counts[1]))
                .sum();
            (evidence, total / training.frame.rows as f64)
        };
        Ok(Fitted::Likelihoods(Likelihoods {
            prior: logit(hit_rate(training.labels())),
            terms: training.frame.inputs.iter().map(learn).collect(),
        })
        .into())
    }
}

impl NaiveBayes {
    fn levels(&self, counts: &[[f64; 2]]) -> Evidence {
        let seen = counts.iter().filter(|counts| **counts != [0.0; 2]).count() as f64;
        let totals = [0, 1]
            .map(|class| counts.iter().map(|counts| counts[class]).sum::<f64>() + self.smoothing * seen);
        let ratio = |counts: &[f64; 2]| {
            if *counts == [0.0; 2] {
                0.0
            } else {
                ((counts[1] + self.smoothing) / totals[1] * totals[0] / (counts[0] + self.smoothing)).ln()
            }
        };
        Evidence::Levels(counts.iter().map(ratio).collect())
    }
}

fn normal(values: &[f64], counts: &[[f64; 2]]) -> Evidence {
    let moments = |weight: &dyn Fn(&[f64; 2]) -> f64| {
        let present = || {
            values
                .iter()
                .zip(counts.iter().map(weight))
                .filter(|&(value, count)| count > 0.0 && !value.is_nan())
        };
        let rows: f64 = present().map(|(_, count)| count).sum();
        let mean = present().map(|(value, count)| value * count).sum::<f64>() / rows;
        (rows > 0.0).then(|| {
            (mean, present().map(|(value, count)| (value - mean).powi(2) * count).sum::<f64>() / rows)
        })
    };
    match [
        moments(&|counts| counts[0]),
        moments(&|counts| counts[1]),
        moments(&|counts| counts[0] + counts[1]),
    ] {
        // As in scikit-learn, a billionth of the variance keeps a class with one value from being a spike.
        [Some(others), Some(hits), Some((mean, all))] if all > 1e-24 * mean * mean => {
            Evidence::Normal([others, hits].map(|(mean, variance)| (mean, (variance + 1e-9 * all).sqrt())))
        }
        _ => Evidence::Levels(Vec::new()),
    }
}
