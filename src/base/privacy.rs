//! Privacy counts customers, not rows.

/// A value that fewer customers share than this is kept in no model, report or query.
pub const FEWEST_CUSTOMERS: usize = 5;

/// For each of `values` values, how many different customers have it, counted up to [`FEWEST_CUSTOMERS`].
/// `rows` gives each row's value and customer.
pub fn holders(values: usize, rows: impl Iterator<Item = (usize, u32)>) -> Vec<usize> {
    let mut met = vec![[0; FEWEST_CUSTOMERS]; values];
    let mut counts = vec![0; values];
    for (value, customer) in rows {
        let count = counts[value];
        if count < FEWEST_CUSTOMERS && !met[value][..count].contains(&customer) {
            met[value][count] = customer;
            counts[value] += 1;
        }
    }
    counts
}
