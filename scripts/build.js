// Builds dist/, the npm package, and site/, the page, from js/, www/ and pkg/. It needs no Rust.

import { copyFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { buildPackage } from "./build-package.js";
import { buildSite } from "./build-site.js";
import { root, run } from "./shell.js";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

/** Imports a style sheet as its minified text, for the element to adopt. */
const styleSheets = {
  name: "style-sheets",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    }),
};

const common = { absWorkingDir: root, bundle: true, target: "es2022", logLevel: "warning", plugins: [styleSheets] };
const entryPoints = { index: "js/index.ts", charts: "js/charts/index.ts", report: "js/report/index.ts" };
const forPlatform = (name) => ({
  ...common,
  platform: name,
  alias: { "#platform": `./js/platform/${name}.ts` },
  outdir: join(dist, name),
});

// The worker is one classic script, which is the only kind that can also be started from a blob on file://.
await build({
  ...forPlatform("browser"),
  entryPoints: { worker: "js/platform/browser-worker.ts" },
  format: "iife",
  minify: true,
});
const define = { WORKER_SOURCE: JSON.stringify(readFileSync(join(dist, "browser/worker.js"), "utf8")) };
const browser = { ...forPlatform("browser"), format: "esm", define };
await build({ ...browser, entryPoints: { ...entryPoints, element: "www/element.ts" }, splitting: true });
await build({
  ...forPlatform("node"),
  entryPoints: { ...entryPoints, worker: "js/platform/node-worker.ts" },
  format: "esm",
  splitting: true,
});
for (const file of ["propensity.wasm", "workbooks.wasm"])
  copyFileSync(join(root, "pkg", file), join(dist, "browser", file));
await buildSite(browser);

if (!process.argv.includes("--no-types")) {
  run(process.execPath, [
    join(root, "node_modules/typescript/bin/tsc"),
    "--declaration",
    "--emitDeclarationOnly",
    "--noEmit",
    "false",
    "--outDir",
    join(dist, "types"),
  ]);
  cpSync(join(root, "pkg/types.d.ts"), join(dist, "types/pkg/types.d.ts"));
}
await buildPackage(forPlatform("node"));
