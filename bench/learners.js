// Each learner beside native scikit-learn, on one thread. kNN is timed with its scoring, which is its work.

import { fit } from "propensity";
import { peer, race, seconds, tabulate, timed, times } from "./measure.js";
import { forPeers, open, rowsOf } from "./tables.js";

export const packages = ["sklearn"];

/** The learner, its table, the rows fitted and the rows scored. */
const CASES = [
  [{ kind: "forest", trees: 200, depth: 10 }, "Cell2Cell"],
  [{ kind: "adaboost", trees: 50 }, "Cell2Cell"],
  [{ kind: "tree" }, "Cell2Cell"],
  [{ kind: "svm" }, "Telco"],
  [{ kind: "svm" }, "Cell2Cell", 10_000],
  [{ kind: "svm", kernel: "linear" }, "Cell2Cell"],
  [{ kind: "knn" }, "Cell2Cell", 47_000, 4000],
  [{ kind: "improved-knn", weights: "dudani" }, "CoIL", 5822, 4000],
  [{ kind: "logistic" }, "Cell2Cell"],
  [{ kind: "logistic" }, "Bank"],
  [{ kind: "lda" }, "Cell2Cell"],
  [{ kind: "naive-bayes" }, "Cell2Cell"],
  [{ kind: "mlp", epochs: 10, earlyStopping: 10, scaling: "standard" }, "Cell2Cell"],
  [{ kind: "elsa-ann", evaluations: 20, agents: 20 }, "CoIL", 5822],
];

export async function run() {
  const row = tabulate("Learners", ["Learner", "Table", "Rows", "scikit-learn", "Ours, first", "Ours", "Speed-up"]);
  for (const [learner, name, most = Infinity, queries = 0] of CASES.filter(([{ kind }]) =>
    kind.match(process.env.ONLY ?? ""),
  )) {
    const source = open(name);
    const table = await rowsOf(source, (at) => at < most);
    const scored = queries && (await rowsOf(source, (at) => at >= most && at < most + queries));
    const own = async () => {
      const model = await fit(table, { target: source.target, ignore: source.ignore, learner, workers: 1 });
      if (scored) await model.score(scored, { workers: 1 });
    };
    const theirs = () => peer("learner", { learner, table: forPeers(source), rows: table.rowCount, queries });
    const { ours, sklearn } = await race({ ours: () => timed(own), sklearn: theirs }, 3);
    const label = learner.kernel ? `${learner.kind}, ${learner.kernel}` : learner.kind;
    row(
      label,
      name,
      table.rowCount,
      ...[sklearn.best, ours.first, ours.best].map(seconds),
      times(sklearn.best / ours.best),
    );
  }
}
