//! From scores to action.

mod csv_file;
mod follow_up;
mod list;
mod profit;
mod view;
#[cfg(feature = "workbooks")]
mod xlsx_file;

pub use csv_file::{Batch, batch_to_csv, to_csv};
pub use follow_up::follow_up;
pub use list::{List, ListOptions, Scored};
pub use profit::{Economics, plan};
pub use view::{ViewOptions, view};
#[cfg(feature = "workbooks")]
pub use xlsx_file::to_xlsx;
