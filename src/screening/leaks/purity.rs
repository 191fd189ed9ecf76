//! The one test behind most leaks: whether some rows are all of one class, a few exceptions aside.

use std::ops::Add;

/// Rows counted by class: the non-hits, then the hits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts(pub [u32; 2]);

/// How pure some rows must be.
#[derive(Clone, Copy)]
pub struct Standard {
    /// The least share of their class that they hold.
    pub coverage: f64,
    /// The most that the other class may be among them, as its share over their class's share.
    pub exceptions: f64,
    /// The least share of them that is of their class. With a rare outcome, an honest flag has few exceptions too.
    pub precision: f64,
    /// The least −ln of the chance that unrelated rows would be so pure.
    pub surprise: f64,
}

impl Standard {
    /// Where the values alone must speak, and any number of rows will do.
    pub const STRICT: Self = Self { coverage: 0.0, exceptions: 0.015, precision: 0.95, surprise: 13.0 };
    /// Where the rows hold most of their class, so that win-backs and late entries are allowed for.
    pub const BROAD: Self = Self { coverage: 0.5, exceptions: 0.06, precision: 0.7, surprise: 13.0 };
    /// Where the words speak of the outcome too.
    pub const WORDED: Self = Self { coverage: 0.1, exceptions: 0.08, precision: 0.6, surprise: 7.0 };

    /// The same, for rows that hold at least this share of their class.
    pub const fn covering(self, coverage: f64) -> Self {
        Self { coverage, ..self }
    }
}

impl Counts {
    /// All the rows.
    pub fn rows(self) -> u32 {
        self.0[0] + self.0[1]
    }

    /// The share of `class` among `all` that these hold.
    pub fn share_of(self, all: Self, class: usize) -> f64 {
        f64::from(self.0[class]) / f64::from(all.0[class])
    }

    /// Whether these rows among `all` are of `class`, to the `standard`.
    pub fn are_only(self, class: usize, all: Self, standard: Standard) -> bool {
        let coverage = self.share_of(all, class);
        let precision = f64::from(self.0[class]) / f64::from(self.rows());
        coverage >= standard.coverage
            && self.share_of(all, 1 - class) <= standard.exceptions * coverage
            && precision >= standard.precision
            && self.surprise(all) >= standard.surprise
    }

    /// The log of the likelihood ratio between these rows having a rate of their own and having that of `all`.
    pub fn surprise(self, all: Self) -> f64 {
        let rest = Self([0, 1].map(|class| all.0[class] - self.0[class]));
        self.log_likelihood() + rest.log_likelihood() - all.log_likelihood()
    }

    /// The log of the chance of these rows' classes, at their own rate.
    pub fn log_likelihood(self) -> f64 {
        let present = self.0.into_iter().filter(|&count| count > 0).map(f64::from);
        present.map(|count| count * (count / f64::from(self.rows())).ln()).sum()
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1].map(|class| self.0[class] + other.0[class]))
    }
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Self::add)
    }
}
