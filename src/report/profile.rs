//! The known rows of one column, bin by bin, with bounds that point to no customer.

use super::Subject;
use crate::base::privacy::Crowd;

/// Some rows of the file.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The non-hits and the hits.
    pub classes: [u32; 2],
    /// Their customers.
    pub crowd: Crowd,
}

impl Tally {
    pub fn rows(&self) -> u32 {
        self.classes[0] + self.classes[1]
    }

    /// The rows of all `parts`.
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.classes = [0, 1].map(|class| all.classes[class] + part.classes[class]);
            all.crowd.join(&part.crowd);
        }
        all
    }
}

/// The least or the greatest value in a bin, and the customers who have it.
#[derive(Clone, Copy)]
struct Extreme {
    value: f64,
    crowd: Crowd,
}

impl Extreme {
    fn at(value: f64) -> Self {
        Self { value, crowd: Crowd::default() }
    }

    #[inline]
    fn meet(&mut self, value: f64, is_beyond: bool, group: u32) {
        if is_beyond {
            *self = Self::at(value);
        }
        if value == self.value {
            self.crowd.add(group);
        }
    }

    /// The value itself if enough customers share it, or else a round number between it and the `next` one outside.
    fn bound(&self, next: Option<f64>, outward: f64) -> f64 {
        if self.crowd.is_anonymous() {
            return self.value;
        }
        let margin = if self.value == 0.0 { 1.0 } else { self.value.abs() / 10.0 };
        let limit = self.value + outward * margin;
        roundest_between(self.value, next.unwrap_or(limit))
    }
}

/// One column over the rows whose outcome is known.
pub struct Profile {
    /// By bin.
    pub bins: Vec<Tally>,
    least: Vec<Extreme>,
    greatest: Vec<Extreme>,
}

impl Profile {
    /// The profile of the feature at this place.
    pub fn new(subject: &Subject, feature: usize) -> Self {
        let Subject { inputs, data, .. } = subject;
        let input = &data.frame.inputs[feature];
        let count = input.scale().bins();
        let mut profile = Self {
            bins: vec![Tally::default(); count],
            least: vec![Extreme::at(f64::INFINITY); count],
            greatest: vec![Extreme::at(f64::NEG_INFINITY); count],
        };
        let small_bins = (!input.scale().is_many_valued()).then(|| input.coding.bins());
        for row in inputs.known.iter().map(|&row| row as usize) {
            let code = input.codes.get(row);
            let bin = small_bins.map_or(code, |bins| bins[code].into());
            let (value, group) = (input.coding.values[code], data.groups[row]);
            profile.bins[bin].classes[usize::from(data.labels()[row])] += 1;
            profile.bins[bin].crowd.add(group);
            let (least, greatest) = (&mut profile.least[bin], &mut profile.greatest[bin]);
            least.meet(value, value < least.value, group);
            greatest.meet(value, value > greatest.value, group);
        }
        profile
    }

    /// The bins that have rows, the blanks aside.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..self.bins.len()).filter(|&bin| self.bins[bin].rows() > 0)
    }

    /// For a number, a bound that the values from this filled `bin` up reach, and no lower one does.
    pub fn lower_bound(&self, bin: usize) -> f64 {
        let below = self.filled().rfind(|&other| other < bin);
        self.least[bin].bound(below.map(|below| self.greatest[below].value), -1.0)
    }

    /// Likewise, for the values up to this filled `bin`.
    pub fn upper_bound(&self, bin: usize) -> f64 {
        let above = self.filled().find(|&other| other > bin);
        self.greatest[bin].bound(above.map(|above| self.least[above].value), 1.0)
    }
}

/// The number with the fewest digits that lies strictly between `own` and `other`; `own` if there is no room.
fn roundest_between(own: f64, other: f64) -> f64 {
    let middle = own / 2.0 + other / 2.0;
    let rounded = (0..17).filter_map(|decimals| format!("{middle:.decimals$e}").parse().ok());
    [0.0]
        .into_iter()
        .chain(rounded)
        .find(|&round| own.min(other) < round && round < own.max(other))
        .unwrap_or(own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_the_roundest_number_in_its_gap() {
        assert_eq!(roundest_between(45.12, 45.18), 45.15);
        assert_eq!(roundest_between(58.0, 57.0), 57.5);
        assert_eq!(roundest_between(987_654.32, 1_086_419.75), 1e6);
        assert_eq!(roundest_between(-0.3, 7.0), 0.0);
    }
}
