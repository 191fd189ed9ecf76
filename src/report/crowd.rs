//! Tells whether some rows belong to enough customers for a report to speak of them.

use crate::base::privacy::FEWEST_CUSTOMERS;

/// The groups of some rows, counted no further than is needed.
#[derive(Clone, Copy, Default)]
pub struct Crowd {
    groups: [u32; FEWEST_CUSTOMERS],
    count: usize,
}

impl Crowd {
    /// Adds a row of this `group`.
    #[inline]
    pub fn add(&mut self, group: u32) {
        if self.count < FEWEST_CUSTOMERS && !self.groups[..self.count].contains(&group) {
            self.groups[self.count] = group;
            self.count += 1;
        }
    }

    /// Adds the rows of `other`.
    pub fn join(&mut self, other: &Self) {
        other.groups[..other.count].iter().for_each(|&group| self.add(group));
    }

    /// Whether they are enough to be spoken of.
    pub fn is_anonymous(&self) -> bool {
        self.count == FEWEST_CUSTOMERS
    }
}

impl FromIterator<u32> for Crowd {
    fn from_iter<I: IntoIterator<Item = u32>>(groups: I) -> Self {
        let mut crowd = Self::default();
        groups.into_iter().for_each(|group| crowd.add(group));
        crowd
    }
}
