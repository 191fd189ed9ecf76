//! A list that was written earlier, read back.

use super::options::FollowUpOptions;
use crate::base::problem::{Problem, Result};
use crate::campaign::list::ROW_NUMBERS;
use crate::campaign::matching::Roster;
use crate::cells::{Notation, words};
use crate::problem;
use crate::question::Customers;
use crate::table::{Column, Table};

/// A list, with each customer once.
pub struct PastList<'a> {
    pub id: &'a Column,
    pub roster: Roster<'a>,
    /// From the top.
    pub customers: Vec<Listed>,
}

/// One customer of a list.
pub struct Listed {
    /// Their number on the roster.
    pub customer: usize,
    /// Their first row.
    pub row: usize,
    pub probability: f64,
    /// Larger nearer the top.
    pub priority: f64,
    pub group: Option<Group>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Contact,
    Control,
}

impl<'a> PastList<'a> {
    pub fn read(table: &'a Table, options: &FollowUpOptions, notices: &mut Vec<Problem>) -> Result<Self> {
        let probabilities = numbers_in(table, "probability")
            .filter(|values| values.iter().all(|value| (0.0..=1.0).contains(value)))
            .ok_or_else(not_a_list)?;
        let priorities = match numbers_in(table, "rank") {
            Some(ranks) => ranks.into_iter().map(|rank| -rank).collect(),
            None => probabilities.clone(),
        };
        let id = match &options.id {
            Some(name) => table.column(name)?,
            // A list has its ID after its rank, and a scored file usually has it first.
            None => table.columns.get(table.find("rank").map_or(0, |at| at + 1)).ok_or_else(not_a_list)?,
        };
        let roster = Roster::new(table, Some(Customers::of_file(id)));
        let groups = groups_in(table);
        let mut rows: Vec<_> = (0..table.rows).collect();
        rows.sort_by(|&a, &b| priorities[b].total_cmp(&priorities[a]));

        let mut places = vec![None; roster.count];
        let mut customers: Vec<Listed> = Vec::with_capacity(roster.count);
        for row in rows {
            let customer = roster.of_row[row] as usize;
            let place = *places[customer].get_or_insert(customers.len());
            let group = groups.as_ref().and_then(|groups| groups[row]);
            if place == customers.len() {
                customers.push(Listed {
                    customer,
                    row,
                    probability: probabilities[row],
                    priority: priorities[row],
                    group,
                });
            } else if group == Some(Group::Contact) {
                customers[place].group = group;
            }
        }
        notices.extend((customers.len() < table.rows).then(|| {
            problem!(
                "listed-twice",
                "{count|# row of the list repeats|# rows of the list repeat} a customer. Each customer is counted once, and as contacted if any of their rows says so.",
                count = table.rows - customers.len()
            )
        }));
        Ok(Self { id, roster, customers })
    }

    /// Whether its ID column only counts rows.
    pub fn has_row_numbers(&self) -> bool {
        self.id.name == ROW_NUMBERS || self.id.name == "rank"
    }
}

fn not_a_list() -> Problem {
    problem!(
        "not-a-list",
        "This is not a ranked list from Propensity: it needs a column “probability” with a number from 0 to 1 in every row."
    )
}

/// The column `name`, if it has a number in every row.
fn numbers_in(table: &Table, name: &str) -> Option<Vec<f64>> {
    let column = table.column(name).ok()?;
    // A column that counts up is read as labels.
    let notation = if column.notation == Notation::Text { Notation::PLAIN } else { column.notation };
    let values = column.codes.look_up(&column.values(notation));
    values.iter().all(|value| value.is_finite()).then_some(values)
}

fn groups_in(table: &Table) -> Option<Vec<Option<Group>>> {
    let column = table.column("group").ok()?;
    let group_of = |text| match words::key(text).as_str() {
        "contact" => Some(Group::Contact),
        "control" => Some(Group::Control),
        _ => None,
    };
    Some(column.codes.look_up(&column.dictionary.iter().map(group_of).collect::<Vec<_>>()))
}
