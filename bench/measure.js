// Timing, the peers' process, and the printing of results.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** The seconds that `work` takes, and what it gives. */
export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { seconds: (performance.now() - start) / 1000, value };
}

/** Runs each contender in turn, `rounds` times over, and gives each one's first and least seconds. */
export async function race(contenders, rounds = 5) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      // A slow contender is not worth repeating.
      if (times[name].reduce((sum, seconds) => sum + seconds, 0) < 8) times[name].push((await contender()).seconds);
    }
  }
  return Object.fromEntries(
    Object.entries(times).map(([name, all]) => [name, { first: all[0], best: Math.min(...all) }]),
  );
}

let python;

/** Calls a function of peers.py, in a process that stays warm and, unless told otherwise, on one thread. */
export async function peer(name, args) {
  if (!python) {
    const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
    const child = spawn(
      process.env.PROPENSITY_PYTHON ?? "python3",
      [fileURLToPath(new URL("peers.py", import.meta.url))],
      { env, stdio: ["pipe", "pipe", "inherit"] },
    );
    python = { child, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
  }
  python.child.stdin.write(`${JSON.stringify([name, args])}\n`);
  const { value, done } = await python.lines.next();
  if (done) throw new Error(`the peer ${name} failed`);
  return JSON.parse(value);
}

export function closePeers() {
  python?.child.stdin.end();
}

export const seconds = (value) => value.toPrecision(3);
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

/** Prints a Markdown table's heading, and gives the function that prints each row. */
export function tabulate(title, columns) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
