// Scoring a new file: the mistakes that other tools made, reasons, and drift.

import { evaluate, fit, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { aucOf, codes, expectClose, expectError, expectProbabilities, logit, mean, sum, without } from "../check.js";
import { customers } from "../generate.js";

const [past, next] = [customers(2000, { truth: "interactions" }), customers(1000, { seed: 2, truth: "interactions" })];
const target = "churn";
const table = await readTable(past.rows);
const { model } = await train(table, { target });
const score = async (rows, options, by = model) => by.score(await readTable(rows), options);
const scores = await score(next.rows);

test("columns may be reordered or added, but a missing one is named", async () => {
  const shuffled = next.rows.map((row, at) => Object.fromEntries([["extra", at], ...Object.entries(row).reverse()]));
  expect((await score(shuffled)).probability).toEqual(scores.probability);
  await expectError(score(without(next.rows, "usage")), "missing-column", "usage");
});

test("one row alone has the score that it has among others", async () => {
  for (const at of [0, next.rows.findIndex(({ region }) => region === "NA"), next.rows.findIndex(({ age }) => !age)]) {
    expect((await score([next.rows[at]])).probability[0]).toBe(scores.probability[at]);
  }
});

test("tied scores rank by row order, and give the same figures in any order", async () => {
  const stump = await fit(table, { target, learner: { kind: "tree", depth: 2 } });
  const { raw, rank } = await score(next.rows, {}, stump);
  const order = [...raw.keys()].sort((a, b) => raw[b] - raw[a] || a - b);
  expect(order.map((row) => rank[row])).toEqual(order.map((_, at) => at + 1));
  const hitsFirst = order.toSorted((a, b) => next.labels[b] - next.labels[a]);
  const { auc, prAuc, depths, curve } = await evaluate(next.labels, raw);
  expect(
    await evaluate(
      hitsFirst.map((row) => next.labels[row]),
      hitsFirst.map((row) => raw[row]),
    ),
  ).toMatchObject({ auc, prAuc, depths, curve });
  for (const { lift } of (
    await evaluate(
      next.labels,
      raw.map(() => 0.3),
    )
  ).depths)
    expect(lift).toBeCloseTo(1, 9);
});

test.each(["platt", "beta", "isotonic"])(
  "%s keeps naive Bayes's vanishing scores finite and in order",
  async (calibration) => {
    const copy = (row) => ({
      ...Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`u${at}`, row.usage])),
      churn: row.churn,
    });
    const wide = await readTable(customers(300).rows.map(copy));
    const found = await (await train(wide, { target, learners: ["naive-bayes"], calibration })).model.score(wide);
    expectProbabilities(found);
    const byRank = [...found.rank.keys()]
      .sort((a, b) => found.rank[b] - found.rank[a])
      .map((row) => found.probability[row]);
    expect(byRank).toEqual(byRank.toSorted((a, b) => a - b));
    expect(new Set(found.raw).size).toBe(wide.columns[0].distinct);
  },
);

describe("the mean probability stays at the base rate", async () => {
  const rare = customers(5000, { truth: "rare" });
  const rareTable = await readTable(rare.rows);
  const changes = [{ positiveWeight: 10 }, { resample: "smote" }, { resample: "undersample" }, { resample: "ncl" }];
  const learners = [{ kind: "logistic" }, { kind: "boosting", trees: 30, depth: 2 }].flatMap((learner) =>
    changes.map((change) => ({ ...learner, ...change })),
  );
  test.each(learners)("%j", async (learner) => {
    const models = [await fit(rareTable, { target, learner })];
    for (const calibration of ["none", "auto"])
      models.push((await train(rareTable, { target, learners: [learner], calibration })).model);
    for (const each of models)
      expect(Math.abs(mean((await each.score(rareTable)).probability) / mean(rare.labels) - 1)).toBeLessThan(0.15);
  });
});

test("new categories share one fallback, and are counted", async () => {
  const [first, second] = await Promise.all(
    ["gold", "tin"].map((plan) => score(next.rows.map((row, at) => (at < 7 ? { ...row, plan } : row)))),
  );
  expect(first.raw).toEqual(second.raw);
  expect(first.notices).toMatchObject([{ code: "new-category", column: "plan", count: 7, value: "gold" }]);
});

test("a blank where training had none goes to one side, in scores and reasons alike", async () => {
  const stump = await fit(await readTable(customers(500).rows.map(({ usage, churn }) => ({ usage, churn }))), {
    target,
    learner: { kind: "boosting", trees: 1, depth: 1 },
  });
  const { raw, reasons } = await score(
    [-9, 9, null].map((usage, id) => ({ id, usage })),
    { reasons: 1 },
    stump,
  );
  const side = raw.indexOf(raw[2]);
  expect(side).toBeLessThan(2);
  expect(reasons[2][0].effect).toBe(reasons[side][0].effect);
});

test("a file sorted by outcome or by a column learns as much as any", async () => {
  const learner = { kind: "boosting", trees: 30 };
  const aucBy = async (rows) =>
    aucOf(next.labels, await score(next.rows, {}, await fit(await readTable(rows), { target, learner })));
  const usual = await aucBy(past.rows);
  expect(await aucBy(past.rows.toSorted((a, b) => a.churn.localeCompare(b.churn)))).toBeCloseTo(usual, 2);
  expect(await aucBy(past.rows.toSorted((a, b) => a.spend - b.spend))).toBeCloseTo(usual, 2);
});

describe("reasons", () => {
  test("add up through a blend and a base rate, the strongest first", async () => {
    const blend = (await train(table, { target, baseRate: 0.05 })).model;
    const [all, top] = [await score(next.rows, { reasons: 99 }, blend), await score(next.rows, { reasons: 3 }, blend)];
    expectClose(
      all.reasons.map((reasons) => all.baseline + sum(reasons.map(({ effect }) => effect))),
      all.raw.map(logit),
      1e-4,
    );
    const strongest = (reasons) => reasons.toSorted((a, b) => Math.abs(b.effect) - Math.abs(a.effect)).slice(0, 3);
    expect(top.reasons).toEqual(all.reasons.map(strongest));
  });

  test("of logistic regression are what the value adds over the training mean", async () => {
    const logistic = await fit(table, { target, learner: "logistic" });
    const rows = next.rows.slice(0, 50);
    const { raw, reasons } = await score(rows, { reasons: 99 }, logistic);
    for (const name of ["usage", "tenure"]) {
      const average = mean(past.rows.map((row) => row[name]));
      const levelled = await score(
        rows.map((row) => ({ ...row, [name]: average })),
        {},
        logistic,
      );
      const own = reasons.map((all) => all.find(({ column }) => column === name));
      expect(own.map(({ value }) => value)).toEqual(rows.map((row) => row[name]));
      expectClose(
        own.map(({ effect }) => effect),
        raw.map((p, at) => logit(p) - logit(levelled.raw[at])),
        1e-5,
      );
    }
  });
});

describe("drift", async () => {
  const logistic = await fit(table, { target, learner: "logistic" });
  test.each([
    ["drift-shifted", "usage", ({ usage }) => usage + 1],
    ["drift-units", "spend", ({ spend }) => spend * 100],
    ["drift-units", "tenure", ({ tenure }) => tenure / 12],
    ["drift-mix", "plan", ({ plan }, at) => (at % 2 ? "premium" : plan)],
    ["new-category", "region", ({ region }, at) => (at % 10 ? region : "abroad")],
    ["drift-blanks", "calls", ({ calls }, at) => (at % 20 ? calls : null)],
    ["drift-blanks", "age", ({ age }, at) => (at % 3 ? age : null)],
  ])("%s is told of %s", async (code, column, change) => {
    const changed = next.rows.map((row, at) => ({ ...row, [column]: change(row, at) }));
    expect((await score(changed, {}, logistic)).notices).toMatchObject([{ code, column }]);
  });

  test("is not told of fresh samples of any size", async () => {
    for (let seed = 10; seed < 70; seed++) {
      expect(codes(await score(customers([5, 40, 200, 3000][seed % 4], { seed }).rows, {}, logistic))).toEqual([]);
    }
  });
});

test("a few rows in other units are noticed, and a few ordinary ones are not", async () => {
  for (const count of [6, 29]) {
    const rows = next.rows.slice(0, count);
    expect(codes(await score(rows))).toEqual([]);
    for (const factor of [100, 0.01]) {
      const { notices } = await score(rows.map((row) => ({ ...row, spend: row.spend * factor })));
      expect(notices).toMatchObject([{ code: expect.stringMatching(/^drift-(units|shifted)$/), column: "spend" }]);
    }
  }
});
