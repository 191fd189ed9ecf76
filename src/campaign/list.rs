//! The ranked list: who is on it, in what order, and with which columns.

use super::audience::Audience;
use super::control::{ControlDesign, is_control};
use super::entry::Entry;
use super::matching::GivenSheet;
use super::options::ListOptions;
use super::scored::ListBasis;
use crate::base::options::in_range;
use crate::base::problem::Result;
use crate::cells::{names, words};
use crate::question::Goal;
use crate::table::{Column, Kind, Table};

/// What stands for the ID in a list of a table that has none.
pub const ROW_NUMBERS: &str = "row";

/// A list, ready to be written in any format.
pub struct List<'a> {
    /// The names of its columns.
    pub header: Vec<String>,
    /// The table's rows on it, the first to contact first.
    pub rows: Vec<u32>,
    /// For each of those, whether it is in the control group; empty without one.
    pub control: Vec<bool>,
    /// For each of those, probability × value; empty without a value.
    pub stakes: Vec<f64>,
    /// How many customers were eligible, before `top`.
    pub eligible: usize,
    pub(super) table: &'a Table,
    pub(super) basis: &'a ListBasis,
    pub(super) options: &'a ListOptions,
    pub(super) audience: Audience<'a>,
    columns: Vec<&'a Column>,
}

impl<'a> List<'a> {
    /// Draws up the list. `sheets` are those of the do-not-contact files.
    pub fn new(
        table: &'a Table,
        basis: &'a ListBasis,
        options: &'a ListOptions,
        sheets: &[GivenSheet],
    ) -> Result<Self> {
        in_range("control", options.control.unwrap_or(0.0), 0.0..=0.9)?;
        let mut audience = Audience::new(table, &basis.question, options, sheets)?;
        let values =
            options.value.as_ref().map(|worth| worth.of_rows(table, &mut audience.notices)).transpose()?;
        let stake =
            |values: &[f64], row: u32| basis.scored.probability[row as usize] * values[row as usize] + 0.0;

        let mut rows = vec![0; table.rows];
        basis.scored.rank.iter().zip(0..).for_each(|(&rank, row)| rows[rank as usize - 1] = row);
        rows.retain(|&row| audience.is_listable[row as usize]);
        if let Some(values) = &values {
            let mut staked: Vec<_> = rows.iter().map(|&row| (stake(values, row), row)).collect();
            staked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
            rows = staked.into_iter().map(|(_, row)| row).collect();
        }
        let eligible = rows.len();
        rows.truncate(options.top.unwrap_or(usize::MAX));

        let stakes = values.map(|values| rows.iter().map(|&row| stake(&values, row)).collect());
        let control = options.control.map(|share| groups(&rows, audience.id, share, options.seed));
        let columns = columns_of(table, audience.id, options)?;
        Ok(Self {
            header: header_of(basis, options, audience.id, &columns),
            rows,
            control: control.unwrap_or_default(),
            stakes: stakes.unwrap_or_default(),
            eligible,
            table,
            basis,
            options,
            audience,
            columns,
        })
    }

    /// The probability of the list's row `at`.
    pub fn probability(&self, at: usize) -> f64 {
        self.basis.scored.probability[self.rows[at] as usize]
    }

    /// Whether the list's row `at` is held back.
    pub fn is_control(&self, at: usize) -> bool {
        self.control.get(at) == Some(&true)
    }

    /// What the control group among the first `customers` can show; `None` without one.
    pub(super) fn design(&self, customers: usize) -> Option<ControlDesign> {
        self.options.control.filter(|&share| share > 0.0)?;
        let control = (0..customers).filter(|&at| self.is_control(at)).count();
        let hits = (0..customers).map(|at| self.probability(at)).sum();
        Some(ControlDesign::new(customers - control, control, hits, self.basis.question.goal))
    }

    /// The cells of each of the list's rows.
    pub(super) fn lines(&self) -> impl Iterator<Item = Vec<Entry<'a>>> {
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
        let mut line = Vec::with_capacity(self.header.len());
        line.extend([
            Entry::Number((at + 1) as f64),
            self.audience.id.map_or(Entry::Number((row + 1) as f64), |id| Entry::text(id.text(row))),
            Entry::Number((self.probability(at) * 1e6).round().clamp(1.0, 999_999.0) / 1e6),
            Entry::Number((at as u64 * 10 / self.eligible as u64 + 1) as f64),
        ]);
        line.extend(self.stakes.get(at).map(|stake| Entry::Number((stake * 100.0).round() / 100.0 + 0.0)));
        line.extend(self.control.get(at).map(|&held| Entry::text(if held { "control" } else { "contact" })));
        line.extend(self.basis.scored.reasons(self.table, row));
        line
    }
}

/// Whether each of `rows` is in the control group. One without an ID goes by its row number.
fn groups(rows: &[u32], id: Option<&Column>, share: f64, seed: u64) -> Vec<bool> {
    let is_held = |&row: &u32| match id.map(|id| id.text(row as usize)).filter(|id| !words::means_nothing(id))
    {
        Some(id) => is_control(id, share, seed),
        None => is_control(&format!("#{row}"), share, seed),
    };
    rows.iter().map(is_held).collect()
}

fn columns_of<'a>(table: &'a Table, id: Option<&Column>, options: &ListOptions) -> Result<Vec<&'a Column>> {
    let is_own = |column: &&Column| column.provenance.is_given() && column.kind != Kind::Sequence;
    let mut columns: Vec<_> = match &options.columns {
        Some(names) => names.iter().map(|name| table.column(name)).collect::<Result<_>>()?,
        None => table.columns.iter().filter(is_own).collect(),
    };
    columns.retain(|column| id.is_none_or(|id| id.name != column.name));
    Ok(columns)
}

fn header_of(
    basis: &ListBasis,
    options: &ListOptions,
    id: Option<&Column>,
    columns: &[&Column],
) -> Vec<String> {
    let stake = if basis.question.goal == Goal::Keep { "value at risk" } else { "expected value" };
    let ours = ["rank", id.map_or(ROW_NUMBERS, |id| &id.name), "probability", "decile"]
        .into_iter()
        .chain(options.value.as_ref().map(|_| stake))
        .chain(options.control.map(|_| "group"))
        .map(str::to_owned)
        .chain(basis.scored.reason_names());
    // Our columns come first, so it is the file's that are renamed if a name is taken.
    names::unique(&ours.chain(columns.iter().map(|column| column.name.clone())).collect::<Vec<_>>())
}
