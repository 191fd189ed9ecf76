//! One entry of the leaderboard: a learner with its searches, as the caller or the default set describes it.

use serde_json::{Map, Value};

use super::resampling::Resample;
use super::search::{GRID_FOLDS, Selection};
use crate::base::options::{self, in_range, invalid};
use crate::base::problem::Result;
use crate::features::Frame;
use crate::learners::{Learner, Size};
use crate::loss::Targets;

const LARGEST_GRID: usize = 500;

/// A learner with a name and its searches.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// As the report shows it.
    pub name: String,
    /// Its kind and parameters.
    pub learner: Learner,
    /// How its columns are chosen.
    pub select: Option<Selection>,
    /// How its training rows are evened out.
    pub resample: Option<Resample>,
    /// Each combination of its grid, and the learner with those parameters.
    pub grid: Vec<(Value, Learner)>,
    /// The description that it was read from.
    pub choice: Value,
    /// Inputs that it may not use.
    pub withheld: Vec<usize>,
}

/// Roughly the nanoseconds of each step of fitting a candidate.
pub struct Costs {
    pub grid: f64,
    pub selection: f64,
    pub evolution: f64,
    pub fit: f64,
}

impl Costs {
    pub fn total(&self) -> f64 {
        self.grid + self.selection + self.evolution + self.fit
    }
}

/// A kind, or `{ kind, ...fields }`, as the kind and the other fields.
fn kind_and_fields(choice: &Value, within: &str) -> Result<(String, Map<String, Value>)> {
    let mut fields = choice.as_object().cloned().unwrap_or_default();
    match fields.remove("kind").as_ref().unwrap_or(choice) {
        Value::String(kind) => Ok((kind.clone(), fields)),
        _ => Err(invalid(
            within,
            &format!("got {choice}, expected the name of a kind, or an object with one as its “kind”"),
        )),
    }
}

impl Candidate {
    /// Reads a kind, or `{ kind, name?, select?, resample?, grid?, ...parameters }`. `within` is the option that holds it.
    pub fn parse(choice: &Value, within: &str) -> Result<Self> {
        let (kind, mut fields) = kind_and_fields(choice, within)?;
        let [name, select, resample, grid] = ["name", "select", "resample", "grid"]
            .map(|field| (fields.remove(field).unwrap_or_default(), format!("{within}.{field}")));
        let read_selection =
            |(kind, parameters): (String, Map<_, _>)| Selection::parse(&kind, parameters.into(), &select.1);

        let mut combinations = vec![Map::new()];
        for (parameter, values) in
            options::parse::<Option<std::collections::BTreeMap<String, Vec<Value>>>>(&grid.0, &grid.1)?
                .unwrap_or_default()
        {
            in_range("grid combinations", combinations.len() * values.len(), 1..=LARGEST_GRID)?;
            let with = |earlier: &Map<String, Value>, value: &Value| {
                earlier.clone().into_iter().chain([(parameter.clone(), value.clone())]).collect()
            };
            combinations = combinations
                .iter()
                .flat_map(|earlier| values.iter().map(move |value| with(earlier, value)))
                .collect();
        }
        let point = |own: Map<String, Value>| {
            Ok((
                own.clone().into(),
                Learner::parse(&kind, &fields.clone().into_iter().chain(own).collect(), &grid.1)?,
            ))
        };
        Ok(Self {
            learner: Learner::parse(&kind, &fields.clone().into(), within)?,
            grid: combinations.into_iter().filter(|own| !own.is_empty()).map(point).collect::<Result<_>>()?,
            select: (!select.0.is_null())
                .then(|| kind_and_fields(&select.0, &select.1).and_then(read_selection))
                .transpose()?,
            resample: options::parse(&resample.0, &resample.1)?,
            name: options::parse::<Option<String>>(&name.0, &name.1)?.unwrap_or(kind),
            choice: choice.clone(),
            withheld: Vec::new(),
        })
    }

    /// Reads a list, numbering any names that repeat.
    pub fn parse_all(choices: &[Value]) -> Result<Vec<Self>> {
        in_range("learners.length", choices.len(), 1..=100)?;
        let mut all: Vec<Self> = Vec::new();
        for (at, choice) in choices.iter().enumerate() {
            let mut candidate = Self::parse(choice, &format!("learners[{at}]"))?;
            let mut names = std::iter::once(candidate.name.clone())
                .chain((2..).map(|copy| format!("{} {copy}", candidate.name)));
            candidate.name =
                names.find(|name| all.iter().all(|other| other.name != *name)).unwrap_or_default();
            all.push(candidate);
        }
        Ok(all)
    }

    /// The inputs of `frame` that it may use, ascending.
    pub fn inputs(&self, frame: &Frame) -> Vec<usize> {
        let reads = self.learner.capabilities();
        let is_read = |at: usize| if at < frame.inputs.len() { reads.columns } else { reads.sequences };
        (0..frame.width()).filter(|&at| is_read(at) && !self.withheld.contains(&at)).collect()
    }

    /// Whether it can learn `targets`. Searches and rebalancing go by hits, so they need plain ones.
    pub fn suits(&self, targets: &Targets) -> bool {
        let goes_by_hits = self.selects() || self.is_rebalanced() || !self.grid.is_empty();
        targets.is_plain() || (self.learner.capabilities().any_loss && !goes_by_hits)
    }

    /// What fitting it on rows of this `size` takes.
    pub fn costs(&self, size: Size) -> Costs {
        let (resampling, growth) =
            self.resample.map_or((0.0, 1.0), |resample| resample.cost(size.rows, size.columns));
        let size = Size { rows: size.rows * growth, ..size };
        let fit = self.learner.cost(size);
        Costs {
            grid: self.grid.iter().map(|(_, learner)| learner.cost(size) * (GRID_FOLDS - 1) as f64).sum(),
            selection: self.select.as_ref().map_or(0.0, |selection| selection.cost(&self.learner, size)),
            evolution: if let Learner::ElsaAnn(elsa) = &self.learner {
                fit * elsa.evaluations as f64
            } else {
                0.0
            },
            fit: fit + resampling,
        }
    }

    /// Whether it chooses its own columns.
    pub fn selects(&self) -> bool {
        self.select.is_some() || matches!(self.learner, Learner::ElsaAnn(_))
    }

    /// Whether its model is the mean of its fold models. Folds that chose their own columns would together need nearly all.
    pub fn is_bagged(&self) -> bool {
        self.learner.capabilities().bagged && !self.selects() && self.grid.is_empty()
    }

    /// Whether it learns at another share of hits than the rows have, which must then be corrected for.
    pub fn is_rebalanced(&self) -> bool {
        self.resample.is_some()
            || self
                .grid
                .iter()
                .map(|(_, learner)| learner)
                .chain([&self.learner])
                .any(|learner| learner.capabilities().positive_weight != 1.0)
    }
}
