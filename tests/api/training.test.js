// train: repeatability, validation, searches, studies, errors, and what the model file keeps.

import { evaluate, fit, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { aucOf, codes, expectError, mean, without } from "../check.js";
import { hasData, readData } from "../data.js";
import { customers, isoDay } from "../generate.js";
import { monthlyCustomers, readMonthly } from "../learners.js";

const [past, next] = [customers(1500), customers(4000, { seed: 2 })];
const [table, nextTable] = [await readTable(past.rows), await readTable(next.rows)];
const target = "churn";
const QUICK = { target, learners: ["logistic"] };

test.skipIf(!hasData)("CoIL's top 800 holds at least 110 buyers", async () => {
  const [learnt, tested] = await Promise.all(
    ["ticdata2000.txt", "ticeval2000.txt"].map((name) => readTable(readData(`coil2000/${name}`))),
  );
  const labels = readData("coil2000/tictgts2000.txt").toString().trim().split(/\s+/).map(Number);
  for (const learners of [undefined, ["improved-knn"]]) {
    const { model } = await train(learnt, { target: learnt.columns.at(-1).name, learners });
    const { depths } = await evaluate(labels, (await model.score(tested)).raw, { top: 800 });
    expect(depths[0].hits).toBeGreaterThanOrEqual(110);
  }
});

test("the model is the same bytes with 0, 1 and 2 workers, and another with another seed", async () => {
  const bytes = async (options) => (await train(table, { target, ...options })).model.save();
  const alone = await bytes({ workers: 0 });
  for (const workers of [1, 2]) expect(Buffer.compare(await bytes({ workers }), alone)).toBe(0);
  expect(Buffer.compare(await bytes({ seed: 1 }), alone)).not.toBe(0);
});

test("the default set is near the truth, calibrated, and honest about it", async () => {
  const { model, report } = await train(table, { target });
  const { probability, raw } = await model.score(nextTable);
  const [real, best] = [
    await evaluate(next.labels, probability, { raw }),
    await evaluate(next.labels, next.probabilities),
  ];
  expect(real.auc).toBeGreaterThan(best.auc - 0.02);
  expect(real.ece).toBeLessThan(0.04);
  expect(Math.abs(report.evaluation.auc - real.auc)).toBeLessThan(0.035);
});

test("searches and resampling inside the folds find nothing in noise", async () => {
  const learners = [
    { kind: "knn", resample: "smote", select: "rfe", grid: { k: [1, 5] } },
    { kind: "tree", resample: "ncl" },
  ];
  const { report } = await train(await readTable(customers(1000, { truth: "noise" }).rows), { target, learners });
  for (const { evaluation } of [report, ...report.candidates]) expect(evaluation.auc).toBeLessThan(0.56);
  expect(codes(report)).toContain("no-better-than-chance");
});

describe("validation", () => {
  test("folds judge every row by its out-of-fold score", async () => {
    const { model, report, scores } = await train(table, {
      target,
      learners: ["tree"],
      calibration: "none",
      validation: { folds: 3 },
    });
    expect(report.validation).toMatchObject({ method: "folds", folds: 3, trainingRows: 1500 });
    expect(report.candidates[0].folds).toHaveLength(3);
    expect(report.evaluation.auc).toBeCloseTo(await aucOf(past.labels, scores), 9);
    // On its own training rows a full tree is perfect.
    expect(report.evaluation.auc).toBeLessThan(0.7);
    expect(await aucOf(past.labels, await model.score(table))).toBe(1);
  });

  test("a holdout judges its share, and the model learns from all", async () => {
    const { model, report } = await train(table, { target, learners: ["tree"], validation: { holdout: 0.3 } });
    expect(report.validation).toMatchObject({ method: "holdout", trainingRows: 1500 });
    expect(Math.abs(report.evaluation.rows - 450)).toBeLessThan(3);
    expect(report.evaluation.auc).toBeLessThan(0.7);
    // A full tree is perfect on exactly the rows that it has learnt from.
    expect(await aucOf(past.labels, await model.score(table))).toBe(1);
  });

  test("time tests on the latest rows, and so sees a rule that has turned round", async () => {
    const turned = (row, at) => ({ ...row, day: isoDay(at % 100), usage: at % 100 >= 75 ? -row.usage : row.usage });
    const rows = past.rows.map(turned).map(({ day, usage, churn }) => ({ day, usage, churn }));
    const { report } = await train(await readTable(rows), { ...QUICK, validation: { time: "day" } });
    expect(report.validation).toMatchObject({ method: "time", testedFrom: isoDay(75) });
    expect(report.evaluation.rows).toBe(375);
    expect(report.evaluation.auc).toBeLessThan(0.4);
  });

  test("a test table is scored by the model that is handed back", async () => {
    const { model, report } = await train(table, { ...QUICK, validation: { table: nextTable } });
    const { probability, raw } = await model.score(nextTable);
    const { auc, brier } = await evaluate(next.labels, probability, { raw });
    expect(report.validation).toMatchObject({ method: "table", trainingRows: 1500 });
    expect(report.evaluation).toMatchObject({
      rows: 4000,
      auc: expect.closeTo(auc, 9),
      brier: expect.closeTo(brier, 9),
    });
  });
});

test("baseRate undoes an export that oversampled hits", async () => {
  const { rows, labels } = customers(12_000, { truth: "rare" });
  const [everyone, ratios] = [await readTable(rows), []];
  // Which non-hits are drawn moves one export's result by about 5%.
  for (const draw of [0, 1, 2, 3]) {
    const sample = await readTable(rows.filter((_, at) => labels[at] || at % 10 === draw));
    const { model, report } = await train(sample, { ...QUICK, baseRate: mean(labels) });
    ratios.push(mean((await model.score(everyone)).probability) / mean(labels));
    expect(report.evaluation.depths.at(-1).hitRate).toBeCloseTo(mean(labels), 9);
  }
  expect(Math.abs(mean(ratios) - 1)).toBeLessThan(0.07);
});

test("rows with a blank outcome are scored, not learnt from", async () => {
  const mixed = await readTable(past.rows.map((row, at) => (at < 500 ? { ...row, churn: null } : row)));
  const { model, report, scores } = await train(mixed, QUICK);
  expect(report.evaluation).toMatchObject({ rows: 1000, positives: past.labels.slice(500).filter(Boolean).length });
  expect(codes(report)).toContain("blank-outcomes");
  expect(scores.probability.slice(0, 500)).toEqual((await model.score(mixed)).probability.slice(0, 500));
});

test.each(["xgb-bfs", "rfe", "embedded", { kind: "embedded", by: "adaboost" }])(
  "select %j keeps the signal and drops noise",
  async (select) => {
    const { model, report } = await train(table, { target, learners: [{ kind: "logistic", select }] });
    expect(report.used).toContain("usage");
    const dropped = report.excluded.filter(({ code }) => code === "unselected").map(({ column }) => column);
    expect(dropped.length).toBeGreaterThan(1);
    expect(
      await aucOf(next.labels, await model.score(await readTable(without(next.rows, ...dropped)))),
    ).toBeGreaterThan(0.7);
  },
);

test("a grid tries every combination and takes the best", async () => {
  const learners = [{ kind: "knn", grid: { k: [1, 60], scaling: ["standard", "range"] } }];
  const [{ searched, evaluation }] = (await train(table, { target, learners })).report.candidates;
  expect(searched.grid.map(({ parameters }) => parameters.k)).toEqual([60, 60, 1, 1]);
  expect(evaluation.auc).toBeGreaterThan(0.7);
});

test("a candidate that fails is named, and the others finish", async () => {
  const { report } = await train(table, { target, learners: ["lstm", "logistic"] });
  expect(report.candidates.map(({ kind }) => kind)).toEqual(["logistic"]);
  expect(report.notices.find(({ code }) => code === "candidate-failed").message).toContain("lstm");
  await expectError(train(table, { target, learners: ["lstm"] }), "needs-sequence");
});

test.each([
  ["calibration", ["logistic", "lda", "knn", "svm", "naive-bayes", "tree"]],
  ["feature-selection", Array(6).fill("boosting")],
  ["targeting", ["improved-knn", "knn", "elsa-ann"]],
  ["sequences", ["sw-lstm", "snapshot-lstm", "avg-lstm", "lstm", "stacked-cnn", "forest", "boosting"]],
])("the %s study compares its paper's learners", async (study, kinds) => {
  const { model, report } = await train(await readMonthly(monthlyCustomers(300).rows), { target, study });
  expect(report.candidates.map(({ kind }) => kind)).toEqual(kinds);
  expect(report.candidates.map(({ weight }) => weight).filter(Boolean)).toEqual([1]);
  expect(report.calibration.compared.map(({ method }) => method)).toEqual(
    expect.arrayContaining(["none", "platt", "isotonic"]),
  );
  const fresh = monthlyCustomers(1000, { seed: 2 });
  expect(await aucOf(fresh.labels, await model.score(await readMonthly(fresh.rows)))).toBeGreaterThan(0.62);
});

test("each mistake has an error that names its cause", async () => {
  await expectError(readTable(""), "empty-file", "empty");
  await expectError(train(table, { target: "chrun" }), "unknown-column", "chrun");
  await expectError(
    train(await readTable(past.rows.filter((row) => row.churn === "No")), QUICK),
    "outcome-one-value",
    "churn",
  );
  await expectError(train(table, { target, efort: "quick" }), "unknown-option", "efort");
  await expectError(train(table, { target, learners: [{ kind: "boosting", dept: 3 }] }), "unknown-option", "dept");
  await expectError(train(table, { target, learners: ["xgboost"] }), "unknown-learner", "xgboost");
  await expectError(train(table, { target, baseRate: 1.5 }), "invalid-option", "baseRate");
  await expectError(train(table, { target, validation: { folds: 1 } }), "invalid-option", "folds");
  await expectError(fit(table, { target, learner: { kind: "knn", k: 0 } }), "invalid-option", "k");
  await expectError(evaluate([0, 1], [0.5]), "length-mismatch");
  await expectError(evaluate([0, 1], [0.5, Number.NaN]), "invalid-value");
});

test("the model file and the report hold no ID or rare value, and a model made of rows says so", async () => {
  const rows = past.rows.map((row, at) => (at < 2 ? { ...row, region: "Lonely Island" } : row));
  const { model, report } = await train(await readTable(rows), { target });
  for (const text of [Buffer.from(await model.save()).toString("latin1"), JSON.stringify(report)]) {
    expect(text).toContain("premium");
    expect(text).not.toMatch(/C001-|lonely/i);
  }
  expect(model.info.holdsRows).toBe(false);
  expect(codes((await train(table, { target, learners: ["knn"] })).report)).toContain("model-holds-rows");
});
