// Columns that are written after the outcome. In next month's export nobody's outcome has happened yet, so there
// every record has `hit` false and `isOpen` true.

import { cents, waiting, whole } from "./business.js";
import { signUpColumn, tenureColumn, totalColumn } from "./columns.js";

const late = (random, names, cell) => [{ name: random.pick(names), cell, isAfterwards: true }];

/** Whether a record is marked as one of `side`: some of them are missed, and a few of the others are marked. */
const isMarked = (side, random, missed, extra) => random() < (side ? 1 - missed : extra);

const REASONS = ["Price", "Competitor", "Moved away", "Poor service", "No longer needed"];

/** A leaver's tenure and total stopped when they left, so with the start date they give the end date. */
function stoppedClock(random, stopped) {
  const startOf = ({ day, tenureDays, hit, daysSinceOutcome }) => day - tenureDays - (hit ? daysSinceOutcome : 0);
  return [signUpColumn(random, startOf), stopped].map((column) => ({ ...column, isAfterwards: true }));
}

export const reasonColumn = (random, missed = random.pick([0, 0.05, 0.3])) => {
  const none = random.pick(["", "", "N/A", "None"]);
  return late(random, ["churn_reason", "Cancellation Reason", "status_reason", "exit_survey"], ({ hit }, style) =>
    isMarked(hit, style.random, missed, 0.002) ? style.random.pick(REASONS) : none,
  );
};

/** `goal` is the kind of business that has it; `hasTenure` says that it brings the start date with it. */
export const AFTERWARDS = [
  { weight: 10, goal: "keep", name: "a reason for leaving", columns: reasonColumn },
  {
    weight: 8,
    goal: "keep",
    name: "a renewal amount",
    columns(random) {
      const none = random.pick(["", "0"]);
      const missed = random.pick([0, 0.03, 0.2]);
      return late(random, ["renewal_amount", "Next Invoice"], ({ hit, isOpen, price }, style) =>
        !isOpen && isMarked(!hit, style.random, missed, 0.01) ? cents(12 * price) : none,
      );
    },
  },
  {
    weight: 8,
    goal: "keep",
    name: "a cancel date that win-backs have too",
    hasEndDate: true,
    columns: (random) =>
      late(random, ["cancel_date", "Termination Date", "notice_given"], ({ hit, day, daysSinceOutcome }, style) =>
        isMarked(hit, style.random, 0.02, 0.015) ? style.spell(day - daysSinceOutcome) : "",
      ),
  },
  {
    weight: 5,
    goal: "keep",
    name: "a value that only leavers have",
    columns: (random) =>
      late(random, ["payment_method", "Billing"], ({ hit }, style) =>
        isMarked(hit, style.random, 0.3, 0.002) ? "Closed" : style.random.pick(["Card", "Debit", "Invoice"]),
      ),
  },
  {
    weight: 7,
    goal: "keep",
    name: "a start date and a tenure that stopped",
    hasTenure: true,
    columns: (random) => stoppedClock(random, tenureColumn(random)),
  },
  {
    weight: 5,
    goal: "keep",
    name: "a start date and a total that stopped",
    hasTenure: true,
    columns: (random) => stoppedClock(random, totalColumn(random)),
  },
  {
    weight: 5,
    goal: "keep",
    name: "an earlier model's score",
    columns: (random) =>
      late(random, ["churn_score", "Churn Risk", "churn_probability"], ({ hit }, style) =>
        hit ? whole(style.random, 60, 100) : whole(style.random, 5, 80),
      ),
  },
  {
    weight: 2,
    goal: "keep",
    name: "a last login",
    columns: (random) =>
      late(random, ["last_login", "Last Seen"], ({ hit, day, daysSinceOutcome }, style) =>
        style.spell(day - waiting(style.random, 20) - (hit ? daysSinceOutcome : 0)),
      ),
  },
  {
    weight: 10,
    goal: "win",
    name: "a reason for not buying",
    columns: (random) =>
      late(random, ["lost_reason", "Decline Reason"], ({ hit, isOpen }, style) =>
        !isOpen && isMarked(!hit, style.random, 0.15, 0.01) ? style.random.pick(REASONS) : "",
      ),
  },
  {
    weight: 10,
    goal: "win",
    name: "the amount of the sale",
    columns: (random) =>
      late(random, ["order_value", "Revenue"], ({ hit }, style) =>
        isMarked(hit, style.random, 0.02, 0.003) ? cents(20 + 200 * style.random()) : 0,
      ),
  },
  {
    weight: 2,
    goal: "win",
    name: "a sales tag",
    columns: (random) =>
      late(random, ["Tags", "lead_quality"], ({ hit }, style) =>
        style.random.pick(
          isMarked(hit, style.random, 0.08, 0.06) ? ["Hot", "Will sign"] : ["Ringing", "Busy", "Not now"],
        ),
      ),
  },
];
