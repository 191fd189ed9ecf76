// Adds to dist/ what only the npm package needs: the command, its page, and declarations that suit any consumer.

import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { site } from "./build-site.js";
import { root } from "./shell.js";

const inDist = (...path) => join(root, "dist", ...path);

/** `options` are esbuild's for Node. It runs after the rest of the build. */
export async function buildPackage(options) {
  await build({ ...options, entryPoints: { command: "js/command/main.ts" }, format: "esm" });
  chmodSync(inDist("node/command.js"), 0o755);
  writeFileSync(inDist("node/element.js"), "// A server has no custom elements to define.\nexport {};\n");

  // The command serves the worker and the WebAssembly from dist/browser, and has no use for the one-file page.
  const isNeeded = (path) => !/^(propensity\.html|worker\.js|.*\.wasm)$/.test(basename(path));
  cpSync(site, inDist("site"), { recursive: true, filter: isNeeded });

  const generated = inDist("types/pkg/types.d.ts");
  if (!existsSync(generated)) return;
  rmSync(inDist("types/js/command"), { recursive: true, force: true });
  // The bindings' own declarations are private, and would make every consumer need the DOM's and the newest types.
  const types = readFileSync(generated, "utf8").replace(/^export type InitInput\b.*/ms, "");
  writeFileSync(generated, types.replace(/^.*\[Symbol\.dispose\].*\n/gm, ""));
}
