//! Which rows of a file of outcomes are hits.

use super::options::FollowUpOptions;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::question::meaning::Meaning;
use crate::question::{Goal, Outcome, OutcomeKind, Suggestion, Target, Values};
use crate::table::{Column, Kind, Levels, Table};

/// A column with more different values than this holds no labels.
const MOST_LABELS: usize = 12;

/// What an outcome column says.
pub enum Hits {
    /// A sum above zero is a hit.
    Amount,
    /// Each row is a hit or not, or does not say.
    Labels(Labels),
}

pub struct Labels {
    pub of_row: Vec<Option<bool>>,
    pub positive: Vec<String>,
    /// `None` if the hits were not guessed.
    pub guess: Option<Guess>,
}

/// A guess at the hits.
#[derive(Clone)]
pub struct Guess {
    /// What to ask if the figures speak against it.
    pub question: Problem,
    /// Whether the file names the other outcome too, which the model may have been trained for.
    pub has_rival: bool,
}

/// The outcome column among the `others` beside the ID; `None` if they only describe the hits.
pub fn suggest_target<'a>(table: &'a Table, others: &[&'a Column]) -> Result<Option<&'a Column>> {
    if let Some(Suggestion { column, is_confident: true }) = Suggestion::of(table) {
        return Ok(Some(&table.columns[column]));
    }
    let is_flag = |column: &&&Column| {
        let labels = || column.levels().labels;
        match column.notation {
            _ if column.distinct > MOST_LABELS => false,
            Notation::Date(..) => false,
            Notation::Number(..) => labels().iter().all(|text| words::yes_no(text).is_some()),
            Notation::Text | Notation::YesNo => labels().iter().any(|text| Meaning::of(text).is_some()),
        }
    };
    let flags: Vec<_> = others.iter().filter(is_flag).collect();
    let undated = others.iter().filter(|column| !matches!(column.notation, Notation::Date(..))).count();
    let amounts: Vec<_> =
        others.iter().filter(|column| names::names_measure(&column.name) && is_amount(column)).collect();
    match (others, &flags[..], &amounts[..]) {
        ([only], ..) if only.missing > 0 => Ok(Some(only)),
        (_, [flag], _) if undated == 1 => Ok(Some(flag)),
        (_, [], [amount]) => Ok(Some(amount)),
        (_, [], _) => Ok(None),
        _ => Err(needs_target()),
    }
}

pub fn needs_target() -> Problem {
    problem!(
        "needs-outcome",
        "Say which column of the outcomes tells what each customer did (the option “target”), or give false if everyone in the file is a hit.",
        option = "target"
    )
}

/// Whether the column holds money or counts, and not codes.
fn is_amount(column: &Column) -> bool {
    let values = || column.values(column.notation).into_iter().filter(|value| !value.is_nan());
    let is_code = |value: f64| value.fract() == 0.0 && value.abs() <= MOST_LABELS as f64;
    matches!(column.notation, Notation::Number(..))
        && values().any(|value| value != 0.0 && value != 1.0)
        && (names::names_measure(&column.name) || !values().all(is_code))
}

impl Hits {
    /// Reads the outcome `column`. `has_everyone` says that nearly all the listed customers are in its file.
    pub fn of(column: &Column, options: &FollowUpOptions, has_everyone: bool) -> Result<Self> {
        let Values { kind, levels } = Values::of(column);
        if kind == OutcomeKind::Date {
            return Ok(Self::Labels(Labels {
                positive: Vec::new(),
                ..Labels::new(column, &levels, &[true, false])
            }));
        }
        if let Some(is_hit) = known_hits(column, &levels, options)? {
            return Ok(Self::Labels(Labels::new(column, &levels, &is_hit)));
        }
        // The date or the number of an order is there only for those who placed one.
        if matches!(column.notation, Notation::Date(..)) || column.kind == Kind::Id {
            let filled = Labels::new(column, &levels, &vec![true; levels.keys.len()]);
            return Ok(Self::Labels(Labels { positive: Vec::new(), ..filled }));
        }
        if is_amount(column) || options.amount.as_deref().map(names::key) == Some(names::key(&column.name)) {
            return Ok(Self::Amount);
        }
        let question = problem!(
            "needs-positive",
            "The outcome “{column}” has the values {values}. Say which count as a hit (the option “positive”), or give the model that made the list (the option “model”).",
            column = column.name,
            values = quoted_list(&levels.labels),
            option = "positive"
        );
        let goal = options.learnt.as_ref().map(|question| question.goal);
        let Some(is_hit) = hits_by_meaning(column, &levels, goal, has_everyone) else { return Err(question) };
        let guess = Some(Guess { question, has_rival: is_hit.len() > 1 });
        Ok(Self::Labels(Labels { guess, ..Labels::new(column, &levels, &is_hit) }))
    }
}

impl Labels {
    fn new(column: &Column, levels: &Levels, is_hit: &[bool]) -> Self {
        // Where no value says no, a blank does.
        let blank = (!is_hit.contains(&false)).then_some(false);
        let by_code: Vec<_> =
            levels.of_code.iter().map(|level| level.map(|level| is_hit[level as usize]).or(blank)).collect();
        let hits = levels.labels.iter().zip(is_hit).filter(|&(_, &is_hit)| is_hit);
        let positive = hits.map(|(label, _)| label.clone()).collect();
        Self { of_row: column.codes.look_up(&by_code), positive, guess: None }
    }
}

/// The levels that are hits, if the user or the model says so.
fn known_hits(column: &Column, levels: &Levels, options: &FollowUpOptions) -> Result<Option<Vec<bool>>> {
    let Some(positive) = &options.positive else {
        return options
            .learnt
            .as_ref()
            .map_or(Ok(None), |question| learnt_hits(column, levels, &question.target));
    };
    let given: Vec<_> = positive.as_slice().iter().map(ToString::to_string).collect();
    let is_hit = levels_among(column, levels, &given)?;
    if levels.keys.len() > 1 && !is_hit.contains(&true) {
        return Err(problem!(
            "unknown-positive",
            "“{value}” does not occur in the outcome “{column}”. Its values are {values}.",
            value = given.join(", "),
            column = column.name,
            values = quoted_list(&levels.labels)
        ));
    }
    Ok(Some(is_hit))
}

/// Whether each level is one of `positive`, however it is spelt.
fn levels_among(column: &Column, levels: &Levels, positive: &[String]) -> Result<Vec<bool>> {
    let labels = levels.labels.iter().map(String::as_str);
    let one_each = Column::of_texts(column.name.clone(), Kind::Category, column.notation, labels);
    let target =
        Target { column: column.name.clone(), kind: OutcomeKind::Values, positive: positive.to_vec() };
    Ok(Outcome::read_again(&Table::new(levels.labels.len(), vec![one_each]), &target)?.labels)
}

fn is_answer(text: impl AsRef<str>) -> bool {
    words::yes_no(text.as_ref()).is_some()
}

/// The levels that are the model's hits, if the column is written in the model's terms.
fn learnt_hits(column: &Column, levels: &Levels, target: &Target) -> Result<Option<Vec<bool>>> {
    let is_same_column = names::key(&column.name) == names::key(&target.column);
    // A yes to another question is not the model's yes.
    if target.positive.is_empty() || (!is_same_column && target.positive.iter().any(is_answer)) {
        return Ok(None);
    }
    let is_hit = levels_among(column, levels, &target.positive)?;
    let is_nobody = match &levels.labels[..] {
        [only] if is_answer(only) => target.positive.iter().all(is_answer),
        [only] => column.missing == 0 && Meaning::of(only).is_none(),
        _ => false,
    };
    Ok((is_hit.contains(&true) || (is_same_column && is_nobody)).then_some(is_hit))
}

/// The levels that are hits, if their words say so. How rare they are says nothing: a good list is mostly hits.
fn hits_by_meaning(
    column: &Column,
    levels: &Levels,
    goal: Option<Goal>,
    has_everyone: bool,
) -> Option<Vec<bool>> {
    if levels.labels.iter().any(|text| Notation::PLAIN.value(text).is_some() && !is_answer(text)) {
        return None;
    }
    let named = Meaning::of_name(&column.name);
    let meaning_of =
        |label: &String| Meaning::of_value(if words::means_nothing(label) { "no" } else { label }, named);
    let meanings: Vec<_> = levels.labels.iter().map(meaning_of).collect();
    let has = |meaning| meanings.contains(&Some(meaning));
    let is_about_leaving = goal.map_or(!has(Meaning::Buys), |goal| goal == Goal::Keep);
    let is_hit = |meaning| match meaning {
        Meaning::Yes => true,
        Meaning::No | Meaning::Declines => false,
        Meaning::Buys => !(is_about_leaving && has(Meaning::Leaves)),
        Meaning::Leaves => is_about_leaving,
        Meaning::Stays => !is_about_leaving,
        Meaning::Holds => goal != Some(Goal::Keep),
        Meaning::Lacks => goal == Some(Goal::Keep),
    };
    let verdicts: Vec<_> = meanings.iter().map(|meaning| meaning.map(is_hit)).collect();
    match verdicts[..] {
        [None] => (column.missing > 0 || !has_everyone).then(|| vec![true]),
        [Some(first), None] => Some(vec![first, !first]),
        [None, Some(second)] => Some(vec![!second, second]),
        _ => verdicts.into_iter().collect(),
    }
}
