// Metrics and learners against the values that make.py took from other libraries.

import { evaluate, fit, readTable } from "propensity";
import { expect, test } from "vitest";
import { expectClose, expectFields, mean } from "../check.js";
import oracle from "./learners.json";
import metrics from "./metrics.json";

test.each(Object.entries(metrics))("metrics of %s scores", async (_, { labels, probabilities, ...expected }) => {
  const found = await evaluate(labels, probabilities, { top: expected.depths.map(({ customers }) => customers) });
  expectFields(found, expected.figures, 1e-8);
  expectFields(found.confusion, expected.confusion, 1e-8);
  for (const [at, depth] of expected.depths.entries()) expectFields(found.depths[at], depth, 1e-7);
});

function rowsOf(table) {
  const rows = (table === "holed" ? oracle.holed : oracle.rows).map((values, row) => ({
    ...Object.fromEntries(oracle.names.map((name, at) => [name, values[at]])),
    ...(table === "mixed" && { group: ["red", "green", "blue"][oracle.group[row]] }),
    churn: oracle.labels[row],
  }));
  return { training: rows.slice(0, oracle.labels.length), new: rows.slice(oracle.labels.length) };
}

/** How far a share of votes is kept from 0 and 1. */
const EDGE = Math.min(1e-3, mean(oracle.labels) / 200);
/** SMO stops, as libsvm does by default, when no margin is wrong by over 0.001. */
const toleranceOf = (name) => (name.startsWith("radial") ? 5e-4 : 1e-5);

test.each(Object.entries(oracle.cases))("%s", async (name, { learner, table, on, expected, votes, importance }) => {
  const rows = rowsOf(table);
  const model = await fit(await readTable(rows.training), { target: "churn", learner });
  const { probability } = await model.score(await readTable(rows[on]));
  expectClose(probability, votes ? expected.map((vote) => EDGE + (1 - 2 * EDGE) * vote) : expected, toleranceOf(name));
  for (const [kind, byColumn] of Object.entries(importance ?? {})) {
    const found = model.info.summary.importance.map((entry) => [entry.column, entry[kind]]);
    expectFields(Object.fromEntries(found), byColumn, 1e-3);
  }
});

test.each(Object.entries(oracle.rfe))("rfe keeps the same %s columns", async (columns, kept) => {
  const learner = { kind: "logistic", select: { kind: "rfe", columns: Number(columns) } };
  const model = await fit(await readTable(rowsOf("numbers").training), { target: "churn", learner });
  expect(model.info.columns).toEqual(kept);
});
