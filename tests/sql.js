// What the SQL must do on every engine. An engine is `{ dialect, load, query }`: `load(name, csv, typed)` makes a
// table of a CSV text, with the types that the engine would give it or all text, and `query(sql)` gives
// `{ columns, rows }`.

import { fit, readTable, train } from "propensity";
import { expect, test } from "vitest";
import { customers, isoDay, randomOf, sigmoid } from "./generate.js";

/** The promise is 1e-6. Adding in the same order does far better, and an isotonic step needs it to. */
const TOLERANCE = 1e-9;
// biome-ignore lint/suspicious/noTemplateCurlyInString: Spark would substitute it
const VARIABLE = "${x}";
const AWKWARD = `it's "a" \`b\` \\ ${VARIABLE} $0 {;} 套餐`;
const LABELS = ["O'Neil", 'say "hi"', "back\\slash\\", VARIABLE, "two\nlines", "套餐（甲）", "ÉTÉ", "'); --"];

export const STRESS = [
  "logistic",
  "additive",
  "mlp",
  { kind: "boosting", depth: 6, learningRate: 0.03 },
  { kind: "boosting", depth: 3, fromAdditive: true },
];

const LOCALES = "ru tr pl id sv de-AT fr es pt-BR uk cs hu fi el ro ca hi zh ko".split(" ");

const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19);
/** Two ways of writing the same quantity. */
const UNITS = {
  talk: [(n) => clock(n * 60), (n) => `${Math.floor(n / 60)}h ${n % 60}m`],
  wait: [(n) => (n < 600 ? clock(n * 6).slice(3) : clock(n * 6)), (n) => `0 days ${clock(n * 6)}`],
  idle: [(n) => `${n * 7} days`, (n) => `${n} Wochen`],
  term: [(n) => `${n * 3} months`, (n) => `${n / 4} years`],
  usage: [(n) => `${n / 10} GB`, (n) => `${n * 100} MB`],
  revenue: [(n) => `$${n * 100}`, (n) => `$${n / 10}K`],
  rupiah: [(n) => `Rp ${(n * 500).toLocaleString("id")}`, (n) => `IDR ${(n / 2).toLocaleString("id")} rb`],
  sol: [(n) => `S/ ${(n / 4).toFixed(2)}`, (n) => n / 4],
  visits: [(n) => `${n} visits`, (n) => `${n}visit`],
};
const ODD_QUANTITIES = [
  "",
  "n/a",
  "12",
  "-12",
  "1e2",
  "45%",
  "$5",
  "5 kg",
  ".5 GB",
  "(2 GB)",
  "7 ГБ",
  "5m",
  "2y 3m",
  "3m 2y",
  "1h30",
]
  .concat(["4:05", "4:05.5", "-1:00:00", "-1 days +23:00:00", "1 day, 2:03:04", "5 1:00:00", "1:61:00", "1:2:30:00"])
  .concat([
    "1w 1d 1h 1min 1s",
    "1 wk 1d 1h 1min",
    "5|gb",
    "Rp. 2.500,-",
    "-Rp 5",
    "5 Rp",
    "5 Krp",
    "2 k€",
    "3.5万元",
    "Rp",
    "S/. 7",
  ]);

/** Customers whose columns all have units, written in the first or the second `way`. */
function measured(count, way) {
  const random = randomOf(6);
  return Array.from({ length: count }, () => {
    const numbers = Object.keys(UNITS).map(() => 1 + Math.floor(random() * 900));
    const cells = Object.entries(UNITS).map(([name, ways], at) => [name, ways[way](numbers[at])]);
    const total = numbers.reduce((sum, number) => sum + number);
    return { ...Object.fromEntries(cells), churn: random() < sigmoid(total / 400 - 10) ? "Yes" : "No" };
  });
}

export function toCsv(rows) {
  const cell = (value) => (value === null ? "" : `"${String(value).replaceAll('"', '""')}"`);
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.map(cell).join(",")).join("\n");
}

/** Customers with every kind of column, some of them named as the query names its own parts. */
function awkward(count, seed) {
  const random = randomOf(seed + 100);
  return customers(count, { seed, truth: "interactions" }).rows.map(({ usage, mood, calls, visits, ...row }) => {
    const [town, label, day] = [60, LABELS.length, 400].map((range) => Math.floor(random() * range));
    const swayed = random() < sigmoid((town % 3) + (label % 2) - day / 100);
    return {
      ...row,
      customer: usage,
      v: mood,
      place: calls,
      chance: visits,
      [AWKWARD]: LABELS[label],
      town: `Town ${town}`,
      branch: 1 + (town % 4),
      joined: random() < 0.05 ? null : isoDay(day),
      support: random.pick(["Yes", "No", "No line"]),
      churn: random() < 0.5 ? row.churn : swayed ? "Yes" : "No",
    };
  });
}

/** Next month's: with respelt and new categories, new blanks, far values, copies, and a column in the way. */
function nextMonth(count) {
  const changes = [
    { plan: "  BASIC ", town: "town   7" },
    { plan: "gold", town: "Nowhere", branch: 9 },
    { plan: null, town: null, tenure: null, customer: null, paperless: null, branch: null },
    { spend: 1e30, tenure: -4000, v: 1e-60 },
    { joined: "2031-01-01" },
  ];
  const rows = awkward(count, 2).map((row, at) => ({
    ...row,
    ...changes[at % 10],
    support: at % 3 ? "Yes" : "No",
    probability: at % 7,
  }));
  return [...rows, rows[0], rows[0]];
}

/** Checks the SQL of `model` on the table `name`, which holds `csv`. Gives the seconds that the query took.
 * With `byId`, rows are matched by their first cells, since an engine may give a long table in any order. */
export async function check(engine, model, name, csv, { asOf, byId, ...options } = {}) {
  const { probability } = await model.score(await readTable(csv), { asOf });
  const sql = await model.toSql({ dialect: engine.dialect, table: name, asOf, ...options });
  const start = performance.now();
  const { rows } = await engine.query(sql);
  const seconds = (performance.now() - start) / 1000;
  expect(rows.length).toBe(probability.length);
  if (byId) {
    const ids = csv
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",")[0]);
    const places = new Map(ids.map((id, at) => [id, at]));
    rows.sort(([a], [b]) => places.get(a) - places.get(b));
    expect(rows.map(([id]) => id)).toEqual(ids);
  }
  const errors = rows.map((row, at) => Math.abs(row.at(-1) - probability[at]));
  const worst = errors.reduce((worst, error, at) => (error <= errors[worst] ? worst : at), 0);
  expect(errors[worst], JSON.stringify(rows[worst])).toBeLessThan(TOLERANCE);
  return seconds;
}

/** Declares the tests. `engine` need only be ready when they run. */
export function testEngine(engine) {
  const next = toCsv(nextMonth(150));
  const options = { target: "churn", ignore: ["customer_id"] };
  let prepared;
  const training = () => {
    prepared ??= engine
      .load("typed", next, true)
      .then(() => readTable(toCsv(awkward(900, 1)), { kinds: { branch: "category" } }));
    return prepared;
  };

  test("a blend agrees on typed columns and on text, and the table comes back as it was", async () => {
    const { model } = await train(await training(), { ...options, learners: STRESS, baseRate: 0.1 });
    await check(engine, model, "typed", next);
    await engine.load(AWKWARD, next, false);
    await check(engine, model, [engine.schema, AWKWARD].filter(Boolean), next, { asOf: "2025-06-30" });

    const before = await engine.query("SELECT * FROM typed");
    const sql = await model.toSql({ dialect: engine.dialect, table: "typed", column: "risk" });
    const after = await engine.query(`SELECT * FROM (${sql}) AS scored WHERE risk > 0`);
    expect(after.columns).toEqual([...before.columns, "risk"]);
    expect(after.rows.map((row) => row.slice(0, -1))).toEqual(before.rows);
  });

  test.each([
    "logistic",
    "additive",
    "lda",
    "tree",
    "adaboost",
    "mlp",
    "elsa-ann",
    { kind: "svm", kernel: "linear" },
    { kind: "forest", trees: 20 },
    { kind: "boosting", trees: 60, fromAdditive: true },
  ])("%j agrees", async (learner) => {
    await check(engine, await fit(await training(), { ...options, learner }), "typed", next);
  });

  test.each(["none", "platt", "beta", "isotonic"])("calibration %s agrees", async (calibration) => {
    const { model } = await train(await training(), { ...options, learners: ["logistic"], calibration, baseRate: 0.2 });
    expect(model.info.calibration).toBe(calibration);
    await check(engine, model, "typed", next);
  });

  test("cells are read as they are written", async () => {
    const spellings = {
      spend: [" ", "Unknown", "NaN", "$1,234.50", "(12.5)", "45%", "1 200", "1e2", "-.5", "70 EUR", "3,25", "1e999"],
      joined: ["2024-03-05 14:30:00", "2024/3/5", "20240305", "2024-03", "5 Mar 2024", "March 5th, 2024", "05-Mar-24"]
        .concat(["2024年3月5日", "2024-02-30", "0000-00-00", "45356", "1709649000", "n/a", "2024-03-05T23:00:00Z"])
        .concat(["03/25/2024", "25.03.2024", "202403", "9999-12-31", "1709649000000000", "2024년 3월 5일"])
        .concat(["05MAR2024:14:30:00", "05-MAR-24 10.30.01.000000 AM +01:00", "2024-03-05-14.30.00.000000"])
        .concat(["Fri Mar 15 14:30:00 UTC 2024", "Mon 3/25/24", "2024年3月", "2024年3月5日 14时30分", "15.03.2024 г."])
        .concat(["Mar-24", "15-Mar", "Pro 12", "Ocak 2024", "5 EKİM 2024", "5 Marchand 2024", "5 May June 2024"]),
      paperless: ["Y", "no ", "TRUE", "0", "是", "maybe"],
      branch: ["2.0", "3", "02", " "],
    };
    const cases = Object.entries(spellings).flatMap(([name, cells]) => cells.map((cell) => ({ [name]: cell })));
    const csv = toCsv(awkward(600, 3).map((row, at) => ({ ...row, ...cases[at] })));
    await engine.load("spelt", csv, false);
    await check(engine, await fit(await training(), { ...options, learner: "logistic" }), "spelt", csv);
  });

  test("dates in other languages are read", async () => {
    const rows = awkward(300, 3).map((row, at) => {
      const dateStyle = ["full", "long", "medium"][at % 3];
      const written = new Date(row.joined).toLocaleDateString(LOCALES[at % LOCALES.length], {
        dateStyle,
        timeZone: "UTC",
      });
      return { ...row, joined: row.joined && written };
    });
    const read = await readTable(toCsv(rows));
    const blanks = rows.filter(({ joined }) => !joined).length;
    expect(read.columns.find(({ name }) => name === "joined")).toMatchObject({ kind: "date", missing: blanks });
    await engine.load("foreign_dates", toCsv(rows), false);
    await check(engine, await fit(read, { ...options, learner: "logistic" }), "foreign_dates", toCsv(rows));
  });

  test("units are converted to those of training", async () => {
    const model = await fit(await readTable(toCsv(measured(400, 0))), { target: "churn", learner: "logistic" });
    expect(model.info.columns.length).toBe(Object.keys(UNITS).length);
    const scoresIn = async (way) => (await model.score(await readTable(toCsv(measured(60, way))))).probability;
    expect(await scoresIn(1)).toEqual(await scoresIn(0));

    const odd = ODD_QUANTITIES.map((cell) => Object.fromEntries(Object.keys(UNITS).map((name) => [name, cell])));
    const csv = toCsv([...measured(60, 0), ...measured(20, 1), ...odd.map((row) => ({ ...row, churn: "No" }))]);
    await engine.load("measured", csv, false);
    await check(engine, model, "measured", csv);
    await engine.load("measured_typed", toCsv(measured(20, 0)), true);
    await check(engine, model, "measured_typed", toCsv(measured(20, 0)));
  });

  test("decimal commas and day-first dates are read as in training", async () => {
    const rows = awkward(300, 4).map(({ spend, joined, churn }) => ({ spend: spend * 20, joined, churn }));
    const local = ({ spend, joined, churn }) => ({
      spend: spend.toLocaleString("de"),
      joined: joined?.split("-").reverse().join("/") ?? null,
      churn,
    });
    const csv = toCsv(rows.map(local));
    const model = await fit(await readTable(csv), { target: "churn", learner: "logistic" });
    await engine.load("european", csv, false);
    await check(engine, model, "european", csv);
    const plain = toCsv(rows.map((row) => ({ ...row, spend: row.spend.toFixed(3) })));
    await engine.load("converted", plain, true);
    await check(engine, model, "converted", plain);
  });

  test("dates that start with a short year are read as in training", async () => {
    const short = ({ joined, churn }) => ({ joined: joined?.slice(2).replaceAll("-", "/") ?? null, churn });
    const rows = awkward(300, 4).map(short);
    const model = await fit(await readTable(toCsv(rows), { dateOrder: "year-first" }), {
      target: "churn",
      learner: "logistic",
    });
    const few = toCsv([...rows.slice(0, 3), { joined: "24年3月5日", churn: "No" }]);
    await engine.load("short", few, false);
    await check(engine, model, "short", few, { asOf: "2025-06-30" });
  });

  test("ages may be counted to the day on which the query runs", async () => {
    const model = await fit(await training(), { ...options, learner: "logistic" });
    const [[asOf]] = (await engine.query("SELECT CAST(CURRENT_DATE AS VARCHAR(10))")).rows;
    const scored = async (asOf) => {
      const { rows } = await engine.query(await model.toSql({ dialect: engine.dialect, table: "typed", asOf }));
      return rows.map((row) => row.at(-1));
    };
    const today = await scored("today");
    expect(today).toEqual(await scored(asOf));
    expect(today).not.toEqual(await scored("2020-01-01"));
  });

  test("a snapshot column gives each row its own day", async () => {
    const rows = awkward(900, 5).map(({ tenure, joined, churn }, at) => ({
      customer_id: `C${at % 300}`,
      snapshot_date: isoDay(420 + 30 * Math.floor(at / 300)),
      tenure,
      joined,
      churn,
    }));
    const { model } = await train(await readTable(toCsv(rows)), { target: "churn", learners: ["logistic"] });
    const [dated, undated] = [toCsv(rows), toCsv(rows.map(({ snapshot_date, ...row }) => row))];
    await engine.load("dated", dated, true);
    await check(engine, model, "dated", dated);
    await engine.load("undated", undated, true);
    await check(engine, model, "undated", undated, { snapshot: false, asOf: "2025-08-01" });
    await expect(check(engine, model, "undated", undated)).rejects.toThrow(/snapshot_date/);
  });
}
