//! What a campaign is expected to earn at each depth of the list.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::List;
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result};
use crate::cells::Notation;
use crate::metrics::{customers_at, usual_depths};
use crate::problem;
use crate::table::Table;

const CURVE_POINTS: usize = 200;

/// The economics of a campaign.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Economics {
    /// The cost of contacting one customer.
    pub cost: f64,
    /// What one success is worth: a number, or the name of a column that holds it for each customer.
    pub value: Worth,
    /// The share of contacted hits that the campaign wins. It is an assumption: the model says who is at risk, not who can be persuaded.
    pub success_rate: f64,
    /// The cost of running the campaign at all. Default 0.
    #[serde(default)]
    pub fixed_cost: f64,
    /// The most that may be spent, the fixed cost included.
    #[tsify(optional)]
    pub budget: Option<f64>,
}

/// What one success is worth.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a number or the name of a column")]
pub enum Worth {
    /// The same for everyone.
    Amount(f64),
    /// By customer.
    Column(String),
}

/// Expected profit by depth.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CampaignPlan {
    /// The most profitable depth within the budget. It has no customers if no depth pays.
    pub best: Outlook,
    /// The greatest depth at which the campaign does not lose money, whatever the budget; null if there is none.
    pub break_even: Option<Outlook>,
    /// The least probability at which one more contact pays for itself; null if the value is a column.
    pub least_probability: Option<f64>,
    /// How many customers the budget allows.
    pub affordable: usize,
    /// At the depths of the depth table.
    pub depths: Vec<Outlook>,
    /// At 200 even steps, for a chart.
    pub curve: Vec<Outlook>,
    /// What was assumed.
    pub notices: Vec<Problem>,
}

/// What contacting the top of the list is expected to bring.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
pub struct Outlook {
    /// The fraction of the list.
    pub depth: f64,
    /// The customers in it.
    pub customers: usize,
    /// The sum of their probabilities.
    pub hits: f64,
    /// The sum of probability × success rate × value.
    pub revenue: f64,
    /// The contacts and the fixed cost.
    pub cost: f64,
    /// Revenue less cost.
    pub profit: f64,
}

/// Works out `economics` down `list`, which is drawn from `table`.
pub fn plan(table: &Table, list: &List, economics: &Economics) -> Result<CampaignPlan> {
    let Economics { cost, success_rate, fixed_cost, .. } = *economics;
    let amounts = [
        ("cost", cost),
        ("fixedCost", fixed_cost),
        ("budget", economics.budget.unwrap_or(0.0)),
        ("value", if let Worth::Amount(value) = economics.value { value } else { 0.0 }),
    ];
    amounts.into_iter().try_for_each(|(name, amount)| in_range(name, amount, 0.0..=1e15))?;
    in_range("successRate", success_rate, 0.0..=1.0)?;
    let mut notices = Vec::new();
    let values = match &economics.value {
        Worth::Amount(value) => vec![*value; table.rows],
        Worth::Column(name) => values_in(table, name, &mut notices)?,
    };

    let mut totals = vec![(0.0, 0.0)];
    for (at, &row) in list.rows.iter().enumerate() {
        let (probability, (hits, revenue)) = (list.probability(at), totals[at]);
        totals.push((hits + probability, revenue + probability * success_rate * values[row as usize]));
    }
    let all = list.rows.len();
    let at = |customers: usize| {
        let ((hits, revenue), cost) =
            (totals[customers], if customers == 0 { 0.0 } else { fixed_cost + cost * customers as f64 });
        Outlook {
            depth: customers as f64 / all.max(1) as f64,
            customers,
            hits,
            revenue,
            cost,
            profit: revenue - cost,
        }
    };
    let affordable = (1..=all)
        .take_while(|&customers| {
            economics.budget.is_none_or(|budget| at(customers).cost <= budget * (1.0 + 1e-12))
        })
        .count();
    let points = all.clamp(1, CURVE_POINTS);
    Ok(CampaignPlan {
        best: at(crate::base::math::position_of_least(
            (0..=affordable).map(|customers| -at(customers).profit + 0.0),
        )),
        break_even: (1..=all).rev().map(at).find(|outlook| outlook.profit >= 0.0),
        least_probability: if let Worth::Amount(value) = economics.value {
            Some(cost / (value * success_rate)).filter(|least| least.is_finite())
        } else {
            None
        },
        affordable,
        depths: usual_depths()
            .map(|depth| Outlook { depth, ..at(customers_at(depth, all).min(all)) })
            .collect(),
        curve: (0..=points).map(|point| at((point as u64 * all as u64 / points as u64) as usize)).collect(),
        notices,
    })
}

/// Each row's value in a column of numbers; a blank counts as the mean.
fn values_in(table: &Table, name: &str, notices: &mut Vec<Problem>) -> Result<Vec<f64>> {
    let column = table.column(name)?;
    let Notation::Number(..) = column.notation else {
        return Err(problem!(
            "not-numbers",
            "“{column}” does not hold numbers, so it cannot be the value of a customer.",
            column = column.name
        ));
    };
    let values: Vec<_> = column
        .codes
        .look_up(&column.values(column.notation))
        .into_iter()
        .map(|value| value.clamp(-1e15, 1e15))
        .collect();
    let mean = values.iter().filter(|value| !value.is_nan()).sum::<f64>()
        / (table.rows - column.missing).max(1) as f64;
    notices.extend((column.missing > 0).then(|| {
        problem!(
            "blank-values",
            "“{column}” is blank for {count|# customer, who is|# customers, who are} taken to be worth the average.",
            column = column.name,
            count = column.missing
        )
    }));
    Ok(values.into_iter().map(|value| if value.is_nan() { mean } else { value }).collect())
}
