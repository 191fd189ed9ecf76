//! The columns by which another file may know a table's customers: the ID, other codes, e-mails and phones.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Roster;
use super::contacts::{Phone, addresses, same_addresses, same_phones};
use super::shapes::Shapes;
use super::sheet::Link;
use crate::cells::{Notation, names, numbers, words};
use crate::question::Customers;
use crate::table::{Column, Kind};

const SAMPLE: usize = 1000;
const PHONE_WORDS: &str = "tel|cell|gsm|fax|handy|sms|portable";
const PHONE_PARTS: &str =
    "phone|mobil|móvil|msisdn|telef|teléf|téléph|celular|whatsapp|手机|手機|电话|電話|телефон";

/// Whom an entry names if it could mean several customers.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// All of them, which is safe in leaving customers out.
    Everyone,
    /// None, which is safe in counting them.
    Nobody,
}

/// How a column's values are compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Code,
    Email,
    Phone,
}

/// The identifying columns of a roster.
pub struct Identifiers<'r, 'a> {
    pub roster: &'r Roster<'a>,
    pub all: Vec<Identifier<'a>>,
    doubt: Doubt,
}

/// One of them.
pub struct Identifier<'a> {
    pub column: &'a Column,
    pub form: Form,
    /// Whether it is the ID column.
    pub is_id: bool,
    shapes: Shapes,
    /// The values of a column of codes other than the ID.
    codes: OnceCell<Customers<'a>>,
}

impl<'r, 'a> Identifiers<'r, 'a> {
    pub fn new(roster: &'r Roster<'a>, doubt: Doubt) -> Self {
        let mut identifiers = Self { roster, all: Vec::new(), doubt };
        // A value that many customers share, such as their adviser's address, identifies nobody.
        let is_personal = |column: &Column| {
            let filled = (roster.table.rows - column.missing) as f64 / roster.table.rows as f64;
            column.distinct > 0 && 2.0 * column.distinct as f64 >= filled * roster.count as f64
        };
        for column in &roster.table.columns {
            let is_id = identifiers.is_id(column);
            let may_identify = is_id || (column.provenance.is_given() && is_personal(column));
            if !may_identify {
                continue;
            }
            let identifier = identifiers.of(column);
            let counts_rows = names::names_row_label(&column.name) || column.name == "rank";
            let is_code = column.kind == Kind::Id && !counts_rows;
            if is_id || is_code || identifier.form != Form::Code {
                identifiers.all.push(identifier);
            }
        }
        identifiers
    }

    fn is_id(&self, column: &Column) -> bool {
        self.roster.named.as_ref().is_some_and(|named| std::ptr::eq(named.column, column))
    }

    /// Any `column` of the roster's table, as an identifier.
    pub fn of(&self, column: &'a Column) -> Identifier<'a> {
        let sample = sample_of(column);
        let shapes = Shapes::of(&sample);
        let form = form_of(column, &sample);
        Identifier { column, form, is_id: self.is_id(column), shapes, codes: OnceCell::new() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|identifier| identifier.column.name.as_str())
    }

    /// The customers whom `entries` name by `identifier`.
    pub fn links(&self, identifier: &Identifier<'a>, entries: &[&str]) -> Vec<Link> {
        let Some(named) = self.roster.named.as_ref().filter(|_| identifier.is_id) else {
            return self.links_through_rows(identifier, entries);
        };
        let mut links = Vec::new();
        let mut others = vec![""; entries.len()];
        for (&text, entry) in entries.iter().zip(0..) {
            let before = links.len();
            match self.doubt {
                Doubt::Everyone => {
                    links.extend(named.candidates(text).map(|customer| Link { entry, customer }))
                }
                Doubt::Nobody => links.extend(named.find(text).map(|customer| Link { entry, customer })),
            }
            if links.len() == before {
                others[entry as usize] = text;
            }
        }
        // An ID that is an address or a phone number may also be written as those are.
        if identifier.form != Form::Code {
            links.extend(self.links_through_rows(identifier, &others));
        }
        links
    }

    fn links_through_rows(&self, identifier: &Identifier<'a>, entries: &[&str]) -> Vec<Link> {
        let column = identifier.column;
        let found = match identifier.form {
            Form::Email => same_addresses(entries, column.dictionary.iter()),
            Form::Phone => same_phones(entries, column.dictionary.iter()),
            Form::Code => same_codes(entries, identifier.codes.get_or_init(|| Customers::of_file(column))),
        };
        let mut by_code: FxHashMap<usize, Vec<u32>> = FxHashMap::default();
        found.into_iter().for_each(|[entry, code]| by_code.entry(code as usize).or_default().push(entry));
        let mut links = Vec::new();
        if !by_code.is_empty() {
            column.codes.for_each(|row, code| {
                let customer = self.roster.of_row[row];
                links.extend(by_code.get(&code).into_iter().flatten().map(|&entry| Link { entry, customer }));
            });
        }
        if self.doubt == Doubt::Everyone {
            return links;
        }
        links.sort_unstable();
        links.dedup();
        links.chunk_by(|a, b| a.entry == b.entry).filter(|same| same.len() == 1).map(|same| same[0]).collect()
    }
}

impl Identifier<'_> {
    /// Whether most of another file's `column` could be values of this one.
    pub fn is_like(&self, column: &Column) -> bool {
        most(&sample_of(column), |text| match self.form {
            Form::Code => self.shapes.fit(text),
            Form::Email => !addresses(text).is_empty(),
            Form::Phone => self.shapes.fit(text) || Phone::is_plain(text),
        })
    }
}

/// Each position in `theirs`, and code of our column, at which both have the same ID.
fn same_codes(theirs: &[&str], ours: &Customers) -> Vec<[u32; 2]> {
    let mut by_value: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    for (text, entry) in theirs.iter().zip(0..) {
        ours.candidates(text).for_each(|value| by_value.entry(value).or_default().push(entry));
    }
    let entries_of = |value: &Option<u32>| value.and_then(|value| by_value.get(&value)).into_iter().flatten();
    ours.of_code
        .iter()
        .zip(0..)
        .flat_map(|(value, code)| entries_of(value).map(move |&entry| [entry, code]))
        .collect()
}

fn form_of(column: &Column, sample: &[&str]) -> Form {
    if most(sample, |text| !addresses(text).is_empty()) {
        return Form::Email;
    }
    let is_named = words::mentions(PHONE_PARTS, &names::key(&column.name))
        || names::split(&column.name).iter().any(|word| words::listed(PHONE_WORDS, word));
    let is_dialled = |text: &str| {
        let is_spaced =
            column.notation == Notation::Text && text.starts_with('0') && !numbers::is_digits(text);
        is_spaced || text.starts_with(['+', '('])
    };
    let is_phone = |text: &str| (is_named || is_dialled(text)) && Phone::parse(text).is_some();
    let is_date = matches!(column.notation, Notation::Date(..));
    if !is_date && most(sample, is_phone) { Form::Phone } else { Form::Code }
}

/// Some of the column's values, from all over it.
pub fn sample_of(column: &Column) -> Vec<&str> {
    let codes = (1..column.dictionary.len()).step_by(column.dictionary.len() / SAMPLE + 1);
    codes.map(|code| column.dictionary.get(code)).filter(|text| !words::means_nothing(text)).collect()
}

/// Whether at least half of `sample` passes, and some does.
pub fn most(sample: &[&str], passes: impl Fn(&str) -> bool) -> bool {
    !sample.is_empty() && sample.iter().filter(|text| passes(text)).count() * 2 >= sample.len()
}
