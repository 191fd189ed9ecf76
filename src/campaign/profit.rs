//! What a campaign is expected to earn at each depth of the list.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::control::ControlDesign;
use super::worth::{MOST_MONEY, Worth};
use super::{GivenSheet, List, ListBasis, ListOptions};
use crate::base::math::position_of_least;
use crate::base::options::in_range;
use crate::base::problem::{Problem, Result, percent};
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
    /// The length of the longest list that the budget allows.
    pub affordable: usize,
    /// At the depths of the depth table.
    pub depths: Vec<Outlook>,
    /// At 200 even steps, for a chart.
    pub curve: Vec<Outlook>,
    /// What the control group of the best list can show; null without one.
    pub design: Option<ControlDesign>,
    /// What was assumed.
    pub notices: Vec<Problem>,
}

/// What contacting the top of the list is expected to bring.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
pub struct Outlook {
    /// The fraction of the list.
    pub depth: f64,
    /// The customers in it, the control group included.
    pub customers: usize,
    /// Those of them who are contacted. The control group costs nothing and brings nothing.
    pub contacted: usize,
    /// The sum of the contacted customers' probabilities.
    pub hits: f64,
    /// The sum of their probability × success rate × value.
    pub revenue: f64,
    /// The contacts and the fixed cost.
    pub cost: f64,
    /// Revenue less cost.
    pub profit: f64,
}

/// Works out `economics` down the list that `options` draw from `table`.
///
/// That list is in the order of expected gain and every contact costs the same, so no other choice of customers
/// earns more than its best depth.
pub fn plan(
    table: &Table,
    basis: &ListBasis,
    options: ListOptions,
    sheets: &[GivenSheet],
    economics: &Economics,
) -> Result<CampaignPlan> {
    economics.check()?;
    let options = ListOptions { value: Some(economics.value.clone()), ..options };
    let list = List::new(table, basis, &options, sheets)?;
    let outlooks = outlooks(&list, economics);
    let all = list.rows.len();
    let is_affordable =
        |outlook: &Outlook| economics.budget.is_none_or(|budget| outlook.cost <= budget * (1.0 + 1e-12));
    let affordable = outlooks.partition_point(is_affordable) - 1;
    let best =
        outlooks[position_of_least(outlooks[..=affordable].iter().map(|outlook| -outlook.profit + 0.0))];
    let design = list.design(best.customers).filter(|_| best.customers > 0);
    let too_small = design.and_then(|design| too_small(design, economics.success_rate));
    let points = all.clamp(1, CURVE_POINTS) as u64;
    Ok(CampaignPlan {
        best,
        break_even: outlooks.iter().rfind(|outlook| outlook.contacted > 0 && outlook.profit >= 0.0).copied(),
        least_probability: economics.least_probability(),
        affordable,
        depths: usual_depths()
            .map(|depth| Outlook { depth, ..outlooks[customers_at(depth, all).min(all)] })
            .collect(),
        curve: (0..=points).map(|point| outlooks[(point * all as u64 / points) as usize]).collect(),
        design,
        notices: list.audience.notices.into_iter().chain(too_small).collect(),
    })
}

impl Economics {
    fn check(&self) -> Result<()> {
        let amounts =
            [("cost", self.cost), ("fixedCost", self.fixed_cost), ("budget", self.budget.unwrap_or(0.0))];
        amounts.into_iter().try_for_each(|(name, amount)| in_range(name, amount, 0.0..=MOST_MONEY))?;
        in_range("successRate", self.success_rate, 0.0..=1.0)
    }

    fn least_probability(&self) -> Option<f64> {
        let Worth::Amount(value) = self.value else { return None };
        Some(self.cost / (value * self.success_rate)).filter(|least| least.is_finite())
    }
}

/// The outlook at each length of the list, from none.
fn outlooks(list: &List, economics: &Economics) -> Vec<Outlook> {
    let mut outlook = Outlook::default();
    let mut outlooks = Vec::with_capacity(list.rows.len() + 1);
    outlooks.push(outlook);
    for (at, stake) in list.stakes.iter().enumerate() {
        outlook.customers += 1;
        outlook.depth = outlook.customers as f64 / list.rows.len() as f64;
        if !list.is_control(at) {
            outlook.contacted += 1;
            outlook.hits += list.probability(at);
            outlook.revenue += stake * economics.success_rate;
            outlook.cost = economics.fixed_cost + economics.cost * outlook.contacted as f64;
            outlook.profit = outlook.revenue - outlook.cost;
        }
        outlooks.push(outlook);
    }
    outlooks
}

/// The notice that a campaign that works as assumed would probably not be seen to.
fn too_small(design: ControlDesign, success_rate: f64) -> Option<Problem> {
    design.detectable.is_none_or(|least| least > design.rate * success_rate).then(|| {
        problem!(
            "control-too-small",
            "The best list has a control group of {count|# customer|# customers}, too few to be likely to show a success rate of {share}. Hold back more, or pool several campaigns.",
            count = design.control,
            share = percent(success_rate)
        )
    })
}
