// Run as a child process: gives the API one input that is past a limit, and prints the error and the peak memory.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fit, loadModel, readTable, train } from "propensity";
import { randomOf } from "./generate.js";

const HERE = { workers: 0 };
const range = (count, each) => Array.from({ length: count }, (_, at) => each(at));

/** A file of `size` bytes that is made as it is read. */
function endless(size, start, pattern) {
  const slice = (from, to) => {
    const bytes = Buffer.alloc(Math.max(0, Math.min(to, size) - from), pattern);
    if (from === 0) bytes.write(start, "latin1");
    return new Blob([bytes]);
  };
  return { size, slice, arrayBuffer: () => slice(0, size).arrayBuffer() };
}

/** A table of random whole numbers below `values`, in which a block of 100,000 cells comes over and over. */
function drawn(rows, columns, values, prefix = "", outcome = "churn") {
  const [random, block] = [randomOf(1), Math.min(rows, Math.ceil(1e5 / columns))];
  const line = () => `${range(columns, () => prefix + Math.floor(values * random()))},${Math.round(random())}\n`;
  const lines = new Blob([range(block, line).join("")]);
  const header = `${range(columns, (at) => `x${at}`)},${outcome}\n`;
  return readTable(new Blob([header, ...range(Math.ceil(rows / block), () => lines)]), HERE);
}

const fitted = async (table, learner) => fit(await table, { target: "churn", learner, ...HERE });

async function scored(rows, columns, options) {
  const model = await fitted(drawn(500, columns, 9), "logistic");
  // With the outcome in the table, those who have left would not be listed.
  return model.score(await drawn(rows, columns, 9, "", "other"), { ...options, ...HERE });
}

/** A workbook whose directory says that its last part unpacks to 3 GB. */
async function bomb() {
  const bytes = Buffer.from(await (await scored(10, 1)).toXlsx(HERE));
  bytes.writeUInt32LE(3e9, bytes.lastIndexOf("PK\x01\x02", undefined, "latin1") + 24);
  return bytes;
}

/** A file in which no cell is like another. */
function allDifferent(size) {
  const slice = (from, to) => {
    const bytes = Buffer.alloc(Math.max(0, Math.min(to, size) - from), `${"       ,".repeat(63)}       \n`);
    for (let at = 0; at < bytes.length; at += 8)
      for (let place = 0; place < 7; place++) bytes[at + place] = 97 + ((((from + at) / 8) >> (4 * place)) & 15);
    return new Blob([bytes]);
  };
  return { size, slice, arrayBuffer: () => slice(0, size).arrayBuffer() };
}

/** A gzip file of `count` parts, each of which unpacks to `text`. */
const gzipped = (text, count) => new Blob(Array(count).fill(new Blob([gzipSync(text)])));
const ones = `${"1,".repeat(63)}1\n`.repeat(8000);
const digits = () => {
  const random = randomOf(1);
  return range(8000, () => `${range(64, (at) => (at % 8 ? 1 : Math.floor(10 * random())))}\n`).join("");
};

const INPUTS = {
  gzip: () => readTable(gzipped(`${" ".repeat(9999)}\n`.repeat(100), 1000), HERE),
  "gzipped ones": () => readTable(gzipped(ones, 10_000), HERE),
  "gzipped cells": () => readTable(gzipped(digits(), 1500), HERE),
  "gzipped line": () => readTable(gzipped(digits().replaceAll(/[,\n]/g, "x"), 1500), HERE),
  file: () => readTable(endless(3e9, "a,b\n", "1,2\n"), HERE),
  workbook: () => readTable(endless(3e8, "PK\x03\x04", "\0"), HERE),
  rows: () => readTable(endless(1e9, "a\n", "1\n"), HERE),
  columns: () => readTable(endless(1e9, "", `${"1,".repeat(16_383)}1\n`), HERE),
  line: () => readTable(endless(1e9, "a,b\n", "x"), HERE),
  quote: () => readTable(endless(1e9, 'a,b\n1,2\n3,"', "x,y\n"), HERE),
  model: () => loadModel(endless(6e8, "\x89Propensity\n", "\0"), HERE),
  steps: () => readTable("a,b\n1,2\n3,4", { sequences: { s: { a: range(1001, () => "a") } }, ...HERE }),
  cells: () => readTable(endless(1.5e9, "", `${"1,".repeat(63)}1\n`), HERE),
  values: () => readTable(allDifferent(2 ** 29), HERE),
  unpacked: async () => readTable(await bomb(), HERE),
  sparse: () => readTable(readFileSync(new URL("reading/fixtures/sparse.xls", import.meta.url)), HERE),
  neighbours: () => fitted(drawn(100_001, 1, 1000), "knn"),
  trees: () => fitted(drawn(100, 1, 1000), { kind: "forest", trees: 1e9 }),
  forest: () => fitted(drawn(20_000, 5, 200), { kind: "forest", trees: 5000, depth: 200 }),
  boosting: () => fitted(drawn(20_000, 5, 200), { kind: "boosting", trees: 20_000, depth: 16, minChildWeight: 0 }),
  matrix: () => fitted(drawn(90_000, 100, 30, "k"), "logistic"),
  reasons: () => scored(510_000, 100, { reasons: 100 }),
  sheet: async () => (await scored(1_100_000, 1)).toXlsx(HERE),
  training: async () => train(await drawn(12e6, 1, 9), { target: "churn", validation: { folds: 50 }, ...HERE }),
};

const { code, message } = await INPUTS[process.argv[2]]().catch((error) => error);
console.log(JSON.stringify({ code, message, megabytes: process.resourceUsage().maxRSS / 1024 }));
