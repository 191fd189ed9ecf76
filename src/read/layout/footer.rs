//! Recognises totals and footnotes below the data, and subtotals among it.

use crate::base::problem::shorten;
use crate::cells::{Notation, words};
use crate::read::rows::{Span, bytes_of};
use crate::table::Table;

/// The longest footer.
pub const MOST_ROWS: usize = 8;

const NUMBER: Notation = Notation::PLAIN;
/// What reports write before or after a group's name, in the row that sums it. The first few can mean nothing else.
const SUBTOTALS: [&str; 16] = [
    "subtotal",
    "sub-total",
    "sous-total",
    "zwischensumme",
    "小计",
    "小計",
    "total",
    "totals",
    "totale",
    "totaal",
    "summe",
    "ergebnis",
    "итог",
    "Итог",
    "Итого",
    "汇总",
];
const PLAIN_SUBTOTALS: usize = 6;

/// A row's filled cells, for use in a sentence.
pub fn quote(cells: &[String]) -> String {
    shorten(
        &cells.iter().filter(|cell| !cell.is_empty()).take(12).cloned().collect::<Vec<_>>().join(" | "),
        80,
    )
}

/// Whether a last row of the wrong length is a remark or a total, rather than a row that was cut short.
pub fn is_note(cells: &[String]) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    filled.next().is_some_and(|first| {
        says_total(first) || first.ends_with(':') || (filled.next().is_none() && is_remark(first))
    })
}

fn is_remark(cell: &str) -> bool {
    cell.contains([' ', ':', '：']) || !cell.chars().any(|c| c.is_ascii_alphanumeric())
}

fn says_total(cell: &str) -> bool {
    const WORDS: &str = "total|totals|grand total|subtotal|sum|average|mean|summe|gesamt|gesamtergebnis|totale|totaal|total general|total général|total geral|итого|всего|合计|总计|合計|總計|総計|平均|합계";
    let key = words::key(cell);
    words::listed(WORDS, key.trim_end_matches([':', ' ']))
        || key.starts_with("total (")
        || key.starts_with("total:")
}

/// Whether a row of a table `width` wide sums a group of others: it has numbers, and one label that says so.
/// `is_above` tells whether a text is a cell of the row of data before it.
pub fn is_subtotal(text: &[u8], cells: &[Span], width: usize, is_above: impl Fn(&[u8]) -> bool) -> bool {
    let filled =
        || cells.iter().map(|&cell| bytes_of(text, cell).trim_ascii()).filter(|cell| !cell.is_empty());
    let word_in = |cell: &[u8]| {
        if cell[0].is_ascii_digit() && cell[cell.len() - 1].is_ascii_digit() {
            return None;
        }
        let mut words = cell.strip_suffix(b":").unwrap_or(cell).split(|&byte| byte == b' ');
        let find =
            |word: &[u8]| SUBTOTALS.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(word));
        words.next().and_then(find).or_else(|| words.next_back().and_then(find))
    };
    // Nearly every row is settled by its first cell.
    let Some(&first) = cells.first() else { return false };
    let looked_at = if bytes_of(text, first).is_empty() { width } else { 1 };
    let Some((label, word)) = filled().take(looked_at).find_map(|cell| Some((cell, word_in(cell)?))) else {
        return false;
    };
    let numbers = filled().filter(|cell| NUMBER.value(&String::from_utf8_lossy(cell)).is_some()).count();
    let gaps = width.saturating_sub(numbers + 1);
    // "Total Care" could also be a customer or a plan, which would have an ID and many of its cells.
    let spaces = || (0..label.len()).filter(|&at| label[at] == b' ');
    let names_group = || spaces().any(|at| is_above(&label[..at]) || is_above(&label[at + 1..]));
    let is_plain = word < PLAIN_SUBTOTALS
        || looked_at > 1
        || gaps * 3 >= width * if label.contains(&b' ') { 2 } else { 1 };
    numbers > 0 && filled().count() == numbers + 1 && (is_plain || (gaps > 0 && names_group()))
}

/// Removes totals and footnotes from the end of `table` and returns them, the last first.
pub fn trim(table: &mut Table) -> Vec<Vec<String>> {
    let mut removed = Vec::new();
    while table.rows > 1 && removed.len() < MOST_ROWS {
        let last = table.rows - 1;
        let cells: Vec<_> = table.columns.iter().map(|column| column.text(last).to_owned()).collect();
        if !is_footer(table, &cells) {
            break;
        }
        for at in 0..cells.len() {
            if is_new(table, at) {
                let column = &mut table.columns[at];
                column.dictionary.truncate(column.dictionary.len() - 1);
            }
            table.columns[at].codes.truncate(last);
        }
        table.rows = last;
        removed.push(cells);
    }
    removed
}

/// Whether the last row's cell in this column occurs in no other row.
fn is_new(table: &Table, at: usize) -> bool {
    let column = &table.columns[at];
    let code = column.codes.get(table.rows - 1);
    code > 0 && code == column.dictionary.len() - 1 && column.counts()[code] == 1
}

fn is_footer(table: &Table, cells: &[String]) -> bool {
    let filled: Vec<_> = (0..cells.len()).filter(|&at| !cells[at].is_empty()).collect();
    let labels: Vec<_> = filled
        .iter()
        .copied()
        .filter(|&at| NUMBER.value(&cells[at]).is_none() && !words::means_nothing(&cells[at]))
        .collect();
    if let Some(&first) = labels.first() {
        let remark = (cells.len() > 2 || (cells.len() == 2 && cells[0].contains(':')))
            && filled == [0]
            && is_remark(&cells[0])
            && table.columns[0].dictionary.iter().filter(|text| is_remark(text)).count() <= MOST_ROWS + 1;
        // "Total 40 customers" leaves gaps in its row, as a customer called "Total Oil" does not.
        let opens_with_total = words::key(&cells[first]).starts_with("total ") && labels.len() == 1;
        let is_total = says_total(&cells[first]) || (opens_with_total && filled.len() < cells.len());
        return (remark || (is_total && labels.iter().all(|&at| is_new(table, at)))) && is_new(table, first);
    }
    // With no label, a total has gaps, and each of its numbers is the sum of a column that has several.
    let is_sum = |&at: &usize| {
        let column = &table.columns[at];
        let all: f64 = column
            .values(NUMBER)
            .iter()
            .zip(column.counts())
            .filter(|(value, _)| !value.is_nan())
            .map(|(value, count)| value * f64::from(count))
            .sum();
        NUMBER.value(&cells[at]).is_some_and(|total| (all - 2.0 * total).abs() <= 1e-4 * total.abs())
    };
    table.rows > 4
        && filled.len() < cells.len()
        && filled.iter().any(|&at| is_new(table, at))
        && filled.iter().all(is_sum)
}
