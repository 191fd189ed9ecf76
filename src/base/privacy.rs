//! Privacy counts customers, not rows.

/// A value that fewer customers share than this is kept in no model, report or query.
pub const FEWEST_CUSTOMERS: usize = 5;

/// Who has each of `values` values. `rows` gives each row's value and customer.
pub fn holders(values: usize, rows: impl Iterator<Item = (usize, u32)>) -> Vec<Crowd> {
    let mut crowds = vec![Crowd::default(); values];
    rows.for_each(|(value, customer)| crowds[value].add(customer));
    crowds
}

/// The customers of some rows, counted no further than is needed.
#[derive(Clone, Copy, Default)]
pub struct Crowd {
    customers: [u32; FEWEST_CUSTOMERS],
    count: usize,
}

impl Crowd {
    /// Adds a row of this `customer`.
    #[inline]
    pub fn add(&mut self, customer: u32) {
        if self.count < FEWEST_CUSTOMERS && !self.customers[..self.count].contains(&customer) {
            self.customers[self.count] = customer;
            self.count += 1;
        }
    }

    /// Adds the rows of `other`.
    pub fn join(&mut self, other: &Self) {
        other.customers[..other.count].iter().for_each(|&customer| self.add(customer));
    }

    /// How many they are, up to [`FEWEST_CUSTOMERS`].
    pub fn size(&self) -> usize {
        self.count
    }

    /// Whether they are enough to be spoken of.
    pub fn is_anonymous(&self) -> bool {
        self.count == FEWEST_CUSTOMERS
    }
}

impl FromIterator<u32> for Crowd {
    fn from_iter<I: IntoIterator<Item = u32>>(customers: I) -> Self {
        let mut crowd = Self::default();
        customers.into_iter().for_each(|customer| crowd.add(customer));
        crowd
    }
}
