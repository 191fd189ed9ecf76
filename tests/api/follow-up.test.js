// Outcomes as businesses have them, against counts made here.

import { fit, followUp, readTable } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, expectError, mean, sum, without } from "../check.js";
import { isoDay } from "../generate.js";
import { csvOf, model, people, scoresOf } from "../lists.js";
import { workbookOf } from "../workbook.js";

const rows = people(900, (at) => String(1001 + at), 2);
const byId = new Map(rows.map((row) => [row.customer_id, row]));
const scores = await scoresOf(rows);
const OPTIONS = { top: 400, control: 0.25 };
const list = await scores.toCsv(OPTIONS);
const listed = (await scores.rows(OPTIONS)).map((row) => ({
  ...row,
  isHit: byId.get(row.customer_id).churn === "Yes",
}));
const hits = rows.filter(({ churn }) => churn === "Yes");
const isHit = (row) => row.churn === "Yes";

/** Everyone on the list is counted once, and as what they were. */
function expectTruth({ matched, observed, comparison }) {
  const count = (some) => ({ customers: some.length, hits: some.filter((row) => row.isHit).length });
  expect(matched).toBe(400);
  expect(observed).toMatchObject(count(listed));
  expect(comparison.control).toMatchObject(count(listed.filter(({ group }) => group === "control")));
}

const file = (header, some, cellsOf) => csvOf([...(header ? [header] : []), ...some.map(cellsOf)]);
const column = (name, yes, no) => file(["customer_id", name], rows, (row) => [row.customer_id, isHit(row) ? yes : no]);

test("most of this list are hits, so the rarer value is the wrong one", () =>
  expect(mean(listed.map((row) => Number(row.isHit)))).toBeGreaterThan(0.55));

test.each([
  ["yes and no", column("churn", "Yes", "No")],
  ["ones and zeros", column("done", 1, 0)],
  ["words", column("status", "Cancelled", "Active")],
  ["blank for no", column("responded", "x", "")],
  ["a date for yes", column("closed", "2024-05-01", "")],
  ["an amount", column("spend", 19.99, 0)],
  ["responders only", file(["Customer", "responded"], hits, (row) => [row.customer_id, "Yes"])],
  [
    "responders, with their details",
    file(["Request ID", "Account", "Name"], hits, (row, at) => [1001 + at, row.customer_id, `Name ${at}`]),
  ],
  ["bare IDs", file(null, hits, (row) => [`${row.customer_id}.0`])],
  ["bare addresses", file(null, hits, (row) => [row.email.toUpperCase()])],
  [
    "every row twice",
    file(["customer_id", "churn"], [...rows, ...rows], (row, at) => [row.customer_id, at < 900 ? row.churn : "No"]),
  ],
  [
    "two sheets",
    workbookOf({
      May: hits.slice(0, 90).map((row) => [row.customer_id]),
      June: hits.slice(90).map((row) => [row.customer_id]),
    }),
  ],
  [
    "a sheet for each value",
    workbookOf({
      Gone: [["id", "churn"], ...hits.map((row) => [row.customer_id, "Yes"])],
      Here: [["id", "churn"], ...rows.filter((row) => !isHit(row)).map((row) => [row.customer_id, "No"])],
    }),
  ],
])("%s need no options", async (_, outcomes) => {
  expectTruth(await followUp(list, outcomes));
  expectTruth(await followUp(list, await readTable(outcomes), { id: "customer_id" }));
});

test.each([
  ["a header alone", "customer_id,responded\n"],
  ["no rows", []],
  ["no for everyone", column("churn", "No", "No")],
  ["blank for everyone", column("churn", "", "")],
  ["only others", "customer_id\n7001\n7002\n"],
])("nobody at all: %s", async (_, outcomes) => {
  const { matched, observed, evaluation } = await followUp(list, outcomes, { model });
  expect([matched, observed.hits, evaluation]).toEqual([400, 0, null]);
});

describe("the hit", () => {
  test("is the model's, or is asked for", async () => {
    const graded = rows.map((row) => ({ ...without([row], "churn")[0], status: isHit(row) ? "Bad" : "Good" }));
    const grader = await fit(await readTable(graded), { target: "status", positive: "Bad", learner: "logistic" });
    expectTruth(await followUp(list, graded, { model: grader }));
    expectTruth(await followUp(list, graded, { target: "status", positive: "bad" }));
    await expectError(followUp(list, graded, { target: "status", positive: "Ugly" }), "unknown-positive", "Ugly");
    for (const outcomes of [column("status", "Bad", "Good"), column("status", 2, 1), column("status", "A", "B")])
      await expect(followUp(list, outcomes, { target: "status", model })).rejects.toMatchObject({
        code: "needs-positive",
        option: "positive",
      });
  });

  test("follows the column's name, and is asked for where the list would have worked backwards", async () => {
    expectTruth(await followUp(list, column("is_active", "No", "Yes"), { target: "is_active" }));
    await expectError(followUp(list, column("flag", "No", "Yes"), { target: "flag" }), "needs-positive");
    expectTruth(await followUp(list, column("flag", "No", "Yes"), { target: "flag", positive: "No" }));
    const stayers = file(
      null,
      rows.filter((row) => !isHit(row)),
      (row) => [row.customer_id],
    );
    await expectError(followUp(list, stayers), "needs-absent");
    expectTruth(await followUp(list, stayers, { absent: "hit" }));
  });

  test("is not being in a file that has everyone, or on a sheet of those who did not respond", async () => {
    await expectError(followUp(list, without(rows, "churn", "risk")), "needs-outcome");
    const ids = (some) => some.map((row) => [row.customer_id]);
    const sheets = workbookOf({
      Responded: ids(hits),
      "No response": ids(rows.filter((row) => !isHit(row)).slice(0, 99)),
    });
    await expectError(followUp(list, sheets), "needs-sheets");
    expectTruth(await followUp(list, sheets, { sheets: ["Responded"] }));
  });
});

test("dated orders count within their window, net of refunds", async () => {
  const spend = (row) => 20 + (row.customer_id % 7);
  const orders = rows.flatMap((row, at) => [
    [row.customer_id, isoDay(at % 50), 99],
    ...(isHit(row)
      ? [
          [row.customer_id, "2024-03-01", 5],
          [row.customer_id, "2024-03-31T18:00:00", spend(row) - 5],
        ]
      : []),
    ...(!isHit(row) && at % 9 === 0
      ? [
          [row.customer_id, "2024-03-05", 30.1],
          [row.customer_id, "2024-03-09", -30.1],
        ]
      : []),
  ]);
  const outcomes = csvOf([["customer_id", "date", "amount"], ...orders]);
  const found = await followUp(list, outcomes, { from: "2024-03-01", to: "2024-03-31" });
  expectTruth(found);
  const amounts = (name) => listed.filter(({ group }) => group === name).map((row) => (row.isHit ? spend(row) : 0));
  const variance = (values) =>
    sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1) / values.length;
  const [contacted, control] = [amounts("contact"), amounts("control")];
  expect(found.amounts.total).toBeCloseTo(sum(contacted) + sum(control), 6);
  expect(found.amounts.comparison.high).toBeCloseTo(
    mean(contacted) - mean(control) + 1.959964 * Math.sqrt(variance(contacted) + variance(control)),
    4,
  );
  expect(codes(await followUp(list, outcomes))).toContain("no-window");
  await expectError(followUp(list, column("churn", "Yes", "No"), { from: "2024-03-01" }), "needs-outcome-date");
});

test("the orders of those who stayed are not taken for hits", async () => {
  const orders = file(
    ["customer_id", "amount"],
    rows.filter((row) => !isHit(row)),
    (row, at) => [row.customer_id, 20 + at],
  );
  await expectError(followUp(list, orders), "needs-absent");
  expectTruth(await followUp(list, orders, { absent: "hit" }));
});

test("a date of leaving counts within its window", async () => {
  const left = (row, at) => (isHit(row) ? "2024-05-20" : at % 4 ? "" : "2024-09-01");
  const outcomes = file(["customer_id", "cancelled_on"], rows, (row, at) => [row.customer_id, left(row, at)]);
  expectTruth(await followUp(list, outcomes, { target: "cancelled_on", to: "2024-06-30" }));
});

test("row numbers are never joined to IDs", async () => {
  const numbered = people(300, (at) => String(300 - at));
  const outcomes = without(numbered, "email", "phone");
  const anonymous = await (await scoresOf(without(outcomes, "customer_id"))).toCsv({ id: false });
  for (const options of [{}, { id: "row", outcomeId: "customer_id" }, { id: "rank", outcomeId: "customer_id" }])
    await expectError(followUp(anonymous, outcomes, { ...options, target: "churn" }), "row-numbers");
  const indexed = outcomes.map(({ churn }, at) => ({ index: at + 1, churn }));
  await expectError(followUp(await (await scoresOf(numbered)).toCsv(), indexed, { outcomeId: "index" }), "row-numbers");
});

test("a list in the order of value is judged in that order", async () => {
  const valued = await scoresOf(rows.map((row, at) => ({ ...row, spend: (at * 37) % 500 })));
  const options = { top: 400, value: "spend" };
  const top = (await valued.rows(options)).slice(0, 40).map((row) => byId.get(row.customer_id));
  const { evaluation } = await followUp(await valued.toCsv(options), rows, { model });
  expect(evaluation.depths.find(({ customers }) => customers === 40).hits).toBe(top.filter(isHit).length);
});

test("IDs that count up under a bare name are joined to another export of the same table", async () => {
  const counted = people(300).map(({ risk, churn }, at) => ({ ID: at + 1, risk, paid: (at * 7) % 300, churn }));
  const options = { id: "ID", top: 100, columns: [] };
  const anonymous = await scoresOf(counted);
  const wanted = (await anonymous.rows(options)).filter(({ ID }) => isHit(counted[ID - 1])).length;
  for (const given of [{}, { id: "ID", target: "churn" }])
    expect((await followUp(await anonymous.toCsv(options), counted, given)).observed.hits).toBe(wanted);
});

test("IDs of another kind are an error, and not a campaign that nobody answered", () =>
  expectError(followUp(list, "ref\nAB-1\nAB-2\n"), "no-match"));

test("an ID in the other case is another customer where the outcomes have both", async () => {
  const twins = people(200, (at) => `${at % 2 ? "ab" : "AB"}${at >> 1}`);
  const lower = twins.filter((_, at) => at % 2);
  const { observed } = await followUp(await (await scoresOf(lower)).toCsv(), twins, { model });
  expect(observed).toMatchObject({ customers: 100, hits: lower.filter(isHit).length });
});

test("a customer who is listed twice counts once, as contacted if either row was", async () => {
  const again = listed
    .filter(({ group }) => group === "contact")
    .slice(0, 30)
    .map((row) => ({ ...row, group: "control" }));
  const found = await followUp(without([...again, ...listed], "isHit"), rows, { model });
  expectTruth(found);
  expect(found.notices).toMatchObject([{ code: "listed-twice", count: 30 }]);
});
