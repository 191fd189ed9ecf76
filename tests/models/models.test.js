// Saved models must open and score as they did when they were written, and bad files must say what is wrong.

import { readFileSync } from "node:fs";
import { fit, loadModel } from "propensity";
import { expect, test } from "vitest";
import { expectError } from "../check.js";
import { readMonthly } from "../learners.js";
import saved from "./expected.json";
import { scoreSaved } from "./scenarios.js";
import scenarios from "./scenarios.json";

const fileOf = (name) => readFileSync(new URL(`${name}.model`, import.meta.url));
const VERSION_AT = 12;

test.each(Object.entries(saved.expected))("a saved %s model gives its scores", async (name, expected) => {
  const scores = await (await loadModel(fileOf(name))).score(await readMonthly(saved.rows));
  expect({ probability: [...scores.probability], raw: [...scores.raw] }).toEqual(expected);
});

test.each(Object.entries(scenarios))("a saved %s model gives its scores", async (name, { input, ...expected }) => {
  const scores = await scoreSaved(await loadModel(fileOf(name)), input);
  expect({ probability: [...scores.probability], raw: [...scores.raw] }).toEqual(expected);
});

test("every kind of learner has a saved model", async () => {
  const { known } = await fit(await readMonthly(saved.rows), { target: "churn", learner: "?" }).catch((error) => error);
  expect(Object.keys(saved.expected)).toEqual(expect.arrayContaining(known.split(", ")));
});

test("a flipped bit or a lost end is damage, wherever it is", async () => {
  const file = fileOf("logistic");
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
