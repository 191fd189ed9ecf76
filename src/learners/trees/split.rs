//! Finds the best split of one node from its histogram, by XGBoost's gain G²/(H + λ).

use wide::{f32x4, i32x4};

use super::Rule;
use super::sums::halves;
use crate::features::MOST_NATIVE_LEVELS;

/// The search over one node's columns. Gradients and hessians are in the units of the packed sums.
pub struct Search {
    total: i64,
    lambda: f32,
    /// The least hessian of a child.
    least: i32,
    /// The sum of the children's G²/(H + λ) for the best split so far.
    score: f32,
    best: Option<(usize, Candidate)>,
}

#[derive(Clone, Copy)]
enum Candidate {
    /// The bin is looked for only once this column has won.
    Ordered {
        blanks_right: bool,
    },
    Levels {
        right: u32,
        left_sum: i64,
    },
}

/// The split that a search chose.
pub struct Choice {
    /// The column's position in the layout.
    pub place: usize,
    pub rule: Rule,
    /// The packed sum of the rows that go left.
    pub left: i64,
}

impl Search {
    /// A search that accepts only splits scoring above `floor`.
    pub fn new(total: i64, lambda: f32, least: i32, floor: f32) -> Self {
        Self { total, lambda, least, score: floor, best: None }
    }

    /// Tries every threshold of a numeric column, with its blanks on either side.
    #[inline]
    pub fn try_ordered(&mut self, place: usize, running: &[i64]) {
        for blanks_right in [false, true] {
            let moved = if blanks_right { running[0] } else { 0 };
            let best = self.scores(running, moved).fold(f32x4::splat(-1.0), f32x4::fast_max);
            if best.simd_gt(f32x4::splat(self.score)).any() {
                self.score = best.to_array().into_iter().fold(-1.0, f32::max);
                self.best = Some((place, Candidate::Ordered { blanks_right }));
            }
            if running[0] == 0 {
                break;
            }
        }
    }

    /// Adds to `gains` what splitting after each bin gains, where that is anything.
    pub fn add_gains(&self, running: &[i64], blanks_right: bool, gains: &mut [f32x4]) {
        let scores = self.scores(running, if blanks_right { running[0] } else { 0 });
        gains
            .iter_mut()
            .zip(scores)
            .for_each(|(gain, score)| *gain += (score - self.score).fast_max(f32x4::ZERO));
    }

    /// Tries the one threshold that has about `share` of the node's weight below it.
    pub fn try_cut(&mut self, place: usize, running: &[i64], share: f32) {
        let hessian = |sum: i64| halves(sum).1;
        // The last bin with rows is no threshold, so the one before it stands in.
        let last = running.partition_point(|&total| total != self.total).saturating_sub(1);
        let bin = running
            .partition_point(|&total| (hessian(total) as f32) < share * hessian(self.total) as f32)
            .min(last);
        for blanks_right in [false, true].into_iter().take(1 + usize::from(running[0] != 0)) {
            let score = self
                .scores(&[running[bin]; 4], if blanks_right { running[0] } else { 0 })
                .fold(-1.0, |_, scores| scores.as_array()[0]);
            if score > self.score {
                (self.score, self.best) = (score, Some((place, Candidate::Ordered { blanks_right })));
            }
        }
    }

    /// The score of splitting after each bin, with `moved` taken from the left side; −1 where a child is too light.
    #[inline]
    fn scores(&self, running: &[i64], moved: i64) -> impl Iterator<Item = f32x4> {
        let [(gradient, hessian), (moved_gradient, moved_hessian)] = [self.total, moved]
            .map(halves)
            .map(|(gradient, hessian)| (i32x4::splat(gradient), i32x4::splat(hessian)));
        let (lambda, too_light) = (f32x4::splat(self.lambda), i32x4::splat(self.least - 1));
        running.as_chunks::<4>().0.iter().map(move |&four| {
            let [a, b]: [i32x4; 2] = bytemuck::cast(four);
            let (even, odd) = (a.interleave_low(b), a.interleave_high(b));
            let (left_hessian, left_gradient) =
                (even.interleave_low(odd) - moved_hessian, even.interleave_high(odd) - moved_gradient);
            let right_hessian = hessian - left_hessian;
            let allowed: f32x4 = bytemuck::cast(left_hessian.min(right_hessian).simd_gt(too_light));
            let [left, right] = [left_gradient, gradient - left_gradient].map(f32x4::from_i32x4);
            let [left_weight, right_weight] =
                [left_hessian, right_hessian].map(|hessian| f32x4::from_i32x4(hessian) + lambda);
            allowed.select(
                (left * left * right_weight + right * right * left_weight) / (left_weight * right_weight),
                f32x4::splat(-1.0),
            )
        })
    }

    /// Tries the ways of dividing a category's levels. The best has them in order of their mean (Fisher, 1958).
    pub fn try_levels(&mut self, place: usize, running: &[i64]) {
        let mut levels = [(0.0, 0, 0); MOST_NATIVE_LEVELS];
        let (mut count, mut below) = (0, 0);
        for (level, &through) in running.iter().enumerate().take(MOST_NATIVE_LEVELS) {
            let sum = through - std::mem::replace(&mut below, through);
            let (gradient, hessian) = halves(sum);
            levels[count] = (gradient as f32 / (hessian as f32 + self.lambda), level as u32, sum);
            count += usize::from(sum != 0);
        }
        let levels = &mut levels[..count];
        for unsorted in 1..count {
            let mut at = unsorted;
            while at > 0 && levels[at - 1].0 > levels[at].0 {
                levels.swap(at - 1, at);
                at -= 1;
            }
        }
        let present = levels.iter().fold(0, |set, level| set | 1 << level.1);
        let (mut left, mut left_sum) = (0u32, 0);
        for &(_, level, sum) in &levels[..count.saturating_sub(1)] {
            (left, left_sum) = (left | 1 << level, left_sum + sum);
            let sides = [left_sum, self.total - left_sum].map(halves);
            let score: f32 = sides
                .iter()
                .map(|&(gradient, hessian)| (gradient as f32).powi(2) / (hessian as f32 + self.lambda))
                .sum();
            if score > self.score && sides[0].1.min(sides[1].1) >= self.least {
                // Levels that no row here has, blanks among them, go with the heavier side.
                let right = if sides[1].1 > sides[0].1 { !left } else { present & !left };
                (self.score, self.best) = (score, Some((place, Candidate::Levels { right, left_sum })));
            }
        }
    }

    /// Whether any split has been found.
    pub fn has_found(&self) -> bool {
        self.best.is_some()
    }

    /// The winner. `running_of` gives the totals of the column at a place.
    pub fn choice<'a>(&self, running_of: impl Fn(usize) -> &'a [i64]) -> Option<Choice> {
        let (place, blanks_right) = match self.best? {
            (place, Candidate::Levels { right, left_sum }) => {
                return Some(Choice { place, rule: Rule::Among(right), left: left_sum });
            }
            (place, Candidate::Ordered { blanks_right }) => (place, blanks_right),
        };
        let running = running_of(place);
        let moved = if blanks_right { running[0] } else { 0 };
        let matches =
            self.scores(running, moved).map(|scores| scores.simd_eq(f32x4::splat(self.score)).to_bitmask());
        let (four, lanes) = matches.enumerate().find(|&(_, lanes)| lanes != 0)?;
        let first = four * 4 + lanes.trailing_zeros() as usize;
        // Where the bins that follow are empty, cut in the middle of the gap.
        let gap = running[first + 1..].iter().take_while(|&&total| total == running[first]).count();
        let bin = (if first == 0 { 0 } else { first + gap / 2 }) as u8;
        let left = running[first] - moved;
        // With no blanks here to learn from, they go with the heavier side.
        let blanks_right = blanks_right || (running[0] == 0 && halves(self.total - left).1 > halves(left).1);
        Some(Choice {
            place,
            rule: if blanks_right { Rule::AboveOrBlank(bin) } else { Rule::Above(bin) },
            left,
        })
    }
}
