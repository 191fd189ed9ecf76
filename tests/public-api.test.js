// The page and the command are programs like any other: they use only what the package exports.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { root } from "../scripts/shell.js";

const ENTRY_POINTS = ["js/index.js", "js/charts/index.js", "js/report/index.js"];
/** The words and tables that the page shares with the report. They are held to the same rule as the page. */
const WORDS = ["js/messages/", "js/report/"];

/** What the TypeScript files of `folder` import from the project's library. */
function libraryImports(folder) {
  const files = readdirSync(posix.join(root, folder), { recursive: true }).filter((path) => path.endsWith(".ts"));
  return files.flatMap((path) => {
    const file = posix.join(folder, path.replaceAll("\\", "/"));
    const named = readFileSync(posix.join(root, file), "utf8").matchAll(/\b(?:from|import)\s*\(?"([.#][^"]+)"/g);
    return [...named]
      .map(([, module]) => ({ file, module: module[0] === "#" ? module : posix.join(posix.dirname(file), module) }))
      .filter(({ module }) => /^(js\/|pkg\/|#)/.test(module));
  });
}

test.each([
  ["the page", "www/", WORDS],
  ["the page's words", "js/messages/", WORDS],
  ["the page's tables", "js/report/", WORDS],
  ["the command", "js/command/", ["js/command/"]],
])("%s: only the public API is imported", (_, folder, own) => {
  // An entry point is itself a part of the library.
  const imports = libraryImports(folder).filter(({ file }) => !ENTRY_POINTS.includes(file.replace(/ts$/, "js")));
  expect(imports.map(({ module }) => module)).toContain("js/index.js");
  const isAllowed = (module) => [...ENTRY_POINTS, ...own].some((start) => module.startsWith(start));
  expect(imports.filter(({ module }) => !isAllowed(module))).toEqual([]);
});
