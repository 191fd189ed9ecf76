// Awkward data through every learner and study: a sound result with honest notices, or a clear error.

import { train } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, expectError, expectProbabilities } from "../check.js";
import { randomOf } from "../generate.js";
import { LEARNERS, readMonthly } from "../learners.js";

/** A table of noise as text, with `more(row, hit, random)` as further cells. */
function tableOf(count, more = () => ({}), isHit = (row) => row % 3 === 0) {
  const random = randomOf(count);
  const cell = () => random.normal().toFixed(2);
  const rows = Array.from({ length: count }, (_, row) => {
    const hit = isHit(row);
    return { x: cell(), m1: cell(), m2: cell(), m3: cell(), ...more(row, hit, cell), churn: Number(hit) };
  });
  return readMonthly([Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n"));
}

const isDoubted = (report) => expect(codes(report).join()).toMatch(/few-cases|no-better-than-chance/);
const CASES = {
  "20 rows": { table: () => tableOf(20), check: isDoubted },
  "3 positives": { table: () => tableOf(90, undefined, (row) => row % 30 === 7), check: isDoubted },
  "perfect separation": {
    table: () => tableOf(90, (_, hit, cell) => ({ x: Number(cell()) + 50 * hit })),
    options: { keep: ["x"] },
    check: (report) => expect(codes(report)).toContain(report.evaluation.auc >= 0.995 ? "too-good" : "few-cases"),
  },
  "duplicated columns": { table: () => tableOf(90, (row) => ({ a: row % 7, b: row % 7, c: row % 7 })) },
  "1e300, infinity and NaN": {
    table: () =>
      tableOf(90, (row, _, cell) => ({
        x: ["1e300", "-1e300", "Infinity", "NaN"][row] ?? cell(),
        m2: row === 9 ? "1e300" : cell(),
      })),
  },
  "more columns than rows": {
    table: () =>
      tableOf(30, (_, __, cell) => Object.fromEntries(Array.from({ length: 32 }, (_, at) => [`v${at}`, cell()]))),
    check: isDoubted,
  },
  "a column named __proto__": {
    table: () => tableOf(90, (row) => ({ ["__proto__"]: row % 4 })),
    check: ({ used, excluded }) => expect([...used, ...excluded.map(({ column }) => column)]).toContain("__proto__"),
  },
};
const RUNS = [
  ["the default set", {}],
  ...LEARNERS.map(([name, learner]) => [name, { learners: [learner], validation: { folds: 2 } }]),
  ...["calibration", "feature-selection", "targeting", "sequences"].map((study) => [
    `the ${study} study`,
    { study, validation: { folds: 2 } },
  ]),
];

function expectFinite(value, path) {
  if (typeof value === "number" && !Number.isFinite(value)) expect.fail(`${path} is ${value}`);
  if (typeof value === "string" && /NaN|\binf\b/.test(value) && !path.includes("notices"))
    expect.fail(`${path} is ${value}`);
  if (value && typeof value === "object")
    for (const [key, part] of Object.entries(value)) expectFinite(part, `${path}.${key}`);
}

describe.each(Object.entries(CASES))("%s", (_, { table: make, options, check }) => {
  test.each(RUNS)("%s", async (_, run) => {
    const table = await make();
    const { model, report, scores } = await train(table, { target: "churn", ...options, ...run });
    expectFinite(report, "report");
    expect(codes(report)).not.toContain("candidate-failed");
    expectProbabilities(scores);
    const again = await model.score(table, { reasons: 2 });
    expectProbabilities(again);
    expectFinite(
      again.reasons?.map((reasons) => reasons.map(({ effect }) => effect)),
      "effects",
    );
    check?.(report);
  });
});

test.each(RUNS)("constant and blank columns are refused by %s", async (_, run) => {
  const table = await tableOf(90, () => ({ x: "", m1: 1, m2: 1, m3: 1 }));
  await expectError(train(table, { target: "churn", ...run }), "no-features");
});

test("a column named __proto__ is a cell like any other", async () => {
  const [, row] = await (await CASES["a column named __proto__"].table()).rows(0, 2);
  expect(Object.entries(row)).toContainEqual(["__proto__", 1]);
});
