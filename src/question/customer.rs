//! Who the customer is: the column that tells them apart, and the date over which they repeat.

use rustc_hash::FxHashSet;

use super::Customers;
use crate::base::privacy;
use crate::cells::{Notation, names, numbers};
use crate::table::{Column, Kind, Table};

/// How many other columns are compared in judging whether one acts as a customer ID.
const WITNESSES: usize = 40;

/// The column that tells customers apart: an ID named so, else a category that acts as one, else the first ID.
pub fn find_customer(table: &Table, outcome: usize) -> Option<usize> {
    let of_kind =
        |kind| (0..table.columns.len()).filter(move |&at| at != outcome && table.columns[at].kind == kind);
    let named = of_kind(Kind::Id).filter(|&at| {
        names::names_customer(&table.columns[at].name) || names::is_customer_word(&table.columns[at].name)
    });
    // A bare "id" beside "customer_id" numbers the rows; the one that repeats is the customer.
    let named = named.min_by_key(|&at| {
        let column = &table.columns[at];
        (column.missing * 2 > table.rows, !names::names_buyer(&column.name), column.distinct)
    });
    let acting = || {
        of_kind(Kind::Category).chain(of_kind(Kind::Number)).find(|&at| acts_as_customer(table, at, outcome))
    };
    named
        .filter(|&at| repeats(&table.columns[at]) || names::key(&table.columns[at].name) != "id")
        .or_else(acting)
        .or(named)
        .or_else(|| of_kind(Kind::Id).next())
}

/// Whether the column's many values each have a few rows, across which the outcome or most other columns never change.
fn acts_as_customer(table: &Table, at: usize, outcome: usize) -> bool {
    let column = &table.columns[at];
    if column.distinct < 50
        || column.distinct * 60 < table.rows
        || column.distinct * 3 > table.rows * 2
        || column.missing > 0
    {
        return false;
    }
    let mut last = vec![None; column.dictionary.len()];
    let mut pairs = Vec::new();
    column.codes.for_each(|row, code| pairs.extend(last[code].replace(row).map(|earlier| (earlier, row))));
    let pairs: Vec<_> = pairs.iter().step_by(pairs.len() / 2000 + 1).collect();
    let agreeing =
        |other: &Column| pairs.iter().filter(|&&&(a, b)| other.codes.get(a) == other.codes.get(b)).count();
    let is_fixed = |other: &Column| {
        let by_chance = pairs
            .iter()
            .zip(pairs.iter().rev())
            .filter(|&(a, b)| other.codes.get(a.0) == other.codes.get(b.1))
            .count();
        agreeing(other) * 100 >= pairs.len() * 99 && by_chance * 100 < pairs.len() * 95
    };
    let others: Vec<_> = table
        .columns
        .iter()
        .enumerate()
        .step_by(table.columns.len().div_ceil(WITNESSES))
        .filter(|&(other, column)| other != at && other != outcome && column.kind != Kind::Constant)
        .map(|(_, column)| column)
        .collect();
    // A measurement in a file of copied rows also fixes every other column, so a number must look like a code.
    let code_like = || {
        column.kind == Kind::Category
            || (column.dictionary.iter().skip(1).all(numbers::is_digits)
                && !names::names_measure(&column.name))
    };
    code_like() && {
        let fixed = others.iter().filter(|other| is_fixed(other)).count();
        let varying = others
            .iter()
            .filter(|other| other.kind != Kind::Id && agreeing(other) * 10 < pairs.len() * 7)
            .count();
        varying > 0
            && ((fixed >= 3 && fixed * 2 >= others.len())
                || (is_fixed(&table.columns[outcome]) && (fixed > 0 || column.kind == Kind::Category)))
    }
}

/// The date column over which customers repeat: few dates, each with many customers, each customer once a date.
pub fn find_snapshot(table: &Table, customer: &Column) -> Option<usize> {
    let is_snapshot = |column: &Column| {
        let shape = column.kind == Kind::Date
            && column.missing == 0
            && column.distinct >= 2
            && column.distinct * 10 <= table.rows
            && column.distinct <= customer.distinct;
        shape && {
            let pairs: FxHashSet<_> =
                (0..table.rows).map(|row| (customer.codes.get(row), column.codes.get(row))).collect();
            pairs.len() * 100 >= table.rows * 98
        }
    };
    let often = customer.distinct * 10 <= table.rows * 9;
    (0..table.columns.len())
        .filter(|&at| often && is_snapshot(&table.columns[at]))
        .min_by_key(|&at| table.columns[at].distinct)
}

/// Whether some customer has several rows.
pub fn repeats(column: &Column) -> bool {
    let counts = column.counts();
    counts[1..].iter().any(|&rows| rows > 1)
        && Customers::of_file(column)
            .of_code
            .iter()
            .zip(counts)
            .any(|(customer, rows)| customer.is_some() && rows > 1)
}

/// Whether `column` is one more name for the customer, as an e-mail or an account number in monthly rows is.
/// `customer_of` gives each row's customer, as their first row.
pub fn identifies(column: &Column, customer_of: &[u32]) -> bool {
    let digits =
        || column.dictionary.iter().skip(1).map(|text| if numbers::is_digits(text) { text.len() } else { 0 });
    let may_be_a_name = match column.notation {
        Notation::Text => true,
        // Salaries differ from customer to customer too, but not all at one length.
        Notation::Number(..) => {
            !names::names_measure(&column.name)
                && digits().min() >= Some(5)
                && digits().min() == digits().max()
        }
        Notation::YesNo | Notation::Date(..) => false,
    };
    if !may_be_a_name || column.distinct < 20 {
        return false;
    }
    let holders = privacy::holders(
        column.dictionary.len(),
        (0..customer_of.len()).map(|row| (column.codes.get(row), customer_of[row])),
    );
    let private =
        column.counts().into_iter().zip(holders).skip(1).filter(|&(_, holders)| holders.size() <= 2);
    let is_fixed = |row: &usize| column.codes.get(*row) == column.codes.get(customer_of[*row] as usize);
    let rows = customer_of.len();
    private.map(|(rows, _)| rows as usize).sum::<usize>() * 10 >= (rows - column.missing) * 8
        && (0..rows).filter(is_fixed).count() * 10 >= rows * 8
}
