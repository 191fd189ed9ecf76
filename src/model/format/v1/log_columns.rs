//! Recovers the columns and levels of a log, which version 1 did not list, from the names that it gave to features.

use std::collections::{BTreeMap, BTreeSet};

use crate::cells::Notation;
use crate::features::{Feature, Reading, Schema};
use crate::prepare::history::{LogColumn, MOST_COUNTED_LEVELS, Period, Recipe};

const WINDOWS: [&str; 2] = ["30 days", "90 days"];

/// The columns that the features in `schema` took from log `at` of `recipe`.
pub fn recover(recipe: &Recipe, at: usize, schema: &Schema) -> Vec<LogColumn> {
    let mut found = Findings::default();
    let log_name = recipe.log_name(at);
    let channels = schema.sequences.iter().filter(|(name, _)| *name == log_name);
    for channel in channels.flat_map(|(_, channels)| &channels.features) {
        found.note_channel(channel, recipe.logs[at].step);
    }
    let prefix = recipe.column_prefix(at);
    // With nothing to tell them from the log's, a name such as "last plan" may be an attribute's.
    let may_be_attribute = prefix.is_empty() && recipe.customers.is_some();
    for feature in &schema.features {
        let Some(name) = feature.name.strip_prefix(&prefix) else { continue };
        match (&feature.reading, name.strip_prefix("last ")) {
            (Reading::Number(_), _) => found.note_summary(name),
            (Reading::Category(_), Some(column)) if !may_be_attribute => found.note(column, Notation::Text),
            _ => {}
        }
    }
    found.into_columns()
}

#[derive(Default)]
struct Findings<'a> {
    notations: BTreeMap<&'a str, Notation>,
    /// Each as `column = level`.
    levels: BTreeSet<&'a str>,
}

impl<'a> Findings<'a> {
    fn note(&mut self, column: &'a str, notation: Notation) {
        // The events themselves are counted under this name.
        if column != "events" {
            self.notations.entry(column).or_insert(notation);
        }
    }

    fn note_channel(&mut self, channel: &'a Feature, step: Period) {
        let name = channel.name.as_str();
        match (&channel.reading, name.strip_prefix("days to ")) {
            (Reading::Category(_), _) => self.note(name, Notation::Text),
            _ if step != Period::Event && name.contains(" = ") => drop(self.levels.insert(name)),
            // A column of numbers may itself be called "days to pay", so dates are left to the summaries.
            (_, Some(_)) => {}
            _ if ["days ago", "days since previous"].contains(&name) => {}
            _ => self.note(name, Notation::PLAIN),
        }
    }

    fn note_summary(&mut self, name: &'a str) {
        let before_window =
            |words: &str| WINDOWS.iter().find_map(|window| name.strip_suffix(window)?.strip_suffix(words));
        let level = name.strip_suffix(", events").or_else(|| before_window(", in last "));
        let amount =
            before_window(" in last ").or_else(|| before_window(" over ")?.strip_prefix("change in "));
        if let Some(level) = level {
            self.levels.insert(level);
        } else if let Some(column) = amount {
            self.note(column, Notation::PLAIN);
        } else if let Some(column) = name.strip_prefix("days to last ") {
            self.note(column, LogColumn::DATES);
        }
    }

    fn into_columns(self) -> Vec<LogColumn> {
        let column = |name: &str, notation| LogColumn::new(name.to_owned(), notation, Vec::new());
        let mut columns: BTreeMap<_, _> =
            self.notations.iter().map(|(&name, &notation)| (name, column(name, notation))).collect();
        for counted in self.levels {
            // The sign may also be part of the column's name, or of the level.
            let signs = counted.match_indices(" = ").map(|(at, _)| at).take(8);
            let is_category = |&at: &usize| self.notations.get(&counted[..at]) == Some(&Notation::Text);
            let Some(at) = signs.clone().find(is_category).or(signs.min()) else { continue };
            let name = &counted[..at];
            let levels = &mut columns.entry(name).or_insert_with(|| column(name, Notation::Text)).levels;
            if levels.len() < MOST_COUNTED_LEVELS {
                levels.push(counted[at + " = ".len()..].to_owned());
            }
        }
        columns.into_values().collect()
    }
}
