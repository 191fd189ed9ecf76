//! Evens out the classes of the training rows, by adding hits or removing non-hits.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Rows;
use crate::base::math::{self, pick};
use crate::base::problem::Result;
use crate::features::{Coding, Design, Input, Scaling};
use crate::learners::neighbours::Sieve;
use crate::sampling::Seed;
use crate::table::Codes;

const SMOTE_NEIGHBOURS: usize = 5;
/// Neighbours are sought among at most this many rows, since the time grows with their square.
const POOL_ROWS: usize = 30_000;

/// A way of evening out the classes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Resample {
    /// Adds rows between each rare row and its near neighbours, until the classes are equal.
    Smote,
    /// The neighbourhood cleaning rule: removes common rows that confuse their neighbours.
    Ncl,
    /// Removes common rows at random, until the classes are equal.
    Undersample,
}

impl Resample {
    /// The resampled rows.
    pub fn apply(self, rows: &Rows, seed: Seed) -> Result<Rows> {
        let rare_label = math::hit_rate(rows.labels()) <= 0.5;
        let (rare, common): (Vec<u32>, Vec<u32>) =
            rows.frame.all_rows().into_iter().partition(|&row| rows.labels()[row as usize] == rare_label);
        let mut kept = match self {
            Self::Smote => return smote(rows, &rare, common.len() - rare.len(), seed),
            Self::Undersample => seed.sample(&common, rare.len().max(1)),
            Self::Ncl => {
                clean(rows, rare_label, seed).map(|kept| if kept.is_empty() { common } else { kept })?
            }
        };
        kept.extend(rare);
        kept.sort_unstable();
        Ok(rows.take(&kept))
    }

    /// Roughly the nanoseconds that it takes, and by how much it multiplies the rows.
    pub fn cost(self, rows: f64, columns: f64) -> (f64, f64) {
        let neighbours = |rows: f64| rows * rows.min(POOL_ROWS as f64) * columns / 12.0;
        match self {
            Self::Smote => (neighbours(rows / 4.0), 1.5),
            Self::Ncl => (neighbours(rows), 0.9),
            Self::Undersample => (0.0, 0.5),
        }
    }
}

/// For each of `among`, its `count` nearest others among them; past [`POOL_ROWS`], within a random part of them.
fn neighbours(
    rows: &Rows,
    among: &[u32],
    count: usize,
    scaling: Scaling,
    seed: Seed,
) -> Result<Vec<Vec<u32>>> {
    let (design, parts) = (Design::fit(&rows.frame, scaling)?, among.len().div_ceil(POOL_ROWS) as u64);
    let mut found = vec![Vec::new(); among.len()];
    for part in 0..parts {
        let places: Vec<_> =
            (0..among.len() as u32).filter(|&at| seed.at(at as usize).0 % parts == part).collect();
        let pool = pick(among, &places);
        let matrix = design.matrix(&rows.frame.take(&pool));
        for (&at, nearest) in places.iter().zip(Sieve::new(&matrix).nearest(&matrix, &matrix, count, true)) {
            found[at as usize] = nearest.into_iter().map(|(_, other)| pool[other as usize]).collect();
        }
    }
    Ok(found)
}

/// Fractional numbers are interpolated. A category, a whole number or a blank comes from the nearer parent:
/// between two counts or codes there may be no like customer.
fn smote(rows: &Rows, rare: &[u32], wanted: usize, seed: Seed) -> Result<Rows> {
    let (near, mut random) =
        (neighbours(rows, rare, SMOTE_NEIGHBOURS, Scaling::Standard, seed)?, seed.random());
    // Each new row as its nearer parent, the other, and how far towards that it lies.
    let draw = |at: usize| {
        let other = near[at]
            .get(random.random_range(0..near[at].len().max(1) as u32) as usize)
            .copied()
            .unwrap_or(rare[at]);
        let along: f64 = random.random();
        if along < 0.5 { (rare[at], other, along) } else { (other, rare[at], 1.0 - along) }
    };
    let children: Vec<_> = (0..rare.len()).cycle().take(wanted).map(draw).collect();
    let mut more = rows.take(&children.iter().map(|child| child.0).collect::<Vec<_>>());
    let own_codes: Codes = (0..children.len() as u32).collect();
    for (made, source) in more
        .frame
        .inputs
        .iter_mut()
        .zip(&rows.frame.inputs)
        .filter(|(_, source)| source.coding.values.iter().any(|value| value.fract().abs() > 0.0))
    {
        let between = |&(nearer, other, along): &(u32, u32, f64)| {
            let [from, to] = [nearer, other].map(|row| source.value(row as usize));
            if to.is_nan() { from } else { from + along * (to - from) }
        };
        *made = Input::new(
            own_codes.clone(),
            Coding::new(children.iter().map(between).collect(), source.scale().clone()),
        );
    }
    Ok(rows.followed_by(&more))
}

/// The common rows that are kept: all but those outvoted by their three neighbours, and those that help outvote a rare row.
fn clean(rows: &Rows, rare_label: bool, seed: Seed) -> Result<Vec<u32>> {
    let all = rows.frame.all_rows();
    let is_common = |row: u32| rows.labels()[row as usize] != rare_label;
    let mut dropped = vec![false; all.len()];
    for (&row, near) in all.iter().zip(neighbours(rows, &all, 3, Scaling::Range, seed)?) {
        if near.iter().filter(|&&other| is_common(other) != is_common(row)).count() >= 2 {
            (if is_common(row) { vec![row] } else { near })
                .into_iter()
                .for_each(|guilty| dropped[guilty as usize] = true);
        }
    }
    Ok(all.into_iter().filter(|&row| is_common(row) && !dropped[row as usize]).collect())
}
