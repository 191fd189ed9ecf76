// Tells whether pkg/ was built from the Rust sources and build settings that are here now.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

export const STAMP = join(root, "pkg", "sources.sha256");

export function hashOfSources() {
  const sources = readdirSync(join(root, "src"), { recursive: true }).filter((path) => path.endsWith(".rs"));
  const paths = [
    "Cargo.toml",
    "Cargo.lock",
    "scripts/build-wasm.js",
    ...sources.map((path) => `src/${path.replaceAll("\\", "/")}`),
  ];
  const hash = createHash("sha256");
  // A checkout on Windows may have other line ends.
  for (const path of paths.sort())
    hash.update(`${path}\0${readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n")}\0`);
  return hash.digest("hex");
}

export function isStale() {
  return !existsSync(STAMP) || readFileSync(STAMP, "utf8").trim() !== hashOfSources();
}
