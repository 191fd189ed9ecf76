//! Sequential minimal optimisation of the SVM's dual, choosing pairs by second-order gain (Fan, Chen and Lin, 2005).
//!
//! The variables are the signed weights β = y·α, which sum to zero, each between 0 and y·C.

use std::collections::VecDeque;
use std::rc::Rc;

use wide::{f32x4, i32x4};

use super::Points;
use crate::base::jobs::Step;
use crate::base::math::{exp_lanes, to_lanes};
use crate::features::Matrix;

/// The optimality gap at which it stops, as in LIBSVM.
const TOLERANCE: f32 = 1e-3;
const CACHE_BYTES: usize = 160 << 20;
/// Added to a gradient to keep its row from being chosen.
const BARRED: f32 = -1e30;

/// The kernel for a squared distance. Far values are floored well above the denormals, which are slow.
#[inline]
pub fn radial(square: f32x4, gamma: f32) -> f32x4 {
    exp_lanes((square * -gamma).fast_max(f32x4::splat(-30.0)).fast_min(f32x4::ZERO))
}

/// Each row's signed weight, and the intercept.
pub fn solve(
    matrix: &Matrix,
    labels: &[bool],
    c: f32,
    gamma: f32,
    progress: &dyn Fn(Step),
) -> (Vec<f32>, f64) {
    let mut kernel = Cache::new(matrix, gamma);
    let padded = |value: &dyn Fn(bool) -> f32, padding: f32| {
        to_lanes(
            labels
                .iter()
                .map(|&hit| value(hit))
                .chain(std::iter::repeat(padding))
                .take(kernel.points.vectors() * 4),
        )
    };
    // The gradient of the dual, y − Σβ·K, and for each row whether its weight can rise and fall.
    let mut gradients = padded(&|hit| if hit { 1.0 } else { -1.0 }, 0.0);
    let (mut can_rise, mut can_fall) = (
        padded(&|hit| if hit { 0.0 } else { BARRED }, BARRED),
        padded(&|hit| if hit { BARRED } else { 0.0 }, BARRED),
    );
    let mut weights = vec![0.0; labels.len()];
    let bounds = |row: usize| if labels[row] { (0.0, c) } else { (-c, 0.0) };
    let at = |lanes: &[f32x4], row: usize| lanes[row / 4].as_array()[row % 4];

    let (mut rising, mut highest) =
        greatest(gradients.iter().zip(&can_rise).map(|(&gradient, &bar)| gradient + bar));
    let mut lowest = highest;
    for round in 0..100 * labels.len() + 10_000 {
        if highest < BARRED / 2.0 {
            break;
        }
        let own = kernel.row(rising);
        let falling;
        (falling, lowest) = best_partner(&gradients, &can_fall, &own, highest);
        if highest - lowest < TOLERANCE {
            break;
        }
        let curvature = (2.0 - 2.0 * at(&own, falling)).max(1e-6);
        let (ceiling, floor) = (bounds(rising).1, bounds(falling).0);
        let (room_above, room_below) = (ceiling - weights[rising], weights[falling] - floor);
        let step = ((highest - at(&gradients, falling)) / curvature).min(room_above).min(room_below);
        weights[rising] = if step == room_above { ceiling } else { weights[rising] + step };
        weights[falling] = if step == room_below { floor } else { weights[falling] - step };
        for row in [rising, falling] {
            can_rise[row / 4].as_mut_array()[row % 4] =
                if weights[row] < bounds(row).1 { 0.0 } else { BARRED };
            can_fall[row / 4].as_mut_array()[row % 4] =
                if weights[row] > bounds(row).0 { 0.0 } else { BARRED };
        }
        (rising, highest) = update(&mut gradients, &own, &kernel.row(falling), step, &can_rise);
        if round % 64 == 0 {
            progress(Step::of(round, round + labels.len() / 4));
        }
    }
    let free: Vec<_> = (0..labels.len())
        .filter(|&row| weights[row] != 0.0 && weights[row].abs() < c)
        .map(|row| f64::from(at(&gradients, row)))
        .collect();
    let intercept = if free.is_empty() {
        f64::from(highest.max(-1e3) + lowest.clamp(-1e3, 1e3)) / 2.0
    } else {
        free.iter().sum::<f64>() / free.len() as f64
    };
    (weights, intercept)
}

/// The position and value of the greatest.
#[inline(always)]
fn greatest(values: impl Iterator<Item = f32x4>) -> (usize, f32) {
    let (mut best, mut places, mut place) =
        (f32x4::splat(f32::MIN), i32x4::ZERO, i32x4::from_array([0, 1, 2, 3]));
    for values in values {
        let is_better: i32x4 = bytemuck::cast(values.simd_gt(best));
        // Places only grow, so the greater is the newer.
        (best, places) = (best.fast_max(values), places.max(place & is_better));
        place += i32x4::splat(4);
    }
    let lane = crate::base::math::position_of_least(best.to_array().map(|value| -f64::from(value)));
    (places.to_array()[lane] as usize, best.to_array()[lane])
}

/// The row whose fall gains most beside a rise at gradient `highest`, and the lowest gradient that can fall.
#[inline(never)]
fn best_partner(gradients: &[f32x4], can_fall: &[f32x4], kernel: &[f32x4], highest: f32) -> (usize, f32) {
    let mut widest = f32x4::splat(BARRED);
    let gains = gradients.iter().zip(can_fall).zip(kernel).map(|((&gradient, &bar), &kernel)| {
        let gap = highest - gradient + bar;
        widest = widest.fast_max(gap);
        let gap = gap.fast_max(f32x4::ZERO);
        gap * gap / (1.0 - kernel).fast_max(f32x4::splat(1e-6))
    });
    let (row, _) = greatest(gains);
    (row, highest - widest.to_array().into_iter().fold(BARRED, f32::max))
}

/// Applies a step to the gradients, and gives the highest that can rise.
#[inline(never)]
fn update(
    gradients: &mut [f32x4],
    rising: &[f32x4],
    falling: &[f32x4],
    step: f32,
    can_rise: &[f32x4],
) -> (usize, f32) {
    greatest(gradients.iter_mut().zip(rising).zip(falling).zip(can_rise).map(
        |(((gradient, &rising), &falling), &bar)| {
            *gradient -= (rising - falling) * step;
            *gradient + bar
        },
    ))
}

/// Rows of the kernel matrix. When it is full, the oldest row not used since its last turn is dropped.
struct Cache<'a> {
    matrix: &'a Matrix,
    points: Points,
    gamma: f32,
    /// Each row, and whether it has been used again.
    rows: Vec<Option<(Rc<[f32x4]>, bool)>>,
    held: VecDeque<usize>,
}

impl<'a> Cache<'a> {
    fn new(matrix: &'a Matrix, gamma: f32) -> Self {
        Self {
            matrix,
            points: Points::new(matrix),
            gamma,
            rows: vec![None; matrix.rows()],
            held: VecDeque::new(),
        }
    }

    fn row(&mut self, row: usize) -> Rc<[f32x4]> {
        if let Some((values, used)) = &mut self.rows[row] {
            *used = true;
            return values.clone();
        }
        while self.held.len() * self.points.vectors() * 16 > CACHE_BYTES {
            let oldest = self.held.pop_front().expect("the cache is not empty");
            self.rows[oldest] =
                self.rows[oldest].take().filter(|&(_, used)| used).map(|(values, _)| (values, false));
            self.held.extend(self.rows[oldest].is_some().then_some(oldest));
        }
        let mut values = Vec::with_capacity(self.points.vectors());
        self.points.scan(self.matrix, row..row + 1, |_, _, squares| {
            values.extend(squares.map(|square| radial(square, self.gamma)))
        });
        self.held.push_back(row);
        self.rows[row].insert((values.into(), false)).0.clone()
    }
}
