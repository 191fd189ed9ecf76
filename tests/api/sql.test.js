// The exported SQL on real DuckDB, and what cannot be exported.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { fit, fromEvents, readTable, train } from "propensity";
import { afterAll, expect, test } from "vitest";
import { hasData, readData } from "../data.js";
import { customers, orderedLog } from "../generate.js";
import { check, testEngine } from "../sql.js";
import { testDates } from "../sql-dates.js";

const folder = mkdtempSync(join(tmpdir(), "propensity-sql-"));
const database = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
const connection = await database.connect();
afterAll(() => {
  connection.closeSync();
  rmSync(folder, { recursive: true });
});

const duckdb = {
  dialect: "duckdb",
  schema: "main",
  async load(name, csv, typed) {
    const path = join(folder, "table.csv");
    writeFileSync(path, csv);
    const source = `read_csv($1, header = true, all_varchar = ${!typed})`;
    await connection.run(`CREATE TABLE "${name.replaceAll('"', '""')}" AS FROM ${source}`, [path]);
  },
  async query(sql) {
    const result = await connection.runAndReadAll(sql);
    return { columns: result.columnNames(), rows: result.getRowsJson() };
  },
};

testEngine(duckdb);
testDates(duckdb);

test.skipIf(!hasData)("Telco's default model agrees", async () => {
  const whole = readData("Telco-Customer-Churn.csv").toString();
  const { model } = await train(await readTable(whole), { target: "Churn" });
  // More than one of DuckDB's batches, with some of the charges that are a space.
  const csv = whole.split("\n").slice(0, 2200).join("\n");
  await duckdb.load("telco", csv, true);
  await check(duckdb, model, "telco", csv);
});

const small = await readTable(customers(200).rows);
const where = { dialect: "duckdb", table: "customers" };

test.each([
  ["naive-bayes", "naive-bayes"],
  ["knn", "knn"],
  [{ kind: "svm", kernel: "rbf" }, "radial-svm"],
])("%j says that it cannot be exported", async (learner, value) => {
  const model = await fit(small, { target: "churn", learner });
  await expect(model.toSql(where)).rejects.toMatchObject({ code: "cannot-export", value });
});

test("a model of sequences says that it cannot be exported", async () => {
  const table = await fromEvents({
    logs: [{ table: await readTable(orderedLog(100)), customer: "customer_id", date: "time" }],
    asOf: "2024-03-31",
    churn: { rule: "inactive", days: 30 },
  });
  const model = await fit(table, { target: "churned", learner: { kind: "lstm", epochs: 1 } });
  await expect(model.toSql(where)).rejects.toMatchObject({ code: "cannot-export", value: "sequences" });
});

test.each([
  [{ dialect: "oracle" }, "invalid-option", "dialect"],
  [{ table: undefined }, "missing-option", "table"],
  [{ table: [] }, "invalid-option", "table"],
  [{ column: "" }, "invalid-option", "column"],
  [{ asOf: "soon" }, "invalid-option", "asOf"],
  [{ schema: "crm" }, "unknown-option", "schema"],
])("%j is refused by name", async (change, code, option) => {
  const model = await fit(small, { target: "churn", learner: "logistic" });
  await expect(model.toSql({ ...where, ...change })).rejects.toMatchObject({ code, option });
});
