// Reading CSV, column kinds included, beside uDSV's typed read and native pandas.

import { readFileSync } from "node:fs";
import { readTable } from "propensity";
import { inferSchema, initParser } from "udsv";
import { peer, race, seconds, tabulate, timed, times } from "./measure.js";
import { open } from "./tables.js";

export const packages = ["pandas"];

export async function run() {
  const row = tabulate("Reading CSV", [
    "Table",
    "MB",
    "uDSV",
    "pandas",
    "Ours, first",
    "Ours",
    "Against uDSV",
    "Against pandas",
  ]);
  for (const name of ["Cell2Cell", "Bank", "Credit", "Hillstrom", "Telco"]) {
    const { path } = open(name);
    const bytes = readFileSync(path);
    const typedRead = () => {
      const text = new TextDecoder().decode(bytes);
      return initParser(inferSchema(text)).typedArrs(text);
    };
    const { ours, udsv, pandas } = await race(
      {
        ours: () => timed(() => readTable(bytes)),
        udsv: () => timed(typedRead),
        pandas: () => peer("read_csv", { path }),
      },
      7,
    );
    row(
      name,
      (bytes.length / 1e6).toFixed(1),
      ...[udsv.best, pandas.best, ours.first, ours.best].map(seconds),
      times(udsv.best / ours.best),
      times(pandas.best / ours.best),
    );
  }
}
