// What the scripts share: where things are, and how to run a program.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Tools are kept outside the checkout, so that every clone on a machine shares them. */
export const cache =
  process.env.PROPENSITY_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "propensity");

/** Runs a program in the project's folder, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const shell = process.platform === "win32" && /^np[mx]$/.test(program);
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", shell, ...options });
  if (status !== 0) fail(`${program} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function ask(program, args, options = {}) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  return status === 0 ? stdout.trim() : undefined;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Installs the npm dependencies, unless those of this lockfile are there already. */
export function installDependencies() {
  const lock = readFileSync(join(root, "package-lock.json"), "utf8");
  const installed = join(root, "node_modules", ".installed-lock");
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return;
  run("npm", ["ci", "--ignore-scripts"]);
  writeFileSync(installed, lock);
}
