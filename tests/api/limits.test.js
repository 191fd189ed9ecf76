// Input past a limit is refused before the time and memory are spent.

import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const CAPS = ["--max-old-space-size=256", `--wasm-max-mem-pages=${256 * 16}`];

test.each([
  ["file", "too-large", "bytes in a file"],
  ["workbook", "too-large", "bytes in a workbook"],
  ["rows", "too-large", "rows"],
  ["columns", "too-large", "columns"],
  ["line", "too-large", "bytes in one row"],
  ["quote", "unending-row", "quot"],
  ["model", "too-large", "bytes in a model file"],
  ["steps", "too-large", "steps"],
  ["neighbours", "learner-too-large", "knn"],
  ["trees", "invalid-option", "trees"],
])("%s", async (input, code, cause) => {
  const script = fileURLToPath(new URL("oversized.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [...CAPS, script, input], { timeout: 100_000 });
  const found = JSON.parse(stdout);
  expect(found).toMatchObject({ code, message: expect.stringContaining(cause) });
  expect(found.megabytes).toBeLessThan(500);
});
