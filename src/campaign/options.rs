//! The options of a list.

use serde::Deserialize;
use tsify::Tsify;

use super::matching::ColumnChoice;
use super::worth::Worth;
use crate::base::options::invalid;
use crate::base::problem::Result;
use crate::cells::numbers::Decimal;
use crate::question::Eligibility;

/// Which customers and columns a list has.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ListOptions {
    /// How many customers to list, the control group included, counted after any are left out. Default: all.
    pub top: Option<usize>,
    /// The columns to include beside the ID. Default: the file's own, and none that were derived.
    pub columns: Option<Vec<String>>,
    /// The ID column, or `false` for row numbers. Default: the model's customer column.
    #[tsify(type = "string | false")]
    pub id: Option<ColumnOrNone>,
    /// The column that says which of a customer's rows is the latest. Default: the one that dates the rows.
    pub latest_by: Option<String>,
    /// Who may be listed, among those whom the model's own `where` allows.
    #[serde(rename = "where")]
    pub eligibility: Eligibility,
    /// `false` sets the model's own `where` aside.
    pub model_where: Option<bool>,
    /// Whether to leave out the known hits. Default: where the goal is to keep, and the table has the outcome.
    pub omit_hits: Option<bool>,
    /// Who must not be contacted.
    pub suppress: Vec<BarredFile>,
    /// What a customer is worth. The list shows probability × value, and is in that order.
    pub value: Option<Worth>,
    /// Each customer's chance of being marked as a control, who is not contacted.
    pub control: Option<f64>,
    /// With a customer's ID, it decides their group. Default 0.
    pub seed: u64,
    /// What separates the cells of a CSV file. Default: as in the scored file.
    #[tsify(type = r#""," | ";" | "\t" | "|""#)]
    pub delimiter: Option<char>,
    /// Its decimal mark. Default: as in the scored file, or what goes with another `delimiter`.
    pub decimal: Option<Decimal>,
}

/// One do-not-contact file. Its sheets are handed over beside the options.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct BarredFile {
    /// What messages call it.
    pub name: String,
    /// Its entries, if it is a plain array.
    pub ids: Vec<String>,
    /// The user's word on its columns.
    #[serde(rename = "match")]
    pub choices: Vec<ColumnChoice>,
}

/// An option that names a column, or says with `false` that there is none.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected the name of a column, or false")]
pub enum ColumnOrNone {
    /// The column.
    Name(String),
    /// Only `false` has a meaning.
    Flag(bool),
}

impl ColumnOrNone {
    /// The column that `option` names.
    pub fn name(&self, option: &str) -> Result<Option<&str>> {
        match self {
            Self::Name(name) => Ok(Some(name)),
            Self::Flag(false) => Ok(None),
            Self::Flag(true) => Err(invalid(option, "expected the name of a column, or false")),
        }
    }
}
