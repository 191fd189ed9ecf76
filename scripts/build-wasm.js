// Builds pkg/: the WebAssembly module, its bindings and their types.
// With --names it skips wasm-opt and keeps function names for a profiler, and pkg/ counts as stale.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ask, installDependencies, root, run } from "./shell.js";
import { hashOfSources, STAMP } from "./stamp.js";
import { TARGET, useRust, useWasmBindgen } from "./toolchain.js";

const keepNames = process.argv.includes("--names");
installDependencies();
useRust();
useWasmBindgen();

const hash = hashOfSources();
const metadata = JSON.parse(
  ask("cargo", ["metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET]),
);
const registries = new Set(
  metadata.packages.filter((crate) => crate.source).map((crate) => dirname(dirname(crate.manifest_path))),
);
// Panic messages hold source paths, which would otherwise name the builder's folders.
const remaps = [
  `${ask("rustc", ["--print", "sysroot"])}=/rust`,
  ...[...registries].map((folder) => `${folder}=/crates`),
];
const flags = ["-Ctarget-feature=+simd128", ...remaps.map((remap) => `--remap-path-prefix=${remap}`)];
run("cargo", ["rustc", "--lib", "--crate-type", "cdylib", "--release", "--locked", "--target", TARGET], {
  env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
});

const built = join(metadata.target_directory, TARGET, "release");
const bound = (style, file = "") => join(built, style, file);
for (const style of ["no-modules", "web"]) {
  run("wasm-bindgen", [
    join(built, "propensity.wasm"),
    "--target",
    style,
    "--out-dir",
    bound(style),
    "--omit-default-module-path",
  ]);
}

const pkg = join(root, "pkg");
rmSync(pkg, { recursive: true, force: true });
mkdirSync(pkg);
// The bindings keep their instance in a closure. Inside a function they can be made afresh, so that an
// instance which has grown or trapped is simply dropped.
const glue = readFileSync(bound("no-modules", "propensity.js"), "utf8");
writeFileSync(join(pkg, "bindings.js"), `export function bind() {\n${glue}\nreturn wasm_bindgen;\n}\n`);
writeFileSync(join(pkg, "bindings.d.ts"), 'export function bind(): typeof import("./types.js");\n');
copyFileSync(bound("web", "propensity.d.ts"), join(pkg, "types.d.ts"));

const [input, output] = [bound("no-modules", "propensity_bg.wasm"), join(pkg, "propensity.wasm")];
if (keepNames) {
  copyFileSync(input, output);
} else {
  // Inlining would move the hot loops into callers that run only once, which V8 never optimises in time.
  const noInlining = ["--one-caller-inline-max-function-size", "0", "--flexible-inline-max-function-size", "0"];
  run(process.execPath, [
    join(root, "node_modules/binaryen/bin/wasm-opt"),
    input,
    "-O1",
    ...noInlining,
    "--strip-debug",
    "--strip-producers",
    "-o",
    output,
  ]);
  writeFileSync(STAMP, `${hash}\n`);
}
