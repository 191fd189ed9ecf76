//! A table's customers, numbered.

use crate::question::Customers;
use crate::table::Table;

/// A table's customers. A row without an ID is a customer of its own.
pub struct Roster<'a> {
    pub table: &'a Table,
    /// Those who have an ID. They are numbered first.
    pub named: Option<Customers<'a>>,
    /// The customer of each row.
    pub of_row: Vec<u32>,
    pub count: usize,
}

impl<'a> Roster<'a> {
    pub fn new(table: &'a Table, named: Option<Customers<'a>>) -> Self {
        let mut count = named.as_ref().map_or(0, |named| named.ids.len());
        let customer_of = |row| {
            named.as_ref().and_then(|named| named.of_row(row)).unwrap_or_else(|| {
                count += 1;
                count as u32 - 1
            })
        };
        let of_row = (0..table.rows).map(customer_of).collect();
        Self { table, named, of_row, count }
    }
}
