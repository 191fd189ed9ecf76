//! A few groups of customers, each described by up to three conditions, whose hit rate stands out.
//!
//! A small tree is grown on half the rows and its leaves are checked on the other half, so a group that
//! stood out by chance is not shown. Those that pass are then counted in the whole file.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::profile::Profile;
use super::subject::{Share, Subject};
use crate::base::privacy::Crowd;
use crate::features::{BLANK, FeatureKind, OTHER, Reading};
use crate::learners::trees::{Node, Tree};
use crate::learners::{Cart, Fitted, Learn, Training};
use crate::sampling::Seed;

const MOST_ROWS: usize = 100_000;
const MOST_HIGH: usize = 4;

/// Customers who meet all of some conditions.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Segment {
    /// One for each column.
    pub conditions: Vec<Condition>,
    /// How many customers of the file they are.
    pub customers: usize,
    /// How they did.
    #[serde(flatten)]
    pub outcome: Share,
}

/// The values of one column that a segment has.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// The column.
    pub column: String,
    /// What its values are.
    pub kind: FeatureKind,
    /// For a number, the least value, if there is a lower bound.
    pub at_least: Option<f64>,
    /// For a number, the greatest value, if there is an upper bound.
    pub at_most: Option<f64>,
    /// For a category, the values.
    pub values: Vec<String>,
    /// Whether blanks are in: `"only"` if nothing else is.
    #[tsify(type = "\"no\" | \"too\" | \"only\"")]
    pub blanks: &'static str,
}

/// The bins of one feature that a leaf's rows may be in.
#[derive(Clone)]
struct Filter {
    feature: usize,
    allowed: Vec<bool>,
}

/// The segments well above the base rate, the highest first, and then the lowest one. They use only the `needed` features.
pub fn find(subject: &Subject, needed: &[bool]) -> Vec<Segment> {
    let Subject { inputs, data, .. } = subject;
    let features: Vec<_> = (0..inputs.schema.features.len())
        .filter(|&at| needed[at] && !inputs.schema.features[at].scale.is_many_valued())
        .collect();
    let halves = data.population().holdout(&Seed(0).sample(&inputs.known, MOST_ROWS), 0.5, Seed(0));
    let Some(tree) = grow(subject, &features, &halves.train) else { return Vec::new() };

    let mut leaves = leaves(subject, &tree, &features);
    let mut profiles = FxHashMap::default();
    for filter in leaves.iter_mut().flatten() {
        let profile = profiles.entry(filter.feature).or_insert_with(|| Profile::new(subject, filter.feature));
        filter.keep_nameable(subject, profile);
    }
    let all = subject.classes(&inputs.known);
    let segment = |filters: &Vec<Filter>| {
        let rows = members(subject, filters, &inputs.known);
        let crowd: Crowd = rows.iter().map(|&row| data.groups[row as usize]).collect();
        crowd.is_anonymous().then(|| Segment {
            conditions: filters
                .iter()
                .map(|filter| filter.condition(subject, &profiles[&filter.feature]))
                .collect(),
            customers: subject.customers.among(&rows),
            outcome: subject.share(subject.classes(&rows), all),
        })
    };
    let mut segments: Vec<_> =
        standing_out(subject, leaves, &halves.test).iter().filter_map(segment).collect();
    segments.sort_by(|a, b| b.outcome.rate.total_cmp(&a.outcome.rate));
    segments
}

fn grow(subject: &Subject, features: &[usize], rows: &[u32]) -> Option<Tree> {
    let training = Training {
        frame: &subject.data.frame.select(features).take(rows),
        targets: &subject.data.targets.take(rows),
        groups: &[],
        watched: None,
        seed: Seed(0),
        progress: &|_| {},
    };
    let fit = Cart { depth: 3, min_leaf: (rows.len() / 33).max(20) }.fit(&training).ok()?;
    let Fitted::Trees(mut grown) = fit.fitted else { return None };
    grown.trees.pop()
}

/// The filters of each leaf of a `tree` on these `features`.
fn leaves(subject: &Subject, tree: &Tree, features: &[usize]) -> Vec<Vec<Filter>> {
    let mut paths = vec![Vec::<Filter>::new(); tree.nodes.len()];
    let mut leaves = Vec::new();
    for (at, node) in tree.nodes.iter().enumerate() {
        let mut path = std::mem::take(&mut paths[at]);
        let Node::Split { input, rule, left } = *node else {
            leaves.push(path);
            continue;
        };
        let feature = features[input as usize];
        let place = path.iter().position(|filter| filter.feature == feature).unwrap_or(path.len());
        if place == path.len() {
            path.push(Filter {
                feature,
                allowed: vec![true; subject.data.frame.inputs[feature].scale().bins()],
            });
        }
        for goes_right in [false, true] {
            let child = &mut paths[left as usize + usize::from(goes_right)];
            child.clone_from(&path);
            for (bin, allowed) in child[place].allowed.iter_mut().enumerate() {
                *allowed &= rule.goes_right(bin as u8) == goes_right;
            }
        }
    }
    leaves
}

/// The highest `leaves` and the lowest, if their hit rates among `rows` differ from that of all beyond chance.
fn standing_out(subject: &Subject, leaves: Vec<Vec<Filter>>, rows: &[u32]) -> Vec<Vec<Filter>> {
    let all = subject.classes(rows);
    let average = subject.share(all, all).rate;
    let measured = |filters: Vec<Filter>| {
        (subject.share(subject.classes(&members(subject, &filters, rows)), all), filters)
    };
    let mut leaves: Vec<_> = leaves.into_iter().map(measured).filter(|(share, _)| share.rows > 0).collect();
    leaves.sort_by(|(a, _), (b, _)| b.rate.total_cmp(&a.rate));
    let lowest = leaves.pop_if(|(share, _)| share.high < average * 0.95);
    let highest = leaves.into_iter().filter(|(share, _)| share.low > average * 1.05).take(MOST_HIGH);
    highest.chain(lowest).map(|(_, filters)| filters).collect()
}

/// Those of `rows` that pass all `filters`.
fn members(subject: &Subject, filters: &[Filter], rows: &[u32]) -> Vec<u32> {
    let mut members = rows.to_vec();
    for Filter { feature, allowed } in filters {
        let bins = subject.data.frame.inputs[*feature].bins();
        members.retain(|&row| allowed[usize::from(bins[row as usize])]);
    }
    members
}

impl Filter {
    /// Leaves out the levels that a condition may not name, so that it describes exactly the rows that are counted.
    fn keep_nameable(&mut self, subject: &Subject, profile: &Profile) {
        if let Reading::Category(_) = subject.inputs.schema.features[self.feature].reading {
            for (level, allowed) in self.allowed.iter_mut().enumerate().skip(OTHER) {
                *allowed &= level != OTHER && profile.bins[level].crowd.is_anonymous();
            }
        }
    }

    fn condition(&self, subject: &Subject, profile: &Profile) -> Condition {
        let feature = &subject.inputs.schema.features[self.feature];
        let inside: Vec<_> = profile.filled().filter(|&bin| self.allowed[bin]).collect();
        let blanks = match self.allowed[BLANK] && profile.bins[BLANK].rows() > 0 {
            true if inside.is_empty() => "only",
            true => "too",
            false => "no",
        };
        let mut condition = Condition {
            column: feature.name.clone(),
            kind: feature.kind(),
            at_least: None,
            at_most: None,
            values: Vec::new(),
            blanks,
        };
        if let Reading::Category(levels) = &feature.reading {
            condition.values = inside.iter().map(|level| levels[level - OTHER - 1].1.clone()).collect();
        } else if let (Some(&first), Some(&last)) = (inside.first(), inside.last()) {
            condition.at_least = (profile.filled().next() < Some(first)).then(|| profile.lower_bound(first));
            condition.at_most =
                (profile.filled().next_back() > Some(last)).then(|| profile.upper_bound(last));
        }
        condition
    }
}
