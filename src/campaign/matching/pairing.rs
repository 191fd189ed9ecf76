//! Decides which columns of a sheet identify customers, by the values that they share with the customers' own.
//!
//! Addresses and phone numbers are never shared by chance. Small whole numbers are: a column of request numbers
//! overlaps a column of customer numbers. Those are told apart by their names, and by the rest of their rows.

use super::contacts::Phone;
use super::identifiers::{Form, Identifier, Identifiers, most, sample_of};
use super::sheet::{ColumnChoice, GivenSheet, Pair};
use crate::base::problem::Result;
use crate::cells::{Notation, names, numbers, words};
use crate::question::Strictness;
use crate::table::Column;

/// What else a file numbers.
const OTHER_THINGS: &str = "request|req|ticket|case|order|invoice|row|line|record|entry|log|event|campaign|batch|agent|staff|store|branch|product|reason|complaint|transaction|response|message|seq|sequence|zip|postcode|year|rank|quantity|qty";
const OTHER_PARTS: &str = "工单|订单|序号|请求|申请|流水";
const NUMBERING: &str = "id|no|nr|num|number|code|ref|key";
/// A column with fewer different values than this, each over and over, holds labels.
const FEWEST_IDS: usize = 13;

/// What a sheet was found to hold.
pub enum Pairing<'a> {
    /// These columns identify customers, though perhaps none who is here.
    Found(Vec<Pair<'a>>),
    /// One of these columns does, and nothing says which.
    Unclear(Vec<usize>),
    /// Nothing in it is like the customers' identifiers.
    Unlike,
}

/// What a column's name says of its holding an identifier, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    Nothing,
    /// Both are a bare "id", and it has nearly every customer: another export of the same table.
    Export,
    Account,
    Customer,
    Same,
    Chosen,
}

/// A column that may hold codes of one identifier.
struct Candidate<'a> {
    pair: Pair<'a>,
    naming: Naming,
    /// Whether it holds bare numbers, which may overlap by chance.
    is_numeric: bool,
    /// Whether its values look like the identifier's.
    is_like: bool,
}

/// Pairs the columns of `sheet` with `identifiers`, but for those that `choices` settle.
pub fn pair<'a>(
    identifiers: &Identifiers<'_, 'a>,
    sheet: &GivenSheet,
    choices: &[ColumnChoice],
) -> Result<Pairing<'a>> {
    let mut candidates = Vec::new();
    let mut contacts = Vec::new();
    for (at, column) in sheet.table.columns.iter().enumerate() {
        let choice = choices.iter().rfind(|choice| choice.position(sheet) == Some(at));
        match choice.map(|choice| &choice.with) {
            Some(None) => {}
            Some(Some(name)) => candidates.extend(chosen_candidate(identifiers, sheet, at, name)?),
            None if matches!(column.notation, Notation::Date(..) | Notation::YesNo) => {}
            None => {
                let code = best_code(identifiers, sheet, at);
                let has_codes = code.as_ref().is_some_and(|code| !code.pair.links.is_empty());
                contacts.extend(contact_pairs(identifiers, sheet, at, has_codes));
                candidates.extend(code);
            }
        }
    }
    drop_contradicted(&mut candidates, &contacts, sheet);
    let mut pairs = Vec::new();
    while let Some(ours) = candidates.first().map(|candidate| candidate.pair.ours) {
        let rivals = candidates.extract_if(.., |candidate| std::ptr::eq(candidate.pair.ours, ours)).collect();
        match choose(rivals, sheet) {
            Pairing::Found(chosen) => pairs.extend(chosen),
            unclear => return Ok(unclear),
        }
    }
    pairs.extend(contacts);
    // A column that only looks right is worth a mention where no other has matched.
    if pairs.iter().any(|pair| !pair.links.is_empty()) {
        pairs.retain(|pair| {
            !pair.links.is_empty() || choices.iter().any(|choice| choice.position(sheet) == Some(pair.theirs))
        });
    }
    pairs.sort_by_key(|pair| pair.theirs);
    Ok(if pairs.is_empty() { Pairing::Unlike } else { Pairing::Found(pairs) })
}

/// The column that the user matched with `ours`, unless it has nothing like that.
fn chosen_candidate<'a>(
    identifiers: &Identifiers<'_, 'a>,
    sheet: &GivenSheet,
    at: usize,
    ours: &str,
) -> Result<Option<Candidate<'a>>> {
    let identifier = identifiers.of(identifiers.roster.table.column(ours)?);
    let pair = Pair::new(at, identifier.column, identifiers.links(&identifier, &sheet.entries(at)));
    let is_like = identifier.is_like(&sheet.table.columns[at]);
    let is_usable = is_like || !pair.links.is_empty();
    Ok(is_usable.then_some(Candidate { pair, naming: Naming::Chosen, is_numeric: false, is_like }))
}

/// The column's addresses and phone numbers, which may lie among codes.
fn contact_pairs<'a>(
    identifiers: &Identifiers<'_, 'a>,
    sheet: &GivenSheet,
    at: usize,
    has_codes: bool,
) -> Vec<Pair<'a>> {
    let column = &sheet.table.columns[at];
    let pair_with = |identifier: &Identifier<'a>| {
        let mut entries = sheet.entries(at);
        if identifier.form == Form::Phone {
            if naming(column, identifier) != Naming::Same && names_other_thing(column) {
                return None;
            }
            entries.iter_mut().filter(|text| has_codes && !Phone::is_plain(text)).for_each(|text| *text = "");
        }
        let links = identifiers.links(identifier, &entries);
        (!links.is_empty() || identifier.is_like(column)).then(|| Pair::new(at, identifier.column, links))
    };
    identifiers.all.iter().filter(|identifier| identifier.form != Form::Code).filter_map(pair_with).collect()
}

/// The identifier whose codes the column most likely holds.
fn best_code<'a>(identifiers: &Identifiers<'_, 'a>, sheet: &GivenSheet, at: usize) -> Option<Candidate<'a>> {
    let column = &sheet.table.columns[at];
    let is_numeric = most(&sample_of(column), |text| {
        numbers::is_digits(&Strictness::Tidy.key(text)) || Notation::PLAIN.value(text).is_some()
    });
    let is_other = is_numeric && holds_other_numbers(identifiers, sheet, column);
    let weigh = |identifier: &Identifier<'a>| {
        let naming = naming(column, identifier);
        let is_namesake = identifier.is_id && names::key(&column.name) == names::key(&identifier.column.name);
        if is_other && naming == Naming::Nothing && !is_namesake {
            return None;
        }
        let pair = Pair::new(at, identifier.column, identifiers.links(identifier, &sheet.entries(at)));
        let matched = pair.matched();
        let is_export = is_namesake && matched * 10 >= identifiers.roster.count * 9;
        let naming = if is_export { naming.max(Naming::Export) } else { naming };
        if is_other && naming == Naming::Nothing {
            return None;
        }
        let is_like = identifier.is_like(column);
        let may_be_chance = is_numeric && naming != Naming::Same && !identifier.is_id;
        let is_possible = if may_be_chance { matched * 2 > column.distinct } else { matched > 0 || is_like };
        let weight = (naming == Naming::Same, if identifier.is_id { 2 * matched + 1 } else { matched });
        is_possible.then_some((weight, Candidate { pair, naming, is_numeric, is_like }))
    };
    let codes = identifiers.all.iter().filter(|identifier| identifier.form == Form::Code);
    codes.filter_map(weigh).max_by_key(|(weight, _)| *weight).map(|(_, candidate)| candidate)
}

fn naming(column: &Column, identifier: &Identifier) -> Naming {
    let key = names::key(&column.name);
    let names_person = names::names_customer(&column.name) || names::is_customer_word(&column.name);
    match key.as_str() {
        // Every table may have an "id" of its own.
        "id" => Naming::Nothing,
        _ if key == names::key(&identifier.column.name) => Naming::Same,
        _ if !identifier.is_id || !names_person => Naming::Nothing,
        _ if names::names_buyer(&column.name) => Naming::Customer,
        _ => Naming::Account,
    }
}

/// Whether a column of numbers shows that it measures something, or numbers something other than customers.
fn holds_other_numbers(identifiers: &Identifiers, sheet: &GivenSheet, column: &Column) -> bool {
    let is_alone = sheet.table.columns.len() == 1;
    let is_input = identifiers.roster.table.find(&column.name).is_some_and(|at| {
        let ours = &identifiers.roster.table.columns[at];
        !identifiers.all.iter().any(|identifier| std::ptr::eq(identifier.column, ours))
    });
    let holds_labels =
        column.distinct < FEWEST_IDS && column.distinct * 2 < sheet.table.rows - column.missing;
    let numbers_rows = start_of_count(column).is_some_and(|start| start <= 1.0);
    (sheet.header && (names_other_thing(column) || is_input)) || (!is_alone && (holds_labels || numbers_rows))
}

fn names_other_thing(column: &Column) -> bool {
    let mut parts = names::split(&column.name);
    parts.retain(|part| !words::listed(NUMBERING, part));
    let key = names::key(&column.name);
    let stem = NUMBERING.split('|').find_map(|ending| key.strip_suffix(ending)).unwrap_or(&key);
    parts.last().is_some_and(|thing| words::listed(OTHER_THINGS, thing))
        || words::listed(OTHER_THINGS, stem)
        || words::mentions(OTHER_PARTS, &key)
        || (names::names_measure(&column.name) && !names::names_customer(&column.name))
}

/// The first number of a column that goes up by one in each row.
fn start_of_count(column: &Column) -> Option<f64> {
    let number = |row| Notation::PLAIN.value(column.text(row));
    let start = (column.codes.len() >= 3).then(|| number(0))??;
    (1..column.codes.len()).all(|row| number(row) == Some(start + row as f64)).then_some(start)
}

/// Drops each unnamed candidate that mostly names other customers than the surer columns of the same rows do.
fn drop_contradicted(candidates: &mut Vec<Candidate>, contacts: &[Pair], sheet: &GivenSheet) {
    let named = candidates.iter().filter(|candidate| candidate.naming > Naming::Export);
    let surer: Vec<_> = named.map(|candidate| &candidate.pair).chain(contacts).collect();
    let is_contradicted = |pair: &Pair| {
        let customers = |pair: &Pair, row| {
            pair.of_entry(sheet.entry(pair.theirs, row)).iter().map(|link| link.customer).collect::<Vec<_>>()
        };
        let agreement = |row| {
            let own = customers(pair, row);
            let others: Vec<_> = surer.iter().flat_map(|other| customers(other, row)).collect();
            let agrees = own.iter().any(|customer| others.contains(customer));
            if own.is_empty() || others.is_empty() {
                0
            } else if agrees {
                1
            } else {
                -1
            }
        };
        (0..sheet.table.rows).step_by(sheet.table.rows / 5000 + 1).map(agreement).sum::<i32>() < 0
    };
    // In a sheet without names, a row may be any handful of IDs and addresses, and only numbers can be chance.
    let is_doubtful = |candidate: &Candidate| {
        candidate.naming <= Naming::Export && (candidate.is_numeric || has_names(sheet, &candidate.pair))
    };
    let dropped: Vec<_> = candidates
        .iter()
        .map(|candidate| is_doubtful(candidate) && is_contradicted(&candidate.pair))
        .collect();
    let mut dropped = dropped.into_iter();
    candidates.retain(|_| dropped.next() == Some(false));
}

/// Whether the sheet has a header, and not a first row of IDs that was taken for one.
fn has_names(sheet: &GivenSheet, pair: &Pair) -> bool {
    sheet.header && pair.of_entry(sheet.entry(pair.theirs, sheet.lines() - 1)).is_empty()
}

/// Chooses among the columns that may hold one identifier.
fn choose<'a>(mut rivals: Vec<Candidate<'a>>, sheet: &GivenSheet) -> Pairing<'a> {
    let mut prefer = |is_better: &dyn Fn(&Candidate) -> bool| {
        if rivals.iter().any(is_better) {
            rivals.retain(is_better);
        }
    };
    for naming in [Naming::Chosen, Naming::Same, Naming::Customer, Naming::Account, Naming::Export] {
        prefer(&|rival| rival.naming == naming);
    }
    prefer(&|rival| !rival.pair.links.is_empty());
    prefer(&|rival| rival.is_like || !rival.is_numeric);
    let is_grid = rivals.len() == sheet.table.columns.len()
        && rivals.len() > 2
        && !rivals.iter().all(|rival| has_names(sheet, &rival.pair));
    let is_count = |rival: &Candidate| start_of_count(&sheet.table.columns[rival.pair.theirs]).is_some();
    if !is_grid && !rivals.iter().all(is_count) {
        rivals.retain(|rival| !is_count(rival) || rival.naming == Naming::Chosen);
    }
    let doubtful = rivals.iter().filter(|rival| rival.is_numeric && !rival.pair.links.is_empty());
    if !is_grid && doubtful.count() > 1 {
        return Pairing::Unclear(rivals.iter().map(|rival| rival.pair.theirs).collect());
    }
    Pairing::Found(rivals.into_iter().map(|rival| rival.pair).collect())
}
