//! Decides how each column writes its values, from all of its cells.

use super::rules::{self, Summary};
use super::{serials, units};
use crate::base::problem::Problem;
use crate::cells::dates::{self, DateOrder};
use crate::cells::numbers::{self, Decimal};
use crate::cells::{Evidence, Notation, Unit, currencies, names, words};
use crate::problem;
use crate::read::options::ReadOptions;
use crate::table::{Column, Kind};

/// Sets every column's kind, notation and counts. `continental` says that the separator is a semicolon,
/// which is the last resort in choosing between 1,5 and 1.5 or between day and month.
pub fn decide(
    columns: &mut [Column],
    forced: &[Option<Kind>],
    options: &ReadOptions,
    continental: bool,
) -> Vec<Problem> {
    let surveys: Vec<_> =
        columns.iter().zip(forced).map(|(column, &forced)| Survey::of(column, forced)).collect();
    // What other columns show settles a column that reads both ways.
    let shown_by_file = |reads| {
        let shown: Vec<_> =
            surveys.iter().filter(|survey| survey.reads == reads).filter_map(Survey::shown).collect();
        shown.first().copied().filter(|first| shown.iter().all(|other| other == first))
    };
    let (file_decimal, file_order) = (shown_by_file(Reads::Numbers), shown_by_file(Reads::Dates));
    let any_year_first = surveys.iter().any(|survey| survey.year_first == Some(true));
    let mut notices = Vec::new();
    for ((column, survey), &forced) in columns.iter_mut().zip(&surveys).zip(forced) {
        column.notation = match survey.reads {
            Reads::Numbers => {
                let comma_inside =
                    survey.both_ways.is_some_and(|code| column.dictionary.get(code).contains(','));
                let chosen = options.decimal.map(|decimal| usize::from(decimal == Decimal::Comma));
                // In Rp 5.000 the mark can only group thousands.
                let is_grouped =
                    survey.both_ways.is_some() && currencies::lacks_thousandths(survey.unit.as_str());
                let by_file = is_grouped.then_some(usize::from(!comma_inside)).or(file_decimal);
                let (way, evidence) =
                    survey.settle(chosen, by_file, usize::from(continental && comma_inside));
                Notation::Number(DECIMALS[way], evidence, survey.unit)
            }
            Reads::Dates
                if survey.year_first.is_some_and(|seems| {
                    options.date_order.map_or(seems || any_year_first, |order| order == DateOrder::YearFirst)
                }) =>
            {
                Notation::Date(DateOrder::YearFirst, Evidence::Shown)
            }
            Reads::Dates => {
                let dotted = survey.both_ways.is_some_and(|code| column.dictionary.get(code).contains('.'));
                let chosen = ORDERS.iter().position(|&order| Some(order) == options.date_order);
                let (way, evidence) =
                    survey.settle(chosen, file_order.or(dotted.then_some(1)), usize::from(continental));
                Notation::Date(ORDERS[way], evidence)
            }
            Reads::Words if is_yes_no(column) => Notation::YesNo,
            Reads::Words => Notation::Text,
        };
        rules::measure(column, &survey.counts, survey.summary, forced);
        notices.extend(survey.notices(column, continental, options.date_order.is_some()));
        notices.extend(rules::rounded_ids(column));
    }
    notices
}

const DECIMALS: [Decimal; 2] = [Decimal::Point, Decimal::Comma];
const ORDERS: [DateOrder; 2] = [DateOrder::MonthFirst, DateOrder::DayFirst];

#[derive(Clone, Copy, PartialEq)]
enum Reads {
    Numbers,
    Dates,
    Words,
}

/// How a column's cells fare under the two notations of numbers, or of dates.
struct Survey {
    reads: Reads,
    counts: Vec<u32>,
    /// That of its numbers.
    unit: Unit,
    /// Rows that only the first, and only the second, notation can read.
    only: [usize; 2],
    /// A cell that the two read differently.
    both_ways: Option<usize>,
    /// Cells that neither reads and that are not a word for a blank.
    strays: Vec<usize>,
    /// Of its numbers, if they are the same in both notations.
    summary: Option<Summary>,
    /// If its dates could all start with a year of two digits, whether they seem to.
    year_first: Option<bool>,
}

impl Survey {
    fn of(column: &Column, forced: Option<Kind>) -> Self {
        let counts = column.counts();
        let year_first = year_first(column);
        let dates = |insist: bool, serial: bool| {
            Self::attempt(Reads::Dates, column, &counts, insist, |text| {
                // Small serial days are far likelier to be counts.
                let number =
                    || dates::parse_number(text).filter(|&day| serial && (insist || day > -15_000.0));
                let orders = if year_first == Some(true) { [DateOrder::YearFirst; 2] } else { ORDERS };
                orders.map(|order| dates::parse(text, order).or_else(number))
            })
            .map(|survey| Self { year_first, ..survey })
        };
        let found = match forced {
            Some(Kind::Number) => Self::of_numbers(column, &counts, true),
            Some(Kind::Date) => dates(true, true),
            Some(_) => None,
            None => {
                let labelled = names::names_customer(&column.name) || names::names_code(&column.name);
                let is_serial = || names::names_date(&column.name) || serials::are_dates(column, &counts);
                let as_dates = (!labelled).then(|| dates(false, is_serial())).flatten();
                as_dates.or_else(|| Self::of_numbers(column, &counts, false))
            }
        };
        found.unwrap_or(Self {
            reads: Reads::Words,
            counts,
            unit: Unit::NONE,
            only: [0; 2],
            both_ways: None,
            strays: Vec::new(),
            summary: None,
            year_first: None,
        })
    }

    /// The column as plain numbers, or in a unit if that reads more of its cells.
    fn of_numbers(column: &Column, counts: &[u32], insist: bool) -> Option<Self> {
        let name = &column.name;
        let is_labelled = names::names_customer(name) || names::names_code(name);
        // Fixed-width exports pad amounts with zeros too.
        let may_be_plain =
            insist || (!is_labelled && names::names_measure(name)) || !rules::holds_codes(column);
        let plain = may_be_plain
            .then(|| Self::attempt(Reads::Numbers, column, counts, insist, numbers::parse_both))
            .flatten();
        let plain = plain.map(|plain| Self { unit: units::of_plain_numbers(column), ..plain });
        let strays = plain.as_ref().map_or(usize::MAX, |plain| plain.strays.len());
        if strays == 0 || (is_labelled && !insist && !names::ends_with_phone(name)) {
            return plain;
        }
        let in_unit = units::find(column, counts, insist).and_then(|unit| {
            let survey = Self::attempt(Reads::Numbers, column, counts, insist, |text| unit.parse_both(text))?;
            Some(Self { unit, ..survey })
        });
        in_unit.filter(|survey| survey.strays.len() < strays).or(plain)
    }

    /// Tries every distinct cell. Unless told to `insist`, gives up on a column that is not mostly readable.
    fn attempt(
        reads: Reads,
        column: &Column,
        counts: &[u32],
        insist: bool,
        read: impl Fn(&str) -> [Option<f64>; 2],
    ) -> Option<Self> {
        let filled = column.codes.len() - counts[0] as usize;
        let (mut only, mut both_ways, mut strays) = ([0; 2], None, Vec::new());
        let (mut good_values, mut good_rows, mut stray_rows) = (0, 0, 0);
        let mut values = Vec::with_capacity(counts.len());
        values.push(f64::NAN);
        for (code, text) in column.dictionary.iter().enumerate().skip(1) {
            let (rows, both) = (counts[code] as usize, read(text));
            values.push(both[0].or(both[1]).unwrap_or(f64::NAN));
            match both {
                [None, None] => {
                    // Digits that are no date show that the dates were numbers by coincidence.
                    let zero = text.bytes().all(|byte| byte == b'0');
                    if !insist
                        && reads == Reads::Dates
                        && !zero
                        && numbers::is_digits(text)
                        && good_values < 200 * (strays.len() + 1)
                    {
                        return None;
                    }
                    if !zero && !words::means_nothing(text) {
                        strays.push(code);
                        stray_rows += rows;
                    }
                    if !insist && strays.len() > 2 && stray_rows * 10 > filled {
                        return None;
                    }
                    continue;
                }
                [Some(_), None] => only[0] += rows,
                [None, Some(_)] => only[1] += rows,
                [first, second] if first != second => both_ways = both_ways.or(Some(code)),
                _ => {}
            }
            good_values += 1;
            good_rows += rows;
        }
        // Among a few numbers, a word that recurs is one more label, as in 0, 1, 2, 3+.
        let one_of_few = good_values <= 10
            && strays.iter().any(|&code| counts[code] > 1 && counts[code] as usize * 100 > filled);
        let mostly = stray_rows * 10 <= filled
            || (stray_rows == 1 && good_rows >= 4)
            || good_values >= 10 * strays.len();
        (insist || (good_rows > 0 && mostly && !one_of_few)).then(|| Self {
            reads,
            counts: counts.to_vec(),
            unit: Unit::NONE,
            only,
            both_ways,
            strays,
            summary: (reads == Reads::Numbers && both_ways.is_none()).then(|| Summary::of(&values, counts)),
            year_first: None,
        })
    }

    /// The notation that the column's own cells point to.
    fn shown(&self) -> Option<usize> {
        (self.only != [0; 2]).then_some(usize::from(self.only[1] > self.only[0]))
    }

    fn settle(&self, chosen: Option<usize>, by_file: Option<usize>, assumed: usize) -> (usize, Evidence) {
        match self.shown().or(chosen).or(by_file) {
            Some(way) => (way, Evidence::Shown),
            None => (assumed, if self.both_ways.is_some() { Evidence::Assumed } else { Evidence::Unneeded }),
        }
    }

    /// `is_chosen` says that the user gave a date order.
    fn notices(&self, column: &Column, continental: bool, is_chosen: bool) -> Vec<Problem> {
        let mut notices = Vec::new();
        let (Notation::Number(_, evidence, _) | Notation::Date(_, evidence)) = column.notation else {
            return notices;
        };
        if let Some(&first) = self.strays.first() {
            notices.push(column.unreadable(first, &self.strays));
        }
        if self.unit == Unit::AMOUNT {
            notices.extend(units::mixed_currencies(column));
        }
        if let Notation::Date(DateOrder::YearFirst, _) = column.notation {
            return notices;
        }
        let mixed = self.only.iter().all(|&rows| rows > 0);
        // Dates that all end in 01 may be of the year 2001, or of the first of each month.
        let doubtful_year = self.year_first.filter(|_| !is_chosen).and_then(|_| {
            let mut dates =
                column.dictionary.iter().filter_map(|text| Some((text, dates::short_parts(text)?[2])));
            let (text, last) = dates.next()?;
            (last == 1 && dates.all(|other| other.1 == last)).then_some(text)
        });
        let both_ways = self.both_ways.filter(|_| mixed || evidence == Evidence::Assumed);
        let Some(value) = both_ways.map(|code| column.dictionary.get(code)).or(doubtful_year) else {
            return notices;
        };
        let reading = column.notation.key(value);
        if self.reads == Reads::Dates {
            notices.push(problem!(
                "ambiguous-date",
                "“{column}” does not show the order of day, month and year: “{value}” was read as {reading}. If that is wrong, set the date order.",
                column = column.name, value = value, reading = reading,
            ));
        } else if mixed || continental || value.contains(',') {
            notices.push(problem!(
                "ambiguous-number",
                "“{column}” does not show whether its mark is for decimals or thousands: “{value}” was read as {reading}. If that is wrong, set the decimal mark.",
                column = column.name, value = value, reading = reading,
            ));
        }
        notices
    }
}

/// None unless the column's dates are all like 24/03/05 and could start with the year. Then, whether they seem to:
/// a table's days fill the month and its years are few, and a year after 31 can be no day.
fn year_first(column: &Column) -> Option<bool> {
    let (mut firsts, mut lasts) = (0u128, 0u128);
    for text in column.dictionary.iter().filter(|text| text.starts_with(|c: char| c.is_ascii_digit())) {
        let [first, _, last] = dates::short_parts(text)?;
        dates::parse(text, DateOrder::YearFirst)?;
        (firsts, lasts) = (firsts | 1 << first, lasts | 1 << last);
    }
    let (years, days) = (firsts.count_ones(), lasts.count_ones());
    // Read as years, such last parts would run from 2001 to 2031. First parts up to 12 may be months.
    let spans_month =
        lasts & 0b1111_1110 != 0 && lasts >> 28 != 0 && days >= 12 && days > years && firsts >> 13 != 0;
    (firsts != 0).then_some((firsts >> 32).count_ones() > 1 || spans_month)
}

fn is_yes_no(column: &Column) -> bool {
    let answers = column.dictionary.iter().filter(|text| !words::is_empty(text)).map(words::yes_no);
    column.dictionary.len() <= 40
        && answers.collect::<Option<Vec<_>>>().is_some_and(|answers| !answers.is_empty())
}
