//! Which values of an outcome are its hits, and whether those are customers to keep or to win.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::meaning::Meaning;
use crate::table::Levels;

/// Where this share of customers or more are subscribed, it is those who are not that stand out.
const USUAL_SHARE: f64 = 0.55;

/// What the business wants of the hits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// They are leavers, to be kept.
    Keep,
    /// They are buyers, to be won.
    Win,
}

impl Goal {
    /// The goal that the outcome's name speaks of, with the values that are `hits` and the `others`.
    pub fn of(name: &str, hits: &[String], others: &[String]) -> Self {
        let named = Meaning::of_name(name);
        let meanings = |values: &[String]| {
            Vec::from_iter(values.iter().filter_map(|value| Meaning::of_value(value, named)))
        };
        let mut told = meanings(hits).into_iter().chain(meanings(others).into_iter().map(Meaning::opposite));
        let is_about_leaving = matches!(named, Some(Meaning::Leaves | Meaning::Stays));
        match told.next() {
            Some(Meaning::Leaves | Meaning::Lacks) => Self::Keep,
            None | Some(Meaning::Declines) if is_about_leaving => Self::Keep,
            _ => Self::Win,
        }
    }
}

/// The values of an outcome that are probably its hits.
pub struct LikelyHits {
    /// By level.
    pub is_hit: Vec<bool>,
    /// Whether there are just two values, or the words of every one say which side it is on.
    pub is_clear: bool,
}

impl LikelyHits {
    /// Goes by the words of the outcome's `name` and values and then, between two values, by rarity.
    pub fn of(name: &str, levels: &Levels) -> Self {
        let named = Meaning::of_name(name);
        // Beside 2, a 1 is a code and not a yes.
        let is_coded = levels.keys.iter().any(|key| key == "2");
        let meanings: Vec<_> =
            levels.labels.iter().map(|label| Meaning::of_value(label, named).filter(|_| !is_coded)).collect();
        let is_about_leaving = matches!(named, Some(Meaning::Leaves | Meaning::Stays));
        let holders =
            meanings.iter().zip(&levels.counts).filter(|(meaning, _)| **meaning != Some(Meaning::Lacks));
        let rows = f64::from(levels.counts.iter().sum::<u32>());
        let is_usual_to_hold = holders.map(|(_, &count)| f64::from(count)).sum::<f64>() >= USUAL_SHARE * rows;
        let appeal = |meaning: &Option<Meaning>| match meaning {
            Some(Meaning::Buys) if !is_about_leaving => 4,
            Some(Meaning::Leaves) => 3,
            Some(Meaning::Lacks) if is_usual_to_hold => 2,
            Some(Meaning::Yes | Meaning::Holds) => 1,
            None => 0,
            Some(_) => -1,
        };
        let appeals: Vec<_> = meanings.iter().map(appeal).collect();
        if let [first, second] = appeals[..] {
            let rank =
                |level: usize, appeal| (appeal, std::cmp::Reverse(levels.counts[level]), &levels.keys[level]);
            let is_first = rank(0, first) > rank(1, second);
            return Self { is_hit: vec![is_first, !is_first], is_clear: true };
        }
        let best = appeals.iter().copied().max().unwrap_or(0).max(1);
        let is_hit: Vec<_> = appeals.iter().map(|&appeal| appeal == best).collect();
        Self { is_clear: best >= 3 && is_hit.contains(&false) && !meanings.contains(&None), is_hit }
    }
}
