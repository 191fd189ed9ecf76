// JavaScript peers too large to be dependencies of the project. They are installed on first use, outside the checkout.

import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { cache, run } from "../scripts/shell.js";

const folder = join(cache, "peers");

const VERSIONS = {
  "@tensorflow/tfjs": "4.22.0",
  "@tensorflow/tfjs-backend-wasm": "4.22.0",
  "ml-xgboost": "1.1.2",
  "ydf-training": "0.0.1",
};

export function optionalPeer(name) {
  if (!existsSync(join(folder, "node_modules", name))) {
    mkdirSync(folder, { recursive: true });
    run("npm", ["install", "--silent", "--ignore-scripts", "--prefix", folder, `${name}@${VERSIONS[name]}`]);
  }
  return createRequire(join(folder, "index.js"))(name);
}
