//! The calibrators against scikit-learn and SciPy, and on extreme scores.

use propensity::base::math::{logit, sigmoid};
use propensity::calibration::Method;
use serde::Deserialize;

#[derive(Deserialize)]
struct Oracle {
    margins: Vec<f64>,
    labels: Vec<bool>,
    at: Vec<f64>,
    platt: Vec<f64>,
    beta: Vec<f64>,
    isotonic: Vec<f64>,
}

fn oracle() -> Oracle {
    serde_json::from_str(include_str!("../oracles/calibration.json")).unwrap()
}

/// The oracle's margins, each changed by `change`, as `method` calibrates its test points.
fn calibrated(method: Method, change: impl Fn(f64) -> f64) -> Vec<f64> {
    let Oracle { margins, labels, at, .. } = oracle();
    let calibrator = method.fit(&margins.into_iter().map(&change).collect::<Vec<_>>(), &labels);
    at.into_iter().map(|margin| sigmoid(calibrator.apply(change(margin)))).collect()
}

#[track_caller]
fn check_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < tolerance);
    assert!(close, "{found:?} against {expected:?}");
}

#[test]
fn platt_matches_scikit_learn_at_any_scale() {
    for scale in [1.0, 1e7, 1e-7] {
        check_close(&calibrated(Method::Platt, |margin| margin * scale), &oracle().platt, 1e-5);
    }
}

#[test]
fn beta_matches_scipy() {
    check_close(&calibrated(Method::Beta, |margin| margin), &oracle().beta, 1e-5);
}

#[test]
fn isotonic_matches_scikit_learn_but_is_never_certain() {
    let (found, expected) = (calibrated(Method::Isotonic, |margin| margin), oracle().isotonic);
    assert!(found.iter().all(|&p| p > 1e-4 && p < 1.0 - 1e-4));
    // The ramps to the end pools, which scikit-learn puts at 0 and 1, are meant to differ.
    let inner: Vec<_> =
        (1..found.len() - 1).filter(|&at| expected[at - 1] > 0.0 && expected[at + 1] < 1.0).collect();
    assert!(inner.len() > 20);
    inner.into_iter().for_each(|at| check_close(&[found[at]], &[expected[at]], 1e-8));
}

#[test]
fn extreme_scores_stay_finite_and_in_order() {
    let changes: [fn(f64) -> f64; 3] =
        [|margin| margin * 1e7, |margin| logit(1e-300) + margin, |margin| margin * 100.0 - 300.0];
    for (method, change) in Method::ALL.into_iter().flat_map(|method| changes.map(|change| (method, change)))
    {
        let found = calibrated(method, change);
        assert!(found.iter().all(|&p| p > 0.0 && p < 1.0), "{method:?}: {found:?}");
        assert!(found.is_sorted() && found[0] < found[found.len() - 1], "{method:?}: {found:?}");
    }
}

#[test]
fn scores_that_say_nothing_or_the_reverse_give_the_base_rate() {
    let labels = oracle().labels;
    let rate = labels.iter().filter(|&&hit| hit).count() as f64 / labels.len() as f64;
    for method in [Method::Platt, Method::Beta] {
        check_close(&calibrated(method, |_| 3.0), &[rate; 58], 0.005);
        check_close(&calibrated(method, |margin| -margin), &[rate; 58], 0.005);
    }
}
