// The studies, the expert's settings and the way in for event logs, as a user meets them on the built page.

import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { fromEvents, readTable, train } from "../../dist/node/index.js";
import { sampleLogs } from "../../www/state/sample-logs.ts";
import { customers } from "../generate.js";
import { file, launch } from "./driver.js";

const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join()).join("\n");
const table = file("customers.csv", csv(customers(400).rows));
const logsOf = (month) => Promise.all(sampleLogs(month).map(async (log) => file(log.name, await log.text())));

let browser;
let user;
let page;

beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());
beforeEach(async () => {
  user = await browser.visit();
  page = user.page;
});
afterEach(async () => {
  expect(await page.locator(".failure").allInnerTexts()).toEqual([]);
  await page.close();
  expect(user.faults).toEqual([]);
});

const startTraining = () => user.button("Train this way").click();
const counts = () => page.locator(".figures .value").allInnerTexts();

async function trained() {
  await startTraining();
  await user.settle();
}

async function tick(role, name) {
  await page.getByRole(role, { name }).check();
  await user.settle();
}

async function addLearner(name, parameters = {}) {
  if (!(await page.locator(".expert[open]").count())) await page.getByText("Expert settings").click();
  await user.click(`Add ${name}`);
  const entry = page.locator(".expert .entry").last();
  // Each is typed while the last is still being checked.
  for (const [label, text] of Object.entries(parameters)) await entry.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Tab");
  await user.settle();
  return entry;
}

test("a study shows the core's leaderboard, and any row can become the model", async () => {
  await user.drop(table);
  await tick("radio", /Can the odds be trusted/);
  await trained();
  const { report } = await train(await readTable(table.buffer), { target: "churn", study: "calibration", workers: 0 });
  const errors = async () => (await user.cells(".leaderboard tbody tr")).map((row) => row[1].replace(/\s+/g, " "));
  const expected = report.candidates.map(({ evaluation, folds }) => {
    const each = folds.map(({ accuracy }) => 1 - accuracy);
    const [all, least, most] = [1 - evaluation.confusion.accuracy, Math.min(...each), Math.max(...each)].map((error) =>
      error.toLocaleString("en", { minimumFractionDigits: 3 }),
    );
    return `${all} ${least}–${most}`;
  });
  expect(await errors()).toEqual(expected);

  await page.locator("propensity-app").evaluate((app) => {
    app.addEventListener("trained", ({ detail }) => Object.assign(window, { report: detail.report }));
  });
  await user.click("Use this one: Decision tree");
  expect(await page.evaluate(() => report.candidates.map(({ kind }) => kind))).toEqual(["tree"]);
  expect(await errors()).toEqual(expected);
  expect(await user.button("In use: Decision tree").count()).toBe(1);
  expect((await user.cells(".calibrations tbody tr")).length).toBe(4);
  expect(await user.violations()).toEqual([]);
});

test("an expert's parameters, grid and selection reach the core, and a bad one is named before training", async () => {
  await user.drop(table);
  const boosting = await addLearner("Boosted trees", { Depth: "2, 3", Trees: "many" });
  expect(await user.text(".card:has(.studies) .notice")).toContain("trees");
  await boosting.getByRole("textbox", { name: "Trees" }).fill("10");
  await boosting.getByLabel("Column selection").selectOption("xgb-bfs");
  await addLearner("Improved kNN");
  await user.select("Test on", "Folds");
  await user.type("Number of folds", "2");
  expect(await user.violations()).toEqual([]);
  await trained();
  expect(await user.text(".study")).toContain("over the 2 folds");
  expect((await user.cells(".grid tbody tr")).map((row) => row[1]).sort()).toEqual(["2", "3"]);
  expect((await user.cells(".path tbody tr")).map((row) => row[3])).toContain("Dropped");
  expect((await user.cells(".importances tbody tr")).length).toBeGreaterThan(0);
  await user.select("Model", "Improved kNN");
  expect(await user.text(".study")).toMatch(/K = \d+ neighbours/);
});

test("logs become customers under either rule, a model, and a list for now and for next month", async () => {
  const [[payments, usage], next] = [await logsOf("known"), await logsOf("next")];
  const atRisk = async ({ buffer }, churn, outcome = true) => {
    const logs = [{ table: await readTable(buffer), customer: "Customer ID", date: "Date" }];
    return (await fromEvents({ logs, churn, outcome })).rowCount.toLocaleString("en");
  };
  const renewal = { rule: "renewal", expiry: "Expires" };
  await user.click("I have transactions or activity logs");
  await user.choose("Choose files", [usage, payments]);
  expect((await counts())[0]).toBe(await atRisk(payments, renewal));
  await tick("radio", "They go quiet");
  await user.type("Days without an event", "45");
  expect((await counts())[0]).toBe(await atRisk(payments, { rule: "inactive", days: 45 }));
  await user.type("Date to look from", "2025-05-30");
  expect(await user.text(".notice")).toContain("Choose a date up to 2025-04-16");
  expect(await user.button("Train the model").isDisabled()).toBe(true);
  await user.click("Use the latest possible date");
  await tick("radio", "They do not renew");
  expect(await user.violations()).toEqual([]);

  await addLearner("Logistic regression");
  await trained();
  await user.click("Get the list");
  const listed = () => user.text(".card:has(.needed) h3");
  expect(await listed()).toBe(
    `${await atRisk(payments, renewal, false)} customers active or due to renew on 2025-05-31`,
  );
  // One at a time and out of order: each is known by its columns.
  await user.drop(next[1]);
  expect(await user.text(".needed li:has(.badge)")).toMatch(/^usage/);
  await user.drop(next[0]);
  expect(await listed()).toBe(
    `${await atRisk(next[0], renewal, false)} customers active or due to renew on 2025-06-30`,
  );
});

test("monthly columns fold into a sequence, on which a network learns in view", async () => {
  const rows = customers(400).rows.map(({ churn }, at) => {
    const months = [4, 3, 2, 1].map((month) => [`spend ${month}`, (at * month * 7) % 31]);
    return { ...Object.fromEntries(months), churn };
  });
  await user.drop(file("wide.csv", csv(rows)));
  expect(await page.getByRole("radio", { name: /order of events/ }).count()).toBe(0);
  await page.getByText("Read monthly columns as a history").click();
  await tick("checkbox", /spend 4 … spend 1/);
  expect((await user.cells(".preview tbody tr"))[0][0]).toBe("4 steps");
  await tick("radio", /order of events/);
  await addLearner("Snapshot LSTM", { Units: "128", Epochs: "2000" });
  expect(await user.text(".forecast")).toMatch(/roughly \d+ (second|minute)/);
  await startTraining();
  await expect.poll(async () => (await user.ink()).filter(Boolean).length, { timeout: 20_000 }).toBe(2);
  await user.click("Cancel");
  expect(await page.locator("canvas").count()).toBe(0);

  await user.type("Units", "8");
  await user.type("Epochs", "10");
  await trained();
  expect((await user.cells(".top tbody tr"))[0][4]).toMatch(/^[01]\.\d{3}$/);
});
