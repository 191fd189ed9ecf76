// The three tabular studies on their papers' data, with the figures that the papers make claims about.

import { train } from "propensity";
import { seconds, tabulate, timed } from "./measure.js";
import { open, rowsOf } from "./tables.js";

const fixed = (value) => value.toFixed(3);

/** Trains, and says how long it took and the longest time for which the progress stood still. */
async function study(table, options) {
  let [last, fraction, stall] = [performance.now(), 0, 0];
  const onProgress = (progress) => {
    if (progress.fraction > fraction)
      [stall, last, fraction] = [Math.max(stall, performance.now() - last), performance.now(), progress.fraction];
  };
  const { seconds: took, value } = await timed(() => train(table, { ...options, onProgress }));
  console.log(
    `\n${options.study}: ${seconds(took)} s; the progress never stood for more than ${seconds(stall / 1000)} s.`,
  );
  return value.report;
}

async function calibration() {
  const table = await rowsOf(open("Telecom"));
  const report = await study(table, { target: "churn", study: "calibration" });
  const onAllRows = (await train(table, { target: "churn", study: "calibration", validation: { folds: 10 } })).report;
  let row = tabulate("Calibration study: 10-fold error", ["Learner", "On the 70%", "On all rows", "Chosen"]);
  const error = ({ evaluation }) => fixed(1 - evaluation.confusion.accuracy);
  for (const [at, candidate] of report.candidates.entries())
    row(candidate.name, error(candidate), error(onAllRows.candidates[at]), candidate.weight > 0 ? "yes" : "");

  row = tabulate("Calibration study: LDA on the 30%, mean of ten splits", [
    "Calibration",
    "Brier",
    "Precision",
    "Recall",
    "F1",
  ]);
  const reports = [];
  for (let seed = 0; seed < 10; seed++)
    reports.push((await train(table, { target: "churn", study: "calibration", learners: ["lda"], seed })).report);
  for (const [at, { method }] of report.calibration.compared.entries()) {
    const mean = (figure) =>
      (reports.reduce((sum, { calibration }) => sum + figure(calibration.compared[at].evaluation), 0) / 10).toFixed(4);
    row(
      method,
      mean((all) => all.brier),
      ...["precision", "recall", "f1"].map((name) => mean((all) => all.confusion[name])),
    );
  }
}

async function targeting() {
  const source = open("CoIL");
  const [table, test] = [await rowsOf(source, (at) => at < 5822), await rowsOf(source, (at) => at >= 5822)];
  const report = await study(table, { target: "CARAVAN", study: "targeting", validation: { table: test } });
  const depths = [0.05, 0.1, 0.2, 0.3, 0.5];
  const row = tabulate("Targeting study: buyers among the 4,000 test rows", [
    "Model",
    "AUC",
    ...depths.map((depth) => `Top ${depth * 4000}`),
    "Note",
  ]);
  for (const { name, evaluation, details, searched } of report.candidates) {
    const note = details.distanceCurve
      ? `median K ${details.distanceCurve.k}, ${details.distanceCurve.weights}`
      : searched.kept
        ? `${searched.kept.length} columns`
        : "";
    row(
      name,
      fixed(evaluation.auc),
      ...depths.map((depth) => evaluation.depths.find((entry) => entry.depth === depth).hits.toFixed(0)),
      note,
    );
  }
}

async function selection() {
  const report = await study(await rowsOf(open("Cell2Cell")), { target: "Churn", study: "feature-selection" });
  const row = tabulate("Feature-selection study: the 30% test rows", [
    "Selection",
    "Columns",
    "AUC",
    "Accuracy",
    "Precision",
    "Recall",
    "F1",
  ]);
  for (const { name, evaluation, searched } of report.candidates) {
    row(
      name,
      searched.kept?.length ?? 56,
      fixed(evaluation.auc),
      ...["accuracy", "precision", "recall", "f1"].map((figure) => fixed(evaluation.confusion[figure])),
    );
  }
  console.log(`\nThe grid chose ${JSON.stringify(report.candidates[0].searched.grid[0].parameters)}.`);
}

export async function run() {
  for (const part of [calibration, targeting, selection]) if (part.name.match(process.env.ONLY ?? "")) await part();
}
