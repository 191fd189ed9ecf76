//! Suggests which column is the outcome.

use super::goal::LikelyHits;
use super::meaning::{self, Meaning};
use super::outcome::{Outcome, OutcomeKind, Values};
use crate::cells::words::{listed, mentions};
use crate::cells::{Notation, names};
use crate::table::{Column, Kind, Levels, Table};

const MOST_VALUES: usize = 12;
/// Parts of names that can only be about churn; names that are the outcome itself; and names that may be.
const CHURN_NAMES: &str = "churn|attrit|exited|流失|离网|解約|отток";
const EXACT_NAMES: &str = "churn|churned|exited|attrition|target|y";
const OUTCOME_NAMES: &str = "y|target|label|outcome|class|result|status|subscribed|visit|deposit";

/// A column that may be the outcome.
pub struct Suggestion {
    /// Its position.
    pub column: usize,
    /// Whether its name or values make that plain, and no column that tells another story comes close.
    pub is_confident: bool,
}

#[derive(Clone, Copy)]
struct Contender {
    column: usize,
    points: i32,
    /// Whether words speak for it, and not only its shape and place.
    is_worded: bool,
    /// Whether it has hits and others, as it must to be learnt from.
    has_contrast: bool,
    kind: OutcomeKind,
}

impl Suggestion {
    /// The column most likely to be the outcome.
    pub fn of(table: &Table) -> Option<Self> {
        let contenders: Vec<_> = (0..table.columns.len()).filter_map(|at| Contender::of(table, at)).collect();
        // Of equals the first is taken, and a status before the date that goes with it.
        let best = contenders
            .iter()
            .rev()
            .max_by_key(|one| (one.points, one.has_contrast, one.kind == OutcomeKind::Values))?;
        let mut rivals =
            contenders.iter().filter(|other| other.column != best.column && best.is_rivalled_by(other));
        let is_confident = best.is_worded && rivals.all(|rival| agree(table, best.column, rival.column));
        Some(Self { column: best.column, is_confident })
    }
}

impl Contender {
    /// Shape and place speak for a flag against another flag, but not against a date that is named for the outcome.
    fn is_rivalled_by(&self, other: &Self) -> bool {
        other.has_contrast
            && other.points + 2 > self.points
            && (other.is_worded || self.kind == OutcomeKind::Values)
    }

    fn of(table: &Table, at: usize) -> Option<Self> {
        let column = &table.columns[at];
        if meaning::names_reason(&column.name) || meaning::names_prediction(&column.name, "") {
            return None;
        }
        let is_few = column.distinct <= MOST_VALUES
            && matches!(column.kind, Kind::Number | Kind::Category | Kind::Constant);
        if !is_few && points_as_date(&column.name) == 0 {
            return None;
        }
        let Values { kind, levels } = Values::of(column);
        if kind == OutcomeKind::Date {
            let points = points_as_date(&column.name);
            return (points > 0).then_some(Self {
                column: at,
                points,
                is_worded: points > 5,
                has_contrast: true,
                kind,
            });
        }
        if !is_few || is_never_an_outcome(column, &levels) {
            return None;
        }
        let by_name = points_for_name(&column.name);
        let says_what_happened =
            |label: &String| matches!(Meaning::of(label), Some(Meaning::Leaves | Meaning::Buys));
        let by_values =
            4 * i32::from(column.notation == Notation::Text && levels.labels.iter().any(says_what_happened));
        let by_words = by_name + by_values;
        // An outcome is usually last, and has two values.
        let by_shape = 2 * i32::from(at + 1 == table.columns.len()) + 3 * i32::from(levels.keys.len() <= 2);
        let is_possible = match levels.keys.len() {
            0 | 1 => by_name >= 3,
            2 => true,
            _ => by_words >= 4,
        };
        is_possible.then_some(Self {
            column: at,
            points: by_words + by_shape,
            // One "Cancelled" among the payment methods does not make them the outcome.
            is_worded: by_name >= 3 || (by_values > 0 && LikelyHits::of(&column.name, &levels).is_clear),
            has_contrast: levels.keys.len() > 1,
            kind,
        })
    }
}

fn points_for_name(name: &str) -> i32 {
    let key = names::key(name);
    let is_named = matches!(Meaning::of_name(name), Some(Meaning::Leaves | Meaning::Stays | Meaning::Buys))
        || listed(OUTCOME_NAMES, key.trim_start_matches("is"))
        || key.contains("是否");
    (if mentions(CHURN_NAMES, &key) { 5 } else { 3 * i32::from(is_named) })
        + 2 * i32::from(listed(EXACT_NAMES, &key))
}

/// A date that only some customers have is an outcome if it is named for leaving or buying.
fn points_as_date(name: &str) -> i32 {
    let parts = names::split(name);
    let has_any = |list| parts.iter().any(|word| listed(list, word));
    match Meaning::of_name(name) {
        _ if has_any("last|latest|first|next|previous|contract|trial|term|promo|discount") => 0,
        Some(Meaning::Leaves) => 6 + i32::from(mentions(CHURN_NAMES, &names::key(name))),
        Some(Meaning::Buys) => 6,
        _ if has_any("end|stop|close|fin|ende") => 5,
        _ => 0,
    }
}

/// Whether the column marks rows for training and testing, or gives the customer's sex.
fn is_never_an_outcome(column: &Column, levels: &Levels) -> bool {
    const NAMES: &str = "partition|split|fold|set|dataset|sample|origin|train|training|test|holdout|validation|gender|sex|male|female|geschlecht|sexo|sexe|性别|性別|пол";
    const VALUES: &str = "train|training|test|testing|valid|validation|val|holdout|male|female|m|f|男|女";
    let is_named = names::split(&column.name).iter().any(|word| listed(NAMES, word))
        && points_for_name(&column.name) == 0;
    is_named || (levels.keys.len() > 1 && levels.keys.iter().all(|key| listed(VALUES, key)))
}

/// Whether two columns mark nearly the same customers, as a status and its date do.
fn agree(table: &Table, first: usize, second: usize) -> bool {
    let [Ok(first), Ok(second)] =
        [first, second].map(|at| Outcome::read(table, &table.columns[at].name, None))
    else {
        return false;
    };
    let count = |side: fn(bool, bool) -> bool| {
        first.labels.iter().zip(&second.labels).filter(|&(&a, &b)| side(a, b)).count()
    };
    count(|a, b| a && b) * 4 >= count(|a, b| a || b) * 3
}
