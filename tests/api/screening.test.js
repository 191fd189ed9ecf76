// The outcome that is suggested, and what training leaves out or keeps together.

import { fromEvents, loadModel, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, without } from "../check.js";
import { hasData, readData } from "../data.js";
import { isoDay } from "../generate.js";

/** A repeatable number from 0 to 1. */
const noise = (at) => Math.abs(Math.sin(at + 1) * 43758.5453) % 1;
const QUICK = { target: "churn", learners: ["logistic"] };

test("a leak is left out, and keep brings it back", async () => {
  const rows = Array.from({ length: 600 }, (_, at) => {
    const churn = noise(at) < 0.3;
    return { usage: noise(at + 1000), reason: churn && at % 2 ? "Price" : null, churn };
  });
  const table = await readTable(rows);
  expect((await train(table, QUICK)).report.excluded).toEqual([{ column: "reason", code: "leak" }]);
  expect((await train(table, { ...QUICK, keep: ["reason"] })).report.used).toContain("reason");
});

test("customers who repeat over snapshots are tested on the latest ones", async () => {
  const rows = Array.from({ length: 800 }, (_, at) => ({
    customer_id: `C${at % 200}`,
    month: `2024-0${1 + Math.floor(at / 200)}-01`,
    usage: noise(at + 1000),
    churn: noise(at) < 0.3,
  }));
  const { report } = await train(await readTable(rows), QUICK);
  expect(report.validation).toMatchObject({ method: "time", time: "month", testedFrom: "2024-04-01" });
  expect(report.used).toEqual(["usage"]);
  const { columns } = await (await readTable(rows)).overview();
  expect(columns.map(({ role }) => role)).toEqual(["customer", "snapshot", "input", "outcome"]);
});

describe.skipIf(!hasData)("public files", () => {
  const DRIFT = "drift-along-rows";

  test.each([
    ["telecom_churn.csv", "churn", "1.000000", true, ["suspicious-value"]],
    ["Telco-Customer-Churn.csv", "Churn", "Yes", true, []],
    ["coil2000/caravan-insurance-challenge.csv", "CARAVAN", "1", false, []],
    ["coil2000/ticdata2000.txt", "Column 86", "1", false, []],
    ["bank-full.csv", "y", "yes", true, [DRIFT]],
    ["cell2celltrain.csv", "Churn", "Yes", true, [DRIFT]],
    ["UCI_Credit_Card.csv", "default.payment.next.month", "1", true, []],
    ["hillstrom.csv", "visit", "1", false, ["leak-filled", "leak-filled"]],
    ["BankChurners.csv", "Attrition_Flag", "Attrited Customer", true, ["leak", "leak", DRIFT]],
    ["messy/gbk_logindata.csv", "是否付费", "是", true, []],
    ["messy/cp1252_ClientesBanco.csv", "Categoria", "Cancelado", true, [DRIFT]],
    ["messy/semicolon_decimalcomma_Verizon.csv", "churn", "1", true, ["copied-rows"]],
  ])("%s", async (file, target, hit, confident, notices) => {
    const overview = await (await readTable(readData(file))).overview();
    expect(overview).toMatchObject({ target, confident });
    expect(overview.values.filter((level) => level.hit).map(({ value }) => value)).toEqual([hit]);
    expect(codes(overview)).toEqual(notices);
  });

  test("a guess by position is not confident", async () => {
    const table = await readTable(readData("messy/titlerows_UniversalBank.xls"));
    expect((await table.overview()).confident).toBe(false);
    expect(codes(await table.overview({ target: "Personal Loan" }))).toEqual([]);
  });

  test.each([
    ["BankChurners.csv", "Attrition_Flag", ["CLIENTNUM: id", "Naive_Baye: leak", "Naive_Baye: leak"]],
    ["hillstrom.csv", "visit", ["conversion: leak", "spend: leak"]],
  ])("training on %s leaves out what it must", async (file, target, expected) => {
    const { report } = await train(await readTable(readData(file)), { ...QUICK, target });
    expect(report.excluded.map(({ column, code }) => `${column.slice(0, 10)}: ${code}`)).toEqual(expected);
  });

  test("copies do not raise the Verizon file's AUC", async () => {
    const table = await readTable(readData("messy/semicolon_decimalcomma_Verizon.csv"));
    const distinct = new Map((await table.rows()).map((row) => [JSON.stringify(row), row]));
    const auc = async (source) => (await train(source, { target: "churn" })).report.evaluation.auc;
    expect(await auc(table)).toBeLessThan((await auc(await readTable([...distinct.values()]))) + 0.015);
  });
});

test("only the eligible are learnt from, and the model keeps who they are", async () => {
  const rows = Array.from({ length: 900 }, (_, at) => ({
    usage: noise(at + 1000),
    age: 10 + (at % 30),
    churn: noise(at) < 0.3,
  }));
  const [table, where] = [await readTable(rows), { age: { atLeast: 20 } }];
  const { model, report, scores } = await train(table, { ...QUICK, where });
  expect([report.evaluation.rows, scores.rank.length]).toEqual([600, 900]);
  expect((await loadModel(await model.save())).info.question).toMatchObject({ where, goal: "keep" });
  await expect(train(table, { ...QUICK, where: { age: 99 } })).rejects.toMatchObject({ code: "nobody-eligible" });
});

test("a value that fewer than five customers share is in no model, however many rows have it", async () => {
  const rows = Array.from({ length: 1200 }, (_, at) => {
    const who = at % 150;
    const employer = who < 4 ? "Tiny Firm" : `Large Firm ${who % 3}`;
    return {
      customer_id: `C${who}`,
      email: `p${who}@example.org`,
      employer,
      usage: noise(at + 1000),
      churn: noise(at) < 0.3,
    };
  });
  const { model, report } = await train(await readTable(rows), QUICK);
  const sql = await model.toSql({ dialect: "duckdb", table: "t" });
  const text = [Buffer.from(await model.save()).toString(), JSON.stringify(report), sql].join();
  expect(text).toContain("Large Firm");
  expect(text).not.toMatch(/tiny firm|example\.org/i);
});

test("an attribute that has seen the end of the log is left out, and an honest one stays", async () => {
  const customers = Array.from({ length: 600 }, (_, who) => {
    const [gap, end] = [8 + 20 * noise(who), 200 + 400 * noise(who + 5000)];
    const days = Array.from({ length: 60 }, (_, order) => (order + noise(61 * who + order)) * gap).filter(
      (day) => day < Math.min(end, 400),
    );
    return { id: `C${who}`, days, usual_gap: gap, lifetime_orders: days.length + (who % 2) };
  });
  const log = await readTable(customers.flatMap(({ id, days }) => days.map((day) => ({ id, date: isoDay(day) }))));
  const table = await fromEvents({
    logs: [{ table: log, customer: "id", date: "date" }],
    customers: { table: await readTable(without(customers, "days")), customer: "id" },
    churn: { rule: "inactive", days: 90 },
  });
  const { notices } = await table.overview();
  expect(notices).toMatchObject([{ code: "leak-later", column: "lifetime_orders" }]);
});
