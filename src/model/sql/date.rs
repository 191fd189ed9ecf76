//! The date of the data, told inside the query from the table's own dates as [`Calendar::date_of`] tells it.

use super::cells;
use super::query::{Query, number};
use crate::features::{Feature, Reading, Scale, Schema};
use crate::question::calendar::{LONGEST_GAP, SAME_WEEK_DAYS};
use crate::question::days::{NEVER, STRAY_SHARE, THINNEST_RATE};
use crate::question::{Calendar, Clock, Voice};

/// What a clock gives in place of a day where it cannot tell.
const UNTOLD: &str = "-1e9";

/// A SELECT of the day, which fails where `score` would ask for it. `clocks` are those that the table has.
pub fn of_table(
    query: &Query,
    table: &[String],
    calendar: &Calendar,
    clocks: &[&Clock],
    learnt: f64,
) -> String {
    let told = clocks.iter().map(|clock| by_clock(query, table, calendar, clock, learnt));
    query.expand(
        "(SELECT CASE WHEN today = $0 THEN fail{$1; today} ELSE today END FROM (SELECT coalesce($2) AS today) AS told)",
        &[
            UNTOLD,
            &query.literal("Propensity cannot tell the date of this table. Export the query again with asOf."),
            &told.chain([number(learnt)]).collect::<Vec<_>>().join(",\n"),
        ],
    )
}

/// The day that `clock` tells; null if the table has no dates in it.
fn by_clock(query: &Query, table: &[String], calendar: &Calendar, clock: &Clock, learnt: f64) -> String {
    let mean_gap = format!("1 / ({} * total)", number(clock.daily_share));
    let is_doubtful = format!(
        "{} AND ({mean_gap} > {} OR -moved > greatest({}, {} * {mean_gap}))",
        calendar.matters(),
        number(calendar.harmless_days()),
        number(SAME_WEEK_DAYS),
        number(LONGEST_GAP)
    );
    let moved = match clock.voice {
        Voice::States => "moved".to_owned(),
        Voice::Follows => format!("CASE WHEN {is_doubtful} THEN NULL ELSE greatest(moved, 0) END"),
        Voice::Silent => format!(
            "CASE WHEN {is_doubtful} OR moved > {} THEN NULL ELSE 0 END",
            number(calendar.still_days())
        ),
    };
    query.expand(
        "(SELECT coalesce($0 + $1, $2) FROM (SELECT dated - $3 AS moved, total FROM (
SELECT dated, double{sum(count(*)) OVER (ORDER BY dated)} AS passed, double{sum(count(*)) OVER ()} AS total
FROM (SELECT propensity_day AS dated FROM ($4) AS dated_rows) AS days WHERE dated < $5 GROUP BY dated) AS tally
WHERE passed >= greatest(total - ceil($6 * total), 1) ORDER BY passed - $7 * total * dated DESC, dated LIMIT 1) AS edge)",
        &[
            &number(learnt),
            &moved,
            UNTOLD,
            &number(clock.edge),
            &days(query, table, clock),
            &number(NEVER),
            &number(STRAY_SHARE),
            &number(THINNEST_RATE * clock.daily_share),
        ],
    )
}

/// The table with the clock's day as `propensity_day`: its age on day zero, negated.
fn days(outer: &Query, table: &[String], clock: &Clock) -> String {
    let age = Feature {
        name: clock.column.clone(),
        reading: Reading::Age { notation: clock.notation },
        scale: Scale::Number(Vec::new()),
        counts: Vec::new(),
    };
    let schema = Schema { features: vec![age], ..Schema::default() };
    let mut query = Query::new(outer.dialect);
    cells::read(&mut query, &schema, &[true], number(0.0), false);
    query.step("chance", "0 - features[first{}]", &[]);
    query.finish(table, "propensity_day")
}
