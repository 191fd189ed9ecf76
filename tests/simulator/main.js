// Runs simulated exports and says why each failed or what it asked:
//   node tests/simulator/main.js 17            one seed
//   node tests/simulator/main.js 1-500 612     ranges and seeds
//   node tests/simulator/main.js 17 --out DIR  also writes the export's files there

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { exportOf } from "./exports.js";
import { simulate } from "./verdict.js";

function seedsIn(range) {
  if (!/^\d+(-\d+)?$/.test(range)) throw new Error(`expected a seed or a range such as 1-60, and got “${range}”`);
  const [first, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function writeFiles(folder, seed) {
  const { file, nextFile, events, date, nextDate } = exportOf(seed);
  const files = {
    [date]: file,
    [nextDate]: nextFile,
    [`${date}-log`]: events?.log,
    [`${nextDate}-log`]: events?.nextLog,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) if (text) writeFileSync(join(folder, `${seed}-${name}.csv`), text);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { out: { type: "string" } } });
const seeds = (positionals.length > 0 ? positionals : ["1-60"]).flatMap(seedsIn);
const [failed, asked] = [[], []];
for (const seed of seeds) {
  if (values.out) writeFiles(values.out, seed);
  const { about, questions, faults } = await simulate(seed);
  if (faults.length > 0) failed.push(seed);
  if (questions.length > 0) asked.push(seed);
  if (faults.length + questions.length > 0 || seeds.length === 1) console.log(`${seed}: ${about}`);
  for (const question of questions) console.log(`    asked ${question}`);
  for (const fault of faults) console.log(`    WRONG: ${fault}`);
}
console.log(`${seeds.length} run; ${asked.length} asked; ${failed.length} wrong: ${failed.join(" ") || "none"}`);
process.exitCode = failed.length > 0 || asked.length > Math.ceil(seeds.length / 10) ? 1 : 0;
