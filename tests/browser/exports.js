// Small generated exports for the page, each with one thing that it must show or ask about.

import { customers, isoDay, randomOf, sigmoid } from "../generate.js";
import { file } from "./driver.js";

/** The day of every export, counted as `isoDay` counts. */
export const TODAY = 400;

export function csvFile(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  return file("customers.csv", lines.map((cells) => cells.map((cell) => cell ?? "").join()).join("\n"));
}

/** `make` gives a customer's columns from their number of calls, and `leaves(extra)` draws their fate. */
function exportOf(make, count = 1500) {
  const random = randomOf(5);
  return Array.from({ length: count }, (_, at) => {
    const calls = Math.floor(-1.7 * Math.log(1 - random()));
    const leaves = (extra = 0) => random() < sigmoid(-2 + 0.4 * calls + extra);
    const known = { customer_id: `C${1000 + at}`, plan: random.pick(["basic", "plus"]), calls };
    return { ...known, ...make({ random, leaves, progress: at / count }) };
  });
}

const yesNo = (isTrue) => (isTrue ? "Yes" : "No");

/** Last orders pile up against the day of the export. */
export const withLastOrder = () =>
  exportOf(({ random, leaves }) => {
    const idle = Math.floor(-25 * Math.log(1 - random()));
    return { last_order: isoDay(TODAY - idle), churn: yesNo(leaves(0.02 * idle)) };
  });

/** The end of a contract matters, and says nothing of the day of the export. */
export const withContractEnd = () =>
  exportOf(({ random, leaves }) => {
    const left = 1 + Math.floor(365 * random());
    return { contract_end: isoDay(TODAY + left), churn: yesNo(leaves(left < 60 ? 2.5 : 0)) };
  });

export const withCancellationDate = () =>
  exportOf(({ random, leaves }) => ({ cancellation_date: leaves() ? isoDay(TODAY - Math.floor(300 * random())) : "" }));

export const withThreeStatuses = () =>
  exportOf(({ random, leaves }) => ({ status: leaves() ? "Churned" : random() < 0.1 ? "Paused" : "Active" }));

export const withNoLeavers = () => exportOf(() => ({ churn: "No" }));

/** A tag that all but tells the outcome, and could have been set before it or after. */
export const withSalesTag = () =>
  exportOf(({ random, leaves }) => {
    const bought = leaves();
    return { tag: random() < (bought ? 0.92 : 0.06) ? "Hot" : "Cold", converted: yesNo(bought) };
  });

/** The hit rate climbs down the file. */
export const drifting = () => exportOf(({ leaves, progress }) => ({ churn: yesNo(leaves(3 * progress - 1.5)) }), 4000);

export const plain = () => customers(2000).rows;
