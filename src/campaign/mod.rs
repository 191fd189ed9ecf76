//! From scores to action.

mod audience;
mod control;
mod csv_file;
mod dialect;
mod entry;
mod follow_up;
mod latest;
mod list;
mod matching;
mod options;
mod profit;
mod scored;
mod suppression;
mod view;
mod worth;
#[cfg(feature = "workbooks")]
mod xlsx_file;

pub use csv_file::{Batch, batch_to_csv, to_csv};
pub use follow_up::follow_up;
pub use list::List;
pub use matching::GivenSheet;
pub use options::ListOptions;
pub use profit::{Economics, plan};
pub use scored::{ListBasis, Scored};
pub use view::{ViewOptions, list_cells, view};
#[cfg(feature = "workbooks")]
pub use xlsx_file::to_xlsx;
