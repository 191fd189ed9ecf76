// The suite that every learner passes.

import { fit, loadModel } from "propensity";
import { beforeAll, describe, expect, test } from "vitest";
import { aucOf, codes, expectClose, expectProbabilities, logit, sum } from "../check.js";
import { LEARNERS, monthlyCustomers, readMonthly } from "../learners.js";

const [past, next] = [monthlyCustomers(600), monthlyCustomers(1100, { seed: 2 })];
const [noise, moreNoise] = [3, 4].map((seed) => monthlyCustomers(seed * 200, { seed, truth: "noise" }));
const HERE = { workers: 0 };

describe.each(LEARNERS)("%s", (_, learner) => {
  const fitOn = async (rows, more) => fit(await readMonthly(rows), { target: "churn", learner, ...HERE, ...more });
  const score = async (model, rows, more) => model.score(await readMonthly(rows), { ...HERE, ...more });
  let model;
  let scores;
  beforeAll(async () => {
    model = await fitOn(past.rows);
    scores = await score(model, next.rows);
  });

  test("finds a planted signal, and none in noise", async () => {
    expectProbabilities(scores);
    // The true probabilities reach 0.78.
    expect(await aucOf(next.labels, scores)).toBeGreaterThan(0.65);
    const chance = await aucOf(moreNoise.labels, await score(await fitOn(noise.rows), moreNoise.rows));
    expect(Math.abs(chance - 0.5)).toBeLessThan(0.07);
  });

  test("gives the same model for the same seed, on a worker too", async () => {
    expect(Buffer.compare(await (await fitOn(past.rows, { workers: 2 })).save(), await model.save())).toBe(0);
  });

  test("saves and loads exactly", async () => {
    expect((await score(await loadModel(await model.save()), next.rows)).raw).toEqual(scores.raw);
  });

  test("scores a row the same in any order or company", async () => {
    expect((await score(model, next.rows.toReversed())).raw.toReversed()).toEqual(scores.raw);
    for (const [start, end] of [
      [0, 1],
      [5, 6],
      [7, 140],
    ]) {
      expect((await score(model, next.rows.slice(start, end))).raw).toEqual(scores.raw.slice(start, end));
    }
  });

  test("gives reasons that add up to the score, or its neighbours", async () => {
    const some = await score(model, next.rows.slice(0, 40), { reasons: 99 });
    expect(some.raw).toEqual(scores.raw.slice(0, 40));
    if (learner.kind.endsWith("knn")) return expect(Math.min(...some.neighbours.k)).toBeGreaterThan(0);
    const totals = some.reasons.map((reasons) => some.baseline + sum(reasons.map(({ effect }) => effect)));
    expectClose(totals, some.raw.map(logit), 1e-3);
  });

  test("scores blanks and values that training never had", async () => {
    const blank = Object.fromEntries(Object.keys(next.rows[0]).map((name) => [name, null]));
    const odd = [
      { ...blank, customer_id: "x" },
      { ...next.rows[1], plan: "new", usage: 1e300, m3: -1e300 },
    ];
    const found = await score(model, [...odd, ...next.rows.slice(0, 20)], { reasons: 3 });
    expectProbabilities(found);
    expect(found.reasons?.flat().filter(({ effect }) => !Number.isFinite(effect)) ?? []).toEqual([]);
    if (model.info.columns.includes("plan")) expect(codes(found)).toContain("new-category");
  });

  test("is not moved by constant and blank columns, and fits six rows", async () => {
    const padded = await fitOn(past.rows.map((row) => ({ same: 1, nothing: null, ...row })));
    expect((await score(padded, next.rows)).raw).toEqual(scores.raw);
    const six = past.rows.slice(1, 7).map((row, at) => ({ ...row, churn: at % 2 }));
    expectProbabilities(await score(await fitOn(six), next.rows.slice(0, 50)));
  });
});
