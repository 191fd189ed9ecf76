// With CI set and the data folder present, a skipped test fails the run.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { root } from "../scripts/shell.js";

const folder = mkdtempSync(join(tmpdir(), "propensity-"));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ["fails in CI with the data", { CI: "1", PROPENSITY_DATA: folder }, 1],
  ["passes in CI without the data", { CI: "1", PROPENSITY_DATA: join(folder, "absent") }, 0],
  ["passes outside CI", { CI: "", PROPENSITY_DATA: folder }, 0],
])("a run with a skipped test %s", (_, env, expected) => {
  const usual = JSON.stringify(join(root, "vitest.config.js"));
  const config = `import usual from ${usual}; export default { test: { ...usual.test, include: ["*.test.js"], globals: true } };`;
  writeFileSync(join(folder, "vitest.config.mjs"), config);
  writeFileSync(join(folder, "one.test.js"), `test("run", () => {}); test.skip("left out", () => {});`);
  const command = [join(root, "node_modules/vitest/vitest.mjs"), "run", "--root", folder];
  const { status, stderr } = spawnSync(process.execPath, command, {
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  expect([status, stderr.includes("one.test.js > left out")], stderr).toEqual([expected, expected === 1]);
});
