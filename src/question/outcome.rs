//! The outcome column: which one it is, which of its values are hits, and each row's label.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::options::OneOrMany;
use crate::base::problem::{Result, quoted_list};
use crate::cells::words::{
    listed, mentions, {self},
};
use crate::cells::{Notation, names};
use crate::problem;
use crate::table::{Column, Kind, Levels, Table};

/// A value of the outcome column, as a caller may give it.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Value {
    /// As it is written.
    Text(String),
    /// A number.
    Number(f64),
    /// Yes or no.
    Flag(bool),
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
        }
    }
}

/// The value, or the values, that count as a hit.
pub type Positive = OneOrMany<Value>;

/// What a model predicts.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Target {
    /// The outcome column.
    pub column: String,
    /// Its values that count as a hit, as the training file wrote them.
    pub positive: Vec<String>,
}

/// An outcome column, read.
pub struct Outcome {
    /// Its position in the table.
    pub position: usize,
    /// Its name and hits.
    pub target: Target,
    /// Whether each row is a hit; false where the outcome is blank.
    pub labels: Vec<bool>,
    /// The rows whose outcome is not blank.
    pub known: Vec<u32>,
}

const HITS: &str = "churn|attrit|cancel|left|leave|exit|lost|lapse|closed|terminat|inactiv|inaktiv|deactiv|expired|inativ|dormant|default|gone|quit|unsubscrib|disconnect|dropout|bought|buy|purchas|convert|respon|success|accept|subscribed|positive|click|won|baja|gekündigt|résili|流失|退订|解約|解约|离网|购买|付费|响应|ушел|ушёл|отток";
const NON_HITS: &str =
    "stay|retain|exist|activ|ativ|aktiv|current|loyal|remain|kept|negative|fail|declin|留存|在网|正常|継続";
/// Parts of names that are about churn, parts that may be about any outcome, and whole names that may be.
const CHURN_NAMES: &str = "churn|attrit|exited|流失|离网|解約|отток";
const OUTCOME_NAMES: &str = "cancel|respon|convert|conversion|default|是否";
const WHOLE_NAMES: &str = "y|target|label|outcome|class|result|status|left|lapsed|bought|purchase|purchased|subscribed|visit|accepted|retained|renewed|clicked|deposit";

impl Outcome {
    /// Reads the column `name`. Without `positive`, the hit is chosen by meaning, or else is the rarer value.
    pub fn read(table: &Table, name: &str, positive: Option<&Positive>) -> Result<Self> {
        let position = table.position(name)?;
        let column = &table.columns[position];
        let levels = outcome_levels(column);
        let (name, values) = (&column.name, quoted_list(&levels.labels));
        let is_hit = match (levels.keys.len(), positive) {
            (0, _) => {
                return Err(problem!(
                    "outcome-blank",
                    "The outcome “{column}” is blank in every row. Train on a file in which it is known.",
                    column = name
                ));
            }
            (1, _) => return Err(one_value(name, &levels.labels[0])),
            (_, Some(positive)) => named_hits(column, &levels, positive.as_slice())?,
            (2, None) => likely_hit(&levels),
            (count, None) => {
                return Err(problem!(
                    "outcome-many-values",
                    "The outcome “{column}” has {count} values: {values}. Say which of them count as a hit (the option “positive”).",
                    column = name,
                    count = count,
                    values = values
                ));
            }
        };
        if !is_hit.contains(&false) || !is_hit.contains(&true) {
            return Err(problem!(
                "outcome-no-contrast",
                "Some values of “{column}” must count as a hit and some must not. Its values are {values}.",
                column = name,
                values = values
            ));
        }
        let positive = levels
            .labels
            .iter()
            .zip(&is_hit)
            .filter(|(_, hit)| **hit)
            .map(|(label, _)| label.clone())
            .collect();
        Ok(Self::of(table, position, Target { column: name.clone(), positive }, &levels, &is_hit))
    }

    /// Reads a known `target` in another table, where the hits may be spelt otherwise or be absent.
    pub fn read_again(table: &Table, target: &Target) -> Result<Self> {
        let position = table.position(&target.column)?;
        let column = &table.columns[position];
        let levels = outcome_levels(column);
        let mut is_hit = vec![false; levels.keys.len()];
        target
            .positive
            .iter()
            .filter_map(|text| find_level(column, &levels, text))
            .for_each(|level| is_hit[level] = true);
        Ok(Self::of(table, position, target.clone(), &levels, &is_hit))
    }

    fn of(table: &Table, position: usize, target: Target, levels: &Levels, is_hit: &[bool]) -> Self {
        let by_row = table.columns[position].codes.look_up(&levels.of_code);
        let labels = by_row.iter().map(|level| level.is_some_and(|level| is_hit[level as usize])).collect();
        Self {
            position,
            target,
            labels,
            known: (0..table.rows as u32).filter(|&row| by_row[row as usize].is_some()).collect(),
        }
    }

    /// The column most likely to be the outcome, and whether its name or values make that plain and no other comes close.
    pub fn suggest(table: &Table) -> Option<(usize, bool)> {
        let appeal = |at: usize| {
            let column = &table.columns[at];
            let levels = (column.distinct <= 12 && matches!(column.kind, Kind::Number | Kind::Category))
                .then(|| outcome_levels(column))?;
            let (key, two) = (names::key(&column.name), levels.keys.len() == 2);
            let is_named = mentions(OUTCOME_NAMES, &key) || listed(WHOLE_NAMES, key.trim_start_matches("is"));
            let by_name = if mentions(CHURN_NAMES, &key) { 5 } else { 3 * i32::from(is_named) };
            let by_values = 4 * i32::from(
                column.notation == Notation::Text
                    && levels.keys.iter().any(|key| mentions("churn|attrit|cancel|流失", key)),
            );
            // An outcome is usually last, and rarer than a sex or a payment method.
            let by_place = if at + 1 == table.columns.len() { 2 } else { 0 };
            let exact = listed("churn|churned|exited|attrition|target|y", &key);
            (two || by_name + by_values >= 4).then_some((
                by_name + by_values + by_place + 3 * i32::from(two) + 2 * i32::from(exact),
                by_name + by_values >= 3,
            ))
        };
        let rivals: Vec<_> = (0..table.columns.len()).filter_map(|at| Some((at, appeal(at)?))).collect();
        let &(best, (points, plain)) = rivals.iter().rev().max_by_key(|(_, (points, _))| *points)?;
        let is_ahead = rivals.iter().all(|&(at, (other, _))| at == best || other + 2 <= points);
        Some((best, plain && is_ahead))
    }
}

fn one_value(name: &str, value: &str) -> crate::base::problem::Problem {
    problem!(
        "outcome-one-value",
        "The outcome “{column}” has only one value, “{value}”. A model needs customers with each outcome to learn from; if a blank means no, fill it in.",
        column = name,
        value = value
    )
}

/// The column's values. Beside two real ones, `NA` and the like mean that the outcome is not known.
pub fn outcome_levels(column: &Column) -> Levels {
    let mut levels = column.levels();
    let real: Vec<_> = (0..levels.keys.len())
        .filter(|&level| levels.keys.len() > 40 || !words::means_nothing(&levels.keys[level]))
        .collect();
    if real.len() == 2 && levels.keys.len() > 2 {
        levels.of_code.iter_mut().for_each(|level| {
            *level = real.iter().position(|&kept| Some(kept as u32) == *level).map(|at| at as u32)
        });
        let keep = |texts: &[String]| real.iter().map(|&level| texts[level].clone()).collect();
        (levels.keys, levels.labels, levels.counts) = (
            keep(&levels.keys),
            keep(&levels.labels),
            real.iter().map(|&level| levels.counts[level]).collect(),
        );
    }
    levels
}

fn find_level(column: &Column, levels: &Levels, text: &str) -> Option<usize> {
    let exact = column.notation.key(text).and_then(|key| levels.keys.iter().position(|known| *known == key));
    exact.or_else(|| {
        words::yes_no(text)
            .and_then(|answer| levels.keys.iter().position(|known| words::yes_no(known) == Some(answer)))
    })
}

fn named_hits(column: &Column, levels: &Levels, positive: &[Value]) -> Result<Vec<bool>> {
    let mut is_hit = vec![false; levels.keys.len()];
    for value in positive {
        let text = value.to_string();
        let absent = || {
            problem!(
                "unknown-positive",
                "“{value}” does not occur in the outcome “{column}”. Its values are {values}.",
                value = text,
                column = column.name,
                values = quoted_list(&levels.labels)
            )
        };
        is_hit[find_level(column, levels, &text).ok_or_else(absent)?] = true;
    }
    Ok(is_hit)
}

/// 1 for a word that means the event happened, −1 for one that means it did not, else 0.
fn meaning(key: &str) -> i32 {
    if let Some(yes) = words::yes_no(key) {
        return if yes { 1 } else { -1 };
    }
    let parts = names::split(key);
    let negated = parts.iter().any(|word| listed("no|not|non|never|didn|nicht|sin|не", word))
        || key.starts_with("non")
        || key.starts_with("not")
        || ["no", "un"]
            .iter()
            .filter_map(|prefix| key.strip_prefix(prefix))
            .any(|rest| ["churn", "success", "convert", "respon"].iter().any(|stem| rest.starts_with(stem)))
        || key.starts_with(['未', '不', '非', '没']);
    let sense = if mentions(HITS, key) { 1 } else { -i32::from(mentions(NON_HITS, key)) };
    match (negated, sense) {
        (true, 0) => -1,
        (true, sense) => -sense,
        (false, sense) => sense,
    }
}

/// Which of the levels are hits, going by their words and then, between two, by rarity.
pub fn likely_hit(levels: &Levels) -> Vec<bool> {
    // Beside 2, a 1 is a code and not a yes.
    let is_coded = levels.keys.iter().any(|key| key == "2");
    let meanings: Vec<_> = levels.keys.iter().map(|key| if is_coded { 0 } else { meaning(key) }).collect();
    if meanings.len() != 2 {
        return meanings.iter().map(|&meaning| meaning > 0).collect();
    }
    let appeal =
        |level: usize| (meanings[level], std::cmp::Reverse(levels.counts[level]), &levels.keys[level]);
    vec![appeal(0) > appeal(1), appeal(1) > appeal(0)]
}
