//! The files that a business has, made into one table of customers.

pub mod history;
