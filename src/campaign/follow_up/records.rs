//! Joins the sheets of a file of outcomes to a list, and stacks the columns that matter.

use super::hits::suggest_target;
use super::options::FollowUpOptions;
use super::past_list::PastList;
use crate::base::options::invalid;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::campaign::matching::{ColumnChoice, Doubt, GivenSheet, Identifiers, Pair, Pairing, pair};
use crate::cells::{Notation, names};
use crate::problem;
use crate::question::Customers;
use crate::question::meaning::Meaning;
use crate::table::{Column, Kind};

/// The rows of a file of outcomes.
#[derive(Default)]
pub struct Records {
    /// For each, the listed customer whom it is about.
    pub customers: Vec<Option<u32>>,
    pub target: Option<Column>,
    pub amount: Option<Column>,
    pub date: Option<Column>,
    /// The names of the columns that were joined.
    pub id: String,
    pub outcome_id: Option<String>,
    pub sheets: Vec<String>,
}

/// A sheet, and its columns that hold one of the list's identifiers: several only in a grid of IDs.
struct Joined<'a> {
    sheet: &'a GivenSheet,
    pairs: Vec<Pair<'a>>,
}

/// One row of a sheet.
struct Line<'a> {
    sheet: usize,
    line: usize,
    customer: Option<u32>,
    joined: &'a Joined<'a>,
}

impl Records {
    pub fn join(
        list: &PastList,
        sheets: &[GivenSheet],
        options: &FollowUpOptions,
        notices: &mut Vec<Problem>,
    ) -> Result<Self> {
        let identifiers = Identifiers::new(&list.roster, Doubt::Nobody);
        let mut joined = join_sheets(list, &identifiers, sheets, options)?;
        if joined.is_empty() {
            return Ok(Self { id: list.id.name.clone(), ..Self::default() });
        }
        joined.sort_by_key(|joined| std::cmp::Reverse(joined.pairs.iter().map(Pair::matched).sum::<usize>()));
        let target = target_of(&joined, options)?;
        joined.retain(|joined| target.as_ref().is_none_or(|name| joined.sheet.table.find(name).is_some()));
        let names: Vec<_> = joined.iter().filter_map(|joined| joined.sheet.name.clone()).collect();
        if joined.len() > 1 && options.sheets.is_none() {
            // Without an outcome column, a sheet of those who did not respond would count as hits.
            if target.is_none() && names.iter().any(|name| says_no(name)) {
                return Err(unclear_sheets(&names));
            }
            notices.push(problem!(
                "sheets-joined",
                "The sheets {known} were read as one.",
                known = quoted_list(&names)
            ));
        }
        let date = date_of(joined[0].sheet, target.as_deref(), options)?;
        let lines = lines_of(list, &joined);
        let stack = |name: Option<&String>| name.map(|name| stacked(&joined, &lines, name)).transpose();
        let first = &joined[0].pairs[0];
        Ok(Self {
            customers: lines.iter().map(|line| line.customer).collect(),
            target: stack(target.as_ref())?,
            amount: stack(options.amount.as_ref())?,
            date: stack(date.as_ref())?,
            id: first.ours.name.clone(),
            outcome_id: Some(joined[0].sheet.table.columns[first.theirs].name.clone()),
            sheets: names,
        })
    }
}

pub fn no_match(list: &PastList) -> Problem {
    problem!(
        "no-match",
        "No customer of the list is among the outcomes. Check that “{column}” holds the same IDs in both files.",
        column = list.id.name,
        option = "outcomeId"
    )
}

fn says_no(name: &str) -> bool {
    matches!(Meaning::of(name), Some(Meaning::No | Meaning::Declines | Meaning::Stays | Meaning::Lacks))
}

fn unclear_sheets(names: &[String]) -> Problem {
    problem!(
        "needs-sheets",
        "The outcomes have the sheets {known}, and no outcome column. Say which sheets hold the hits (the option “sheets”).",
        known = quoted_list(names),
        option = "sheets"
    )
}

fn row_numbers(column: &str) -> Problem {
    problem!(
        "row-numbers",
        "“{column}” numbers the rows of its file, so it cannot be joined to customer IDs. Choose a column that identifies customers in both files.",
        column = column,
        option = "id"
    )
}

/// The sheets that hold the list's identifiers. There are none only if the file has nobody in it.
fn join_sheets<'a, 't: 'a>(
    list: &PastList,
    identifiers: &Identifiers<'_, 't>,
    sheets: &'a [GivenSheet],
    options: &FollowUpOptions,
) -> Result<Vec<Joined<'a>>> {
    let is_named = |sheet: &GivenSheet, name: &String| sheet.name.as_ref() == Some(name);
    if let Some(stray) =
        options.sheets.iter().flatten().find(|name| !sheets.iter().any(|sheet| is_named(sheet, name)))
    {
        return Err(invalid("sheets", &format!("the outcomes have no rows on a sheet “{stray}”")));
    }
    let is_wanted = |sheet: &&GivenSheet| {
        options.sheets.as_ref().is_none_or(|wanted| wanted.iter().any(|name| is_named(sheet, name)))
    };
    let mut joined = Vec::new();
    let mut refusal = None;
    for sheet in sheets.iter().filter(is_wanted) {
        match pairs_in(list, identifiers, sheet, options) {
            Ok(pairs) => joined.push(Joined { sheet, pairs }),
            Err(_) if sheet.is_bare_header() => {}
            Err(problem) if problem.code == "needs-outcome-id" => return Err(problem),
            Err(problem) => refusal = refusal.or(Some(problem)),
        }
    }
    refusal.filter(|_| joined.is_empty()).map_or(Ok(joined), Err)
}

fn pairs_in<'a>(
    list: &PastList,
    identifiers: &Identifiers<'_, 'a>,
    sheet: &GivenSheet,
    options: &FollowUpOptions,
) -> Result<Vec<Pair<'a>>> {
    let chosen = options.outcome_id.as_ref().map(|name| sheet.table.column(name)).transpose()?;
    let chosen = chosen.or_else(|| sheet.table.column(options.id.as_ref()?).ok());
    let choice = chosen.map(|column| ColumnChoice {
        sheet: None,
        column: column.name.clone(),
        with: Some(list.id.name.clone()),
    });
    // The chosen column alone is joined: to the list's ID if that was chosen too, and else to what it matches.
    let unused =
        sheet.table.columns.iter().filter(|column| chosen.is_some_and(|chosen| chosen.name != column.name));
    let unused = unused.map(|column| ColumnChoice { sheet: None, column: column.name.clone(), with: None });
    let mut choices: Vec<_> = unused.chain(choice).collect();
    let mut pairing = pair(identifiers, sheet, &choices)?;
    if matches!(pairing, Pairing::Unlike) && options.id.is_none() && choices.pop().is_some() {
        pairing = pair(identifiers, sheet, &choices)?;
    }
    let mut pairs = match pairing {
        Pairing::Found(pairs) => pairs,
        Pairing::Unlike if list.has_row_numbers() => return Err(row_numbers(&list.id.name)),
        Pairing::Unlike => return Err(no_match(list)),
        Pairing::Unclear(columns) => {
            return Err(problem!(
                "needs-outcome-id",
                "In the outcomes, each of {known} could be the customer's ID. Say which it is (the option “outcomeId”).",
                known = quoted_list(columns.iter().map(|&at| &sheet.table.columns[at].name)),
                option = "outcomeId"
            ));
        }
    };
    let mut counter = None;
    pairs.retain(|pair| {
        let counts = counter_in(list, sheet, pair);
        counter = counter.take().or(counts.map(str::to_owned));
        counts.is_none()
    });
    let best = pairs.iter().max_by_key(|pair| (std::ptr::eq(pair.ours, list.id), pair.matched()));
    let ours = best.map(|pair| pair.ours).ok_or_else(|| row_numbers(&counter.unwrap_or_default()))?;
    pairs.retain(|pair| std::ptr::eq(pair.ours, ours));
    Ok(pairs)
}

/// The column of `pair` that only counts rows, unless both go by the same name.
fn counter_in<'a>(list: &'a PastList, sheet: &'a GivenSheet, pair: &Pair) -> Option<&'a str> {
    let theirs = &sheet.table.columns[pair.theirs].name;
    if names::key(theirs) == names::key(&pair.ours.name) {
        return None;
    }
    if std::ptr::eq(pair.ours, list.id) && (list.has_row_numbers() || names::names_row_label(&list.id.name)) {
        return Some(&list.id.name);
    }
    (sheet.header && names::names_row_label(theirs)).then_some(theirs)
}

/// The name of the outcome column; `None` if being in the file is the outcome.
fn target_of(joined: &[Joined], options: &FollowUpOptions) -> Result<Option<String>> {
    let find = |name: &str| {
        joined.iter().find_map(|joined| Some(joined.sheet.table.column(name).ok()?.name.clone()))
    };
    let Joined { sheet, pairs } = &joined[0];
    let is_other = |&(at, _): &(usize, &Column)| pairs.iter().all(|pair| pair.theirs != at);
    let others: Vec<_> =
        sheet.table.columns.iter().enumerate().filter(is_other).map(|(_, column)| column).collect();
    match options.target.as_ref().map(|choice| choice.name("target")).transpose()? {
        Some(None) => Ok(None),
        // A bare list of IDs is a list of the hits, whatever the outcome is called.
        Some(Some(name)) if others.is_empty() && find(name).is_none() => Ok(None),
        Some(Some(name)) => match find(name) {
            Some(name) => Ok(Some(name)),
            None => sheet.table.column(name).map(|column| Some(column.name.clone())),
        },
        None => {
            let learnt = options.learnt.as_ref().and_then(|question| find(&question.target.column));
            match learnt.or_else(|| find(options.amount.as_ref()?)) {
                Some(name) => Ok(Some(name)),
                None => Ok(suggest_target(&sheet.table, &others)?.map(|column| column.name.clone())),
            }
        }
    }
}

/// The name of the column that dates the rows.
fn date_of(sheet: &GivenSheet, target: Option<&str>, options: &FollowUpOptions) -> Result<Option<String>> {
    let is_date = |column: &&Column| matches!(column.notation, Notation::Date(..));
    let dates: Vec<_> =
        sheet.table.columns.iter().filter(is_date).map(|column| column.name.as_str()).collect();
    if let Some(name) = &options.date {
        let column = Some(sheet.table.column(name)?).filter(is_date);
        return Ok(Some(
            column.ok_or_else(|| invalid("date", &format!("“{name}” does not hold dates")))?.name.clone(),
        ));
    }
    let found =
        target.filter(|name| dates.contains(name)).or(dates.first().copied().filter(|_| dates.len() == 1));
    if found.is_none() && (options.from.is_some() || options.to.is_some()) {
        return Err(problem!(
            "needs-outcome-date",
            "To count only some days, say which column of the outcomes dates them (the option “date”).",
            option = "date"
        ));
    }
    Ok(found.map(str::to_owned))
}

/// Every row, and each line outside a table that names a listed customer.
fn lines_of<'a>(list: &PastList, sheets: &'a [Joined<'a>]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (at, joined) in sheets.iter().enumerate() {
        let sheet = joined.sheet;
        let by_entry: Vec<_> =
            joined.pairs.iter().map(|pair| customers_by_entry(list, sheet, pair)).collect();
        for line in 0..sheet.lines() {
            let named = joined.pairs.iter().zip(&by_entry);
            let mut customers: Vec<_> = named
                .filter_map(|(pair, by_entry)| by_entry[sheet.entry(pair.theirs, line) as usize])
                .map(Some)
                .collect();
            customers.dedup();
            if customers.is_empty() && line < sheet.table.rows {
                customers.push(None);
            }
            lines.extend(customers.into_iter().map(|customer| Line { sheet: at, line, customer, joined }));
        }
    }
    lines
}

/// The listed customer whom each entry names. The list is only some of the customers, so the outcomes may hold
/// two IDs apart that it does not: only the nearer spelling is then the listed one.
fn customers_by_entry(list: &PastList, sheet: &GivenSheet, pair: &Pair) -> Vec<Option<u32>> {
    let column = &sheet.table.columns[pair.theirs];
    let entries = sheet.entries(pair.theirs);
    let named = list.roster.named.as_ref().filter(|_| std::ptr::eq(pair.ours, list.id));
    let theirs = std::cell::LazyCell::new(|| {
        let is_customer_file = column.distinct + column.missing >= sheet.table.rows;
        if is_customer_file { Customers::of_file(column) } else { Customers::of_log(column) }
    });
    let mut customers = vec![None; entries.len()];
    for link in &pair.links {
        let entry = link.entry as usize;
        let id = named.and_then(|named| named.ids.get(link.customer as usize).copied());
        let is_another = id.filter(|&id| id != entries[entry]).is_some_and(|id| {
            theirs.of_code.get(entry).copied().flatten().is_some_and(|own| theirs.holds_apart(own, id))
        });
        customers[entry] = (!is_another).then_some(link.customer);
    }
    customers
}

/// The column `name` of each sheet, one below the other.
fn stacked(joined: &[Joined], lines: &[Line], name: &str) -> Result<Column> {
    let positions =
        joined.iter().map(|joined| joined.sheet.table.position(name)).collect::<Result<Vec<_>>>()?;
    let columns = joined.iter().zip(&positions).map(|(joined, &at)| &joined.sheet.table.columns[at]);
    let fullest = columns.max_by_key(|column| column.distinct).expect("there is a sheet");
    let kind = if fullest.kind == Kind::Constant { Kind::Category } else { fullest.kind };
    let texts = lines.iter().map(|line| line.joined.sheet.text(positions[line.sheet], line.line));
    Ok(Column::of_texts(fullest.name.clone(), kind, fullest.notation, texts))
}
