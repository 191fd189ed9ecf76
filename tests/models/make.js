// Writes a small saved model of every kind, with the scores that every later release must give with it.
// Run it once for a new format version, into a new folder: node tests/models/make.js <folder>
// Released files must never change, so it refuses to overwrite any.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fit, train } from "propensity";
import { isoDay } from "../generate.js";
import { LEARNERS, monthlyCustomers, readMonthly } from "../learners.js";
import { SCENARIOS, scoreSaved } from "./scenarios.js";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder to write to.");
mkdirSync(folder, { recursive: true });
const write = (name, contents) => writeFileSync(join(folder, name), contents, { flag: "wx" });
const rowsOf = (count, seed) =>
  monthlyCustomers(count, { seed }).rows.map(({ usage, age, plan, paperless, m1, m2, m3, churn }, at) => {
    const [joined, town] = [isoDay((at * 7) % 20), `town ${at % 36}`];
    return {
      usage: Math.round(usage * 2),
      age: age && age - (age % 10),
      plan,
      paperless,
      joined,
      town,
      m1,
      m2,
      m3,
      churn,
    };
  });

const rows = rowsOf(12, 2);
Object.assign(rows[0], { plan: "unheard of", usage: null });
const [few, many, next] = await Promise.all([rowsOf(40, 1), rowsOf(200, 1), rows].map(readMonthly));
const expected = {};
async function keep(name, model) {
  write(`${name}.model`, await model.save());
  const { probability, raw } = await model.score(next);
  expected[name] = { probability: [...probability], raw: [...raw] };
}

const SMALLER = { forest: { trees: 3 }, boosting: { trees: 3 }, adaboost: { trees: 3 }, knn: { k: 3 } };
for (const [name, learner] of LEARNERS) {
  const ignore = ["m1", "m2", "m3", "town"];
  await keep(
    name,
    await fit(few, { target: "churn", ignore, keep: ["months"], learner: { ...learner, ...SMALLER[name] } }),
  );
}
for (const calibration of ["platt", "beta", "isotonic"]) {
  const learners = ["logistic", { kind: "boosting", trees: 3, depth: 2 }];
  await keep(
    `blend-${calibration}`,
    (await train(many, { target: "churn", learners, calibration, baseRate: 0.1 })).model,
  );
}
write("expected.json", `${JSON.stringify({ rows, expected })}\n`);

const scenarios = {};
for (const [name, make] of Object.entries(SCENARIOS)) {
  const { model, input } = await make();
  write(`${name}.model`, await model.save());
  const { probability, raw } = await scoreSaved(model, input);
  scenarios[name] = { input, probability: [...probability], raw: [...raw] };
}
write("scenarios.json", `${JSON.stringify(scenarios)}\n`);
