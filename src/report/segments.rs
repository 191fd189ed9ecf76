//! A few groups of customers, each described by up to three conditions, whose hit rate stands out.
//!
//! A small tree is grown on half the rows and its leaves are measured on the other half, so a group that
//! stood out by chance is not shown.

use serde::Serialize;
use tsify::Tsify;

use crate::base::math::pick;
use crate::base::sorting::Sorting;
use crate::features::{BLANK, FeatureKind, OTHER, Reading, Scale, Schema};
use crate::learners::trees::Node;
use crate::learners::{Cart, Fitted, Learn, Training};
use crate::report::drivers::Share;
use crate::sampling::Seed;
use crate::training::dataset::Rows;

const MOST_ROWS: usize = 100_000;
const MOST_HIGH: usize = 4;

/// Customers who meet all of some conditions.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Segment {
    /// One for each column.
    pub conditions: Vec<Condition>,
    /// About how many of the training customers they are.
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

/// The segments well above the base rate, the highest first, and then the lowest one. They use only the `needed` features.
pub fn segments(schema: &Schema, needed: &[bool], data: &Rows, known: &[u32], shift: f64) -> Vec<Segment> {
    let features: Vec<_> = (0..schema.features.len())
        .filter(|&at| needed[at] && !schema.features[at].scale.is_many_valued())
        .collect();
    let halves = data.population().holdout(&Seed(0).sample(known, MOST_ROWS), 0.5, Seed(0));
    let [learning, testing] = [&halves.train, &halves.test].map(|rows| Rows {
        frame: data.frame.select(&features).take(rows),
        labels: pick(&data.labels, rows),
        groups: Vec::new(),
    });
    let training = Training {
        frame: &learning.frame,
        labels: &learning.labels,
        groups: &[],
        watched: None,
        seed: Seed(0),
        progress: &|_| {},
    };
    let Ok(Fitted::Trees(grown)) =
        Cart { depth: 3, min_leaf: (learning.frame.rows / 33).max(20) }.fit(&training).map(|fit| fit.fitted)
    else {
        return Vec::new();
    };
    let tree = &grown.trees[0];

    let (bins, mut counts) = (
        testing.frame.inputs.iter().map(|input| input.bins()).collect::<Vec<_>>(),
        vec![[0; 2]; tree.nodes.len()],
    );
    tree.route(&bins, 0..testing.frame.rows.div_ceil(crate::features::BLOCK), |first, leaves| {
        leaves
            .iter()
            .zip(&testing.labels[first..])
            .for_each(|(&leaf, &hit)| counts[leaf as usize][usize::from(hit)] += 1);
    });
    let all = [0, 1].map(|class| counts.iter().map(|counts| counts[class]).sum());
    // For each node, the inputs asked about on the way, each with the bins that are still in.
    let mut paths = vec![Vec::<(usize, Vec<usize>)>::new(); tree.nodes.len()];
    let mut leaves = Vec::new();
    for (at, node) in tree.nodes.iter().enumerate() {
        let Node::Split { input, rule, left } = *node else {
            let outcome = Share::new(counts[at], all, shift);
            let conditions =
                paths[at].iter().map(|(feature, bins)| condition(schema, data, *feature, bins)).collect();
            leaves.push(Segment {
                conditions,
                customers: (outcome.share * known.len() as f64).round() as usize,
                outcome,
            });
            continue;
        };
        for side in [0, 1] {
            let (mut path, feature) = (paths[at].clone(), features[input as usize]);
            if path.iter().all(|(asked, _)| *asked != feature) {
                path.push((feature, (0..schema.features[feature].scale.bins()).collect()));
            }
            path.iter_mut()
                .filter(|(asked, _)| *asked == feature)
                .for_each(|(_, bins)| bins.retain(|&bin| usize::from(rule.goes_right(bin as u8)) == side));
            paths[left as usize + side] = path;
        }
    }
    leaves.order_by_number(|leaf| -leaf.outcome.rate);
    let base = Share::new(all, all, shift).rate;
    let lowest = leaves.pop_if(|last| last.outcome.high < base * 0.95);
    leaves.into_iter().filter(|leaf| leaf.outcome.low > base * 1.05).take(MOST_HIGH).chain(lowest).collect()
}

fn condition(schema: &Schema, data: &Rows, at: usize, bins: &[usize]) -> Condition {
    let feature = &schema.features[at];
    let filled = bins.strip_prefix(&[BLANK]).unwrap_or(bins);
    let blanks = if filled.is_empty() {
        "only"
    } else if filled.len() < bins.len() && feature.counts[BLANK] > 0 {
        "too"
    } else {
        "no"
    };
    let mut condition = Condition {
        column: feature.name.clone(),
        kind: feature.kind(),
        at_least: None,
        at_most: None,
        values: Vec::new(),
        blanks,
    };
    if let (Scale::Number(_), Some(&first), Some(&last)) = (&feature.scale, filled.first(), filled.last()) {
        // Values that occur read better than the cuts between them.
        let inside = || {
            data.frame.inputs[at]
                .coding
                .values
                .iter()
                .copied()
                .filter(|&value| (first..=last).contains(&feature.scale.bin(value)))
        };
        condition.at_least = inside().reduce(f64::min).filter(|_| first > 1);
        condition.at_most = inside().reduce(f64::max).filter(|_| last + 1 < feature.scale.bins());
    } else if let Reading::Category(levels) = &feature.reading {
        condition.values =
            filled.iter().filter_map(|level| Some(levels[level.checked_sub(OTHER + 1)?].1.clone())).collect();
    }
    condition
}
