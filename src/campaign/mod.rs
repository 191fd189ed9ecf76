//! From scores to action.

mod csv_file;
mod list;

pub use csv_file::to_csv;
pub use list::{List, ListOptions, Scored};
