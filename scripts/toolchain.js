// Finds or installs what building and testing need beyond Node.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ask, cache, fail, root, run } from "./shell.js";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const RUFF = "0.17.8";

function hasTarget() {
  const folder = ask("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

function putOnPath(folder) {
  process.env.PATH = join(folder, "bin") + delimiter + process.env.PATH;
}

/** Puts a Rust with the WebAssembly target on PATH: the one there, with rustup's help if need be, or conda-forge's. */
export function useRust() {
  if (hasTarget()) return;
  const folder = join(cache, `rust-${CONDA_RUST}`);
  if (!existsSync(join(folder, "bin", "cargo"))) {
    if (ask("rustup", ["target", "add", TARGET], { timeout: 120_000 }) !== undefined && hasTarget()) return;
    if (!ask("micromamba", ["--version"]))
      fail(
        "Building needs Rust with the WebAssembly target. Install rustup (https://rustup.rs) or micromamba, then try again.",
      );
    run("micromamba", [
      "create",
      "-y",
      "-q",
      "-p",
      folder,
      "-c",
      "conda-forge",
      `rust=${CONDA_RUST}`,
      `rust-std-${TARGET}=${CONDA_RUST}`,
    ]);
  }
  putOnPath(folder);
}

/** Puts on PATH the wasm-bindgen command whose version is the crate's, as it must be. */
export function useWasmBindgen() {
  const [, version] = readFileSync(join(root, "Cargo.lock"), "utf8").match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  const folder = join(cache, `wasm-bindgen-${version}`);
  putOnPath(folder);
  if (ask("wasm-bindgen", ["--version"]) === `wasm-bindgen ${version}`) return;
  // An unoptimised build takes a third of the time, and the tool runs for only a moment.
  run("cargo", [
    "install",
    "wasm-bindgen-cli",
    "--version",
    version,
    "--bin",
    "wasm-bindgen",
    "--debug",
    "--root",
    folder,
  ]);
}

function onPath(names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

/** The path of a program: `setting` if it is set, else the first of `names` on PATH, after installing Debian's `packages` if need be. */
export function useProgram(setting, names, packages) {
  if (!process.env[setting] && !onPath(names)) {
    if (!onPath(["apt-get"])) fail(`The tests need ${names[0]}. Install it, or set ${setting} to its path.`);
    const apt = (...args) => (process.getuid() === 0 ? run("apt-get", args) : run("sudo", ["apt-get", ...args]));
    apt("update", "-q");
    apt("install", "-y", "-q", "--no-install-recommends", ...packages);
  }
  process.env[setting] ??= onPath(names);
  return process.env[setting];
}

export function useChromium() {
  return useProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"], ["chromium", "fonts-liberation"]);
}

export function useFirefox() {
  return useProgram("FIREFOX", ["firefox-esr", "firefox"], ["firefox-esr"]);
}

/** The path of ruff, in a Python environment of its own. */
export function useRuff() {
  const folder = join(cache, `ruff-${RUFF}`);
  const program = (name) => join(folder, process.platform === "win32" ? "Scripts" : "bin", name);
  if (!ask(program("ruff"), ["--version"])) {
    run(useProgram("PYTHON", ["python3"], ["python3-venv"]), ["-m", "venv", folder]);
    run(program("pip"), ["install", "-q", "--disable-pip-version-check", `ruff==${RUFF}`]);
  }
  return program("ruff");
}
