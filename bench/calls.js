// Everything that a user waits for, through the API and the command, on tables of several sizes and shapes.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel, readTable, releaseWorkers, train } from "propensity";
import { reportToHtml } from "propensity/report";
import { root } from "../scripts/shell.js";
import { customers, randomOf, sigmoid } from "../tests/generate.js";
import { drawnUp } from "./drawn.js";
import { seconds, tabulate, timed } from "./measure.js";
import { open } from "./tables.js";

const range = (count) => Array.from({ length: count }, (_, at) => at);

/** CSV with the outcome `Churn`, which follows the first two of the cells that `cellsOf` gives. */
function generated(rows, cellsOf, base = -1) {
  const random = randomOf(rows);
  const lines = range(rows).map(() => {
    const cells = cellsOf(random);
    return [random() < sigmoid(base + Number(cells[0]) - Math.abs(cells[1])) ? "Yes" : "No", ...cells].join();
  });
  return Buffer.from([["Churn", ...cellsOf(random).map((_, at) => `x${at}`)].join(), ...lines].join("\n"));
}

const numbers = (random, count) => range(count).map(() => random.normal().toFixed(2));
const SHAPES = {
  "500 rows": () =>
    Buffer.from(
      customers(500)
        .rows.flatMap((row, at) => [...(at ? [] : [Object.keys(row)]), Object.values(row)])
        .join("\n"),
    ),
  Telco: () => readFileSync(open("Telco").path),
  Cell2Cell: () => readFileSync(open("Cell2Cell").path),
  "Cell2Cell drawn up to 500,000 rows": () => Buffer.concat(drawnUp(500_000)),
  "2,000 columns, 3,000 rows": () => generated(3000, (random) => numbers(random, 2000)),
  "50,000 categories, 300,000 rows": () =>
    generated(300_000, (random) => [...numbers(random, 8), `k${Math.floor(50_000 * random())}`]),
  "90% blanks, 50,000 rows": () =>
    generated(50_000, (random) => numbers(random, 50).map((cell) => (random() < 0.9 ? "" : cell))),
  "0.2% hits, 100,000 rows": () => generated(100_000, (random) => numbers(random, 20), -6),
  "Chinese text, 50,000 rows": () =>
    generated(50_000, (random) => [
      ...numbers(random, 4),
      ...range(12).map(() => `渠道（${String.fromCharCode(0x4e00 + Math.floor(200 * random() ** 3))}）`),
    ]),
};

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), "propensity-"));
  const [file, modelFile, scoredFile] = ["customers.csv", "model", "scored.csv"].map((name) => join(folder, name));
  const { bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const command = (...args) =>
    execFileSync(process.execPath, [join(root, bin.propensity), ...args], { stdio: "ignore" });
  let row;
  for (const [name, make] of Object.entries(SHAPES).filter(([name]) => name.match(process.env.ONLY ?? ""))) {
    const [bytes, cells] = [make(), {}];
    // The first call starts its workers; the second, if it is worth waiting for, finds them warm.
    const step = async (label, work) => {
      releaseWorkers();
      const first = await timed(work);
      cells[label] =
        first.seconds < 1.5
          ? `${seconds(first.seconds)} / ${seconds((await timed(work)).seconds)}`
          : seconds(first.seconds);
      return first.value;
    };
    const table = await step("Read", () => readTable(bytes));
    await step("Overview", () => table.overview({ target: "Churn" }));
    const { model, report } = await step("Train", () => train(table, { target: "Churn" }));
    const scores = await step("Score", () => model.score(table));
    await step("3 reasons", () => model.score(table, { reasons: 3 }));
    await step("CSV", () => scores.toCsv());
    const workbook = await step("Write xlsx", () => scores.toXlsx());
    await step("Read xlsx", () => readTable(workbook));
    await step("Report", () => reportToHtml(report));
    await step("Save, load", async () => loadModel(await model.save()));
    const saved = await model.save();
    cells["Model MB"] = (saved.length / 1e6).toFixed(1);
    writeFileSync(file, bytes);
    writeFileSync(modelFile, saved);
    cells["Command: quick train"] = seconds(
      (
        await timed(() =>
          command("train", file, "--target", "Churn", "--effort", "quick", "--out", `${modelFile}.quick`),
        )
      ).seconds,
    );
    cells["Command: score"] = seconds(
      (await timed(() => command("score", modelFile, file, "--out", scoredFile))).seconds,
    );
    row ??= tabulate("Each call, first / warm", ["Table", ...Object.keys(cells)]);
    row(name, ...Object.values(cells));
  }
  rmSync(folder, { recursive: true });
}
