// `npm run bench`: installs the peers into a Python environment of their own, builds, and runs bench/.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cache, installDependencies, run } from "./shell.js";

// These run to gigabytes, so each is installed only for a run that needs it.
const suites = process.argv.slice(2);
const heavy = [
  ...(suites.length === 0 || suites.includes("sequences") ? ["torch"] : []),
  ...(process.env.PEERS?.includes("catboost") ? ["catboost"] : []),
  ...(process.env.PEERS?.includes("autogluon") ? ["autogluon.tabular[lightgbm,catboost,xgboost]"] : []),
];

if (!process.env.PROPENSITY_PYTHON) {
  const folder = join(cache, "python");
  process.env.PROPENSITY_PYTHON = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(process.env.PROPENSITY_PYTHON)) run("python3", ["-m", "venv", folder]);
  run(process.env.PROPENSITY_PYTHON, [
    "-m",
    "pip",
    "install",
    "-q",
    "--disable-pip-version-check",
    "-r",
    "bench/requirements.txt",
    ...heavy,
  ]);
}
installDependencies();
run(process.execPath, ["scripts/build.js", "--no-types"]);
run(process.execPath, ["bench/run.js", ...process.argv.slice(2)]);
