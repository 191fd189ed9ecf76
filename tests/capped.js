// Runs one of the oversized inputs in a process whose memory and time are capped.

import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** The error that the input met, and the process's peak memory. `megabytes` caps WebAssembly's. */
export async function refusalOf(input, megabytes) {
  const script = fileURLToPath(new URL("oversized.js", import.meta.url));
  const caps = ["--max-old-space-size=256", `--wasm-max-mem-pages=${megabytes * 16}`];
  const { stdout } = await promisify(execFile)(process.execPath, [...caps, script, input], { timeout: 100_000 });
  return JSON.parse(stdout);
}
