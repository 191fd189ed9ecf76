//! What the members see of a row: its features and their target statistics, as values and as bins.

use super::query::Query;
use crate::features::Scale;
use crate::model::Model;

/// Each input has a page of this many cuts, which is searched a line at a time and then within the line.
const PAGE: usize = 256;
/// Beyond every value, since numbers are clamped when read.
const BEYOND: f64 = 1e300;

/// The steps `inputs` and `bins`: the needed features, and then every member's target statistics.
pub struct Inputs {
    /// For each member, where each of its inputs is in those.
    pub of_members: Vec<Vec<usize>>,
}

impl Inputs {
    pub fn new(query: &mut Query, model: &Model, needed: &[bool]) -> Self {
        // For each input, the feature that it comes from, and where its statistic starts if it has one.
        let (mut sources, mut starts, mut cuts) = (Vec::new(), Vec::new(), Vec::new());
        let mut place_of = Vec::new();
        for (feature, &needed) in model.schema.features.iter().zip(needed) {
            place_of.push(sources.len());
            if needed {
                sources.push(sources.len());
                starts.push(-1);
                add_page(&mut cuts, &feature.scale);
            }
        }
        let (mut statistics, mut of_members) = (vec![0.0], Vec::new());
        for (_, member) in &model.head().blend.members {
            let mut places: Vec<_> = member.inputs.iter().map(|&input| place_of[input]).collect();
            for statistic in &member.statistics {
                let source = std::mem::replace(&mut places[statistic.input], sources.len());
                sources.push(source);
                starts.push(statistics.len() as i32);
                statistics.extend_from_slice(&statistic.coding.values);
                add_page(&mut cuts, &statistic.coding.scale);
            }
            of_members.push(places);
        }
        if sources.is_empty() {
            query.step("inputs", "array{double{0}}", &[]);
            query.step("bins", "array{0}", &[]);
            return Self { of_members };
        }

        let [sources, starts] = [query.positions(&sources), query.integers(&starts)];
        let [statistics, cuts] = [query.doubles(&statistics), query.doubles(&cuts)];
        query.step(
            "inputs",
            "each{$0; CASE WHEN $1[i] < 0 THEN features[v] ELSE $2[first{} + $1[i] + int{features[v]}] END}",
            &[&sources, &starts, &statistics],
        );
        // A bin is the number of cuts below the value, and a null is above none.
        query.step(
            "lines",
            "each{inputs; 16 * int{sum{1; 15; CASE WHEN $0[int{256 * (i - first{}) + 16 * k - 1 + first{}}] < v THEN 1 ELSE 0 END; 0}}}",
            &[&cuts],
        );
        query.step(
            "bins",
            "each{lines; v + int{sum{0; 14; CASE WHEN $0[int{256 * (i - first{}) + v + k + first{}}] < inputs[i] THEN 1 ELSE 0 END; 0}}}",
            &[&cuts],
        );
        Self { of_members }
    }
}

/// Adds the cuts of which as many are below a value as [`Scale::bin`] gives.
fn add_page(cuts: &mut Vec<f64>, scale: &Scale) {
    let end = cuts.len() + PAGE;
    match scale {
        Scale::Number(own) => {
            cuts.push(-BEYOND);
            cuts.extend_from_slice(own);
        }
        Scale::Category(levels) => (0..PAGE.min(*levels)).for_each(|level| cuts.push(level as f64)),
    }
    cuts.resize(end, BEYOND);
}
