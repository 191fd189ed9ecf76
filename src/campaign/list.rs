//! The ranked list: who is on it, in what order, and with which columns.

use rand::RngExt;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use tsify::Tsify;

use crate::base::options::{in_range, invalid};
use crate::base::packed;
use crate::base::problem::Result;
use crate::cells::{Notation, names, words};
use crate::problem;
use crate::sampling::Seed;
use crate::table::{Column, Kind, Table};

/// Which customers and columns a list has.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ListOptions {
    /// How many customers to list, counted after any are left out. Default: all.
    pub top: Option<usize>,
    /// The file's columns to include beside the ID. Default: all.
    pub columns: Option<Vec<String>>,
    /// The ID column. Default: the customer column.
    pub id: Option<String>,
    /// IDs that must not be contacted.
    pub suppress: Vec<String>,
    /// The share of the list to mark, at random, as a control group that is not contacted.
    pub control: Option<f64>,
    /// The seed of that draw. Default 0.
    pub seed: u64,
    /// Whether to leave out the training file's known hits, who have already left or bought.
    pub omit_hits: bool,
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
    /// 1 for each row that is a known hit; empty for a scored file.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub hits: Vec<u8>,
    /// The customer ID column in training.
    pub customer: Option<String>,
    /// Each feature's column in the table, where it has one.
    #[serde(skip)]
    places: std::cell::OnceCell<Vec<Option<usize>>>,
}

impl From<crate::model::Scores> for Scored {
    fn from(scores: crate::model::Scores) -> Self {
        Self {
            probability: scores.probability,
            rank: scores.rank,
            features: scores.features,
            reason_features: scores.reason_features,
            reason_effects: scores.reason_effects,
            hits: Vec::new(),
            customer: None,
            places: Default::default(),
        }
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

    /// The reasons of the table's `row`, in words.
    pub(super) fn reasons<'a>(&'a self, table: &'a Table, row: usize) -> impl Iterator<Item = Entry<'a>> {
        let each = self.reasons_per_row();
        let places = self.places.get_or_init(|| table.find_all(&self.features));
        (row * each..(row + 1) * each).map(move |reason| {
            let feature = self.reason_features[reason] as usize;
            let (name, effect) = (&self.features[feature], self.reason_effects[reason]);
            let text = places[feature].map(|at| table.columns[at].text(row));
            Entry::Words(match text {
                Some("") => format!("{name}: (blank) ({effect:+.2})"),
                Some(text) => format!("{name}: {text} ({effect:+.2})"),
                None => format!("{name} ({effect:+.2})"),
            })
        })
    }
}

/// One cell of a list.
pub enum Entry<'a> {
    /// A figure that was computed.
    Number(f64),
    /// A cell of the user's file, and its column's notation.
    Cell(&'a str, Notation),
    /// Words that were composed.
    Words(String),
}

/// A list, ready to be written in any format.
pub struct List<'a> {
    /// The names of its columns.
    pub header: Vec<String>,
    /// The table's rows on it, the likeliest hit first.
    pub rows: Vec<u32>,
    /// For each of those, whether it is in the control group; empty without one.
    pub control: Vec<bool>,
    /// How many customers were eligible, before `top`.
    pub eligible: usize,
    table: &'a Table,
    scored: &'a Scored,
    pub(super) id: Option<&'a Column>,
    columns: Vec<&'a Column>,
}

impl<'a> List<'a> {
    /// Draws up the list.
    pub fn new(table: &'a Table, scored: &'a Scored, options: &ListOptions) -> Result<Self> {
        in_range("control", options.control.unwrap_or(0.0), 0.0..=0.9)?;
        let usual = || {
            scored
                .customer
                .as_deref()
                .and_then(|name| table.column(name).ok())
                .or_else(|| table.columns.iter().find(|column| column.kind == Kind::Id))
        };
        let id = options.id.as_deref().map(|name| table.column(name)).transpose()?.or_else(usual);
        let columns = options.columns.as_ref().map_or(
            Ok(table.columns.iter().filter(|column| column.kind != Kind::Sequence).collect()),
            |names| names.iter().map(|name| table.column(name)).collect::<Result<Vec<_>>>(),
        )?;
        let columns: Vec<_> =
            columns.into_iter().filter(|column| id.is_none_or(|id| id.name != column.name)).collect();
        if options.omit_hits && scored.hits.is_empty() {
            return Err(invalid("omitHits", "only the scores from train know who is already a hit"));
        }

        let mut rows = vec![0; table.rows];
        scored.rank.iter().zip(0..).for_each(|(&rank, row)| rows[rank as usize - 1] = row);
        if !options.suppress.is_empty() {
            let id = id.ok_or_else(|| problem!("no-id", "The file has no ID column, so the do-not-contact list cannot be matched. Name the ID column."))?;
            let barred: FxHashSet<_> = options
                .suppress
                .iter()
                .map(String::as_str)
                .filter(|text| !words::is_empty(text))
                .map(words::id_key)
                .collect();
            let is_barred: Vec<_> = id
                .dictionary
                .iter()
                .map(|text| !text.is_empty() && barred.contains(&words::id_key(text)))
                .collect();
            rows.retain(|&row| !is_barred[id.codes.get(row as usize)]);
        }
        rows.retain(|&row| !options.omit_hits || scored.hits[row as usize] == 0);
        let eligible = rows.len();
        rows.truncate(options.top.unwrap_or(usize::MAX));
        let mut control = vec![false; if options.control.is_some() { rows.len() } else { 0 }];
        let held_back = (options.control.unwrap_or(0.0) * rows.len() as f64).round() as usize;
        // One is drawn from each run of neighbours on the list, so that the two groups are alike in risk.
        let (mut random, edge) = (Seed(options.seed).of("control").random(), |run: usize| {
            (run as u64 * rows.len() as u64 / held_back as u64) as u32
        });
        (0..held_back).for_each(|run| control[random.random_range(edge(run)..edge(run + 1)) as usize] = true);

        let ours = ["probability", "decile"]
            .into_iter()
            .chain(options.control.map(|_| "group"))
            .map(str::to_owned)
            .chain(scored.reason_names());
        let id_name = id.map_or("row", |id| &id.name).to_owned();
        // Our columns come first, so it is the file's that are renamed if a name is taken.
        let header = names::unique(
            &["rank".to_owned(), id_name]
                .into_iter()
                .chain(ours)
                .chain(columns.iter().map(|column| column.name.clone()))
                .collect::<Vec<_>>(),
        );
        Ok(Self { header, rows, control, eligible, table, scored, id, columns })
    }

    /// The probability of the list's row `at`.
    pub fn probability(&self, at: usize) -> f64 {
        self.scored.probability[self.rows[at] as usize]
    }

    /// The cells of each of the list's rows.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Entry<'a>>> {
        // Ranked rows lie all over the table. Put in order a whole column at a time, they are found in the cache.
        let ordered: Vec<_> =
            self.columns.iter().map(|&column| (column, column.codes.take(&self.rows))).collect();
        (0..self.rows.len()).map(move |at| {
            let mut line = self.start_of_line(at);
            line.extend(
                ordered.iter().map(|(column, codes)| {
                    Entry::Cell(column.dictionary.get(codes.get(at)), column.notation)
                }),
            );
            line
        })
    }

    /// The cells of the list's row `at` that come before the file's own.
    fn start_of_line(&self, at: usize) -> Vec<Entry<'a>> {
        let row = self.rows[at] as usize;
        let figures = [
            Entry::Number((at + 1) as f64),
            self.id.map_or(Entry::Number((row + 1) as f64), |id| Entry::Cell(id.text(row), Notation::Text)),
            Entry::Number((self.scored.probability[row] * 1e6).round().clamp(1.0, 999_999.0) / 1e6),
            Entry::Number((at as u64 * 10 / self.eligible as u64 + 1) as f64),
        ];
        let group = self
            .control
            .get(at)
            .map(|&control| Entry::Words(if control { "control" } else { "contact" }.to_owned()));
        let mut line = Vec::with_capacity(self.header.len());
        line.extend(figures.into_iter().chain(group).chain(self.scored.reasons(self.table, row)));
        line
    }
}
