//! The maximal information coefficient (Reshef and others, 2011), by their approximation: one axis is cut
//! into equal parts and the other is optimised by dynamic programming.

use crate::base::math::order_of;

/// A grid has at most n to this power cells.
const CELLS_EXPONENT: f64 = 0.6;
/// The optimised axis may be cut at this many places for each of its columns.
const PLACES_PER_COLUMN: usize = 5;

/// From 0, for unrelated values, to 1, where either is a function of the other.
pub fn maximal_information(a: &[f32], b: &[f32]) -> f64 {
    let sorted = |values: &[f32]| {
        let mut order: Vec<_> = values.iter().map(|&value| order_of(value.into())).zip(0..).collect();
        order.sort_unstable();
        order
    };
    let (a, b) = (sorted(a), sorted(b));
    let cells = ((a.len() as f64).powf(CELLS_EXPONENT) as usize).max(4);
    type Axis = [(i64, usize)];
    let best = |(x, y): (&Axis, &Axis)| {
        (2..=cells / 2).map(|rows| best_grid(x, y, rows, cells / rows)).fold(0.0, f64::max)
    };
    best((&a, &b)).max(best((&b, &a))).min(1.0)
}

/// Each point's part, when the sorted values are cut into about equal `parts` without dividing a tie.
fn equal_parts(sorted: &[(i64, usize)], parts: usize) -> Vec<usize> {
    let (mut part_of, mut passed) = (vec![0; sorted.len()], 0);
    for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
        tied.iter().for_each(|&(_, point)| part_of[point] = (passed + tied.len() / 2) * parts / sorted.len());
        passed += tied.len();
    }
    part_of
}

/// The highest normalised mutual information with `rows` equal rows of `y` and up to `columns` columns of `x`.
fn best_grid(x: &[(i64, usize)], y: &[(i64, usize)], rows: usize, columns: usize) -> f64 {
    // With a multiple of the rows, a cut can fall exactly where the rows part.
    let places = (PLACES_PER_COLUMN * columns).next_multiple_of(rows);
    let mut before = vec![vec![0; rows]; places + 1];
    equal_parts(x, places)
        .into_iter()
        .zip(equal_parts(y, rows))
        .for_each(|(place, row)| before[place + 1][row] += 1);
    (0..places).for_each(|place| (0..rows).for_each(|row| before[place + 1][row] += before[place][row]));
    let n_log_n: Vec<_> = (0..=x.len()).map(|count| count as f64 * (count.max(1) as f64).ln()).collect();
    // The points between two places, times the entropy of their rows.
    let disorder = |from: usize, to: usize| {
        let counts = || before[to].iter().zip(&before[from]).map(|(to, from)| to - from);
        n_log_n[counts().sum::<usize>()] - counts().map(|count| n_log_n[count]).sum::<f64>()
    };
    let costs: Vec<Vec<_>> =
        (0..=places).map(|to| (0..=to).map(|from| disorder(from, to)).collect()).collect();
    let mut least: Vec<_> = costs.iter().map(|costs| costs[0]).collect();
    let with_one_more = |count: usize| {
        least = costs
            .iter()
            .map(|costs| {
                costs.iter().zip(&least).map(|(last, earlier)| last + earlier).fold(f64::INFINITY, f64::min)
            })
            .collect();
        (costs[places][0] - least[places]) / x.len().max(1) as f64 / (count.min(rows) as f64).ln()
    };
    (2..=columns).map(with_one_more).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::Seed;

    #[test]
    fn is_one_for_any_function_and_low_for_noise() {
        let mut random = Seed(2).random();
        let [x, noise]: [Vec<f32>; 2] = [0, 1].map(|_| (0..1000).map(|_| random.random()).collect());
        let of = |function: &dyn Fn(f32, f32) -> f32| {
            maximal_information(
                &x,
                &x.iter().zip(&noise).map(|(&x, &noise)| function(x, noise)).collect::<Vec<_>>(),
            )
        };
        assert!(of(&|x, _| x.exp()) > 0.999);
        assert!(of(&|x, _| (x * 14.0).sin()) > 0.9);
        assert!((0.3..0.7).contains(&of(&|x, noise| x + noise)));
        assert!(of(&|_, noise| noise) < 0.15);
    }
}
