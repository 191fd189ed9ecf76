// One seeded export: a business, the way in which its system writes it down, and this month's and next month's files.

import { randomOf } from "../generate.js";
import { AFTERWARDS, reasonColumn } from "./afterwards.js";
import { cents, customersOn, customersOver, weighted, whole } from "./business.js";
import * as known from "./columns.js";
import { chooseSpelling, dayOf, isoOf, monthEnd, strayFor } from "./dates.js";
import { OUTCOMES } from "./outcomes.js";

const LOG_HORIZON_DAYS = 30;

const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const csvOf = (lines) => lines.map((cells) => cells.map((cell) => quoted(String(cell))).join(",")).join("\n");

/** The records as CSV text. With `style.hasStrays`, one to three cells of each date column are wrong. */
function write(columns, records, style) {
  const lines = records.map((record) => columns.map(({ cell }) => cell(record, style)));
  for (const [at, { isDate }] of columns.entries()) {
    const strays = isDate && style.hasStrays ? whole(style.random, 1, 3) : 0;
    for (let count = 0; count < strays; count++) {
      style.random.pick(lines)[at] = style.spell(strayFor(style.random, records[0].day));
    }
  }
  return csvOf([columns.map(({ name }) => name), ...lines]);
}

const businessOf = (columns, intercept) => ({
  intercept,
  drivers: [...new Set(columns.flatMap(({ driver }) => driver ?? []))],
});
const beforeTheOutcome = (records) => records.map((record) => ({ ...record, hit: false, isOpen: true }));

/** Each set of columns is there with its own chance. */
const some = (random, sets) => sets.flatMap(([chance, make]) => (random() < chance ? make(random) : []));

function honestColumns(random, { hasTenure }) {
  const hasContract = random() < 0.25;
  // A system that keeps the end of a contract nearly always keeps its start.
  const hasSignUp = !hasTenure && random() < (hasContract ? 0.9 : 0.5);
  const hasMonths = !hasTenure && random() < (hasSignUp ? 0.25 : 0.7);
  return [
    ...known.plainColumns(random),
    ...some(random, [
      [Number(hasSignUp), known.signUpColumn],
      [Number(hasMonths), known.tenureColumn],
      [hasMonths ? 0.5 : 0, known.totalColumn],
      [Number(hasContract), known.contractEndColumn],
      [0.4, known.lastOrderColumn],
      [0.35, known.birthColumn],
      [0.25, known.strongColumn],
      [0.25, known.ratioColumns],
    ]),
  ];
}

/** None, one or two kinds of column that were written afterwards. */
function chooseAfterwards(random, outcome) {
  const fitting = AFTERWARDS.filter((kind) => kind.goal === outcome.goal && !(kind.hasEndDate && outcome.isEndDate));
  if (fitting.length === 0 || random() < 0.4) return [];
  const [first, second] = [weighted(random, fitting), weighted(random, fitting)];
  const isPair = random() < 0.25 && first !== second && !(first.hasTenure && second.hasTenure);
  return isPair ? [first, second] : [first];
}

function chooseOutcome(random, isAllowed = () => true) {
  const outcome = weighted(random, OUTCOMES.filter(isAllowed));
  return { ...outcome, name: random.pick(outcome.names) };
}

/** Puts the outcome last or anywhere after the ID, and writes both months. */
function tableExport({ random, style, outcome, inputs, records, nextRecords }) {
  const place = random() < 0.5 ? inputs.length : whole(random, 1, inputs.length);
  const columns = inputs.toSpliced(place, 0, outcome);
  const nextColumns = outcome.goal === "keep" && random() < 0.5 ? columns : inputs;
  return {
    outcome,
    columns: inputs,
    records,
    nextRecords,
    file: write(columns, records, style),
    nextFile: write(nextColumns, beforeTheOutcome(nextRecords), style),
  };
}

/** One row for each customer. */
function customerExport(random, style, day) {
  const outcome = chooseOutcome(random);
  const kinds = chooseAfterwards(random, outcome);
  const hasOwnReason = /status/i.test(outcome.name) && outcome.goal === "keep" && kinds.length === 0;
  const inputs = [
    known.idColumn(random),
    ...some(random, [[0.3, known.personalColumns]]),
    ...honestColumns(random, { hasTenure: kinds.some((kind) => kind.hasTenure) }),
    ...kinds.flatMap((kind) => kind.columns(random)),
    ...some(random, [
      [Number(hasOwnReason), reasonColumn],
      [0.2, known.exportDateColumn],
      [0.08, known.splitColumn],
    ]),
  ];
  const business = businessOf(inputs, -2.2 + 1.2 * random());
  const count = random() < 0.12 ? whole(random, 200, 400) : whole(random, 900, 2000);
  const records = customersOn(random, business, day, count);
  const nextRecords = customersOn(random, business, day + random.pick([28, 30, 31, 35, 61]), Math.max(count, 600));
  const about = [
    `${count} customers`,
    ...kinds.map(({ name }) => name),
    ...(hasOwnReason ? ["a status with its reason"] : []),
  ];
  return { about, ...tableExport({ random, style, outcome, inputs, records, nextRecords }) };
}

/** One row for each customer and month, with names and e-mail addresses. */
function monthlyExport(random, style, day) {
  const outcome = chooseOutcome(random, ({ goal, isEndDate }) => goal === "keep" && !isEndDate);
  const inputs = [
    known.idColumn(random),
    known.exportDateColumn(random, ["month", "snapshot_date", "Period End"]),
    ...known.personalColumns(random),
    ...honestColumns(random, { hasTenure: false }),
    ...some(random, [[0.3, reasonColumn]]),
  ];
  const business = businessOf(inputs, -2.9 + 0.6 * random());
  const [months, count] = [whole(random, 6, 8), whole(random, 300, 450)];
  const days = Array.from({ length: months + 1 }, (_, at) => monthEnd(day, at + 1 - months));
  const all = customersOver(random, business, days, count);
  const [records, nextRecords] = [all.slice(0, -count), all.slice(-count)];
  const about = [`${months} monthly rows for ${count} customers`];
  return { about, ...tableExport({ random, style, outcome, inputs, records, nextRecords }) };
}

/** A customer's orders: some in the months up to their record's day, and later ones if they stay and it is known. */
function ordersOf(random, { day, hit, isOpen, price }) {
  const past = [whole(random, 0, 20), ...Array.from({ length: whole(random, 1, 6) }, () => whole(random, 0, 180))];
  const later = hit || isOpen ? [] : Array.from({ length: whole(random, 1, 3) }, () => -whole(random, 1, 30));
  return [...past, ...later].map((ago) => ({ day: day - ago, amount: cents(price * (0.5 + random())) }));
}

/** A log of orders beside a table of attributes, whose total may have been exported after the outcome. */
function logExport(random, style, day) {
  const id = known.idColumn(random);
  const spend = ({ orders }) => cents(orders.reduce((sum, { amount }) => sum + amount, 0));
  const lateTotal = { name: random.pick(["lifetime_spend", "Total Revenue"]), cell: spend, isAfterwards: true };
  const hasLateTotal = random() < 0.7;
  const columns = [id, ...known.plainColumns(random), known.strongColumn(random), ...(hasLateTotal ? [lateTotal] : [])];
  const business = businessOf(columns, -1.8 + 0.8 * random());
  const count = whole(random, 900, 1400);
  const filesOf = (records) => {
    const ordered = records.map((record) => ({ ...record, orders: ordersOf(random, record) }));
    const lines = ordered.flatMap((record) =>
      record.orders.map((order) => [id.cell(record), style.spell(order.day), order.amount]),
    );
    return [write(columns, ordered, style), csvOf([[id.name, "order_date", "amount"], ...lines])];
  };
  const records = customersOn(random, business, day, count);
  const nextRecords = customersOn(random, business, day + 2 * LOG_HORIZON_DAYS, count);
  const [[file, log], [nextFile, nextLog]] = [filesOf(records), filesOf(beforeTheOutcome(nextRecords))];
  return {
    about: [`a log of ${count} customers`, ...(hasLateTotal ? ["a total exported afterwards"] : [])],
    outcome: { name: "churned", goal: "keep" },
    events: { id, log, nextLog, date: "order_date", days: LOG_HORIZON_DAYS },
    columns,
    records,
    nextRecords,
    file,
    nextFile,
  };
}

const LAYOUTS = [
  { weight: 82, make: customerExport },
  { weight: 12, make: monthlyExport },
  { weight: 6, make: logExport },
];

/** The files, and the truth about them: `records` and `nextRecords` are their rows, and `date` and `nextDate` their days. */
export function exportOf(seed) {
  const random = randomOf(seed);
  const { name, spell } = chooseSpelling(random);
  const style = { random, spell, hasStrays: random() < 0.25 };
  const made = weighted(random, LAYOUTS).make(random, style, dayOf("2022-01-01") + whole(random, 0, 1400));
  return {
    ...made,
    about: [
      ...made.about,
      `outcome “${made.outcome.name}”`,
      `dates as ${name}`,
      ...(style.hasStrays ? ["strays"] : []),
    ],
    date: isoOf(made.records.at(-1).day),
    nextDate: isoOf(made.nextRecords[0].day),
  };
}
