// Run as a child process: gives the API one input that is past a limit, and prints the error and the peak memory.

import { fit, loadModel, readTable } from "propensity";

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

const tall = (count) =>
  readTable(`a,churn\n${range(count, (at) => `${(at * 7919) % 1001},${at % 2}`).join("\n")}`, HERE);
const INPUTS = {
  file: () => readTable(endless(3e9, "a,b\n", "1,2\n"), HERE),
  workbook: () => readTable(endless(3e8, "PK\x03\x04", "\0"), HERE),
  rows: () => readTable(endless(1e9, "a\n", "1\n"), HERE),
  columns: () => readTable(endless(1e9, "", `${"1,".repeat(16_383)}1\n`), HERE),
  line: () => readTable(endless(1e9, "a,b\n", "x"), HERE),
  quote: () => readTable(endless(1e9, 'a,b\n1,2\n3,"', "x,y\n"), HERE),
  model: () => loadModel(endless(6e8, "\x89Propensity\n", "\0"), HERE),
  steps: () => readTable("a,b\n1,2\n3,4", { sequences: { s: { a: range(1001, () => "a") } }, ...HERE }),
  neighbours: async () => fit(await tall(100_001), { target: "churn", learner: "knn", ...HERE }),
  trees: async () => fit(await tall(100), { target: "churn", learner: { kind: "forest", trees: 1e9 }, ...HERE }),
};

const { code, message } = await INPUTS[process.argv[2]]().catch((error) => error);
console.log(JSON.stringify({ code, message, megabytes: process.resourceUsage().maxRSS / 1024 }));
