//! What a sheet says beyond its values.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::display::Display;
use crate::base::limits;
use crate::base::problem::Result;

/// A cell's row and column, from 0.
pub type Place = (u32, u32);

/// Cells that show as one, whose value is in the first.
pub struct Merge {
    pub first: Place,
    pub last: Place,
}

impl Merge {
    /// The cell at `first` with so many more rows and columns; none if there are no more.
    pub fn reaching(first: Place, down: u32, across: u32) -> Option<Self> {
        (down > 0 || across > 0)
            .then(|| Self { first, last: (first.0.saturating_add(down), first.1.saturating_add(across)) })
    }
}

/// One sheet's.
#[derive(Default)]
pub struct Marks {
    pub merges: Vec<Merge>,
    /// The rows that a filter hides, in order.
    pub filtered: Vec<RangeInclusive<u32>>,
    /// The formulas that have no result.
    pub uncalculated: Vec<Place>,
}

impl Marks {
    /// Refuses more marks than a sheet may have values.
    pub fn check(&self) -> Result<()> {
        limits::SHEET_VALUES.check(self.merges.len() + self.filtered.len() + self.uncalculated.len())
    }

    pub fn is_filtered(&self, row: u32) -> bool {
        self.filtered
            .get(self.filtered.partition_point(|rows| *rows.end() < row))
            .is_some_and(|rows| rows.contains(&row))
    }
}

/// The place that a name such as `C7` stands for.
pub fn place_of(name: &str) -> Option<Place> {
    let (letters, digits) =
        name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|&at| at <= 3)?);
    let column = letters.bytes().fold(0u32, |column, letter| column * 26 + u32::from(letter - b'A' + 1));
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

/// The name of a place, as a spreadsheet shows it.
pub fn name_of((row, column): Place) -> String {
    let rests = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<_> = rests.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("{}{}", String::from_iter(letters.iter().rev()), u64::from(row) + 1)
}

/// The marks of a sheet whose values are read apart from them, and the formats that change those values.
#[derive(Default)]
pub struct Details {
    pub marks: Marks,
    displays: FxHashMap<Place, Rc<Display>>,
}

impl Details {
    pub fn set_display(&mut self, place: Place, display: &Rc<Display>) -> Result<()> {
        if **display != Display::Other {
            self.displays.insert(place, display.clone());
        }
        limits::WHOLE_SHEET_CELLS.check(self.displays.len())
    }

    pub fn display(&self, place: Place) -> Option<&Display> {
        self.displays.get(&place).map(Rc::as_ref)
    }
}
