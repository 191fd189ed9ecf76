// Builds site/: a folder for any static host, and in it the same page as one file.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "./shell.js";

export const site = join(root, "site");

const read = (path) => readFileSync(join(root, path));
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The minifier leaves templates as they are, and the indentation of their markup means nothing. */
const withoutIndentation = {
  name: "without-indentation",
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/]www[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/\n +/g, "\n"),
      loader: "ts",
    })),
};

function writePage(name, policy, head) {
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}; base-uri 'none'; form-action 'none'">`;
  const page = String(read("www/page/index.html")).replace("<!-- head -->", () => [meta, ...head].join("\n    "));
  writeFileSync(join(site, name), page);
}

/** `options` are esbuild's for a browser. It takes the worker and the module from dist/. */
export async function buildSite(options) {
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site);
  const small = { ...options, minify: true, charset: "utf8", plugins: [...options.plugins, withoutIndentation] };

  for (const path of [
    "dist/browser/worker.js",
    "pkg/propensity.wasm",
    "pkg/workbooks.wasm",
    "www/page/page.css",
    "www/page/icon.svg",
  ])
    copyFileSync(join(root, path), join(site, basename(path)));
  // The hosted page's own policy forbids a worker from a blob, so it need not carry one.
  await build({
    ...small,
    entryPoints: { page: "www/page/hosted.ts" },
    outdir: site,
    splitting: true,
    define: { WORKER_SOURCE: '""' },
  });
  writePage("index.html", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'", [
    '<link rel="icon" href="icon.svg">',
    '<link rel="stylesheet" href="page.css">',
    '<script type="module" src="page.js"></script>',
  ]);

  // A browser hashes an inline block after turning its line ends into LF.
  const style = String(read("www/page/page.css")).replaceAll("\r\n", "\n");
  const script = (await build({ ...small, entryPoints: ["www/page/offline.ts"], write: false })).outputFiles[0].text;
  const policy = `default-src 'none'; script-src ${hashOf(script)} 'wasm-unsafe-eval'; style-src ${hashOf(style)}; worker-src blob:; img-src data:`;
  writePage("propensity.html", policy, [
    `<link rel="icon" href="data:image/svg+xml;base64,${read("www/page/icon.svg").toString("base64")}">`,
    `<style>${style}</style>`,
    ...["propensity", "workbooks"].map(
      (name) =>
        `<script type="text/plain" id="${name}">${gzipSync(read(`pkg/${name}.wasm`)).toString("base64")}</script>`,
    ),
    `<script type="module">${script}</script>`,
  ]);
}
