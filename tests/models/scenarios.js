// Models whose tables are more than plain columns. Each is made from generated text, and comes with next month's.

import { fromEvents, readTable, train } from "propensity";
import { isoDay, randomOf, sigmoid } from "../generate.js";

const SMALL = { learners: ["logistic", { kind: "boosting", trees: 8, depth: 3 }], validation: { folds: 3 } };
const SEQUENCE = { kind: "lstm", units: 4, layers: 1, epochs: 2, useColumns: true };
const BOOSTING_KINDS = [{ symmetric: true, fromAdditive: true }, { randomCuts: true }].map((own) => ({
  kind: "boosting",
  trees: 12,
  depth: 3,
  learningRate: 0.3,
  ...own,
}));
const FOLDED = { sequences: { months: { bill: ["jan", "feb", "mar"], state: ["s1", "s2", "s3"] } } };

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const textOf = (rows, separator = ",") =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(separator)).join("\n");

function accounts(count, seed, today) {
  const random = randomOf(seed);
  return many(count, (at) => {
    const [idle, fee] = [Math.floor(-25 * Math.log(1 - random())), 10 + Math.floor(random() * 40) / 4];
    const plan = random.pick(["basic", "plus", "premium"]);
    const churn = random() < sigmoid(idle / 15 - fee / 8 + (plan === "basic" ? 1 : 0)) ? "Yes" : "No";
    return { customer_id: `C${at}`, last_order: isoDay(today - idle), fee, plan, town: `town ${at % 34}`, churn };
  });
}

/** Customers whose outcome no one kind of learner describes, so that a blend has several. */
function tangled(count, seed) {
  const random = randomOf(seed);
  return textOf(
    many(count, (at) => {
      const [usage, mood, calls] = many(3, () => Math.round(2 * random.normal()));
      const margin = 0.4 * usage * mood + 0.5 * calls + (usage > 1 && calls < 0 ? 3 : 0);
      return { usage, mood, calls, town: `town ${at % 34}`, churn: random() < sigmoid(margin) ? "Yes" : "No" };
    }),
  );
}

const continental = (rows) =>
  textOf(
    rows.map((row) => ({
      ...row,
      last_order: row.last_order.split("-").reverse().join("/"),
      fee: row.fee.toFixed(3).replace(".", ","),
    })),
    ";",
  );

const snapshots = (count, seed, days) =>
  textOf(days.flatMap((day) => accounts(count, seed + day, day).map((row) => ({ month: isoDay(day), ...row }))));

function wide(count, seed) {
  const random = randomOf(seed);
  const bill = (row) => Math.round(row.fee + 3 * random.normal());
  const state = () => random.pick(["paid", "late"]);
  return textOf(
    accounts(count, seed, 0).map(({ last_order: _, town: __, ...row }) => ({
      ...row,
      ...Object.fromEntries(["jan", "feb", "mar"].map((month) => [month, bill(row)])),
      ...Object.fromEntries(["s1", "s2", "s3"].map((month) => [month, state()])),
    })),
  );
}

/** Rows of `extra` for each customer, `gap` days apart, until they lapse or the log ends. */
function log(count, seed, days, gap, extra) {
  const random = randomOf(seed);
  const rows = many(count, (customer) => {
    const [own, loyalty] = [[], 0.6 + 0.38 * random()];
    for (let day = Math.floor(random() * days); day < days; day += gap(random)) {
      own.push({ customer_id: `C${customer}`, date: isoDay(day), ...extra(random, day) });
      if (random() > loyalty) break;
    }
    return own;
  });
  return textOf(rows.flat());
}

const orders = (count, seed, days) =>
  log(
    count,
    seed,
    days,
    (random) => 1 + Math.floor(random() * 25),
    (random) => ({ amount: 5 * Math.ceil(random() * 8), product: random.pick(["tea", "rice", "soap"]) }),
  );
const payments = (count, seed, days) =>
  log(
    count,
    seed,
    days,
    () => 30,
    (random, day) => ({ expiry: isoDay(day + 30), is_cancel: Number(random() < 0.04) }),
  );
const profiles = (count) =>
  textOf(many(count, (at) => ({ id: `C${at}`, tier: ["a", "b"][at % 2], joined: isoDay(-((at * 13) % 90)) })));

async function fromTable(text, next, options, reading) {
  const { model } = await train(await readTable(text, reading), { target: "churn", ...options });
  return { model, input: next };
}

async function fromLog(text, next, { step, customers, churn, learners = SMALL.learners }) {
  const table = await fromEvents({
    logs: [{ table: await readTable(text), customer: "customer_id", date: "date", step }],
    customers: customers && { table: await readTable(customers), customer: "id" },
    churn,
  });
  return { model: (await train(table, { target: "churned", learners })).model, input: next };
}

const nextMonth = { table: textOf(accounts(12, 2, 120)), asOf: isoDay(120) };
const inactive = { rule: "inactive", days: 30 };

/** By name, a function that gives a model and the `input` for `scoreSaved`. */
export const SCENARIOS = {
  "default-blend": () => fromTable(tangled(400, 1), { table: tangled(12, 2) }, {}),
  "boosting-kinds": () => fromTable(tangled(400, 1), { table: tangled(12, 2) }, { ...SMALL, learners: BOOSTING_KINDS }),
  "base-rate": () => fromTable(textOf(accounts(240, 1, 90)), nextMonth, { ...SMALL, baseRate: 0.03 }),
  // Next month's cells read both ways, so only the model can say what they mean.
  "decimal-commas": () =>
    fromTable(
      continental(accounts(240, 1, 90).map((row, at) => ({ ...row, fee: at === 0 ? 0.25 : row.fee }))),
      {
        table: continental(accounts(12, 2, 0).map((row, at) => ({ ...row, last_order: isoDay(91 + at) }))),
        asOf: isoDay(120),
      },
      SMALL,
    ),
  snapshots: () =>
    fromTable(
      snapshots(80, 1, [30, 59, 90, 120]),
      { table: snapshots(6, 2, [151, 181]) },
      { learners: SMALL.learners },
    ),
  folded: () => fromTable(wide(200, 1), { table: wide(12, 2) }, { learners: [SEQUENCE] }, FOLDED),
  "events-inactive": () =>
    fromLog(
      orders(700, 1, 180),
      { log: orders(40, 2, 210), customers: profiles(40) },
      { churn: inactive, customers: profiles(700) },
    ),
  "events-by-week": () =>
    fromLog(orders(400, 1, 180), { log: orders(40, 2, 210) }, { churn: inactive, step: "week", learners: [SEQUENCE] }),
  "events-renewal": () =>
    fromLog(payments(700, 1, 300), { log: payments(40, 2, 330) }, { churn: { rule: "renewal", expiry: "expiry" } }),
};

/** The scores that `model` gives a scenario's `input`. */
export async function scoreSaved(model, { table, asOf, log, customers }) {
  if (table) return model.score(await readTable(table), { asOf });
  const events = { logs: [await readTable(log)], customers: customers && (await readTable(customers)) };
  return (await model.scoreEvents(events)).scores;
}
