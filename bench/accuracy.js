// Default training beside AutoML and tuned-by-default peers: accuracy, time, honesty and calibration.
//
// Row i is a test row of fold i mod 3. PEERS=logistic,lightgbm,catboost,autogluon reruns those peers and
// rewrites their entries in peers-recorded.json; the others' figures are read from there.

import { readFileSync, writeFileSync } from "node:fs";
import { evaluate, readTable, train } from "propensity";
import { customers, randomOf, sigmoid } from "../tests/generate.js";
import { mean, peer, seconds, tabulate, timed, times } from "./measure.js";
import { foldOf, forPeers, open, TABLES } from "./tables.js";

const RECORDED = new URL("peers-recorded.json", import.meta.url);
const FOLDS = [0, 1, 2];
const fixed = (value, places = 4) => value?.toFixed(places) ?? "";
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const sum = (values) => mean(values) * values.length;

/** The slope of a logistic regression of the outcomes on the predicted log-odds: 1 if they are calibrated. */
function calibrationSlope(labels, probabilities) {
  let [intercept, slope] = [0, 1];
  for (let step = 0; step < 25; step++) {
    let [g0, g1, h00, h01, h11] = [0, 0, 0, 0, 0];
    for (const [row, probability] of probabilities.entries()) {
      const x = Math.log(probability / (1 - probability));
      const p = sigmoid(intercept + slope * x);
      [g0, g1, h00, h01, h11] = [
        g0 + labels[row] - p,
        g1 + (labels[row] - p) * x,
        h00 + p * (1 - p),
        h01 + p * (1 - p) * x,
        h11 + p * (1 - p) * x * x,
      ];
    }
    const determinant = h00 * h11 - h01 * h01;
    [intercept, slope] = [intercept + (h11 * g0 - h01 * g1) / determinant, slope + (h00 * g1 - h01 * g0) / determinant];
  }
  return slope;
}

/** The mean of each figure over the three folds. */
async function overFolds(measure) {
  const runs = [];
  for (const fold of FOLDS) runs.push(await measure(fold));
  return Object.fromEntries(Object.keys(runs[0]).map((figure) => [figure, mean(runs.map((run) => run[figure]))]));
}

function ours(source, effort) {
  return overFolds(async (fold) => {
    const { train: table, test, labels } = await foldOf(source, fold);
    const { value, seconds } = await timed(() =>
      train(table, { target: source.target, ignore: source.ignore, effort }),
    );
    const { probability, raw } = await value.model.score(test);
    const { logLoss, auc, ece } = await evaluate(labels, probability, { raw });
    return {
      logLoss,
      ece,
      seconds,
      optimism: value.report.evaluation.auc - auc,
      slope: calibrationSlope(labels, probability),
    };
  });
}

async function rerunPeers(names) {
  const recorded = JSON.parse(readFileSync(RECORDED, "utf8"));
  for (const library of process.env.PEERS?.split(",") ?? []) {
    for (const name of names) {
      const figures = await overFolds(async (fold) => {
        const { labels, probabilities, seconds } = await peer("default_fit", {
          library,
          table: forPeers(open(name)),
          fold,
          threads: 2,
        });
        const { logLoss, ece } = await evaluate(labels, probabilities);
        return { logLoss, ece, seconds };
      });
      recorded[name][library] = Object.fromEntries(
        Object.entries(figures).map(([figure, value]) => [figure, Number(value.toFixed(4))]),
      );
      writeFileSync(RECORDED, `${JSON.stringify(recorded, null, 2)}\n`);
    }
  }
  return recorded;
}

async function tables() {
  const names = process.env.TABLES?.split(",") ?? Object.keys(TABLES);
  const [recorded, libraries] = [await rerunPeers(names), ["logistic", "lightgbm", "catboost", "autogluon"]];
  for (const effort of process.env.EFFORT?.split(",") ?? ["standard", "quick", "thorough"]) {
    const row = tabulate(`Test log-loss, effort "${effort}"`, [
      "Table",
      ...libraries,
      "Ours",
      "Ratio to best",
      "Seconds",
      "AutoGluon's",
      "Reported less test AUC",
      "Slope",
      "ECE",
      "Best peer's",
    ]);
    const results = [];
    for (const name of names) {
      const [own, peers] = [await ours(open(name), effort), libraries.map((library) => recorded[name][library])];
      const [best] = peers.toSorted((a, b) => a.logLoss - b.logLoss);
      const result = {
        ...own,
        ratio: own.logLoss / best.logLoss,
        theirSeconds: peers[3].seconds,
        theirEce: best.ece,
        leastEce: Math.min(...peers.map(({ ece }) => ece)),
      };
      results.push(result);
      row(
        name,
        ...peers.map(({ logLoss }) => fixed(logLoss)),
        fixed(own.logLoss),
        fixed(result.ratio),
        seconds(own.seconds),
        fixed(result.theirSeconds, 0),
        fixed(own.optimism),
        fixed(own.slope, 3),
        fixed(own.ece),
        fixed(result.theirEce),
      );
    }
    const all = (figure) => results.map((result) => result[figure]);
    console.log(
      `\nMedian ratio ${fixed(median(all("ratio")))}, mean ${fixed(mean(all("ratio")))}; ${seconds(sum(all("seconds")))} s in all, ${times(sum(all("theirSeconds")) / sum(all("seconds")))} AutoGluon's speed.`,
    );
    console.log(
      `Means: reported less test AUC ${fixed(mean(all("optimism")))}, slope ${fixed(mean(all("slope")), 3)}, ECE ${fixed(mean(all("ece")))} against the best peer's ${fixed(mean(all("theirEce")))} and the least of any, ${fixed(mean(all("leastEce")))}.`,
    );
  }
}

async function coinTosses() {
  const row = tabulate("Reported AUC when the outcome is a coin toss: 1,500 customers, ten tables", ["Case", "Mean"]);
  const cases = {
    plain: [(rows) => rows],
    "each row three times": [
      (rows) => rows.flatMap((one) => [0, 1, 2].map((copy) => ({ ...one, customer_id: `${one.customer_id}-${copy}` }))),
    ],
    "200 categories": [(rows, random) => rows.map((one) => ({ ...one, branch: `B${Math.floor(200 * random())}` }))],
    "selection and SMOTE": [(rows) => rows, [{ kind: "boosting", trees: 50, select: "xgb-bfs", resample: "smote" }]],
  };
  for (const [name, [change, learners]] of Object.entries(cases)) {
    const aucs = [];
    for (let seed = 0; seed < 10; seed++) {
      const table = await readTable(change(customers(1500, { seed, truth: "noise" }).rows, randomOf(seed + 99)));
      aucs.push((await train(table, { target: "churn", learners })).report.evaluation.auc);
    }
    row(name, fixed(mean(aucs), 3));
  }
}

async function coverage() {
  const row = tabulate(
    "How often the 95% hit-rate intervals hold the true rate: 2,000 customers, 80 tables, depths to 50%",
    ["Truth", "Of the customers ranked", "Of the final model on new ones"],
  );
  for (const truth of ["smooth", "interactions", "majority"]) {
    const fresh = customers(20_000, { seed: 999, truth });
    const [table, own, later] = [await readTable(fresh.rows), [], []];
    for (let seed = 0; seed < 80; seed++) {
      const past = customers(2000, { seed, truth });
      const { model, report, scores } = await train(await readTable(past.rows), { target: "churn" });
      const covered = ({ probabilities }, { rank }) =>
        report.evaluation.depths
          .filter(({ depth }) => depth <= 0.5)
          .map(({ depth, low, high }) => {
            const rate = mean(probabilities.filter((_, at) => rank[at] <= depth * rank.length));
            return Number(rate >= low && rate <= high);
          });
      own.push(...covered(past, scores));
      later.push(...covered(fresh, await model.score(table)));
    }
    row(truth, ...[own, later].map((all) => `${fixed(100 * mean(all), 1)}%`));
  }
}

export async function run() {
  for (const part of [tables, coinTosses, coverage]) if (part.name.match(process.env.ONLY ?? "")) await part();
}
