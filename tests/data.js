// The public tables, which are not part of the project. Tests that need them are skipped without them.

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const folder = resolve(process.env.PROPENSITY_DATA ?? "../shared/data");

export const hasData = existsSync(folder);
export const dataPath = (name) => join(folder, name);
export const readData = (name) => readFileSync(dataPath(name));
