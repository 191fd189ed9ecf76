//! Finds the customers of one table in another file, whatever that file calls its columns.

mod contacts;
mod identifiers;
mod pairing;
mod roster;
mod shapes;
mod sheet;

pub use identifiers::{Doubt, Identifiers};
pub use pairing::{Pairing, pair};
pub use roster::Roster;
pub use sheet::{ColumnChoice, GivenSheet, Pair};
