// The real tables that benchmarks use, from the folder named by PROPENSITY_DATA.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readTable } from "propensity";

export const folder = resolve(process.env.PROPENSITY_DATA ?? "../shared/data");

/** `ids` are found by Propensity itself, and are removed by hand for the peers. */
export const TABLES = {
  Telecom: { file: "telecom_churn.csv", target: "churn", positive: 1, ids: ["subscriberID"], ignore: [] },
  Telco: { file: "Telco-Customer-Churn.csv", target: "Churn", positive: "Yes", ids: ["customerID"], ignore: [] },
  CoIL: {
    file: "coil2000/caravan-insurance-challenge.csv",
    target: "CARAVAN",
    positive: 1,
    ids: [],
    ignore: ["ORIGIN"],
  },
  Bank: { file: "bank-full.csv", target: "y", positive: "yes", ids: [], ignore: ["duration"] },
  Cell2Cell: { file: "cell2celltrain.csv", target: "Churn", positive: "Yes", ids: ["CustomerID"], ignore: [] },
  Credit: { file: "UCI_Credit_Card.csv", target: "default.payment.next.month", positive: 1, ids: ["ID"], ignore: [] },
  Hillstrom: { file: "hillstrom.csv", target: "visit", positive: 1, ids: [], ignore: ["conversion", "spend"] },
};

/** A table's description, with its path and its lines. None of these files has a line break inside a cell. */
export function open(name) {
  const path = join(folder, TABLES[name].file);
  const [header, ...lines] = readFileSync(path, "utf8").trim().split(/\r?\n/);
  return { ...TABLES[name], name, path, header, lines };
}

/** The rows whose position passes `keep`, as a table. */
export function rowsOf({ header, lines }, keep = () => true) {
  return readTable([header, ...lines.filter((line, row) => keep(row, line))].join("\n"));
}

/** Row i is a test row of fold i mod 3. */
export async function foldOf(source, fold) {
  const test = await rowsOf(source, (row) => row % 3 === fold);
  return { train: await rowsOf(source, (row) => row % 3 !== fold), test, labels: await labelsOf(source, test) };
}

export async function labelsOf({ target, positive }, table) {
  return (await table.rows()).map((row) => row[target] === positive);
}

/** What the peers need to load the same table. */
export function forPeers({ path, target, positive, ids, ignore }) {
  return { path, target, positive, drop: [...ids, ...ignore] };
}
