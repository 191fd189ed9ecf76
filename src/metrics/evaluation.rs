//! All the figures of one set of scores.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{CalibrationBin, CurvePoint, Depth, Options, Ranking, bins, depths};
use crate::base::math;
use crate::base::problem::Result;
use crate::problem;

/// Everything that is reported about one set of scores.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    /// The number of customers judged.
    pub rows: usize,
    /// The hits among them; under `baseRate`, as many as that rate implies.
    pub positives: f64,
    /// The real share of hits, if one was given. Every count of hits and every rate is then an estimate at that share.
    pub base_rate: Option<f64>,
    /// The chance that a hit outranks a non-hit.
    pub auc: f64,
    /// The lower 95% bound of `auc`, by DeLong's variance.
    pub auc_low: f64,
    /// The upper 95% bound of `auc`.
    pub auc_high: f64,
    /// Average precision.
    pub pr_auc: f64,
    /// The mean of −ln(probability given to what happened).
    pub log_loss: f64,
    /// The mean squared error of the probabilities.
    pub brier: f64,
    /// The widest gap between the shares of hits and of non-hits above a score.
    pub ks: f64,
    /// The mean gap between predicted and observed rates, over the calibration bins.
    pub ece: f64,
    /// The counts at a threshold.
    pub confusion: Confusion,
    /// The hit-rate-by-depth table.
    pub depths: Vec<Depth>,
    /// Predicted against observed rates.
    pub calibration: Vec<CalibrationBin>,
    /// Hits found by customers contacted, from which gains, lift, ROC and precision-recall curves follow.
    pub curve: Vec<CurvePoint>,
}

/// What happens when every probability from `threshold` up is called a hit.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Confusion {
    /// The least probability called a hit.
    pub threshold: f64,
    /// Hits called hits.
    pub tp: f64,
    /// Non-hits called hits.
    pub fp: f64,
    /// Hits missed.
    #[serde(rename = "fn")]
    pub missed: f64,
    /// Non-hits left alone.
    pub tn: f64,
    /// The share called rightly.
    pub accuracy: f64,
    /// The share of hits among those called.
    pub precision: f64,
    /// The share of hits that were called.
    pub recall: f64,
    /// The harmonic mean of precision and recall.
    pub f1: f64,
}

/// Checks a caller's labels and scores, then [`measure`]s them.
pub fn evaluate(
    labels: &[f64],
    probabilities: &[f64],
    raw: Option<&[f64]>,
    options: &Options,
) -> Result<Evaluation> {
    let refuse = |name: &str, values: &[f64], allowed: &str, fits: fn(f64) -> bool| {
        if values.len() != labels.len() {
            return Err(problem!(
                "length-mismatch",
                "There are {expected} labels but {count} values in “{option}”.",
                option = name,
                expected = labels.len(),
                count = values.len()
            ));
        }
        let Some(at) = values.iter().position(|&value| !fits(value)) else { return Ok(()) };
        Err(problem!(
            "invalid-value",
            "Entry {index} of “{option}” is {value}, but must be {allowed}.",
            option = name,
            index = at,
            value = values[at].to_string(),
            allowed = allowed
        ))
    };
    refuse("labels", labels, "0 or 1", |label| label == 0.0 || label == 1.0)?;
    refuse("probabilities", probabilities, "from 0 to 1", |probability| (0.0..=1.0).contains(&probability))?;
    raw.map_or(Ok(()), |raw| refuse("raw", raw, "a finite number", f64::is_finite))?;
    options.check()?;
    let labels: Vec<_> = labels.iter().map(|&label| label == 1.0).collect();
    if !labels.contains(&true) || !labels.contains(&false) {
        return Err(problem!(
            "one-label",
            "The labels must hold both hits and non-hits, or there is nothing to rank."
        ));
    }
    Ok(measure(&labels, probabilities, raw.unwrap_or(probabilities), options))
}

/// The figures for rows that hold both hits and non-hits. Order follows `raw`.
pub fn measure(labels: &[bool], probabilities: &[f64], raw: &[f64], options: &Options) -> Evaluation {
    let weights = options.weights(math::hit_rate(labels));
    let ranking = Ranking::new(labels, raw, weights);
    let by_probability = (probabilities != raw).then(|| Ranking::new(labels, probabilities, weights));
    let by_probability = by_probability.as_ref().unwrap_or(&ranking);
    let calibration = bins::table(by_probability, options.bins);
    let rows = labels.len() as f64;
    let mean = |loss: fn(f64) -> f64| {
        by_probability
            .blocks()
            .map(|block| block.hits * loss(block.score) + block.others * loss(1.0 - block.score))
            .sum::<f64>()
            / rows
    };
    let (auc, [auc_low, auc_high]) = (ranking.auc(), ranking.auc_interval());
    Evaluation {
        rows: labels.len(),
        positives: ranking.hits(),
        base_rate: options.base_rate,
        auc,
        auc_low,
        auc_high,
        pr_auc: ranking.average_precision(),
        log_loss: mean(|right| -right.max(f64::EPSILON).ln()),
        brier: mean(|right| (1.0 - right).powi(2)),
        ks: ranking.ks(),
        ece: calibration.iter().map(|bin| bin.customers * (bin.predicted - bin.observed).abs()).sum::<f64>()
            / rows,
        confusion: confusion(by_probability, options.threshold.unwrap_or(0.5)),
        depths: depths::table(&ranking, options),
        calibration,
        curve: depths::curve(&ranking),
    }
}

fn confusion(ranking: &Ranking, threshold: f64) -> Confusion {
    let ([tp, fp], [missed, tn]) =
        ranking.blocks().fold(([0.0; 2], [0.0; 2]), |(mut called, mut left), block| {
            let side = if block.score >= threshold { &mut called } else { &mut left };
            *side = [side[0] + block.hits, side[1] + block.others];
            (called, left)
        });
    let ratio = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
    Confusion {
        threshold,
        tp,
        fp,
        missed,
        tn,
        accuracy: ratio(tp + tn, tp + fp + missed + tn),
        precision: ratio(tp, tp + fp),
        recall: ratio(tp, tp + missed),
        f1: ratio(2.0 * tp, 2.0 * tp + fp + missed),
    }
}
