// Saved models must open and score as they did when they were written, and bad files must say what is wrong.

import { readFileSync } from "node:fs";
import { fit, loadModel, train } from "propensity";
import { expect, test } from "vitest";
import { expectError } from "../check.js";
import { monthlyCustomers, readMonthly } from "../learners.js";
import saved from "./expected.json";
import { scoreSaved } from "./scenarios.js";
import scenarios from "./scenarios.json";

const fileOf = (name) => readFileSync(new URL(`${name}.model`, import.meta.url));
const VERSION_AT = 12;

const versionOf = (file) => Buffer.from(file).readUInt32LE(VERSION_AT);

/** Checks the `score` of a version 1 file as it opens, and again once it has been saved and reopened. */
async function checkSaved(name, expected, score) {
  const opened = await loadModel(fileOf(name));
  const file = await opened.save();
  const reopened = await loadModel(file);
  expect([versionOf(fileOf(name)), versionOf(file), opened.report]).toEqual([1, 2, null]);
  expect(reopened.info).toEqual(opened.info);
  for (const model of [opened, reopened]) {
    const scores = await score(model);
    expect({ probability: [...scores.probability], raw: [...scores.raw] }).toEqual(expected);
  }
}

test.each(Object.entries(saved.expected))("a saved %s model gives its scores", (name, expected) =>
  checkSaved(name, expected, async (model) => model.score(await readMonthly(saved.rows))),
);

test.each(Object.entries(scenarios))("a saved %s model gives its scores", (name, { input, ...expected }) =>
  checkSaved(name, expected, (model) => scoreSaved(model, input)),
);

test("a version 1 model keeps its summary, and takes its horizon from its rule", async () => {
  const names = ["events-inactive", "events-renewal", "base-rate"];
  const infos = await Promise.all(names.map(async (name) => (await loadModel(fileOf(name))).info));
  expect(infos.map(({ question }) => question.horizonDays)).toEqual([30, 60, null]);
  for (const { summary } of infos) expect(summary.evaluation.auc).toBeGreaterThan(0.3);
});

test.each(["events-inactive", "events-by-week"])("a version 1 %s model outlasts changes to its log", async (name) => {
  const model = await loadModel(fileOf(name));
  const { input, raw } = scenarios[name];
  expect(model.info.recipe.logs[0].columns).toEqual([
    { name: "amount", kind: "number" },
    { name: "product", kind: "category", levels: ["rice", "soap", "tea"] },
  ]);
  const lastDay = input.log
    .match(/\d{4}-\d\d-\d\d/g)
    .sort()
    .at(-1);
  const novelties = Array.from({ length: 25 }, (_, at) => `\nnewcomer ${at},${lastDay},5,product ${at}`);
  const scores = await scoreSaved(model, { ...input, log: input.log + novelties.join("") });
  expect([...scores.raw.slice(0, -25)]).toEqual(raw);

  const blank = await scoreSaved(model, { ...input, log: input.log.replace(/,\d+,(tea|rice|soap)$/gm, ",,") });
  expect(blank.raw).toHaveLength(raw.length);
});

test("a model keeps its report, but no timing and no quoted cell", async () => {
  const table = await readMonthly(monthlyCustomers(300).rows);
  const { model, report } = await train(table, { target: "churn", learners: ["logistic", "tree"] });
  const reopened = await loadModel(await model.save());
  const notices = report.notices.filter((notice) => !("value" in notice));
  const candidates = report.candidates.map((candidate) => ({ ...candidate, seconds: 0 }));
  expect(reopened.report).toEqual({ ...report, notices, candidates });
  expect(reopened.report.drivers.length).toBeGreaterThan(0);
  expect(model.report).toEqual(reopened.report);
  const { validation, evaluation, importance } = report;
  expect(reopened.info.summary).toEqual({ validation, evaluation, importance, notices });

  const fitted = await loadModel(await (await fit(table, { target: "churn", learner: "logistic" })).save());
  expect(fitted.report).toBeNull();
  expect(fitted.info.summary.importance.length).toBeGreaterThan(0);
});

test("every kind of learner has a saved model", async () => {
  const { known } = await fit(await readMonthly(saved.rows), { target: "churn", learner: "?" }).catch((error) => error);
  expect(Object.keys(saved.expected)).toEqual(expect.arrayContaining(known.split(", ")));
});

test.each([1, 2])("in version %i, a flipped bit or a lost end is damage, wherever it is", async (version) => {
  const file = version === 1 ? fileOf("logistic") : await (await loadModel(fileOf("logistic"))).save();
  for (let at = VERSION_AT; at < file.length; at += at < 30 ? 1 : 37) {
    const flipped = file.map((byte, place) => (place === at ? byte ^ 2 : byte));
    await expectError(loadModel(flipped), "damaged-model", "damaged");
    await expectError(loadModel(file.subarray(0, at)), "damaged-model", "damaged");
  }
});

test("a newer file and a foreign one have errors of their own", async () => {
  const file = fileOf("logistic");
  file.writeInt32LE(99, VERSION_AT);
  file.writeInt32LE(~99, VERSION_AT + 4);
  await expectError(loadModel(file), "newer-model", "newer version");
  await expectError(loadModel(Buffer.from("id,churn\n1,0")), "not-a-model");
  await expectError(loadModel(new Uint8Array()), "not-a-model");
});

test("a version 1 model with a base rate says that its counts are estimates", async () => {
  expect((await loadModel(fileOf("base-rate"))).info.summary.evaluation.baseRate).toBeCloseTo(0.03, 9);
});
