// Runs the benchmarks named on the command line, or all of them, and prints Markdown.

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { closePeers, peer } from "./measure.js";
import { folder } from "./tables.js";

const SUITES = [
  "boosting",
  "reading",
  "learners",
  "studies",
  "sequences",
  "accuracy",
  "rivals",
  "scale",
  "calls",
  "page",
];

const names = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const unknown = names.find((name) => !SUITES.includes(name));
if (unknown) throw new Error(`There is no benchmark “${unknown}”. Choose from: ${SUITES.join(", ")}.`);
if (!existsSync(folder))
  throw new Error(`The benchmarks need the public tables in ${folder}. Set PROPENSITY_DATA to their folder.`);

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}. Times are in seconds.`);
for (const name of names) {
  const suite = await import(`./${name}.js`);
  await suite.run();
  if (suite.packages)
    console.log(
      `\nPeers: ${Object.entries(await peer("versions", { names: suite.packages }))
        .map((entry) => entry.join(" "))
        .join(", ")}`,
    );
}
closePeers();
