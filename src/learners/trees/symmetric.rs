//! Finds the one question that is best for all the nodes of a level together, as in oblivious trees.

use wide::f32x4;

use super::Rule;
use super::histogram::Layout;
use super::split::Search;
use super::sums::halves;
use crate::base::math::order_of;
use crate::features::MOST_NATIVE_LEVELS;

/// The place in the layout and the rule with the greatest total gain over `nodes`, each a search with its histogram.
pub fn common_rule(nodes: &[(Search, &[i64])], layout: &Layout, ordered: &[bool]) -> Option<(usize, Rule)> {
    let (mut best, mut most) = (None, 0.0);
    let mut all_gains = [f32x4::ZERO; 64];
    for (place, (column, range)) in layout.columns.iter().enumerate() {
        let runnings = || nodes.iter().map(|(search, histogram)| (search, &histogram[range.clone()]));
        let over_all = |bin: usize| halves(runnings().map(|(_, running)| sum_of(running, bin)).sum());
        // A category's levels are put in order of their means over all the nodes, and then treated as bins.
        let mut levels: Vec<_> = (0..if ordered[*column] { 0 } else { range.len() }).collect();
        levels.sort_by_cached_key(|&level| {
            let (gradient, hessian) = over_all(level);
            order_of(f64::from(gradient) / f64::from(hessian.max(1)))
        });
        let has_blanks = ordered[*column] && over_all(0).1 > 0;

        for blanks_right in [false, true].into_iter().take(1 + usize::from(has_blanks)) {
            let gains = &mut all_gains[..range.len() / 4];
            gains.fill(f32x4::ZERO);
            for (search, running) in runnings() {
                let (mut reordered, mut total) = ([0; MOST_NATIVE_LEVELS], 0);
                for (through, &level) in reordered.iter_mut().zip(&levels) {
                    total += sum_of(running, level);
                    *through = total;
                }
                search.add_gains(
                    if levels.is_empty() { running } else { &reordered[..levels.len()] },
                    blanks_right,
                    gains,
                );
            }
            let top = gains
                .iter()
                .copied()
                .fold(f32x4::ZERO, f32x4::fast_max)
                .to_array()
                .into_iter()
                .fold(0.0, f32::max);
            if top > most {
                let bin =
                    bytemuck::cast_slice::<_, f32>(gains).iter().position(|&gain| gain == top).unwrap_or(0);
                let heavier_right = || {
                    runnings()
                        .map(|(_, running)| {
                            i64::from(halves(running[running.len() - 1] - 2 * running[bin]).1)
                        })
                        .sum::<i64>()
                        > 0
                };
                let rule = match &levels[..] {
                    [] if blanks_right || (!has_blanks && heavier_right()) => Rule::AboveOrBlank(bin as u8),
                    [] => Rule::Above(bin as u8),
                    levels => Rule::Among(levels[bin + 1..].iter().fold(0, |set, level| set | 1 << level)),
                };
                (best, most) = (Some((place, rule)), top);
            }
        }
    }
    best
}

fn sum_of(running: &[i64], bin: usize) -> i64 {
    running[bin] - bin.checked_sub(1).map_or(0, |below| running[below])
}

/// The packed sum of the rows that `rule` sends left.
pub fn sum_to_left(rule: Rule, running: &[i64]) -> i64 {
    (0..running.len()).filter(|&bin| !rule.goes_right(bin as u8)).map(|bin| sum_of(running, bin)).sum()
}
