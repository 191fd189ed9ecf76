// With no date given, the SQL tells it from the table as `score` does, on every engine.

import { fit, readTable } from "propensity";
import { expect, test } from "vitest";
import { exported, LATER, TODAY } from "./dated.js";
import { isoDay } from "./generate.js";
import { check, toCsv } from "./sql.js";

const learn = async (columns, options) =>
  fit(await readTable(exported(columns, TODAY)), { target: "churn", learner: "logistic", ...options });

export function testDates(engine) {
  test.each([
    ["activity", { last_order: "activity", contract_end: "expiry" }],
    ["sign_ups", { joined: "signUp" }],
    ["stamp", { export_date: "stamp", last_order: "activity" }],
    ["births", { born: "birth" }],
  ])("next month's date is told from %s", async (name, columns) => {
    const rows = exported(columns, LATER, 300);
    rows[3][Object.keys(columns).at(-1)] = isoDay(LATER + 200);
    await engine.load(`dated_${name}`, toCsv(rows), name !== "activity");
    await check(engine, await learn(columns), `dated_${name}`, toCsv(rows));
  });

  test("the query fails where the date cannot be told", async () => {
    const columns = { contract_end: "expiry" };
    const model = await learn(columns, { asOf: isoDay(TODAY) });
    const [same, later] = [TODAY, LATER].map((day) => toCsv(exported(columns, day, 300)));
    await engine.load("dated_same", same, true);
    await engine.load("dated_later", later, true);
    await check(engine, model, "dated_same", same);
    const sql = await model.toSql({ dialect: engine.dialect, table: "dated_later" });
    await expect(async () => engine.query(sql)).rejects.toThrow(/cannot tell the date/);
  });
}
