//! The uncertainty of a rate.

/// Wilson's 95% interval for `hits` out of `trials`.
pub fn wilson(hits: f64, trials: f64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    if trials <= 0.0 {
        return [0.0, 1.0];
    }
    let rate = (hits / trials).clamp(0.0, 1.0);
    let centre = (hits + Z * Z / 2.0) / (trials + Z * Z);
    let reach = Z * (trials * rate * (1.0 - rate) + Z * Z / 4.0).sqrt() / (trials + Z * Z);
    [(centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0)]
}
