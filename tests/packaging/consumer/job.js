// The main job, as every consumer runs it: train, save, load, score, and write and read a workbook.

import { customers } from "./generate.js";

export async function job({ loadModel, readTable, train }, { chartToSvg, gainsChart }) {
  const table = await readTable(customers(400).rows);
  const { model, report } = await train(table, { target: "churn", learners: ["logistic"], workers: 2 });
  const scores = await (await loadModel(await model.save())).score(table);
  const workbook = await readTable(await scores.toXlsx({ top: 25 }));
  const svg = await chartToSvg(gainsChart(report.evaluation));
  return { learnt: report.evaluation.auc > 0.7, listed: workbook.rowCount, drawn: svg.includes("<svg") };
}
