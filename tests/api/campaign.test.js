// The list, the profit plan and the follow-up, against calculations done here.

import { followUp, plan, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, expectClose, expectError, expectFields, mean, sum, without } from "../check.js";
import { customers, randomOf } from "../generate.js";

const FORMULAS = ["=1+1", "+SUM(A1)", "-A1", "@cmd"];
const idOf = (at) => (at % 2 ? String(at).padStart(5, "0") : `9007199254740${String(at).padStart(5, "0")}`);
const rows = customers(600).rows.map((row, at) => ({ ...row, customer_id: idOf(at), "=note": FORMULAS[at % 4] }));
const table = await readTable(rows);
const { model, scores } = await train(table, { target: "churn", learners: ["logistic"] });
const ranked = rows
  .map((row, at) => ({ ...row, p: scores.probability[at], rank: scores.rank[at] }))
  .sort((a, b) => a.rank - b.rank);
const ids = (some) => some.map((row) => row.customer_id);

/** No cell here holds a comma or a quote. */
async function listed(options, from = scores) {
  const [header, ...lines] = (await from.toCsv({ omitHits: false, ...options }))
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
}

describe("the list", () => {
  test("is in rank order, with IDs as typed, probabilities and deciles", async () => {
    const list = await listed({ columns: ["plan"] });
    expect(Object.keys(list[0])).toEqual(["rank", "customer_id", "probability", "decile", "plan"]);
    expect(ids(list)).toEqual(ids(ranked));
    expectClose(
      list.map((row) => Number(row.probability)),
      ranked.map(({ p }) => p),
      1e-6,
    );
    expect(list.map((row) => [Number(row.rank), Number(row.decile)])).toEqual(
      list.map((_, at) => [at + 1, 1 + Math.floor(at / 60)]),
    );
  });

  test("counts top after leaving out the suppressed and the known hits", async () => {
    const barred = ids(ranked.filter((_, at) => at % 3 === 0));
    const expected = ids(ranked.filter((row, at) => at % 3 && row.churn === "No").slice(0, 50));
    for (const suppress of [
      barred,
      await readTable(barred.join("\n")),
      await readTable(barred.map((id) => ({ customer_id: id }))),
    ]) {
      expect(ids(await listed({ top: 50, suppress, omitHits: true }))).toEqual(expected);
    }
  });

  test("is also given as plain objects", async () => {
    const options = { top: 50, control: 0.2, value: "spend", columns: ["age", "plan"] };
    const found = await scores.rows(options);
    expect(found).toEqual(await (await readTable(await scores.toCsv(options), { kinds: { rank: "number" } })).rows());
    expect(Object.keys(found[0])).toEqual([
      "rank",
      "customer_id",
      "probability",
      "decile",
      "value at risk",
      "group",
      "age",
      "plan",
    ]);
    const stakes = ranked.filter(({ churn }) => churn === "No").map((row) => row.p * row.spend);
    expectClose(
      found.map((row) => row["value at risk"]),
      stakes.sort((a, b) => b - a).slice(0, 50),
      0.00501,
    );
  });

  test("keeps formulas as text, and negative numbers as numbers", async () => {
    const list = await listed({}, await model.score(await readTable(rows), { reasons: 99 }));
    expect(new Set(list.map((row) => row["'=note"]))).toEqual(new Set(FORMULAS.map((text) => `'${text}`)));
    const cells = list.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell));
    expect(cells).toHaveLength(rows.flatMap(({ usage, mood }) => [usage, mood]).filter((value) => value < 0).length);
  });

  test("takes its reasons from other scores of the same table, or leaves them out", async () => {
    const explained = await model.score(table, { reasons: 1 });
    const list = await listed({ reasons: explained });
    expect(ids(list)).toEqual(ids(ranked));
    expect(list.map((row) => row["reason 1"].replace(/^'|:.*/g, ""))).toEqual(
      ranked.map(({ customer_id }) => explained.reasons[ids(rows).indexOf(customer_id)][0].column),
    );
    expect((await listed({ reasons: false }, explained))[0]).not.toHaveProperty("reason 1");
    const other = await model.score(await readTable(rows.slice(1)), { reasons: 1 });
    for (const reasons of [other, 3, null]) await expectError(scores.toCsv({ reasons }), "invalid-option", "reasons");
  });

  test("reads back from .xlsx", async () => {
    const found = await (await readTable(await scores.toXlsx({ top: 200, omitHits: false }))).rows(0, 600);
    const same = ({ customer_id, usage, age, region, "=note": note }) => ({ customer_id, usage, age, region, note });
    expect(found.map(same)).toEqual(ranked.slice(0, 200).map(same));
    expectClose(
      found.map((row) => row.probability),
      ranked.slice(0, 200).map(({ p }) => p),
      1e-6,
    );
  });
});

describe("plan", () => {
  const gainOf = (row, { cost, value, successRate }) => row.p * successRate * (row[value] ?? value) - cost;
  const staying = ranked.filter(({ churn }) => churn === "No");

  async function heldBack(options, from = scores) {
    const list = await from.rows({ control: options.control, seed: options.seed });
    return new Set(ids(list.filter(({ group }) => group === "control")));
  }

  test.each([
    { cost: 10, value: 100, successRate: 0.3 },
    { cost: 10, value: 80, successRate: 0.3, fixedCost: 200, budget: 705 },
    { cost: 8, value: "spend", successRate: 0.25 },
    { cost: 6, value: "spend", successRate: 0.25, control: 0.3, seed: 4, fixedCost: 20, budget: 200 },
    { cost: 50, value: 100, successRate: 0.3 },
  ])("at every depth: %j", async (options) => {
    const { cost, fixedCost = 0, budget = Infinity } = options;
    const list = staying.toSorted((a, b) => gainOf(b, options) - gainOf(a, options));
    const held = await heldBack(options);
    const outlooks = Array.from({ length: list.length + 1 }, (_, customers) => {
      const top = list.slice(0, customers).filter((row) => !held.has(row.customer_id));
      const revenue = sum(top.map((row) => gainOf(row, options) + cost));
      const spent = top.length && fixedCost + cost * top.length;
      const hits = sum(top.map(({ p }) => p));
      return { customers, contacted: top.length, hits, revenue, cost: spent, profit: revenue - spent };
    });
    const found = await plan(scores, options);
    const affordable = outlooks.filter((outlook) => outlook.cost <= budget);
    expect(found.affordable).toBe(affordable.length - 1);
    expectFields(found.best, affordable.toSorted((a, b) => b.profit - a.profit)[0], 1e-6);
    expect(found.breakEven?.customers ?? 0).toBe(outlooks.findLast(({ profit }) => profit >= 0).customers);
    for (const depth of found.depths) expectFields(depth, outlooks[Math.round(depth.depth * list.length)], 1e-6);
    expect(ids(await scores.rows(found.list))).toEqual(ids(list.slice(0, found.best.customers)));
  });

  test.each(Array.from({ length: 24 }, (_, seed) => seed))("no set of customers earns more: seed %i", async (seed) => {
    const random = randomOf(seed);
    const few = without(rows.slice(12 * seed, 12 * seed + 12), "churn").map((row) => ({
      ...row,
      worth: Math.round(400 * random() ** 2) - 20,
    }));
    const some = await model.score(await readTable(few));
    const options = {
      cost: 6,
      value: seed % 3 ? "worth" : 90,
      successRate: 0.3,
      fixedCost: random.pick([0, 15]),
      budget: seed % 2 ? 20 + 25 * random() : undefined,
      control: seed % 4 > 1 ? 0.3 : undefined,
      seed,
    };
    const held = await heldBack(options, some);
    const open = few
      .map((row, at) => ({ ...row, p: some.probability[at] }))
      .filter((row) => !held.has(row.customer_id));
    const profitOf = (set) => sum(set.map((row) => gainOf(row, options))) - (set.length && options.fixedCost);
    const sets = Array.from({ length: 2 ** open.length }, (_, bits) => open.filter((_, at) => (bits >> at) & 1));
    const allowed = sets.filter(
      (set) => set.length === 0 || options.fixedCost + 6 * set.length <= (options.budget ?? Infinity),
    );
    const [best] = allowed.sort((a, b) => profitOf(b) - profitOf(a));
    const found = await plan(some, options);
    expect(found.best.profit).toBeCloseTo(profitOf(best), 9);
    const contacted = (await some.rows(found.list)).filter(({ group }) => group !== "control");
    expect(ids(contacted).sort()).toEqual(ids(best).sort());
  });

  test("its list keeps who was left out, and it says when the control group is too small", async () => {
    const barred = ids(staying.slice(0, 5));
    const options = { cost: 10, value: 100, successRate: 0.3, control: 0.05, where: { plan: "basic" } };
    const found = await plan(scores, { ...options, suppress: barred.values() });
    const wanted = staying.slice(5).filter((row) => row.plan === "basic");
    expect(ids(await scores.rows(found.list))).toEqual(ids(wanted.slice(0, found.best.customers)));
    expect(found.design).toEqual((await scores.list(found.list)).design);
    expect(codes(found)).toEqual(["control-too-small"]);
  });
});

describe("followUp", () => {
  function wilson(group) {
    const [n, rate, z] = [group.length, mean(group.map(({ hit }) => hit)), 1.959964];
    const [centre, half] = [rate + z ** 2 / (2 * n), z * Math.sqrt((rate * (1 - rate)) / n + z ** 2 / (4 * n * n))];
    return { customers: n, rate, low: (centre - half) / (1 + z ** 2 / n), high: (centre + half) / (1 + z ** 2 / n) };
  }

  test.each(["toCsv", "toXlsx"])("joins a list from %s to what happened", async (format) => {
    const options = { top: 305, control: 0.2, omitHits: false };
    const list = (await listed(options)).map((row) => ({ ...row, hit: Number(row.churn === "Yes") }));
    const known = list.slice(5);
    const outcomes = rows.filter((row) => !ids(list.slice(0, 5)).includes(row.customer_id)).toReversed();
    const found = await followUp(await scores[format](options), outcomes, { id: "customer_id", target: "churn" });
    expect(found).toMatchObject({ matched: 300, unmatched: ids(list.slice(0, 5)) });
    expect(codes(found)).toContain("unmatched-ids");
    expect(found.promised).toBeCloseTo(mean(known.map((row) => Number(row.probability))), 9);
    expectFields(found.observed, wilson(known), 1e-6);
    for (const [at, { customers: count, hits }] of found.evaluation.depths.entries()) {
      expect(hits).toBeCloseTo(sum(known.slice(0, count).map(({ hit }) => hit)), 9);
      expect(found.promisedByDepth[at]).toBeCloseTo(
        mean(known.slice(0, count).map((row) => Number(row.probability))),
        9,
      );
    }
    const [a, b] = ["contact", "control"].map((name) => wilson(known.filter(({ group }) => group === name)));
    const difference = a.rate - b.rate;
    const [low, high] = [
      difference - Math.hypot(a.rate - a.low, b.high - b.rate),
      difference + Math.hypot(a.high - a.rate, b.rate - b.low),
    ];
    expectFields(found.comparison, { difference, low, high }, 1e-6);
  });
});
