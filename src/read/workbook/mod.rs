//! Rows from spreadsheets, and from the web pages and XML that pass for them.

mod display;
mod excel;
mod html;
mod marks;
mod ods;
mod sheet;
mod sheets;
mod spreadsheet_ml;
mod unpacking;
mod xls;
mod xlsx;
mod xml;

pub use display::{clock, stored_number};
pub use sheets::read;
pub use unpacking::{Archive, unreadable};
