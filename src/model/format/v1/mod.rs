//! Version 1, which is only read: the types of release 0.1.0 in postcard's encoding, and what they are today.
//!
//! postcard stores no names, so the order of these fields and variants is the format. Never change them.

mod calendar;
mod log_columns;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::cells::{self, dates, numbers};
use crate::learners::{self, linear, neighbours, neural, trees};
use crate::prepare::history;
use crate::question::{Goal, OutcomeKind, Question, Target};
use crate::{calibration, features, model};

/// The model in `body`, not yet checked.
pub fn read(body: &[u8]) -> Option<model::Model> {
    let stored: Model = postcard::from_bytes(body).ok()?;
    let latest_of = |feature: &Feature| {
        if let Reading::Age { latest, .. } = feature.reading { Some(latest) } else { None }
    };
    let latest: Vec<_> = stored.schema.features.iter().map(latest_of).collect();
    let mut schema = Some(features::Schema::from(stored.schema)).filter(features::Schema::is_valid)?;
    schema.calendar = calendar::of(&schema, &latest);
    let recipe = match stored.recipe.as_str() {
        "" => None,
        json => Some(serde_json::from_str::<Recipe>(json).ok()?.completed(&schema)?),
    };
    let target = Target { column: stored.target, kind: OutcomeKind::Values, positive: stored.positive };
    let question = Question {
        customer: stored.customer,
        eligibility: Default::default(),
        as_of: schema.as_of.map(dates::iso),
        snapshot: schema.snapshot.as_ref().map(|(name, _)| name.clone()),
        goal: Goal::of(&target.column, &target.positive, &[]),
        horizon_days: recipe
            .as_ref()
            .filter(|recipe| recipe.outcome && target.column == "churned")
            .map(|recipe| recipe.churn.horizon_days()),
        target,
    };
    let members = stored.members.into_iter().map(|(weight, member)| (weight, Rc::new(member.into())));
    let head = model::Head {
        blend: model::Blend { members: members.collect(), intercept: stored.intercept },
        output: model::Output { calibrator: stored.calibrator.into(), shift: stored.shift },
    };
    Some(model::Model {
        question,
        schema,
        predictor: model::Predictor::Propensity(head),
        summary: if stored.shift == 0.0 {
            stored.summary
        } else {
            with_base_rate(&stored.summary).unwrap_or(stored.summary)
        },
        report: String::new(),
        recipe: recipe.map(|recipe| recipe.to_json()).unwrap_or_default(),
    })
}

/// The summary of a model that was given a base rate, saying so: its counts are estimates at that rate.
fn with_base_rate(summary: &str) -> Option<String> {
    let mut summary: serde_json::Value = serde_json::from_str(summary).ok()?;
    let evaluation = summary.get_mut("evaluation")?.as_object_mut()?;
    let rate = evaluation.get("positives")?.as_f64()? / evaluation.get("rows")?.as_f64()?;
    evaluation.insert("baseRate".to_owned(), rate.into());
    Some(summary.to_string())
}

#[derive(Deserialize)]
struct Model {
    target: String,
    positive: Vec<String>,
    customer: Option<String>,
    schema: Schema,
    members: Vec<(f64, Member)>,
    intercept: f64,
    calibrator: Calibrator,
    shift: f64,
    summary: String,
    /// A [`Recipe`] as JSON, or empty.
    recipe: String,
}

#[derive(Deserialize)]
struct Schema {
    features: Vec<Feature>,
    sequences: Vec<Sequence>,
    as_of: Option<f64>,
    snapshot: Option<(String, Notation)>,
}

#[derive(Deserialize)]
struct Sequence {
    name: String,
    channels: Vec<Feature>,
    folding: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Feature {
    name: String,
    reading: Reading,
    scale: Scale,
    counts: Vec<u32>,
}

#[derive(Deserialize)]
enum Reading {
    Number(Notation),
    Age { notation: Notation, latest: f64 },
    Category(Vec<(String, String)>),
}

#[derive(Deserialize)]
enum Notation {
    Text,
    YesNo,
    Number(Decimal, Evidence),
    Date(FirstPart, Evidence),
}

#[derive(Deserialize)]
enum Decimal {
    Point,
    Comma,
}

#[derive(Deserialize)]
enum FirstPart {
    Day,
    Month,
    Year,
}

#[derive(Deserialize)]
enum Evidence {
    Unneeded,
    Assumed,
    Shown,
}

#[derive(Deserialize)]
enum Scale {
    Number(Vec<f64>),
    Category(usize),
}

#[derive(Deserialize)]
enum Calibrator {
    None,
    Platt { slope: f64, intercept: f64 },
    Beta([f64; 3]),
    Isotonic(Vec<(f64, f64)>),
}

#[derive(Deserialize)]
struct Member {
    inputs: Vec<usize>,
    statistics: Vec<Statistic>,
    fitted: Fitted,
}

#[derive(Deserialize)]
struct Statistic {
    input: usize,
    /// Of `f64`.
    values: ByteBuf,
    scale: Scale,
}

#[derive(Deserialize)]
enum Fitted {
    Linear { design: Vec<Term>, weights: Vec<f32>, intercept: f64 },
    Trees(Ensemble),
    Curves(Curves),
    Likelihoods { prior: f64, terms: Vec<(Likelihood, f64)> },
    Neighbours { design: Vec<Term>, rows: Matrix, labels: Vec<bool>, vote: Vote, link: Link },
    Kernel { design: Vec<Term>, support: Matrix, weights: Vec<f32>, gamma: f32, intercept: f64 },
    Networks(Networks),
    Stack { folds: Vec<([Ensemble; 2], [Networks; 2])>, centre: f64, top: Networks },
}

#[derive(Deserialize)]
enum Term {
    Number { centre: f64, factor: f64, softened: bool, knots: Vec<f64>, blank_share: f32 },
    Levels(Vec<(u8, f32)>),
}

#[derive(Deserialize)]
struct Matrix {
    width: usize,
    /// Of `f32`, each row padded to the next multiple of four above the width.
    cells: ByteBuf,
}

#[derive(Deserialize)]
struct Ensemble {
    base: f32,
    start: Option<Curves>,
    trees: Vec<Vec<Node>>,
    link: Link,
}

#[derive(Deserialize)]
enum Node {
    Leaf { value: f32, cover: f32 },
    Split { input: u32, rule: Rule, left: u32 },
}

#[derive(Deserialize)]
enum Rule {
    Above(u8),
    AboveOrBlank(u8),
    Among(u32),
}

#[derive(Deserialize)]
enum Link {
    LogOdds,
    Probability(f64),
}

#[derive(Deserialize)]
struct Curves {
    intercept: f64,
    curves: Vec<Vec<f32>>,
}

#[derive(Deserialize)]
enum Likelihood {
    Normal([(f64, f64); 2]),
    Levels(Vec<f64>),
}

#[derive(Deserialize)]
enum Vote {
    Nearest(usize),
    Improved(Weights),
}

#[derive(Deserialize)]
enum Weights {
    Inverse,
    Dudani,
}

#[derive(Deserialize)]
struct Networks {
    columns: Vec<Term>,
    sequences: Vec<Vec<Term>>,
    branches: Vec<Branch>,
    hidden: Vec<usize>,
    members: Vec<Parameters>,
    stacking: Option<(Vec<f32>, f64)>,
}

#[derive(Deserialize)]
enum Branch {
    Recurrent { units: usize, layers: usize },
    Convolution { filters: usize, steps: usize },
}

/// Of `f32`, each row padded to a multiple of four.
#[derive(Deserialize)]
struct Parameters {
    values: ByteBuf,
    centre: ByteBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Recipe {
    logs: Vec<Log>,
    customers: Option<Attributes>,
    as_of: Option<String>,
    churn: Churn,
    outcome: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Log {
    customer: String,
    date: String,
    name: Option<String>,
    step: Step,
    steps: Option<usize>,
    lookback_days: Option<u32>,
}

#[derive(Deserialize)]
struct Attributes {
    customer: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Event,
    Day,
    Week,
    Month,
}

#[derive(Deserialize)]
#[serde(tag = "rule", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Churn {
    Inactive { days: u32, active_within_days: Option<u32> },
    Renewal { expiry: String, due_within_days: Option<u32>, grace_days: Option<u32>, cancel: Option<String> },
}

fn convert<Old, New: From<Old>>(items: Vec<Old>) -> Vec<New> {
    items.into_iter().map(New::from).collect()
}

fn design_of(terms: Vec<Term>) -> features::Design {
    let term_of = |term| match term {
        Term::Number { centre, factor, softened, knots, blank_share } => {
            features::Term::Number { centre, factor, softened, knots, blank_share }
        }
        Term::Levels(shares) => features::Term::Levels(shares),
    };
    features::Design { terms: terms.into_iter().map(term_of).collect() }
}

impl From<Schema> for features::Schema {
    fn from(schema: Schema) -> Self {
        let sequence_of = |Sequence { name, channels, folding }| {
            (name, features::Channels { features: convert(channels), folding })
        };
        Self {
            features: convert(schema.features),
            sequences: schema.sequences.into_iter().map(sequence_of).collect(),
            as_of: schema.as_of,
            calendar: None,
            snapshot: schema.snapshot.map(|(name, notation)| (name, notation.into())),
        }
    }
}

impl From<Feature> for features::Feature {
    fn from(Feature { name, reading, scale, counts }: Feature) -> Self {
        let reading = match reading {
            Reading::Number(notation) => features::Reading::Number(notation.into()),
            Reading::Age { notation, .. } => features::Reading::Age { notation: notation.into() },
            Reading::Category(levels) => features::Reading::Category(levels),
        };
        Self { name, reading, scale: scale.into(), counts }
    }
}

impl From<Notation> for cells::Notation {
    fn from(notation: Notation) -> Self {
        let evidence_of = |evidence| match evidence {
            Evidence::Unneeded => cells::Evidence::Unneeded,
            Evidence::Assumed => cells::Evidence::Assumed,
            Evidence::Shown => cells::Evidence::Shown,
        };
        let number = |decimal, evidence| Self::Number(decimal, evidence_of(evidence), cells::Unit::NONE);
        let date = |order, evidence| Self::Date(order, evidence_of(evidence));
        match notation {
            Notation::Text => Self::Text,
            Notation::YesNo => Self::YesNo,
            Notation::Number(Decimal::Point, evidence) => number(numbers::Decimal::Point, evidence),
            Notation::Number(Decimal::Comma, evidence) => number(numbers::Decimal::Comma, evidence),
            Notation::Date(FirstPart::Day, evidence) => date(dates::DateOrder::DayFirst, evidence),
            Notation::Date(FirstPart::Month, evidence) => date(dates::DateOrder::MonthFirst, evidence),
            Notation::Date(FirstPart::Year, evidence) => date(dates::DateOrder::YearFirst, evidence),
        }
    }
}

impl From<Scale> for features::Scale {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::Number(cuts) => Self::Number(cuts),
            Scale::Category(levels) => Self::Category(levels),
        }
    }
}

impl From<Calibrator> for calibration::Calibrator {
    fn from(calibrator: Calibrator) -> Self {
        match calibrator {
            Calibrator::None => Self::None,
            Calibrator::Platt { slope, intercept } => Self::Platt { slope, intercept },
            Calibrator::Beta(weights) => Self::Beta(weights),
            Calibrator::Isotonic(points) => Self::Isotonic(points),
        }
    }
}

impl From<Member> for model::Member {
    fn from(Member { inputs, statistics, fitted }: Member) -> Self {
        let statistic_of = |Statistic { input, values, scale }| features::TargetStatistic {
            input,
            coding: features::Coding::new(bytemuck::pod_collect_to_vec(&values), scale.into()),
        };
        Self { inputs, statistics: statistics.into_iter().map(statistic_of).collect(), fitted: fitted.into() }
    }
}

impl From<Fitted> for learners::Fitted {
    fn from(fitted: Fitted) -> Self {
        match fitted {
            Fitted::Linear { design, weights, intercept } => {
                Self::Linear(linear::Linear { design: design_of(design), weights, intercept })
            }
            Fitted::Trees(ensemble) => Self::Trees(ensemble.into()),
            Fitted::Curves(curves) => Self::Curves(curves.into()),
            Fitted::Likelihoods { prior, terms } => {
                let terms = terms.into_iter().map(|(likelihood, mean)| (likelihood.into(), mean)).collect();
                Self::Likelihoods(learners::Likelihoods { prior, terms })
            }
            Fitted::Neighbours { design, rows, labels, vote, link } => {
                Self::Neighbours(neighbours::Neighbours::from_parts(
                    design_of(design),
                    rows.into(),
                    labels,
                    vote.into(),
                    link.into(),
                ))
            }
            Fitted::Kernel { design, support, weights, gamma, intercept } => {
                let design = design_of(design);
                Self::Kernel(neighbours::Kernel {
                    design,
                    support: support.into(),
                    weights,
                    gamma,
                    intercept,
                })
            }
            Fitted::Networks(networks) => Self::Networks(networks.into()),
            Fitted::Stack { folds, centre, top } => {
                let folds = folds
                    .into_iter()
                    .map(|(trees, networks)| neural::Bases(trees.map(Into::into), networks.map(Into::into)));
                Self::Stack(neural::Stack { folds: folds.collect(), centre, top: top.into() })
            }
        }
    }
}

impl From<Matrix> for features::Matrix {
    fn from(Matrix { width, cells }: Matrix) -> Self {
        Self { width, lanes: bytemuck::pod_collect_to_vec(&cells) }
    }
}

impl From<Ensemble> for trees::Ensemble {
    fn from(Ensemble { base, start, trees, link }: Ensemble) -> Self {
        let trees = trees.into_iter().map(|nodes| trees::Tree { nodes: convert(nodes) }).collect();
        Self { base, start: start.map(Into::into), trees, link: link.into() }
    }
}

impl From<Node> for trees::Node {
    fn from(node: Node) -> Self {
        let rule_of = |rule| match rule {
            Rule::Above(bin) => trees::Rule::Above(bin),
            Rule::AboveOrBlank(bin) => trees::Rule::AboveOrBlank(bin),
            Rule::Among(levels) => trees::Rule::Among(levels),
        };
        match node {
            Node::Leaf { value, cover } => Self::Leaf { value, cover },
            Node::Split { input, rule, left } => Self::Split { input, rule: rule_of(rule), left },
        }
    }
}

impl From<Link> for trees::Link {
    fn from(link: Link) -> Self {
        match link {
            Link::LogOdds => Self::LogOdds,
            Link::Probability(edge) => Self::Probability(edge),
        }
    }
}

impl From<Curves> for learners::Curves {
    fn from(Curves { intercept, curves }: Curves) -> Self {
        Self { intercept, curves }
    }
}

impl From<Likelihood> for learners::Evidence {
    fn from(likelihood: Likelihood) -> Self {
        match likelihood {
            Likelihood::Normal(classes) => Self::Normal(classes),
            Likelihood::Levels(ratios) => Self::Levels(ratios),
        }
    }
}

impl From<Vote> for neighbours::Vote {
    fn from(vote: Vote) -> Self {
        match vote {
            Vote::Nearest(count) => Self::Nearest(count),
            Vote::Improved(Weights::Inverse) => Self::Improved(neighbours::Weights::Inverse),
            Vote::Improved(Weights::Dudani) => Self::Improved(neighbours::Weights::Dudani),
        }
    }
}

impl From<Networks> for neural::Networks {
    fn from(Networks { columns, sequences, branches, hidden, members, stacking }: Networks) -> Self {
        let branch_of = |branch| match branch {
            Branch::Recurrent { units, layers } => neural::BranchKind::Recurrent { units, layers },
            Branch::Convolution { filters, steps } => neural::BranchKind::Convolution { filters, steps },
        };
        let member_of = |Parameters { values, centre }| neural::Parameters {
            values: bytemuck::pod_collect_to_vec(&values),
            centre: bytemuck::pod_collect_to_vec(&centre),
        };
        Self {
            encoder: neural::Encoder {
                columns: design_of(columns),
                sequences: sequences.into_iter().map(design_of).collect(),
            },
            architecture: neural::Architecture {
                branches: branches.into_iter().map(branch_of).collect(),
                hidden,
            },
            members: members.into_iter().map(member_of).collect(),
            stacking,
        }
    }
}

impl Recipe {
    /// Today's recipe, with the columns that the model's `schema` shows it to have computed.
    fn completed(self, schema: &features::Schema) -> Option<history::Recipe> {
        let mut recipe = history::Recipe {
            logs: convert(self.logs),
            customers: self.customers.map(|Attributes { customer }| history::AttributeOptions { customer }),
            as_of: self.as_of,
            churn: match self.churn {
                Churn::Inactive { days, active_within_days } => {
                    history::Churn::Inactive { days, active_within_days }
                }
                Churn::Renewal { expiry, due_within_days, grace_days, cancel } => {
                    history::Churn::Renewal { expiry, due_within_days, grace_days, cancel }
                }
            },
            outcome: self.outcome,
        };
        recipe.check().ok()?;
        for at in 0..recipe.logs.len() {
            recipe.logs[at].columns = Some(log_columns::recover(&recipe, at, schema));
        }
        Some(recipe)
    }
}

impl From<Log> for history::LogOptions {
    fn from(Log { customer, date, name, step, steps, lookback_days }: Log) -> Self {
        let step = match step {
            Step::Event => history::Period::Event,
            Step::Day => history::Period::Day,
            Step::Week => history::Period::Week,
            Step::Month => history::Period::Month,
        };
        // Columns that made no feature still decided the order of events at one time, and cannot be recovered.
        Self { customer, date, name, step, steps, lookback_days, columns: None, detect_others: true }
    }
}
