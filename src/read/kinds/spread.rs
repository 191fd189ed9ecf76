//! How a column's numbers are spread, which tells measurements from IDs and from days.

use crate::base::cuts::tally;
use crate::cells::Notation;
use crate::table::Column;

/// How many different cells are looked at.
const SAMPLE: usize = 4096;
/// Fewer rows than this show no shape.
const ENOUGH_ROWS: f64 = 50.0;

/// A sample of a column's different numbers in ascending order, each with its number of rows.
pub struct Spread {
    tally: Vec<(f64, u32)>,
    rows: f64,
}

impl Spread {
    /// Of the numbers that `keep` accepts. None if there are none.
    pub fn of(column: &Column, counts: &[u32], notation: Notation, keep: fn(f64) -> bool) -> Option<Self> {
        let sampled = column.dictionary.iter().zip(counts).step_by(counts.len() / SAMPLE + 1);
        let read = |(text, rows): (&str, &u32)| Some((notation.value(text).filter(|&it| keep(it))?, *rows));
        let (values, counts): (Vec<_>, Vec<_>) = sampled.filter_map(read).unzip();
        let tally = tally(&values, &counts);
        let rows = tally.iter().map(|&(_, rows)| f64::from(rows)).sum();
        (!tally.is_empty()).then_some(Self { tally, rows })
    }

    /// The different numbers.
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        self.tally.iter().map(|&(value, _)| value)
    }

    /// The steps from each different number to the next.
    pub fn gaps(&self) -> impl Iterator<Item = f64> {
        self.tally.windows(2).map(|pair| pair[1].0 - pair[0].0)
    }

    /// The rows in the sample.
    pub fn rows(&self) -> f64 {
        self.rows
    }

    /// The least number that has `share` of the rows at or below it.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut below = 0.0;
        let reached = self.tally.iter().find(|&&(_, rows)| {
            below += f64::from(rows);
            below >= share * self.rows
        });
        reached.unwrap_or(&self.tally[self.tally.len() - 1]).0
    }

    /// The share of rows whose number passes `test`.
    pub fn share(&self, test: impl Fn(f64) -> bool) -> f64 {
        let passing = self.tally.iter().filter(|&&(value, _)| test(value));
        passing.map(|&(_, rows)| f64::from(rows)).sum::<f64>() / self.rows
    }

    /// Whether the numbers thin out smoothly towards the top, as measurements do. IDs are spread evenly or in
    /// blocks, and where they repeat, one's number of rows says nothing of the next one's.
    pub fn is_measured(&self) -> bool {
        let [low, first, third, shoulder, tail, high] =
            [0.02, 0.25, 0.75, 0.9, 0.98, 1.0].map(|share| self.quantile(share));
        // Where rows dwindle steadily, as over customers who joined later, 0.4 quartile ranges lie beyond the tail.
        let beyond = if self.has_lower_tail() { 0.3 } else { 0.7 };
        // A normal curve has 0.57 of them from shoulder to tail, and an even spread 0.16.
        let thins_out = tail - shoulder >= 0.3 * (third - first) && high - tail >= beyond * (third - first);
        let inner = self.tally.windows(2).filter(|pair| pair[0].0 >= low && pair[1].0 <= tail);
        let widest_gap = inner.map(|pair| pair[1].0 - pair[0].0).fold(0.0, f64::max);
        self.rows >= ENOUGH_ROWS
            && tail > low
            && thins_out
            && widest_gap <= ((tail - low) / 4.0).max(1.0)
            && self.has_smooth_counts()
    }

    /// Whether the numbers also thin out towards the bottom. The oldest IDs have the most rows, if any do.
    pub fn has_lower_tail(&self) -> bool {
        self.quantile(0.1) - self.quantile(0.0) >= 0.3 * (self.quantile(0.75) - self.quantile(0.25))
    }

    /// Whether neighbours have as many rows as each other, to within two standard errors.
    fn has_smooth_counts(&self) -> bool {
        let differs = |pair: &&[(f64, u32)]| {
            let [one, next] = [pair[0].1, pair[1].1].map(f64::from);
            let difference = (one - next).abs();
            difference * difference > 4.0 * (one + next) && difference > 0.2 * (one + next)
        };
        self.tally.windows(2).filter(differs).count() * 10 <= self.tally.len()
    }
}
