// Event logs and the LSTMs: one epoch beside TensorFlow.js and PyTorch, fromEvents at scale, and accuracy.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, fit, fromEvents, readTable, train } from "propensity";
import { isoDay, orderedLog, randomOf } from "../tests/generate.js";
import { mean, peer, race, seconds, tabulate, timed, times } from "./measure.js";
import { optionalPeer } from "./optional.js";
import { folder, open } from "./tables.js";

const fixed = (value) => value.toFixed(3);
const range = (count) => Array.from({ length: count }, (_, at) => at);

/** The paper's network: sequences of 20 and 30 steps of 7 values, two LSTM layers of 32 each, dense 128 and 32. */
const STEPS = [20, 30];
const ROWS = 4096;

async function tensorflowEpoch() {
  const tf = await optionalPeer("@tensorflow/tfjs");
  (await optionalPeer("@tensorflow/tfjs-backend-wasm")).setThreadsCount(1);
  await tf.setBackend("wasm");
  const inputs = STEPS.map((steps) => tf.input({ shape: [steps, 7] }));
  const lstm = (input, returnSequences) =>
    tf.layers
      .lstm({ units: 32, returnSequences, recurrentActivation: "sigmoid", recurrentInitializer: "glorotUniform" })
      .apply(input);
  const joined = tf.layers.concatenate().apply(inputs.map((input) => lstm(lstm(input, true), false)));
  const outputs = [128, 32, 1].reduce(
    (below, units) => tf.layers.dense({ units, activation: units > 1 ? "relu" : "sigmoid" }).apply(below),
    joined,
  );
  const model = tf.model({ inputs, outputs });
  model.compile({ optimizer: tf.train.adam(0.003), loss: "binaryCrossentropy" });
  const [x, y] = [STEPS.map((steps) => tf.randomNormal([ROWS, steps, 7])), tf.randomUniform([ROWS, 1]).round()];
  return () => timed(() => model.fit(x, y, { batchSize: 512, epochs: 1, verbose: 0 }));
}

async function epoch() {
  const random = randomOf(1);
  const channels = (log) =>
    Object.fromEntries(range(7).map((at) => [`v${at}`, range(STEPS[log]).map((step) => `${log}_${at}_${step}`)]));
  const sequences = { payments: channels(0), usage: channels(1) };
  const names = Object.values(sequences).flatMap(Object.values).flat();
  const lines = range(ROWS).map(() => [Math.round(random()), ...names.map(() => random.normal().toFixed(1))].join());
  const table = await readTable([["churn", ...names].join(), ...lines].join("\n"), { sequences });
  // The time between two epochs' ends is one epoch, with nothing of setting up.
  const ours = async () => {
    const ends = [];
    await fit(table, {
      target: "churn",
      learner: { kind: "snapshot-lstm", epochs: 3, cycles: 1 },
      workers: 1,
      onProgress: (progress) => progress.epoch && ends.push(performance.now()),
    });
    return { seconds: (ends[2] - ends[0]) / 2000 };
  };
  const result = await race(
    { ours, torch: () => peer("lstm_epoch", { rows: ROWS, steps: STEPS }), tensorflow: await tensorflowEpoch() },
    3,
  );
  const row = tabulate("One epoch of the paper's LSTM, 4,096 rows, one thread", [
    "TensorFlow.js, wasm",
    "PyTorch, native",
    "Ours",
    "Against TensorFlow.js",
    "Against PyTorch",
  ]);
  row(
    ...[result.tensorflow, result.torch, result.ours].map(({ best }) => seconds(best)),
    times(result.tensorflow.best / result.ours.best),
    times(result.torch.best / result.ours.best),
  );
}

async function scale() {
  const row = tabulate("fromEvents, after reading", ["Events", "Customers at risk", "Seconds"]);
  for (const events of [500_000, 5_000_000]) {
    const [random, days] = [randomOf(2), range(540).map(isoDay)];
    const line = () =>
      `${Math.floor((events / 25) * random() ** 1.5)},${random.pick(days)},${(80 * random() ** 2).toFixed(2)},${random.pick(["web", "shop", "app"])}\n`;
    const table = await readTable(
      new Blob([
        "customer,date,amount,channel\n",
        ...range(events / 10_000).map(() => range(10_000).map(line).join("")),
      ]),
    );
    const made = await timed(() =>
      fromEvents({ logs: [{ table, customer: "customer", date: "date" }], churn: { rule: "inactive", days: 90 } }),
    );
    row(events, made.value.rowCount, seconds(made.seconds));
  }
}

async function cdnow() {
  const logs = [
    { table: await readTable(readFileSync(join(folder, "CDNOW_master.txt"))), customer: "customer_id", date: "date" },
  ];
  const at = (asOf) => fromEvents({ logs, asOf, churn: { rule: "inactive", days: 90 } });
  const [earlier, later] = [await at("1997-12-31"), await at("1998-03-31")];
  const labels = (await later.rows()).map((row) => row.churned);
  const row = tabulate("CDNOW: trained at 1997-12-31, tested at 1998-03-31", ["Model", "AUC", "Seconds"]);
  for (const learners of [undefined, ["lstm"]]) {
    const { value, seconds: took } = await timed(() => train(earlier, { target: "churned", learners }));
    row(
      learners ?? "default",
      (await evaluate(labels, (await value.model.score(later)).raw)).auc.toFixed(4),
      seconds(took),
    );
  }
}

async function order() {
  const logs = [{ table: await readTable(orderedLog(4000)), customer: "customer_id", date: "time" }];
  const table = await fromEvents({ logs, asOf: "2024-03-31", churn: { rule: "inactive", days: 30 } });
  const { report } = await train(table, { target: "churned", study: "sequences" });
  const row = tabulate(
    "The sequences study on a generated log where only order matters (the best possible AUC is 0.9)",
    ["Model", "AUC", "PR-AUC", "MIC", "Seconds"],
  );
  for (const { name, evaluation, details, seconds: took } of report.candidates)
    row(name, fixed(evaluation.auc), fixed(evaluation.prAuc), details.mic ? fixed(details.mic) : "", seconds(took));
}

async function credit() {
  const { path, target } = open("Credit");
  const months = (name) => [6, 5, 4, 3, 2, 1].map((month) => `${name}${month}`.replace("PAY_1", "PAY_0"));
  const table = await readTable(readFileSync(path), {
    sequences: { months: { status: months("PAY_"), bill: months("BILL_AMT"), paid: months("PAY_AMT") } },
  });
  const [learners, reports] = [["lstm", "snapshot-lstm", "sw-lstm"], []];
  for (const seed of range(3)) reports.push((await train(table, { target, learners, seed })).report);
  const row = tabulate("Credit's six months: a 25% holdout, three seeds", [
    "Model",
    "AUC by seed",
    "PR-AUC",
    "Precision, top 2%",
    "MIC",
    "Seconds",
  ]);
  for (const [at, name] of learners.entries()) {
    const runs = reports.map((report) => report.candidates[at]);
    const average = (figure) => mean(runs.map(figure));
    row(
      name,
      runs.map((run) => fixed(run.evaluation.auc)).join(", "),
      fixed(average((run) => run.evaluation.prAuc)),
      fixed(average((run) => run.evaluation.depths[1].hitRate)),
      runs[0].details.mic ? fixed(average((run) => run.details.mic)) : "",
      seconds(average((run) => run.seconds)),
    );
  }
}

export async function run() {
  for (const part of [epoch, scale, cdnow, order, credit]) if (part.name.match(process.env.ONLY ?? "")) await part();
}
