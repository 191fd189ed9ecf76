//! Says where a new file differs from the training file, and stays quiet about what chance explains.

use super::census::Counts;
use crate::base::problem::{Problem, percent};
use crate::features::{BLANK, Feature, OTHER, Reading, Scale};
use crate::problem;

/// The population stability index from which a shift matters, beyond what the sample sizes add to it.
const NOTABLE_INDEX: f64 = 0.1;
/// Fewer values than this show nothing about a distribution, unless they lie far out.
const FEWEST_VALUES: f64 = 30.0;

/// The notices for one feature, whose rows in the new file are `found`.
pub fn notices(feature: &Feature, found: &Counts) -> Vec<Problem> {
    if found.bins.is_empty() {
        return Vec::new();
    }
    let counts = [feature.counts.clone(), found.bins.clone()]
        .map(|counts| counts.into_iter().map(f64::from).collect::<Vec<_>>());
    let rows = counts.each_ref().map(|counts| counts.iter().sum::<f64>().max(1.0));
    let (name, mut notices) = (&feature.name, Vec::new());
    let shares = |bin: usize| [0, 1].map(|file| counts[file][bin] / rows[file]);
    let has_grown = |bin: usize| {
        let [before, now] = shares(bin);
        let pooled = (counts[0][bin] + counts[1][bin]) / (rows[0] + rows[1]);
        let noise = (pooled * (1.0 - pooled) * (1.0 / rows[0] + 1.0 / rows[1])).sqrt();
        now > before + (0.6 * before).min(0.15) && now - before > 4.0 * noise && counts[1][bin] >= 5.0
    };

    let blanks_are_new =
        counts[0][BLANK] == 0.0 && (rows[1] / (rows[0] + rows[1])).powf(counts[1][BLANK]) < 0.005;
    if blanks_are_new || has_grown(BLANK) {
        let [before, now] = shares(BLANK).map(percent);
        notices.push(problem!("drift-blanks", "“{column}” is blank in {count|# row|# rows}, {now} of this file against {before} in training. Check the export.", column = name, count = counts[1][BLANK] as u32, now = now, before = before));
    }
    // Rare values are not kept in a model, so where training had some, only a rise in their share tells of new ones.
    if matches!(feature.scale, Scale::Category(_))
        && counts[1][OTHER] > 0.0
        && (counts[0][OTHER] == 0.0 || has_grown(OTHER))
    {
        notices.push(problem!(
            "new-category",
            "In “{column}”, {count|# row has|# rows have} a value that was rare or absent in training, such as “{value}”. They are scored as rare values are.",
            column = name, count = counts[1][OTHER] as u32, value = found.unknown.as_deref().unwrap_or_default(),
        ));
    }
    notices.extend(shift(feature, found, &counts));
    // Totals and tenure from a log grow with the log itself; only its recent windows tell of a change.
    notices.retain(|notice| !found.accumulates || notice.code == "new-category");
    notices
}

fn shift(feature: &Feature, found: &Counts, counts: &[Vec<f64>; 2]) -> Option<Problem> {
    let first = if let Scale::Category(_) = feature.scale { OTHER + 1 } else { BLANK + 1 };
    let filled = counts.each_ref().map(|counts| counts[first..].iter().sum::<f64>());
    if filled[0].min(filled[1]) < FEWEST_VALUES {
        let has_range = matches!(&feature.scale, Scale::Number(cuts) if cuts.len() > 1);
        return (has_range && lie_far_out(&counts[0][first..], &counts[1][first..]))
            .then(|| shifted_numbers(feature, found));
    }
    // Neighbouring bins are joined into about ten groups; a common level or value stands alone.
    let mut groups = vec![[0.0; 2]];
    for pair in counts[0]
        .iter()
        .zip(&counts[1])
        .skip(first)
        .map(|(before, now)| [before / filled[0], now / filled[1]])
    {
        let last = groups.len() - 1;
        if groups[last][0] >= 0.08 || (pair[0] >= 0.08 && groups[last][0] > 0.0) {
            groups.push(pair)
        } else {
            groups[last] = [groups[last][0] + pair[0], groups[last][1] + pair[1]]
        }
    }
    let noise = 1.0 / filled[0] + 1.0 / filled[1];
    let index: f64 = groups
        .iter()
        .map(|[before, now]| (now - before) * ((now + noise / 2.0) / (before + noise / 2.0)).ln())
        .sum();
    // With no shift, the index is `noise` times a chi-square; this is its one-in-a-million bound.
    if index < NOTABLE_INDEX + noise * (groups.len() as f64 * 2.0 + 26.0) {
        return None;
    }

    let name = &feature.name;
    let changes =
        (first..counts[0].len()).map(|bin| -(counts[1][bin] / filled[1] - counts[0][bin] / filled[0]).abs());
    let changed = first + crate::base::math::position_of_least(changes);
    let label = match (&feature.reading, &feature.scale) {
        (Reading::Category(levels), _) => levels.get(changed - first)?.1.clone(),
        (_, Scale::Number(cuts)) if cuts.len() == 1 => found
            .tally()
            .iter()
            .find(|&&(value, _)| feature.scale.bin(value) == changed)
            .map_or(String::new(), |(value, _)| value.to_string()),
        (_, Scale::Number(cuts)) if !cuts.is_empty() => return Some(shifted_numbers(feature, found)),
        _ => return None,
    };
    let [before, now] = [0, 1].map(|file| percent(counts[file][changed] / filled[file]));
    Some(problem!(
        "drift-mix",
        "The mix of “{column}” has changed: “{value}” was {before} of the customers in training and is {now} now. The probabilities may be less accurate.",
        column = name,
        value = label,
        before = before,
        now = now
    ))
}

/// Whether half or more of a few `new` values lie further to one side of the `learnt` ones than chance allows. Both are by bin.
fn lie_far_out(learnt: &[f64], new: &[f64]) -> bool {
    const LEAST_LOG_CHANCE: f64 = -12.5;
    let [learnt_rows, new_rows] = [learnt, new].map(|counts| counts.iter().sum::<f64>());
    let is_far = |bins: Vec<usize>| {
        let mut beyond = [0.0; 2];
        bins.into_iter().any(|bin| {
            beyond = [beyond[0] + learnt[bin], beyond[1] + new[bin]];
            // The chance that some `beyond[1]` of the new values are all this far out, had both files one source.
            let log_chance = (0..beyond[1] as u32).map(f64::from).map(|placed| {
                ((new_rows - placed) / (placed + 1.0) * (beyond[0] + placed + 1.0)
                    / (learnt_rows + placed + 1.0))
                    .ln()
            });
            new[bin] > 0.0 && 2.0 * beyond[1] >= new_rows && log_chance.sum::<f64>() < LEAST_LOG_CHANCE
        })
    };
    new_rows < FEWEST_VALUES && (is_far((0..new.len()).collect()) || is_far((0..new.len()).rev().collect()))
}

/// A change of unit multiplies every quantile by one factor; anything else is a shift.
fn shifted_numbers(feature @ Feature { name, scale, .. }: &Feature, found: &Counts) -> Problem {
    let before = feature.tally();
    let now = found.tally();
    const SHARES: [f64; 6] = [0.5, 0.3, 0.7, 0.9, 0.1, 0.97];
    let quantiles =
        SHARES.map(|share| [&before, &now].map(|tally| crate::base::cuts::quantile(tally, share)));
    let ratios: Vec<_> =
        quantiles.iter().filter(|[_, now]| *now != 0.0).map(|[before, now]| now / before).collect();
    let shown = |value: f64| format!("{value:.2e}").parse::<f64>().unwrap_or(value).to_string();
    match ratios[..] {
        [factor, _, ..]
            if factor > 0.0
                && !(0.4..2.5).contains(&factor)
                && ratios.iter().all(|ratio| (0.6..1.6).contains(&(ratio / factor))) =>
        {
            problem!(
                "drift-units",
                "The values of “{column}” are about {factor} times those in training, as if the unit had changed. Convert them back, or the scores will be wrong.",
                column = name,
                factor = shown(factor),
            )
        }
        _ => {
            // The middle, unless it has stayed in its bin.
            let moved =
                quantiles.iter().position(|&[before, now]| scale.bin(before) != scale.bin(now)).unwrap_or(0);
            problem!(
                "drift-shifted",
                "The values of “{column}” have shifted: the lowest {share} of customers reached about {before} in training, and reach {now} now. The probabilities may be less accurate.",
                column = name,
                share = percent(SHARES[moved]),
                before = shown(quantiles[moved][0]),
                now = shown(quantiles[moved][1]),
            )
        }
    }
}
