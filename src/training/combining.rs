//! Blends and calibrates out-of-fold margins, and cross-fits both steps so that they can be judged on the same rows.

use super::blending::{Choice, Column, Mix};
use crate::calibration::{Calibrator, Method};
use crate::math::{pick, softplus, standard_errors};
use crate::sampling::Split;

/// The blend and calibrator of all the rows, and each row's scores from ones fitted without it.
pub struct Combined {
    /// For the final model.
    pub mix: Mix,
    /// For the final model.
    pub calibrator: Calibrator,
    /// Each row's blended margin.
    pub margins: Vec<f64>,
    /// Each method, fitted on all rows, with each row's calibrated log-odds.
    pub methods: Vec<(Calibrator, Vec<f64>)>,
}

/// Combines `columns`. `parts` divide their rows for cross-fitting; `method` is none to choose one.
pub fn combine(
    columns: &[Column],
    labels: &[bool],
    parts: &[Split],
    choice: Choice,
    method: Option<Method>,
) -> Combined {
    let all: Vec<u32> = (0..labels.len() as u32).collect();
    let mix = Mix::choose(choice, columns, labels, &all);
    let mut margins = vec![0.0; labels.len()];
    for part in parts {
        // One candidate is picked once: margins of unlike learners, fold beside fold, would rank nothing.
        let own = (choice == Choice::Blend).then(|| Mix::choose(choice, columns, labels, &part.train));
        let mix = own.as_ref().unwrap_or(&mix);
        part.test.iter().for_each(|&row| {
            margins[row as usize] = mix.margin(|candidate| columns[candidate].margins[row as usize])
        });
    }
    let cross_fit = |method: Method| {
        let mut calibrated = margins.clone();
        for part in parts.iter().filter(|_| method != Method::None) {
            let calibrator = fit(method, &margins, labels, &part.train);
            part.test
                .iter()
                .for_each(|&row| calibrated[row as usize] = calibrator.apply(margins[row as usize]));
        }
        calibrated
    };
    let mixed: Vec<_> =
        (0..labels.len()).map(|row| mix.margin(|candidate| columns[candidate].margins[row])).collect();
    let methods: Vec<_> = Method::ALL
        .into_iter()
        .map(|method| (fit(method, &mixed, labels, &all), cross_fit(method)))
        .collect();
    let chosen = method
        .and_then(|method| Method::ALL.iter().position(|&known| known == method))
        .unwrap_or_else(|| best(&methods, labels));
    Combined { mix, calibrator: methods[chosen].0.clone(), margins, methods }
}

fn fit(method: Method, margins: &[f64], labels: &[bool], rows: &[u32]) -> Calibrator {
    method.fit(&pick(margins, rows), &pick(labels, rows))
}

/// The method with the least cross-fitted log-loss. One with more freedom must win by a standard error,
/// since a gain within the noise does not carry over to new customers.
fn best(methods: &[(Calibrator, Vec<f64>)], labels: &[bool]) -> usize {
    let losses = |at: usize| {
        methods[at]
            .1
            .iter()
            .zip(labels)
            .map(|(&margin, &hit)| softplus(if hit { -margin } else { margin }))
            .collect::<Vec<_>>()
    };
    let (mut best, mut least) = (0, losses(0));
    for at in 1..methods.len() {
        let rival = losses(at);
        if standard_errors(least.iter().zip(&rival).map(|(a, b)| a - b)) > 1.0 {
            (best, least) = (at, rival);
        }
    }
    best
}

impl Combined {
    /// Each row's log-odds under the chosen method.
    pub fn calibrated(&self) -> &[f64] {
        self.methods
            .iter()
            .find(|(calibrator, _)| calibrator.method() == self.calibrator.method())
            .map_or(&self.margins, |(_, calibrated)| calibrated)
    }
}
