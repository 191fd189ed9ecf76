// Builds pkg/: the two WebAssembly modules, their bindings and their types.
// With --names it keeps function names for a profiler and skips the optimiser, and pkg/ counts as stale.
// Modules named after that flag are the only ones built.

import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
// Loop strength reduction hides from LLVM that an address cannot wrap, and each constant offset then costs an addition.
const flags = [
  "-Ctarget-feature=+simd128",
  "-Cllvm-args=-disable-lsr",
  ...remaps.map((remap) => `--remap-path-prefix=${remap}`),
];
const built = join(metadata.target_directory, TARGET, "release");
const staged = join(built, "pkg");
rmSync(staged, { recursive: true, force: true });
mkdirSync(staged, { recursive: true });

function buildModule(name, features) {
  const library = ["--lib", "--crate-type", "cdylib", "--release", "--locked", "--target", TARGET, ...features];
  // The hot loops ask for the inlining that they need. Elsewhere LLVM's usual amount only adds to the download.
  run("cargo", ["rustc", ...library, "--", "-Cllvm-args=-inline-threshold=75"], {
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  });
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
  // The bindings keep their instance in a closure. Inside a function they can be made afresh, so that an
  // instance which has grown or trapped is simply dropped.
  const glue = readFileSync(bound("no-modules", "propensity.js"), "utf8");
  writeFileSync(join(staged, `${name}.js`), `export function bind() {\n${glue}\nreturn wasm_bindgen;\n}\n`);
  const types = name === "propensity" ? "types" : `${name}-types`;
  writeFileSync(join(staged, `${name}.d.ts`), `export function bind(): typeof import("./${types}.js");\n`);
  copyFileSync(bound("web", "propensity.d.ts"), join(staged, `${types}.d.ts`));

  const [input, output] = [bound("no-modules", "propensity_bg.wasm"), join(staged, `${name}.wasm`)];
  if (keepNames) return copyFileSync(input, output);
  // Inlining would move the hot loops into callers that run only once, which V8 never optimises in time.
  // Functions with like names have like code, which compresses better side by side.
  const passes = [
    "-Oz",
    "--skip-pass=inlining-optimizing",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
  ];
  run(process.execPath, [join(root, "node_modules/binaryen/bin/wasm-opt"), input, ...passes, "-o", output]);
}

const MODULES = { propensity: ["--no-default-features"], workbooks: [] };
const named = process.argv.filter((name) => keepNames && Object.hasOwn(MODULES, name));
for (const name of named.length > 0 ? named : Object.keys(MODULES)) buildModule(name, MODULES[name]);
cpSync(staged, join(root, "pkg"), { recursive: true });
writeFileSync(STAMP, `${keepNames ? "unoptimised" : hash}\n`);
