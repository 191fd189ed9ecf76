// A million rows: boosting beside the native libraries, and how each step of the default path grows.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readTable, train } from "propensity";
import { raceBoosting } from "./boosting.js";
import { drawnUp } from "./drawn.js";
import { race, seconds, tabulate, timed, times } from "./measure.js";
import { forPeers, open, rowsOf } from "./tables.js";

async function boosting() {
  const folder = mkdtempSync(join(tmpdir(), "propensity-"));
  const [path, bytes] = [join(folder, "drawn.csv"), Buffer.concat(drawnUp(1_000_000))];
  writeFileSync(path, bytes);
  const { fitting, ratio, scoring, scoringRatio } = await raceBoosting(
    await readTable(bytes),
    { target: "Churn" },
    { ...forPeers(open("Cell2Cell")), path },
    1,
  );
  rmSync(folder, { recursive: true });
  const row = tabulate("Boosting, 1,000,000 x 56", ["XGBoost", "LightGBM", "Ours", "Speed-up", "Scoring", "Speed-up"]);
  row(
    ...[fitting.xgboost, fitting.lightgbm, fitting.ours].map(({ best }) => seconds(best)),
    times(ratio),
    seconds(scoring),
    times(scoringRatio),
  );
}

async function growth() {
  const runs = [];
  for (const rows of [100_000, 1_000_000]) {
    const [bytes, steps] = [Buffer.concat(drawnUp(rows)), {}];
    const step = async (name, work) => {
      const before = process.memoryUsage.rss();
      let peak = before;
      const watch = setInterval(() => {
        peak = Math.max(peak, process.memoryUsage.rss());
      }, 20);
      const { value, seconds } = await timed(work).finally(() => clearInterval(watch));
      steps[name] = { seconds, megabytes: (peak - before) / 1e6 };
      return value;
    };
    const table = await step("readTable", () => readTable(bytes));
    await step("overview", () => table.overview());
    const { model } = await step("train", () => train(table, { target: "Churn" }));
    const scores = await step("score", () => model.score(table));
    await step("toCsv", () => scores.toCsvBytes());
    runs.push(steps);
  }
  const row = tabulate("The default path from 100,000 to 1,000,000 rows", [
    "Step",
    "100,000",
    "1,000,000",
    "Growth",
    "Added MB at 100,000",
    "At 1,000,000",
  ]);
  for (const [name, small] of Object.entries(runs[0])) {
    const large = runs[1][name];
    row(
      name,
      seconds(small.seconds),
      seconds(large.seconds),
      times(large.seconds / small.seconds),
      small.megabytes.toFixed(0),
      large.megabytes.toFixed(0),
    );
  }
}

async function workers() {
  const row = tabulate("Default training by workers", ["Table", "One", "Two", "Speed-up"]);
  for (const name of ["Telco", "Credit", "Cell2Cell"]) {
    const source = open(name);
    const table = await rowsOf(source);
    const run = (workers) => timed(() => train(table, { target: source.target, workers }));
    const { one, two } = await race({ two: () => run(2), one: () => run(1) }, 3);
    row(name, seconds(one.best), seconds(two.best), times(one.best / two.best));
  }
}

export async function run() {
  for (const part of [workers, boosting, growth]) if (part.name.match(process.env.ONLY ?? "")) await part();
}
