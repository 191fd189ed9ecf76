//! Applies do-not-contact files.

use serde::Serialize;
use tsify::Tsify;

use super::matching::{Doubt, GivenSheet, Identifiers, Pair, Pairing, Roster, pair};
use super::options::BarredFile;
use crate::base::options::invalid;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::cells::Notation;
use crate::problem;
use crate::table::Column;

/// One column of a do-not-contact file, and what it matched.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Suppression {
    /// The file's position in `suppress`.
    pub file: usize,
    /// The sheet; null for a text file.
    pub sheet: Option<String>,
    /// The column.
    pub column: String,
    /// The column of the scored table that it was matched with.
    pub with: String,
    /// Its different values.
    pub entries: usize,
    /// The customers whom they name, whether or not something else has left them out.
    pub customers: usize,
}

/// Who must not be contacted.
pub struct Barred {
    /// For each customer of the roster.
    pub customers: Vec<bool>,
    pub matches: Vec<Suppression>,
}

/// Finds the customers whom `files` name on any of their `sheets`.
pub fn suppress(
    roster: &Roster,
    files: &[BarredFile],
    sheets: &[GivenSheet],
    notices: &mut Vec<Problem>,
) -> Result<Barred> {
    let mut barred = Barred { customers: vec![false; roster.count], matches: Vec::new() };
    if files.is_empty() {
        return Ok(barred);
    }
    let identifiers = Identifiers::new(roster, Doubt::Everyone);
    for (at, file) in files.iter().enumerate() {
        let plain = (!file.ids.is_empty()).then(|| GivenSheet::of_ids(at, &file.ids));
        let own: Vec<_> = sheets.iter().filter(|sheet| sheet.file == at).chain(&plain).collect();
        for (sheet, pair) in pairs_of(&identifiers, file, &own, notices)? {
            let mut named: Vec<_> = pair.links.iter().map(|link| link.customer).collect();
            named.sort_unstable();
            named.dedup();
            named.iter().for_each(|&customer| barred.customers[customer as usize] = true);
            let column = &sheet.table.columns[pair.theirs];
            barred.matches.push(Suppression {
                file: at,
                sheet: sheet.name.clone(),
                column: column.name.clone(),
                with: pair.ours.name.clone(),
                entries: sheet.values_in(&pair),
                customers: named.len(),
            });
        }
    }
    Ok(barred)
}

/// The columns of one file that name customers. A file that could not have named any is an error.
fn pairs_of<'a, 's>(
    identifiers: &Identifiers<'_, 'a>,
    file: &BarredFile,
    sheets: &[&'s GivenSheet],
    notices: &mut Vec<Problem>,
) -> Result<Vec<(&'s GivenSheet, Pair<'a>)>> {
    if let Some(stray) = file.choices.iter().find(|choice| !sheets.iter().any(|sheet| choice.is_on(sheet))) {
        return Err(invalid("suppress.match", &format!("“{}” has no column “{}”", file.name, stray.column)));
    }
    let mut found = Vec::new();
    let mut unusable = Vec::new();
    let mut is_usable = false;
    for &sheet in sheets {
        match pair(identifiers, sheet, &file.choices)? {
            Pairing::Found(pairs) => {
                is_usable = true;
                notices.extend(unheeded_flag(file, sheet));
                found.extend(pairs.into_iter().map(|pair| (sheet, pair)));
            }
            Pairing::Unclear(columns) => return Err(unclear(file, sheet, &columns)),
            Pairing::Unlike if sheet.is_bare_header() => {}
            Pairing::Unlike => unusable.push(sheet),
        }
    }
    if let Some(sheet) = unusable.first().filter(|_| !is_usable) {
        return Err(unlike(identifiers, file, sheet));
    }
    notices.extend(unusable.iter().map(|sheet| {
        problem!(
            "suppress-sheet-unused",
            "The sheet “{value}” of “{source}” has nothing like the customers' identifiers, so it removes nobody.",
            value = sheet.name,
            source = file.name
        )
    }));
    if found.iter().all(|(_, pair)| pair.links.is_empty()) && !sheets.is_empty() {
        notices.push(problem!(
            "suppress-none",
            "Nobody in “{source}” is among these customers, so it removes nobody. Check that it is the right file.",
            source = file.name
        ));
    }
    Ok(found)
}

/// The notice that a sheet may also name customers who have agreed to be contacted.
fn unheeded_flag(file: &BarredFile, sheet: &GivenSheet) -> Option<Problem> {
    let is_flag = |column: &&Column| column.notation == Notation::YesNo && column.distinct > 1;
    Some(problem!(
        "suppress-flag",
        "Everyone in “{source}” is left out, whatever its column “{column}” says. If some of them may be contacted, take their rows out of the file.",
        source = file.name,
        column = sheet.table.columns.iter().find(is_flag)?.name
    ))
}

fn unclear(file: &BarredFile, sheet: &GivenSheet, columns: &[usize]) -> Problem {
    problem!(
        "suppress-unclear",
        "In “{source}”, each of {known} could be the customer's ID. Say which it is (“match” in the option “suppress”).",
        source = file.name,
        known = quoted_list(columns.iter().map(|&at| &sheet.table.columns[at].name)),
        file = sheet.file,
        option = "suppress"
    )
}

fn unlike(identifiers: &Identifiers, file: &BarredFile, sheet: &GivenSheet) -> Problem {
    if identifiers.all.is_empty() {
        return problem!(
            "no-id",
            "The file has no ID column, so the do-not-contact list cannot be matched. Name the ID column.",
            file = sheet.file,
            option = "id"
        );
    }
    problem!(
        "suppress-unlike",
        "“{source}” would remove nobody: it has nothing like the customers' {known}. Use a file that has one of these, or say which columns to match (“match” in the option “suppress”).",
        source = file.name,
        known = quoted_list(identifiers.names()),
        file = sheet.file,
        option = "suppress"
    )
}
