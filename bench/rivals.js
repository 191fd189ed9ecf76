// Boosting beside the other libraries that run as WebAssembly. Each is tested on the rows i mod 3 = 0.

import { evaluate, fit, readTable } from "propensity";
import { race, seconds, tabulate, timed, times } from "./measure.js";
import { optionalPeer } from "./optional.js";
import { foldOf, open } from "./tables.js";

/** Both are old Emscripten builds, which load their module from disk only where they cannot fetch it. */
async function withoutFetch(load) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = WebAssembly.instantiateStreaming = undefined;
  try {
    return await load();
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** Timed from CSV text, with each library choosing its own number of trees. */
async function againstYdf(source) {
  const ydf = await withoutFetch(() => optionalPeer("ydf-training")());
  // The ID is the first column of both tables.
  const text = (isTest) =>
    [source.header, ...source.lines.filter((_, row) => (row % 3 === 0) === isTest)]
      .map((line) => line.slice(line.indexOf(",") + 1))
      .join("\n");
  const [training, testing] = [text(false), text(true)];
  const theirs = () => new ydf.GradientBoostedTreesLearner(source.target, "CLASSIFICATION").train(training);
  const ours = async () =>
    fit(await readTable(training), {
      target: source.target,
      workers: 1,
      learner: { kind: "boosting", depth: 4, columnSample: 0.5 },
    });
  return { theirs, ours, predict: (model) => model.predict(testing) };
}

/** Timed from numbers in memory: 200 trees of depth 5. */
async function againstXgboost(source, { train, test }) {
  const XGBoost = await withoutFetch(() => optionalPeer("ml-xgboost"));
  const names = train.columns
    .filter(({ name, kind }) => kind !== "id" && name !== source.target)
    .map(({ name }) => name);
  const codes = new Map();
  const code = (value) =>
    typeof value === "string" ? (codes.get(value) ?? codes.set(value, codes.size).get(value)) : (value ?? -1);
  const [rows, asked] = [await train.rows(), await test.rows()];
  const cells = (rows) => rows.map((row) => names.map((name) => code(row[name])));
  const [training, labels] = [cells(rows), rows.map((row) => Number(row[source.target] === source.positive))];
  const theirs = () => {
    const booster = new XGBoost({
      objective: "binary:logistic",
      max_depth: 5,
      eta: 0.1,
      subsample: 1,
      iterations: 200,
    });
    booster.train(training, labels);
    return booster;
  };
  const ours = () =>
    fit(train, { target: source.target, workers: 1, learner: { kind: "boosting", trees: 200, depth: 5 } });
  return { theirs, ours, predict: (booster) => booster.predict(cells(asked)) };
}

const RACES = [
  ["ydf-training", againstYdf, ["Telco", "Cell2Cell"]],
  // It copies the table onto a 5 MB stack, which Cell2Cell overflows.
  ["ml-xgboost", againstXgboost, ["Telco", "Credit"]],
];

export async function run() {
  const row = tabulate("Boosting in WebAssembly", [
    "Peer",
    "Table",
    "Theirs",
    "Ours",
    "Speed-up",
    "Their AUC",
    "Our AUC",
  ]);
  for (const [peer, against, names] of RACES) {
    for (const name of names) {
      const source = open(name);
      const fold = await foldOf(source, 0);
      const [contenders, models] = [await against(source, fold), {}];
      const keeping = (side) => () =>
        timed(async () => {
          models[side] = await contenders[side]();
        });
      const { theirs, ours } = await race({ theirs: keeping("theirs"), ours: keeping("ours") });
      const auc = async (scores) => (await evaluate(fold.labels, Array.from(scores))).auc.toFixed(3);
      row(
        peer,
        name,
        seconds(theirs.best),
        seconds(ours.best),
        times(theirs.best / ours.best),
        await auc(contenders.predict(models.theirs)),
        await auc((await models.ours.score(fold.test)).raw),
      );
    }
  }
}
