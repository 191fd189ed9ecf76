//! The two rules of churn: who is at risk on a day, and who of them then left.

use super::log::{Event, Log, days_of};
use super::options::{Churn, USUAL_RENEWAL_DAYS};
use crate::base::problem::Result;
use crate::cells::{Notation, names, words};
use crate::table::{Column, Kind, Provenance, Table};

const CANCELLING: &str = "cancel|kündig|取消|退订";

/// A rule, applied to the first log.
pub enum Rule<'a> {
    Inactive { days: f64, active_within: f64 },
    Renewal { terms: Terms<'a>, due_within: f64, grace: f64 },
}

/// Reads a subscription's expiry from its payments and cancellations.
pub struct Terms<'a> {
    /// The column, and each code's day.
    expiry: (&'a Column, Vec<f64>),
    /// The column, and whether each code marks a cancellation.
    cancel: Option<(&'a Column, Vec<bool>)>,
}

impl<'a> Rule<'a> {
    pub fn new(churn: &Churn, table: &'a Table) -> Result<Self> {
        Ok(match churn {
            &Churn::Inactive { days, active_within_days } => {
                Self::Inactive { days: days.into(), active_within: active_within_days.unwrap_or(days).into() }
            }
            Churn::Renewal { expiry, due_within_days, grace_days, cancel } => {
                let expiry = table.column(expiry)?;
                let marks = |column: &Column| -> Vec<bool> {
                    column
                        .dictionary
                        .iter()
                        .map(|text| {
                            words::yes_no(text)
                                .unwrap_or_else(|| words::mentions(CANCELLING, &words::key(text)))
                        })
                        .collect()
                };
                let is_flag = |column: &&Column| {
                    column.distinct <= 2 && words::mentions(CANCELLING, &names::key(&column.name))
                };
                let is_kind_of_event = |column: &&Column| {
                    column.kind == Kind::Category
                        && column.notation == Notation::Text
                        && column.distinct <= 12
                        && column.dictionary.iter().any(|text| words::key(text).starts_with("cancel"))
                };
                let detected = || {
                    table.columns.iter().find(is_flag).or_else(|| table.columns.iter().find(is_kind_of_event))
                };
                let cancel = cancel.as_deref().map(|name| table.column(name)).transpose()?.or_else(detected);
                let terms = Terms {
                    expiry: (expiry, days_of(expiry)?),
                    cancel: cancel.map(|column| (column, marks(column))),
                };
                Self::Renewal {
                    terms,
                    due_within: due_within_days.unwrap_or(USUAL_RENEWAL_DAYS).into(),
                    grace: grace_days.unwrap_or(USUAL_RENEWAL_DAYS).into(),
                }
            }
        })
    }

    /// The column that marks cancellations, if there is one.
    pub fn cancel_column(&self) -> Option<&Column> {
        let Self::Renewal { terms, .. } = self else { return None };
        terms.cancel.as_ref().map(|&(column, _)| column)
    }

    /// The days of log before the as-of day without which a snapshot would miss customers.
    pub fn lookback(&self) -> f64 {
        match self {
            Self::Inactive { active_within, .. } => *active_within,
            Self::Renewal { due_within, .. } => *due_within,
        }
    }

    /// The customers at risk at the end of `as_of`, each with whether they went on to churn.
    pub fn at_risk(&self, log: &Log, as_of: f64) -> Vec<(u32, bool)> {
        let judge = |customer: u32| {
            let (past, future) = log.around(customer, as_of);
            let churned = match self {
                Self::Inactive { days, active_within } => {
                    past.last().filter(|last| last.day > as_of - active_within)?;
                    future.first().is_none_or(|next| next.day > as_of + days)
                }
                Self::Renewal { terms, due_within, grace } => {
                    let expiry = terms
                        .expiry_after(past)
                        .filter(|&expiry| expiry > as_of && expiry <= as_of + due_within)?;
                    !terms.is_renewed(expiry, *grace, future)
                }
            };
            Some((customer, churned))
        };
        (0..log.customers()).filter_map(judge).collect()
    }

    /// Under the renewal rule, the column of the days that each customer has left.
    pub fn days_to_expiry(&self, log: &Log, customers: &[u32], as_of: f64) -> Option<Column> {
        let Self::Renewal { terms, .. } = self else { return None };
        let left = |&customer: &u32| {
            terms.expiry_after(log.around(customer, as_of).0).map_or(f64::NAN, |expiry| expiry - as_of)
        };
        let source = Some(terms.expiry.0.name.clone());
        let provenance = Provenance::Log { log: log.name.clone(), source, window: None };
        Some(
            Column::of_numbers("days to expiry".to_owned(), customers.iter().map(left))
                .coming_from(provenance),
        )
    }
}

impl Terms<'_> {
    /// The latest expiry that one day's rows pay for, and the earliest that they cancel to.
    fn of_day(&self, events: &[Event]) -> (Option<f64>, Option<f64>) {
        let expiry = |event: &Event| {
            Some(self.expiry.1[self.expiry.0.codes.get(event.row as usize)].floor())
                .filter(|day| !day.is_nan())
        };
        let is_cancellation = |event: &&Event| {
            self.cancel.as_ref().is_some_and(|(column, marks)| marks[column.codes.get(event.row as usize)])
        };
        let cancelled = events
            .iter()
            .filter(is_cancellation)
            .map(|event| expiry(event).unwrap_or(event.day))
            .reduce(f64::min);
        (events.iter().filter(|event| !is_cancellation(event)).filter_map(expiry).reduce(f64::max), cancelled)
    }

    /// The expiry after one more day's rows. Where cancellations are marked, a payment never shortens a
    /// subscription, so overlapping ones run to the later end. Where they are not, the latest row stands.
    fn next(&self, expiry: Option<f64>, (paid, cancelled): (Option<f64>, Option<f64>)) -> Option<f64> {
        match (paid, cancelled) {
            // A cancellation and a payment on one day are a change of plan.
            (Some(paid), None) if self.cancel.is_some() => {
                Some(expiry.map_or(paid, |expiry| expiry.max(paid)))
            }
            _ => paid.or(cancelled).or(expiry),
        }
    }

    fn expiry_after(&self, events: &[Event]) -> Option<f64> {
        events
            .chunk_by(|a, b| a.day == b.day)
            .fold(None, |expiry, events| self.next(expiry, self.of_day(events)))
    }

    /// Whether a payment extends the subscription before `grace` days have passed since it ended.
    fn is_renewed(&self, mut expiry: f64, grace: f64, future: &[Event]) -> bool {
        for events in future.chunk_by(|a, b| a.day == b.day) {
            let day = self.of_day(events);
            if events[0].day > expiry + grace {
                break;
            }
            if day.0.is_some_and(|paid| paid > expiry) {
                return true;
            }
            expiry = self.next(Some(expiry), day).unwrap_or(expiry).min(expiry);
        }
        false
    }
}
