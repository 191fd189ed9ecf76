//! One entry of the leaderboard: a learner, as the caller or the default set describes it.

use serde_json::{Map, Value};

use crate::learners::Learner;
use crate::options::{self, invalid};
use crate::problem::Result;

/// A learner with a name.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// As the report shows it.
    pub name: String,
    /// Its kind and parameters.
    pub learner: Learner,
    /// The description that it was read from.
    pub choice: Value,
}

impl Candidate {
    /// Reads a kind, or `{ kind, name?, ...parameters }`. `within` is the option that holds it.
    pub fn parse(choice: &Value, within: &str) -> Result<Self> {
        let mut fields = match choice {
            Value::String(_) => Map::from_iter([("kind".to_owned(), choice.clone())]),
            Value::Object(fields) => fields.clone(),
            _ => {
                return Err(invalid(
                    within,
                    &format!("got {choice}, expected a kind or an object with a kind"),
                ));
            }
        };
        let choice = Value::Object(fields.clone());
        let mut take = |name: &str| (fields.remove(name).unwrap_or_default(), format!("{within}.{name}"));
        let (kind, name) = (take("kind"), take("name"));
        let kind: String = options::parse(&kind.0, &kind.1)?;
        let name: Option<String> = options::parse(&name.0, &name.1)?;
        let learner = Learner::parse(&kind, &Value::Object(fields), within)?;
        Ok(Self { name: name.unwrap_or(kind), learner, choice })
    }

    /// Reads a list, numbering any names that repeat.
    pub fn parse_all(choices: &[Value]) -> Result<Vec<Self>> {
        options::in_range("learners.length", choices.len(), 1..=100)?;
        let mut all: Vec<Self> = Vec::new();
        for (at, choice) in choices.iter().enumerate() {
            let mut candidate = Self::parse(choice, &format!("learners[{at}]"))?;
            let names = std::iter::once(candidate.name.clone())
                .chain((2..).map(|copy| format!("{} {copy}", candidate.name)));
            candidate.name = names
                .into_iter()
                .find(|name| all.iter().all(|other| other.name != *name))
                .unwrap_or_default();
            all.push(candidate);
        }
        Ok(all)
    }

    /// Roughly the nanoseconds that one fit on a table of this size takes.
    pub fn cost(&self, rows: usize, columns: usize) -> f64 {
        self.learner.cost(rows as f64, columns as f64)
    }

    /// Whether it learns at another share of hits than the rows have, which must then be corrected for.
    pub fn is_rebalanced(&self) -> bool {
        self.learner.positive_weight() != 1.0
    }
}
