//! How the outcome moves with each of the columns that matter most.

use std::cmp::Reverse;

use serde::Serialize;
use tsify::Tsify;

use super::profile::{Profile, Tally};
use super::subject::{Share, Subject};
use crate::features::{BLANK, FeatureKind, OTHER, Reading};

const MOST_RANGES: usize = 8;
const MOST_LEVELS: usize = 10;

/// The outcome by the value of one column, among the file's rows.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Driver {
    /// The column.
    pub column: String,
    /// What its values are.
    pub kind: FeatureKind,
    /// Its ranges in order, or its commonest values by hit rate; then the rest and the blanks.
    pub bands: Vec<Band>,
}

/// The customers with one value, or in one range.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Band {
    /// For a category, the value.
    pub value: Option<String>,
    /// For a number, the least and the greatest value, or a round number just beyond one that few customers have.
    pub range: Option<(f64, f64)>,
    /// Whether these are the blanks. With no value or range either, they are the rarer values together.
    pub blank: bool,
    /// How they did.
    #[serde(flatten)]
    pub outcome: Share,
}

impl Driver {
    /// The driver for the feature at this place.
    pub fn new(subject: &Subject, at: usize) -> Self {
        let feature = &subject.inputs.schema.features[at];
        let profile = Profile::new(subject, at);
        let mut parts = match &feature.reading {
            Reading::Category(levels) => by_level(&profile, levels),
            _ => by_range(&profile),
        };
        parts.push((Band { blank: true, ..Band::default() }, profile.bins[BLANK]));
        // A band of a customer or two would show their outcomes, and teach nothing.
        parts.retain(|(_, tally)| tally.crowd.is_anonymous());
        let all = Tally::of(&profile.bins).classes;
        let bands = parts
            .into_iter()
            .map(|(band, tally)| Band { outcome: subject.share(tally.classes, all), ..band });
        Self { column: feature.name.clone(), kind: feature.kind(), bands: bands.collect() }
    }
}

/// The commonest levels by falling hit rate, and then the rest together.
fn by_level(profile: &Profile, levels: &[(String, String)]) -> Vec<(Band, Tally)> {
    let bins = &profile.bins;
    let (mut named, mut rest): (Vec<_>, Vec<_>) =
        (OTHER..bins.len()).partition(|&level| level != OTHER && bins[level].crowd.is_anonymous());
    named.sort_by_key(|&level| Reverse(bins[level].rows()));
    rest.extend(named.drain(named.len().min(MOST_LEVELS)..));
    let rate = |level: usize| f64::from(bins[level].classes[1]) / f64::from(bins[level].rows());
    named.sort_by(|&a, &b| rate(b).total_cmp(&rate(a)));
    let band = |level: usize| {
        (Band { value: Some(levels[level - OTHER - 1].1.clone()), ..Band::default() }, bins[level])
    };
    named
        .into_iter()
        .map(band)
        .chain([(Band::default(), Tally::of(rest.iter().map(|&level| &bins[level])))])
        .collect()
}

/// Ranges of about equal count, or each bin by itself if they are few.
fn by_range(profile: &Profile) -> Vec<(Band, Tally)> {
    let bins = &profile.bins;
    let rows = Tally::of(&bins[1..]).rows();
    let mut passed = 0;
    let with_range = |bin: usize| {
        passed += bins[bin].rows();
        let middle = f64::from(passed - bins[bin].rows() / 2) / f64::from(rows + 1);
        (bin, if bins.len() <= MOST_RANGES + 1 { bin } else { (middle * MOST_RANGES as f64) as usize })
    };
    let ranges: Vec<_> = profile.filled().map(with_range).collect();
    let band = |members: &[(usize, usize)]| {
        let (first, last) = (members[0].0, members[members.len() - 1].0);
        let range = Some((profile.lower_bound(first), profile.upper_bound(last)));
        (Band { range, ..Band::default() }, Tally::of(&bins[first..=last]))
    };
    ranges.chunk_by(|(_, a), (_, b)| a == b).map(band).collect()
}
