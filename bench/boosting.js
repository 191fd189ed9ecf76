// Boosting beside native XGBoost and LightGBM: 200 trees of depth 5, binning included, one thread.

import { evaluate, fit } from "propensity";
import { geometricMean, mean, peer, race, seconds, tabulate, timed, times } from "./measure.js";
import { foldOf, forPeers, open, rowsOf } from "./tables.js";

const learner = { kind: "boosting", trees: 200, depth: 5, learningRate: 0.1 };
const LIBRARIES = ["xgboost", "lightgbm"];

export const packages = ["xgboost", "lightgbm"];

/** Races the fit and the scoring of one table. */
export async function raceBoosting(table, options, description, rounds) {
  const scoring = { ours: [], xgboost: [], lightgbm: [] };
  const ours = async () => {
    const fitted = await timed(() => fit(table, { ...options, learner, workers: 1 }));
    scoring.ours.push((await timed(() => fitted.value.score(table, { workers: 1 }))).seconds);
    return fitted;
  };
  const theirs = (library) => async () => {
    const answer = await peer("boosting", { library, table: description });
    scoring[library].push(answer.scoring);
    return answer;
  };
  const fitting = await race({ ours, xgboost: theirs("xgboost"), lightgbm: theirs("lightgbm") }, rounds);
  const [own, ...others] = Object.values(scoring).map((all) => Math.min(...all));
  return {
    fitting,
    ratio: Math.min(fitting.xgboost.best, fitting.lightgbm.best) / fitting.ours.best,
    scoring: own,
    scoringRatio: Math.min(...others) / own,
  };
}

export async function run() {
  const row = tabulate("Boosting", [
    "Table",
    "XGBoost",
    "LightGBM",
    "Ours, first",
    "Ours",
    "Speed-up",
    "Log-loss ratio",
    "Scoring",
    "Speed-up",
  ]);
  const ratios = [];
  for (const name of ["Telco", "CoIL", "Bank", "Credit", "Cell2Cell"]) {
    const source = open(name);
    if (name === "CoIL") source.lines.length = 5822;
    const options = { target: source.target, ignore: source.ignore };
    const description = { ...forPeers(source), rows: source.lines.length };
    const { fitting, ratio, scoring, scoringRatio } = await raceBoosting(await rowsOf(source), options, description);

    const losses = [];
    for (const fold of [0, 1, 2]) {
      const { train, test, labels } = await foldOf(source, fold);
      const model = await fit(train, { ...options, learner });
      losses.push((await evaluate(labels, (await model.score(test)).probability)).logLoss);
    }
    const theirs = [];
    for (const library of LIBRARIES) theirs.push(await peer("boosting_loss", { library, table: description }));
    ratios.push(ratio);
    const figures = [fitting.xgboost.best, fitting.lightgbm.best, fitting.ours.first, fitting.ours.best].map(seconds);
    row(
      name,
      ...figures,
      times(ratio),
      (mean(losses) / Math.min(...theirs)).toFixed(3),
      seconds(scoring),
      times(scoringRatio),
    );
  }
  console.log(`\nGeometric mean: ${times(geometricMean(ratios))}`);
}
