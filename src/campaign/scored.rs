//! What a list is drawn from, beside the table.

use std::cell::OnceCell;

use serde::Deserialize;
use tsify::Tsify;

use super::entry::{Entry, Reason};
use crate::base::packed;
use crate::cells::numbers::Decimal;
use crate::model::Scores;
use crate::question::Question;
use crate::table::Table;

/// A table's scores, and what they answer.
#[derive(Deserialize, Tsify)]
pub struct ListBasis {
    /// The scores.
    pub scored: Scored,
    /// The model's question.
    pub question: Question,
    /// What separated the cells of the table's file.
    pub delimiter: Option<char>,
    /// The decimal mark that its numbers showed.
    pub decimal: Option<Decimal>,
}

/// A table's scores, as JavaScript holds them.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scored {
    /// Calibrated.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub probability: Vec<f64>,
    /// From 1.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub rank: Vec<u32>,
    /// The names of the model's features.
    pub features: Vec<String>,
    /// For each row and reason, its place in `features`.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub reason_features: Vec<u32>,
    /// For each row and reason, its effect.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub reason_effects: Vec<f32>,
    /// Each feature's column in the table, where it has one.
    #[serde(skip)]
    places: OnceCell<Vec<Option<usize>>>,
}

impl From<Scores> for Scored {
    fn from(Scores { probability, rank, features, reason_features, reason_effects, .. }: Scores) -> Self {
        Self { probability, rank, features, reason_features, reason_effects, places: OnceCell::new() }
    }
}

impl Scored {
    fn reasons_per_row(&self) -> usize {
        self.reason_features.len() / self.rank.len().max(1)
    }

    /// The headings of a row's reasons.
    pub(super) fn reason_names(&self) -> impl Iterator<Item = String> {
        (1..=self.reasons_per_row()).map(|place| format!("reason {place}"))
    }

    /// The reasons of the table's `row`.
    pub(super) fn reasons<'a>(&'a self, table: &'a Table, row: usize) -> impl Iterator<Item = Entry<'a>> {
        let each = self.reasons_per_row();
        let places = self.places.get_or_init(|| table.find_all(&self.features));
        (row * each..(row + 1) * each).map(move |reason| {
            let feature = self.reason_features[reason] as usize;
            Entry::Reason(Reason {
                column: &self.features[feature],
                value: places[feature].map(|at| table.columns[at].text(row)),
                effect: self.reason_effects[reason],
            })
        })
    }
}
