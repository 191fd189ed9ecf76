//! Scores the training table itself.

use crate::base::jobs::Budget;
use crate::base::math::{sigmoid, tame};
use crate::base::problem::Result;
use crate::cells::dates;
use crate::model::{Head, Scores, ranks};
use crate::problem;
use crate::training::{Dataset, FittedHead, Inputs, Trainer};

/// Out-of-fold scores for the rows that have them, and those of the final `head` for the rest.
pub async fn own_scores(
    trainer: &Trainer,
    inputs: &Inputs,
    fitted: &FittedHead,
    head: &Head,
    budget: Budget<Dataset>,
) -> Result<Scores> {
    let Head { blend, output } = head;
    let mut raw = vec![f64::NAN; inputs.rows];
    let mut probability = raw.clone();
    let calibrated = &fitted.ensemble.calibration().margins;
    // Rows past the table's own are those of an earlier snapshot.
    for (at, &row) in fitted.covered.iter().enumerate().filter(|(_, row)| (**row as usize) < inputs.rows) {
        raw[row as usize] = output.raw(fitted.ensemble.margins[at]);
        probability[row as usize] = sigmoid(tame(calibrated[at] + output.shift));
    }
    let seen = inputs.known.iter().filter(|&&row| raw[row as usize].is_nan()).count();
    let rest: Vec<u32> = (0..inputs.rows as u32).filter(|&row| raw[row as usize].is_nan()).collect();
    for (&row, margin) in rest.iter().zip(trainer.predict(blend, &rest, budget).await?) {
        raw[row as usize] = output.raw(margin);
        probability[row as usize] = output.probability(margin);
    }
    let notices = (seen > 0).then(|| problem!("scored-in-sample", "This run tested on one split, so {count} of these customers are scored by a model that learnt from them. Score a new file, or test by folds, before acting on the list.", count = seen));
    Ok(Scores {
        probability,
        rank: ranks(&raw),
        raw,
        as_of: inputs.schema.as_of.map(dates::iso),
        notices: Vec::from_iter(notices),
        ..Scores::default()
    })
}
