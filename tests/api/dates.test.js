// The date of the data: one rule in training and scoring, which goes by evidence or asks.

import { fit, loadModel, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, expectError, mean } from "../check.js";
import { exported, LATER, TODAY } from "../dated.js";
import { isoDay } from "../generate.js";

const learn = async (rows, options) => fit(await readTable(rows), { target: "churn", learner: "additive", ...options });
const score = async (model, rows, options) => model.score(await readTable(rows), options);
const daysOff = (date, day) => Math.abs(Date.parse(date) - Date.parse(isoDay(day))) / 864e5;

test.each([
  [{ last_order: "activity", contract_end: "expiry", born: "birth" }, 0],
  [{ a: "activity", b: "expiry", c: "birth" }, 0],
  [{ joined: "signUp", renewal_date: "expiry" }, 3],
  [{ a: "signUp", b: "expiry" }, 3],
  [{ date: "signUp" }, 3],
  [{ start_date: "booking", last_login: "activity" }, 0],
  [{ export_date: "stamp", contract_end: "expiry" }, 0],
])("%o shows the date, this month and next", async (columns, tolerance) => {
  const model = await loadModel(await (await learn(exported(columns, TODAY))).save());
  expect(daysOff(model.info.question.asOf, TODAY)).toBeLessThanOrEqual(tolerance);
  const rows = exported(columns, LATER);
  const scores = await score(model, rows);
  expect(daysOff(scores.asOf, LATER)).toBeLessThanOrEqual(tolerance);
  expect(mean(scores.probability)).toBeCloseTo(mean(rows.map(({ churn }) => Number(churn))), 1);
  expect(codes(scores)).toEqual([]);
});

describe("with a last order", async () => {
  const columns = { last_order: "activity", born: "birth" };
  const model = await learn(exported(columns, TODAY));
  const rows = exported(columns, LATER);

  test("strays do not move the date, alone, together or scattered", async () => {
    for (const stray of [
      (at) => at === 0 && LATER + 70,
      (at) => at < 40 && LATER + 300,
      (at) => at < 60 && LATER + 9 + 3 * at,
    ]) {
      const spoilt = rows.map((row, at) => (stray(at) ? { ...row, last_order: isoDay(stray(at)) } : row));
      expect((await score(model, spoilt)).asOf).toBe(isoDay(LATER));
    }
  });

  test("a date that is given stands, and then no row depends on another", async () => {
    const asOf = isoDay(LATER + 5);
    const [all, one] = [await score(model, rows, { asOf }), await score(model, [rows[7]], { asOf })];
    expect([all.asOf, one.probability[0]]).toEqual([asOf, all.probability[7]]);
    expect((await score(model, rows, { asOf: "latest" })).asOf).toBe(isoDay(LATER));
  });

  test("an older table to test on needs its own date", async () => {
    const [table, older] = await Promise.all([LATER, TODAY].map((day) => readTable(exported(columns, day))));
    const tested = (asOf) =>
      train(table, { target: "churn", learners: ["logistic"], validation: { table: older, asOf } });
    await expectError(tested(), "needs-date", "validation.asOf");
    expect((await tested(isoDay(TODAY))).report.evaluation.ece).toBeLessThan(0.05);
  });

  test("too few rows, or only dormant customers, cannot tell it", async () => {
    await expect(score(model, rows.slice(0, 2))).rejects.toMatchObject({ code: "needs-date", option: "asOf" });
    const dormant = rows.filter(({ last_order }) => last_order < isoDay(TODAY - 20));
    await expectError(score(model, dormant), "needs-date", "last_order");
  });
});

describe("with no column that shows it", () => {
  test.each(["expiry", "longExpiry"])(
    "an %s needs the date, in training and once the file has moved on",
    async (kind) => {
      const [rows, later] = [TODAY, LATER].map((day) => exported({ contract_end: kind }, day));
      const table = await readTable(rows);
      expect((await table.overview()).asOf).toEqual({ date: null, column: "contract_end", needed: true });
      await expectError(train(table, { target: "churn" }), "needs-date", "asOf");
      const model = await learn(rows, { asOf: isoDay(TODAY) });
      expect((await score(model, rows)).asOf).toBe(isoDay(TODAY));
      await expectError(score(model, later), "needs-date", "contract_end");
    },
  );

  test("a birth date does not, and the true date given later does no harm", async () => {
    const model = await learn(exported({ born: "birth" }, TODAY));
    const rows = exported({ born: "birth" }, LATER);
    expect(model.info.question.asOf).toBeNull();
    const { probability } = await score(model, rows, { asOf: isoDay(LATER) });
    expect(probability).toEqual((await score(model, rows)).probability);
    expect(mean(probability)).toBeCloseTo(mean(rows.map(({ churn }) => Number(churn))), 1);
  });
});
