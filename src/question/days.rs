//! The shape of a column of dates: where it ends, strays aside, and how thickly it runs up to there.

use crate::base::cuts::{quantile, tally};
use crate::cells::Notation;
use crate::table::Column;

/// From this day, in 2090, a date stands for "never".
pub const NEVER: f64 = 43_830.0;
/// The share of rows that may be strays beyond the edge.
pub const STRAY_SHARE: f64 = 0.05;
/// Dates belong to the rest while they come at this share of the rest's rate.
pub const THINNEST_RATE: f64 = 0.25;

/// Each whole day of a column with its number of rows, in ascending order. Never empty.
pub struct Days(Vec<(f64, u32)>);

impl Days {
    /// None if the column has no dates.
    pub fn of(column: &Column, notation: Notation) -> Option<Self> {
        Self::new(&column.values(notation), &column.counts())
    }

    /// Of `days` that occur `counts` times.
    pub fn new(days: &[f64], counts: &[u32]) -> Option<Self> {
        let mut days = tally(&days.iter().map(|day| day.floor()).collect::<Vec<_>>(), counts);
        days.retain(|&(day, _)| day < NEVER);
        (!days.is_empty()).then_some(Self(days))
    }

    /// Each day with its rows.
    pub fn tally(&self) -> &[(f64, u32)] {
        &self.0
    }

    /// The number of rows.
    pub fn rows(&self) -> f64 {
        self.0.iter().map(|&(_, count)| f64::from(count)).sum()
    }

    /// The first day by which `share` of the rows have come.
    pub fn quantile(&self, share: f64) -> f64 {
        quantile(&self.0, share)
    }

    /// The days between the quartiles.
    pub fn spread(&self) -> f64 {
        self.quantile(0.75) - self.quantile(0.25)
    }

    /// The share of the rows on a day between two quantiles.
    fn daily_share_between(&self, low: f64, high: f64) -> f64 {
        let days = self.quantile(low)..=self.quantile(high);
        let within = self.0.iter().filter(|(day, _)| days.contains(day)).map(|&(_, count)| f64::from(count));
        within.sum::<f64>() / self.rows() / (days.end() - days.start() + 1.0)
    }

    /// The share of the rows on a day shortly before the edge.
    pub fn daily_share(&self) -> f64 {
        self.daily_share_between(0.8, 1.0 - STRAY_SHARE)
    }

    /// How many times as thickly the dates come near the edge as in the middle: 1 for steady sign-ups, about 2 for
    /// last orders, and less for a bell.
    pub fn piling(&self) -> f64 {
        self.daily_share() / self.daily_share_between(0.25, 0.75)
    }

    /// Whether most days of the fortnight up to `edge` have rows, as logins do and monthly invoices do not.
    pub fn is_daily_up_to(&self, edge: f64) -> bool {
        self.0.iter().filter(|&&(day, _)| day > edge - 14.0 && day <= edge).count() > 7
    }

    /// The last day, strays aside, where `daily_share` of the rows are expected on each day near it.
    ///
    /// From where the strays could begin, each row counts for a later edge and each day passed counts against it.
    /// That is the likelihood's best place for a fall in the rate, so neither a lone date nor a far cluster moves it.
    pub fn edge(&self, daily_share: f64) -> f64 {
        let rows = self.rows();
        let trusted = (rows - (STRAY_SHARE * rows).ceil()).max(1.0);
        let cost_of_a_day = THINNEST_RATE * daily_share * rows;
        let (mut passed, mut edge, mut most) = (0.0, self.0[0].0, f64::NEG_INFINITY);
        for &(day, count) in &self.0 {
            passed += f64::from(count);
            let support = passed - cost_of_a_day * day;
            if passed >= trusted && support > most {
                (edge, most) = (day, support);
            }
        }
        edge
    }
}
