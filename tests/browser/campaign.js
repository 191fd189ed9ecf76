// From the verdict to the follow-up: profit, reasons, drift, downloads and the report.

import { expect, test } from "vitest";
import { followUp, plan, readTable, train } from "../../dist/node/index.js";
import { reportToHtml } from "../../dist/node/report.js";
import { sampleFile } from "../../www/state/sample.ts";
import { hasData, readData } from "../data.js";
import { file, LIST, toNumber } from "./driver.js";

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const figures = (user, within) => user.page.locator(`${within} .value`).allInnerTexts();

async function enterEconomics(user) {
  await user.type("Cost per contact", "10");
  await user.type("Value of a success", "150");
  await user.type("Assumed success", "20");
}

/** The points of the open customer's reasons must add up to their last row. */
async function shownScore(user) {
  const points = (await user.cells(".reasons tbody tr")).map(([, , text]) => toNumber(text));
  const total = points.pop();
  expect(points.length).toBeGreaterThan(4);
  expect(Math.abs(points.reduce((sum, part) => sum + part) - total)).toBeLessThan(0.005 * (points.length + 1));
  return total;
}

export function campaign(visit) {
  test.skipIf(!hasData)("the whole month on Telco agrees with the API at every step", async () => {
    const telco = file("telco.csv", readData("Telco-Customer-Churn.csv"));
    const table = await readTable(telco.buffer);
    const { model, report } = await train(table, { target: "Churn" });
    const user = await visit("site/", { permissions: ["clipboard-read", "clipboard-write"] });
    const { page } = user;

    await user.drop(telco);
    await user.click("Train the model");
    expect(await user.text("h2")).toContain("(704 customers)");
    expect(await user.text(".verdict")).toContain(`by “${report.baseline.column}” alone`);
    await page.getByText("Expert metrics").click();
    const [name, auc] = (await user.cells(".prose tbody tr"))[0];
    expect(name).toBe("AUC");
    expect(Number(auc)).toBeGreaterThanOrEqual(0.84);
    expect((await user.cells(".segments tbody tr")).map((row) => row.at(-2))).toEqual(
      report.segments.map(({ rate }) => percent(rate)),
    );
    await user.click(report.drivers[1].column);
    expect((await user.cells(".bands tbody tr")).map((row) => row.at(-2))).toEqual(
      report.drivers[1].bands.map(({ rate }) => percent(rate)),
    );
    expect(await user.violations()).toEqual([]);

    await user.click("Copy: Hit rate by depth");
    const copied = (await page.evaluate(() => navigator.clipboard.readText())).split(/\r?\n/);
    expect(copied.map((line) => line.split("\t"))).toEqual(await user.cells(".depths tr"));
    expect(String((await user.download("Download as an image: Hits reached")).buffer.subarray(1, 4))).toBe("PNG");
    expect(String((await user.download("Download the report")).buffer)).toBe(
      await reportToHtml(report, { language: "en-US" }),
    );
    await page.getByText("Score in your database").click();
    const sql = await model.toSql({ dialect: "postgres", table: "customers" });
    expect((await user.download("Download SQL")).buffer.equals(Buffer.from(sql))).toBe(true);

    await user.click("Get the list");
    await user.choose("Score a new file", telco);
    expect(await page.locator(".drift").count()).toBe(0);
    await page.getByLabel("Leave out those who have left").uncheck();
    const scores = await model.score(table, { reasons: 3 });
    const { best } = await plan(scores, { cost: 10, value: 150, successRate: 0.2, omitHits: false });
    await enterEconomics(user);
    expect((await figures(user, ".profit")).slice(0, 2).map(toNumber)).toEqual([
      best.customers,
      Math.round(best.profit),
    ]);
    expect(await user.text(".content")).toContain("your assumption that 20%");
    await user.click(`List only the top ${best.customers.toLocaleString("en")}`);
    await user.select("Control group", "20%");
    expect(await user.violations()).toEqual([]);

    const [row] = (await scores.list({ omitHits: false })).rows;
    const [[, id, chance, , , reason]] = await user.cells(LIST);
    expect(reason).toContain(scores.reasonsFor(row)[0].column);
    await user.click(id);
    expect(await shownScore(user)).toBeCloseTo(Math.log(scores.raw[row] / (1 - scores.raw[row])), 1);
    await user.select("Contract", "Two year");
    await user.select("PaperlessBilling", "No");
    const changed = await model.score(
      await readTable([{ ...(await table.pick([row]))[0], Contract: "Two year", PaperlessBilling: "No" }]),
    );
    expect(await figures(user, "dialog")).toEqual([chance, percent(changed.probability[0])]);
    expect(await shownScore(user)).toBeCloseTo(Math.log(changed.raw[0] / (1 - changed.raw[0])), 1);
    expect(await user.violations()).toEqual([]);
    await page.keyboard.press("Escape");
    expect(await user.text("button:focus")).toBe(id);

    const list = await user.download("Download the list");
    expect(String(list.buffer)).toBe(await scores.toCsv({ top: best.customers, control: 0.2, omitHits: false }));
    const workbook = await user.download("Download for Excel");

    const outcomes = String(telco.buffer).replace(new RegExp(`^${id},.*\\s+`, "m"), "");
    const wanted = await followUp(list.buffer, outcomes, { id: "customerID", target: "Churn" });
    await user.click("Follow-up");
    expect(await user.violations()).toEqual([]);
    await user.drop(file("outcomes.csv", outcomes));
    await user.drop(workbook);
    expect(await figures(user, ".verdict")).toEqual([
      percent(wanted.observed.rate),
      percent(wanted.promised),
      (best.customers - 1).toLocaleString("en"),
    ]);
    const { contacted, control } = wanted.comparison;
    expect((await figures(user, ".comparison")).slice(1)).toEqual([percent(contacted.rate), percent(control.rate)]);
    expect(await user.text(".notice")).toContain("1 listed customer has no outcome");
    expect(String((await user.download("Download the unmatched IDs")).buffer)).toBe(`\uFEFFcustomerID\r\n${id}`);
    expect(await user.violations()).toEqual([]);
    await user.select("ID in the outcomes", "gender");
    expect(await user.text("[role=alert]")).toContain("No customer of the list");
    await user.select("ID in the outcomes", "customerID");
    expect(await user.text(".verdict h2")).toContain(percent(wanted.promised));
  });

  test("the training file's list has reasons, drift is named, and retraining keeps the new file", async () => {
    const { scores } = await train(await readTable(sampleFile("known")), { target: "Churned" });
    const user = await visit();
    await user.click("Try generated customers");
    await user.click("Train the model");
    await user.click("Get the list");
    const listed = await (await readTable((await user.download("Download the list")).buffer)).rows();
    const outOfFold = await (await readTable(await scores.toCsv({ omitHits: true }))).rows();
    expect(listed).toMatchObject(outOfFold);
    expect(listed[0]["reason 3"]).toMatch(/: .+ \([+-]\d/);
    await user.click(listed[0]["Customer ID"]);
    expect(await user.text("dialog")).toContain(`The list shows ${percent(listed[0].probability)}`);
    const before = await shownScore(user);
    await user.type("Logins last month", "25");
    expect(await shownScore(user)).toBeLessThan(before);
    await user.click("Undo changes");
    expect(await shownScore(user)).toBe(before);
    await user.click("Close");

    const inCents = (await sampleFile("next").text()).replace(/,(\d+)\.(\d\d),/g, ",$1$2,");
    await user.drop(file("cents.csv", inCents));
    expect(await user.cells(".drift tbody tr")).toEqual([
      ["Monthly bill", expect.stringContaining("the unit had changed")],
    ]);
    await enterEconomics(user);
    await user.type("Top customers only", "50");
    expect(await user.violations()).toEqual([]);
    await user.click("Data");
    await user.page.getByLabel("Use Monthly bill").uncheck();
    await user.click("Train the model");
    await user.click("Get the list");
    expect(await user.text(".chip:has(:checked)")).toContain("cents.csv");
    expect(await user.text("[role=status]")).toBe("Customers on the list: 50");
    expect(await user.page.locator(".drift, .profit").evaluateAll((all) => all.map(({ tagName }) => tagName))).toEqual([
      "DL",
    ]);
  });

  test("a model made of customer rows shows neighbours, and asks before it is saved", async () => {
    const table = await readTable(sampleFile("next"));
    const { model } = await train(table, {
      target: "Contract",
      positive: "Monthly",
      learners: [{ kind: "knn", k: 7 }],
    });
    const user = await visit();
    await user.drop(file("knn.propensity", await model.save()));
    await user.drop(file("next.csv", await sampleFile("next").text()));
    await user.click((await user.cells(LIST))[0][1]);
    expect(await user.text("dialog")).toContain("Of the 7 most similar past customers");
    await user.click("Close");
    await user.click("Results");
    let downloads = 0;
    user.page.on("download", () => downloads++);
    await user.click("Save model");
    expect(await user.text("dialog")).toContain("holds customer data");
    expect(await user.violations()).toEqual([]);
    await user.click("Cancel");
    await user.click("Save model");
    await user.download("Save it anyway");
    expect(downloads).toBe(1);
  });
}
