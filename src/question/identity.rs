//! The one rule for whether two IDs are the same customer.
//!
//! It forgives `.0`, lost zeros, thousands marks, spacing and letter case, unless that would merge IDs that the
//! customer file itself holds apart.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::spelling::{Strictness, mixes_case, plain_key};
use crate::cells::words;
use crate::table::Column;

/// The customers that an ID column names, numbered from 0 in the order in which the file first has them.
pub struct Customers<'a> {
    /// The ID column.
    pub column: &'a Column,
    /// Each customer's ID, as the file first spells it.
    pub ids: Vec<&'a str>,
    /// For each code of the column, its customer; `None` for a blank, or a placeholder such as `NULL`.
    pub of_code: Vec<Option<u32>>,
    /// One for each [`Strictness`], made when it is first needed.
    indexes: [OnceCell<Index<'a>>; 3],
    tells_case_apart: OnceCell<bool>,
}

impl<'a> Customers<'a> {
    /// Of a customer file, in which two spellings are two customers.
    pub fn of_file(column: &'a Column) -> Self {
        Self::merging(column, Strictness::Typed)
    }

    /// Of a file with a row for each customer and `date`. Its spellings of an ID are one customer, as when
    /// exports were stacked, unless it has two such spellings on one date.
    pub fn of_snapshots(column: &'a Column, date: &Column) -> Self {
        let merged = Self::merging(column, Strictness::Loose);
        let typed = Self::of_file(column);
        if merged.ids.len() == typed.ids.len() {
            return merged;
        }
        let mut spelling_on = FxHashMap::default();
        let holds_apart = (0..column.codes.len()).any(|row| {
            let code = column.codes.get(row);
            let spelling = typed.of_code[code];
            *spelling_on.entry((merged.of_code[code], date.codes.get(row))).or_insert(spelling) != spelling
        });
        if holds_apart { typed } else { merged }
    }

    /// Of a log, in which spellings of an ID are one customer, unless its IDs are codes that use both letter cases.
    pub fn of_log(column: &'a Column) -> Self {
        let merged = Self::merging(column, Strictness::Loose);
        let mut mixed_spelling = FxHashMap::default();
        let uses_case = column.dictionary.iter().zip(&merged.of_code).any(|(id, customer)| {
            customer.is_some() && mixes_case(id) && {
                let spelling = Strictness::Tidy.key(id);
                *mixed_spelling.entry(*customer).or_insert_with(|| spelling.clone()) != spelling
            }
        });
        if uses_case { Self::merging(column, Strictness::Tidy) } else { merged }
    }

    fn merging(column: &'a Column, strictness: Strictness) -> Self {
        let counts = column.counts();
        let key_of = |(id, &count): (&'a str, &u32)| {
            let is_placeholder = count > 1 && words::means_nothing(id);
            Some(strictness.key(id)).filter(|key| count > 0 && !key.is_empty() && !is_placeholder)
        };
        // Where every ID is its own key, as is usual, the dictionary has already told them apart.
        let is_own_key = |id: &str| strictness.key(id) == id;
        let may_merge = !column.dictionary.iter().all(is_own_key);
        let room = if may_merge { counts.len() } else { 0 };
        let mut by_key = FxHashMap::with_capacity_and_hasher(room, FxBuildHasher);
        let mut ids = Vec::with_capacity(counts.len());
        let customer_of = |entry @ (id, _): (&'a str, &u32)| {
            let key = key_of(entry)?;
            let next = ids.len() as u32;
            let customer = if may_merge { *by_key.entry(key).or_insert(next) } else { next };
            if customer == next {
                ids.push(id);
            }
            Some(customer)
        };
        let of_code = column.dictionary.iter().zip(&counts).map(customer_of).collect();
        Self { column, ids, of_code, indexes: Default::default(), tells_case_apart: OnceCell::new() }
    }

    /// The customer of one row.
    pub fn of_row(&self, row: usize) -> Option<u32> {
        self.of_code[self.column.codes.get(row)]
    }

    /// The customer of each row.
    pub fn of_rows(&self) -> Vec<Option<u32>> {
        self.column.codes.look_up(&self.of_code)
    }

    /// The customer whom another file calls `id`; `None` if there is none, or if it could be several.
    pub fn find(&self, id: &str) -> Option<u32> {
        let mut candidates = self.candidates(id);
        candidates.next().filter(|_| candidates.next().is_none())
    }

    /// [`Customers::find`] for each code of another file's ID `column`.
    pub fn find_all(&self, column: &Column) -> Vec<Option<u32>> {
        column.dictionary.iter().map(|id| self.find(id)).collect()
    }

    /// Every customer whom `id` could mean: those whose own spelling is nearest to it.
    pub fn candidates(&self, id: &str) -> impl Iterator<Item = u32> + Clone {
        self.nearest(id).filter(move |&customer| !self.is_namesake(customer, id))
    }

    /// Whether this file shows that `customer` is not the one whom another file calls `id`, though they are spelt alike.
    pub fn holds_apart(&self, customer: u32, id: &str) -> bool {
        let is_rival = self.nearest(id).next().is_some() && self.nearest(id).all(|other| other != customer);
        is_rival || self.is_namesake(customer, id)
    }

    /// Programs change an ID to one case or the other. Another mixture is another code, where case counts.
    fn is_namesake(&self, customer: u32, id: &str) -> bool {
        let known = self.ids[customer as usize];
        known != id
            && mixes_case(id)
            && mixes_case(known)
            && Strictness::Tidy.key(id) != Strictness::Tidy.key(known)
            && self.tells_case_apart()
    }

    fn nearest(&self, id: &str) -> impl Iterator<Item = u32> + Clone + use<'_, 'a> {
        let loose = self.index(Strictness::Loose).get(id);
        if loose.clone().nth(1).is_none() {
            return loose;
        }
        [Strictness::Typed, Strictness::Tidy]
            .into_iter()
            .map(|strictness| self.index(strictness).get(id))
            .find(|nearer| nearer.clone().next().is_some())
            .unwrap_or(loose)
    }

    fn index(&self, strictness: Strictness) -> &Index<'a> {
        self.indexes[strictness as usize].get_or_init(|| Index::new(&self.ids, strictness))
    }

    fn tells_case_apart(&self) -> bool {
        *self.tells_case_apart.get_or_init(|| {
            let mut met = FxHashSet::default();
            self.ids.iter().any(|id| !met.insert(plain_key(id).to_lowercase()))
        })
    }
}

/// Customers by the keys of their IDs.
struct Index<'a> {
    strictness: Strictness,
    last: FxHashMap<Cow<'a, str>, u32>,
    /// For each customer, the one before them with the same key.
    before: Vec<Option<u32>>,
}

impl<'a> Index<'a> {
    fn new(ids: &[&'a str], strictness: Strictness) -> Self {
        let mut last = FxHashMap::with_capacity_and_hasher(ids.len(), FxBuildHasher);
        let before =
            ids.iter().zip(0..).map(|(id, customer)| last.insert(strictness.key(id), customer)).collect();
        Self { strictness, last, before }
    }

    fn get(&self, id: &str) -> impl Iterator<Item = u32> + Clone + use<'_, 'a> {
        let last = self.last.get(&*self.strictness.key(id)).copied();
        std::iter::successors(last, |&customer| self.before[customer as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::Notation;
    use crate::table::Kind;

    fn column(cells: &str) -> Column {
        Column::of_texts("id".to_owned(), Kind::Id, Notation::Text, cells.split('|'))
    }

    fn found(file: &str, id: &str) -> Option<String> {
        let column = column(file);
        let customers = Customers::of_file(&column);
        customers.find(id).map(|customer| customers.ids[customer as usize].to_owned())
    }

    #[test]
    fn forgives_what_programs_do_to_an_id() {
        for id in [
            "012345",
            "12345",
            "12345.0",
            "12,345",
            "12.345",
            "12 345",
            "'012345",
            "=\"012345\"",
            "１２３４５",
        ] {
            assert_eq!(found("012345|99", id).as_deref(), Some("012345"), "{id}");
        }
        assert_eq!(found("100000|1", "1e+05").as_deref(), Some("100000"));
        assert_eq!(found("AB 12|ab13", " ab12\u{a0}").as_deref(), Some("AB 12"));
        assert_eq!(found("0|1", "000").as_deref(), Some("0"));
        for id in ["", "1234", "12345.5", "1,2345", "123450", "-12345", "NULL"] {
            assert_eq!(found("012345||NULL|NULL", id), None, "{id}");
        }
    }

    #[test]
    fn holds_apart_what_the_file_does() {
        assert_eq!(found("ab1|AB1|cd2", " AB1").as_deref(), Some("AB1"));
        assert_eq!(found("ab1|AB1|cd2", "CD2").as_deref(), Some("cd2"));
        assert_eq!(found("ab1|AB1|cd2", "Ab1"), None);
        assert_eq!(found("007|7", "7.0").as_deref(), Some("7"));
        assert_eq!(found("007|07", "7"), None);
        assert_eq!(found("1.100|1100", "1.100").as_deref(), Some("1.100"));
        assert_eq!(found("x1Ab|x1AB|x2Ab", "x2AB"), None);
        assert_eq!(found("x1Ab|x2Ab", "x2AB").as_deref(), Some("x2Ab"));
        assert_eq!(Customers::of_file(&column("007|07|8")).candidates("7").count(), 2);
        assert_eq!(Customers::of_file(&column("a|A|a |")).of_rows(), [Some(0), Some(1), Some(0), None]);
    }

    #[test]
    fn merges_spellings_where_customers_repeat() {
        assert_eq!(Customers::of_log(&column("007|7|7.0|Ann1@x.org|ANN1@x.org|NULL|NULL")).ids.len(), 2);
        assert_eq!(Customers::of_log(&column("x1Ab|x1aB|x1ab|x1ab ")).ids.len(), 3);
        let count = |dates| Customers::of_snapshots(&column("007|8|7|8"), &column(dates)).ids.len();
        assert_eq!((count("may|may|june|june"), count("may|may|may|june")), (2, 3));
    }
}
