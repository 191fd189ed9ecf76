//! Examines one column alone: how well it ranks, what it is called, and who has which of its values.

use super::purity::{Counts, Standard};
use super::strength::Sample;
use crate::base::problem::{Problem, percent};
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::question::Outcome;
use crate::question::meaning::{self, Meaning};
use crate::table::Column;

/// A column whose AUC alone reaches this is left out.
const DECISIVE_AUC: f64 = 0.985;
/// One that reaches this is pointed out, or left out if it is also named for the outcome.
const SUSPICIOUS_AUC: f64 = 0.95;
/// A column that is named as a model's score is one if it ranks this well.
const SCORE_AUC: f64 = 0.6;
const HITS: usize = 1;

/// What is wrong with a column.
pub enum Finding {
    /// It must be left out.
    Leak(Problem),
    /// It may be honest, but deserves a look.
    Suspicious(Problem),
}

/// Examines columns against one outcome.
pub struct Examiner<'a> {
    sample: Sample<'a>,
    outcome: &'a str,
}

/// One column's cells, gathered into its different values.
struct Profile<'a> {
    name: &'a str,
    values: Vec<Value<'a>>,
    is_ordered: bool,
    auc: f64,
}

struct Value<'a> {
    text: &'a str,
    counts: Counts,
    is_blank: bool,
    /// Blank, zero, no or the like.
    is_nothing: bool,
}

impl<'a> Examiner<'a> {
    /// Rows of one of `groups` count as one customer's.
    pub fn new(outcome: &'a Outcome, groups: &[u32]) -> Self {
        Self { sample: Sample::new(&outcome.known, &outcome.labels, groups), outcome: &outcome.target.column }
    }

    /// The column's fault, if it has one.
    pub fn examine(&self, column: &Column) -> Option<Finding> {
        let totals = self.sample.totals;
        // With a hit or two, some column always separates them by chance.
        if totals.0.contains(&0)
            || Counts([0, totals.0[HITS]]).surprise(totals) < Standard::STRICT.surprise + 2.0
        {
            return None;
        }
        let profile = self.profile(column);
        let by_presence = || [HITS, 1 - HITS].into_iter().find_map(|class| self.by_presence(&profile, class));
        let leak = self.by_strength(&profile).or_else(by_presence).or_else(|| self.by_value(&profile));
        leak.map(Finding::Leak).or_else(|| self.suspicion(&profile).map(Finding::Suspicious))
    }

    fn profile<'c>(&self, column: &'c Column) -> Profile<'c> {
        let by_code = self.sample.by_code(column);
        let is_ordered = matches!(column.notation, Notation::Number(..) | Notation::Date(..));
        let (values, auc) = if is_ordered {
            let numbers = column.values(column.notation);
            let value = |(text, (&number, &counts)): (_, (&f64, _))| Value {
                text,
                counts,
                is_blank: number.is_nan(),
                is_nothing: number.is_nan() || number == 0.0,
            };
            let values = column.dictionary.iter().zip(numbers.iter().zip(&by_code)).map(value).collect();
            (values, self.sample.auc_of_values(column, &numbers, &by_code))
        } else {
            let levels = column.levels();
            let buckets: Vec<_> =
                levels.of_code.iter().map(|level| level.map_or(0, |level| level + 1)).collect();
            let mut values: Vec<Value> = Vec::new();
            values.resize_with(levels.keys.len() + 1, || Value {
                text: "",
                counts: Counts::default(),
                is_blank: true,
                is_nothing: true,
            });
            for ((text, &bucket), &counts) in column.dictionary.iter().zip(&buckets).zip(&by_code) {
                let value = &mut values[bucket as usize];
                if bucket > 0 && value.is_blank {
                    let is_nothing = words::means_nothing(text) || words::yes_no(text) == Some(false);
                    *value = Value { text, is_blank: false, is_nothing, ..*value };
                }
                value.counts = value.counts + counts;
            }
            (values, self.sample.auc_of_buckets(column, &buckets))
        };
        Profile { name: &column.name, values, is_ordered, auc }
    }

    /// Whether it ranks too well, or well for something named as a prediction.
    fn by_strength(&self, &Profile { name, auc, .. }: &Profile) -> Option<Problem> {
        let shown = format!("{auc:.3}");
        if auc >= DECISIVE_AUC || (auc >= SUSPICIOUS_AUC && speaks_of_outcome(name)) {
            return Some(problem!(
                "leak",
                "“{column}” was left out: alone it all but gives the outcome away (AUC {auc}), so it was probably recorded afterwards. Keep it only if it is known beforehand.",
                column = name,
                auc = shown
            ));
        }
        (auc >= SCORE_AUC && meaning::names_prediction(name, self.outcome)).then(|| problem!(
            "leak-score",
            "“{column}” was left out: it looks like an earlier model's score (AUC {auc}), which may have been fitted to these same outcomes. Keep it only if it was worked out beforehand.",
            column = name,
            auc = shown
        ))
    }

    /// Whether only rows of `class` have something in the column, or only they have nothing.
    fn by_presence(&self, profile: &Profile, class: usize) -> Option<Problem> {
        let totals = self.sample.totals;
        let is_worded = speaks_of_outcome(profile.name);
        // A reason, a date or an amount records an event. A flag may as well be a trait.
        let is_record = profile
            .values
            .iter()
            .filter(|value| !value.is_nothing && value.counts.rows() > 0)
            .nth(2)
            .is_some();
        // It is ordinary for some kind of customer never to be a hit, so for the common class less will do as proof.
        let is_rare = class == HITS || totals.0[class] < totals.0[1 - class];
        let is_pure = |counts: Counts, standards: &[(bool, Standard)]| {
            let mut standards = standards.iter().chain(
                [&(true, Standard::WORDED)].into_iter().filter(|_| is_worded && (is_rare || is_record)),
            );
            standards.any(|&(applies, standard)| applies && counts.are_only(class, totals, standard))
        };

        // Among reasons, one such as "Still a customer" stands for none.
        let usual =
            profile.values.iter().max_by_key(|value| value.counts.0[1 - class]).map(|value| value.text);
        let is_reasons = !profile.is_ordered && profile.values.len() > 4;
        let unusual = profile.count(|value| is_reasons && Some(value.text) != usual && !value.is_blank);
        let filled = profile.count(|value| !value.is_blank && (profile.is_ordered || !value.is_nothing));
        let something = profile.count(|value| !value.is_nothing);
        let is_filled_after = [
            (
                filled,
                vec![
                    (is_rare, Standard::STRICT),
                    (is_record, Standard::STRICT.covering(0.3)),
                    (is_record, Standard::BROAD),
                ],
            ),
            (something, vec![(is_rare, Standard::STRICT), (is_record, Standard::STRICT.covering(0.6))]),
            (unusual, vec![(is_rare, Standard::STRICT), (true, Standard::BROAD.covering(0.6))]),
        ];
        if let Some((counts, _)) =
            is_filled_after.iter().find(|(counts, standards)| is_pure(*counts, standards))
        {
            return Some(problem!(
                "leak-filled",
                "“{column}” was left out: it has a value in {count} rows, nearly all with one outcome, so it was probably filled in afterwards. Keep it only if it is known beforehand.",
                column = profile.name,
                count = counts.rows()
            ));
        }
        let blank = profile.count(|value| value.is_blank);
        let nothing = profile.count(|value| value.is_nothing);
        let is_cleared_after =
            [(blank, Standard::STRICT), (blank, Standard::BROAD), (nothing, Standard::STRICT.covering(0.3))];
        let (counts, _) = is_cleared_after
            .into_iter()
            .find(|&(counts, standard)| is_rare && counts.are_only(class, totals, standard))?;
        Some(problem!(
            "leak-blank",
            "“{column}” was left out: it is blank or zero in {count} rows, nearly all with one outcome, so it was probably cleared afterwards. Keep it only if it is known beforehand.",
            column = profile.name,
            count = counts.rows()
        ))
    }

    /// Whether some of its values are the outcome under another name, as a plan called "Cancelled" is.
    fn by_value(&self, profile: &Profile) -> Option<Problem> {
        // The end of an honest scale is nearly pure too, and so is the "success" of an earlier campaign.
        const NUMBER: Standard = Standard { exceptions: 0.002, ..Standard::STRICT.covering(0.35) };
        const LABEL: Standard = Standard::STRICT.covering(0.2);
        const WORDED: Standard = Standard { exceptions: 0.03, precision: 0.9, ..Standard::WORDED };
        let totals = self.sample.totals;
        let pure = |class: usize, standard: Standard, is_chosen: fn(&Value) -> bool| {
            // Labels may be pure together. A number must be so alone.
            let each = if profile.is_ordered { standard } else { standard.covering(0.02) };
            let mut values = profile
                .values
                .iter()
                .filter(|value| value.counts.are_only(class, totals, each) && is_chosen(value));
            let together: Counts = values.clone().map(|value| value.counts).sum();
            values.next().filter(|_| together.are_only(class, totals, standard))
        };
        let is_worded = |value: &Value| {
            matches!(Meaning::of(value.text), Some(Meaning::Leaves | Meaning::Buys | Meaning::Declines))
        };
        let value = if profile.is_ordered {
            pure(HITS, NUMBER, |_| true)
        } else {
            pure(HITS, LABEL, |_| true)
                .or_else(|| pure(HITS, WORDED, is_worded))
                .or_else(|| pure(1 - HITS, Standard::STRICT.covering(0.1), is_worded))
        }?;
        Some(problem!(
            "leak-value",
            "“{column}” was left out: where it is “{value}”, nearly every customer has the same outcome, so it was probably changed afterwards. Keep it only if it is known beforehand.",
            column = profile.name,
            value = value.text
        ))
    }

    fn suspicion(&self, profile: &Profile) -> Option<Problem> {
        let (name, totals) = (profile.name, self.sample.totals);
        if profile.auc >= SUSPICIOUS_AUC {
            return Some(problem!(
                "suspicious-column",
                "“{column}” alone predicts the outcome unusually well (AUC {auc}). Check that it is known before the outcome, and leave it out if not.",
                column = name,
                auc = format!("{:.3}", profile.auc)
            ));
        }
        let holds_all_hits = |Counts([others, hits]): Counts| {
            hits == totals.0[HITS] && hits >= 30 && others * 5 <= totals.0[1 - HITS]
        };
        if let Some(step) = profile.values.iter().find(|value| holds_all_hits(value.counts)) {
            return Some(problem!(
                "suspicious-step",
                "Every hit has “{value}” in “{column}”, and few others do, so it may be a step on the way to the outcome. Check that it is known beforehand, and leave it out if not.",
                column = name,
                value = step.text,
            ));
        }
        let standard = Standard { precision: 0.99, ..Standard::STRICT.covering(0.1) };
        let telling = profile.values.iter().find(|value| value.counts.are_only(HITS, totals, standard))?;
        Some(problem!(
            "suspicious-value",
            "Where “{column}” is “{value}”, every customer is a hit, and that covers {share} of all hits. Check that it is known before the outcome, and leave it out if not.",
            column = name,
            value = telling.text,
            share = percent(telling.counts.share_of(totals, HITS)),
        ))
    }
}

impl Profile<'_> {
    /// The rows whose value is `chosen`.
    fn count(&self, chosen: impl Fn(&Value) -> bool) -> Counts {
        self.values.iter().filter(|value| chosen(value)).map(|value| value.counts).sum()
    }
}

/// Whether the name is that of something which comes with an outcome: a cancellation, its reason, a refund, a renewal.
fn speaks_of_outcome(name: &str) -> bool {
    let is_earlier = names::split(name)
        .iter()
        .any(|word| words::listed("previous|prev|prior|past|last|earlier|ever", word));
    let is_worded = matches!(Meaning::of_name(name), Some(Meaning::Leaves))
        || meaning::names_reason(name)
        || words::mentions("refund|renewal|renewed|conversion|converted|退款", &names::key(name));
    is_worded && !is_earlier
}
