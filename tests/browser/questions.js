// What the page shows of its guesses, and what it asks: the date of the data, the outcome, and doubtful columns.

import { expect, test } from "vitest";
import { loadModel, readTable, train } from "../../dist/node/index.js";
import { isoDay } from "../generate.js";
import * as exported from "./exports.js";

const DATE = "Date of this data";
const percent = (share) => `${Math.round(100 * share)}%`;

export function questions(visit) {
  async function open(rows, options) {
    const user = await visit("site/", options);
    await user.drop(exported.csvFile(rows));
    return user;
  }
  const savedModel = async (user, save = "Save model") => loadModel((await user.download(save)).buffer);

  test("the date of the data is shown with its evidence, and can be changed", async () => {
    const user = await open(exported.withLastOrder());
    const shown = () => user.page.getByLabel(DATE).inputValue();
    expect(await shown()).toBe(isoDay(exported.TODAY));
    expect(await user.text(".dated")).toContain("Taken from “last_order”.");
    expect(await user.violations()).toEqual([]);
    await user.type(DATE, "2025-03-01");
    await user.type(DATE, "");
    expect(await shown()).toBe(isoDay(exported.TODAY));
    await user.type(DATE, "2025-02-10");
    expect(await user.text(".dated")).toContain("As you gave it.");
    await user.click("Train the model");
    expect((await savedModel(user)).info.question.asOf).toBe("2025-02-10");
  });

  test("the SQL panel shows which date the query takes", async () => {
    const user = await open(exported.withLastOrder());
    await user.click("Train the model");
    const model = await savedModel(user);
    const expectQuery = async (asOf) => {
      const wanted = await model.toSql({ dialect: "postgres", table: "customers", asOf });
      expect(String((await user.download("Download SQL")).buffer)).toBe(wanted);
    };
    await user.page.getByText("Score in your database").click();
    await expectQuery(undefined);
    await user.select("Date of the table's data", "The day the query runs");
    await expectQuery("today");
    await user.select("Date of the table's data", "A fixed date");
    const fixed = user.page.locator("input[type=date]");
    expect(await fixed.inputValue()).toBe(isoDay(exported.TODAY));
    await user.type("Fixed date", "2025-03-04");
    await expectQuery("2025-03-04");
    expect(await user.violations()).toEqual([]);
  });

  test.each([
    ["en-US", "On what day was this file exported?", DATE, "Train the model", "Save model"],
    ["zh-CN", "这个文件是哪一天导出的？", "数据日期", "训练模型", "保存模型"],
  ])("a date that cannot be told is asked for before training (%s)", async (locale, question, label, start, save) => {
    const user = await open(exported.withContractEnd(), { locale });
    expect(await user.text(".dated .notice")).toContain(question);
    expect(await user.button(start).isDisabled()).toBe(true);
    expect(await user.violations()).toEqual([]);
    await user.type(label, isoDay(exported.TODAY));
    expect(await user.page.locator(".dated .notice").count()).toBe(0);
    await user.click(start);
    expect((await savedModel(user, save)).info.question.asOf).toBe(isoDay(exported.TODAY));
  });

  test("three values train as they are ticked, towards the goal chosen, with no date to show", async () => {
    const user = await open(exported.withThreeStatuses());
    expect(await user.page.getByRole("checkbox", { name: /^Churned/ }).isChecked()).toBe(true);
    expect(await user.page.getByRole("combobox", { name: "Your goal" }).inputValue()).toBe("keep");
    expect(await user.page.getByLabel(DATE).count()).toBe(0);
    await user.select("Your goal", "Win buyers");
    await user.click("Train the model");
    expect((await savedModel(user)).info.question).toMatchObject({ goal: "win", target: { positive: ["Churned"] } });
    expect(await user.page.getByLabel("Date of the table's data").count()).toBe(0);
  });

  test.each([
    ["en-US", "Has a date", "Train the model", "of those who have a date in “cancellation_date”"],
    ["zh-CN", "有日期", "训练模型", "“cancellation_date”有日期的客户"],
  ])("a cancellation date is an outcome (%s)", async (locale, filled, start, headline) => {
    const rows = exported.withCancellationDate();
    const left = rows.filter((row) => row.cancellation_date).length;
    const user = await open(rows, { locale });
    expect(await user.text(".outcome .fact")).toContain(`${filled} ${left}`);
    expect(await user.violations()).toEqual([]);
    await user.click(start);
    expect(await user.text(".verdict h2")).toContain(headline);
    expect(await user.text(".verdict .figures")).toContain(String(left));
  });

  test("an outcome with one value is reported as that", async () => {
    const user = await open(exported.withNoLeavers());
    expect(await user.page.getByRole("combobox", { name: "Outcome column" }).inputValue()).toBe("churn");
    expect(await user.text(".card .notice")).toMatch(/“churn”.*“No”/);
    expect(await user.button("Train the model").isDisabled()).toBe(true);
  });

  /** Trains as far as the question, which must show the API's two figures and no headline. */
  async function askedAboutTag(locale, start, title) {
    const rows = exported.withSalesTag();
    const { report } = await train(await readTable(rows), { target: "converted" });
    const doubt = report.notices.find(({ code }) => code === "doubtful-column");
    const user = await open(rows, { locale });
    await user.page.locator("propensity-app").evaluate((app) => {
      window.trained = [];
      app.addEventListener("trained", ({ detail }) => window.trained.push(detail.report.used));
    });
    await user.click(start);
    expect(await user.text("h2:focus")).toBe(title);
    const figures = await user.page.locator(".figures .value").allInnerTexts();
    expect(figures).toEqual([percent(doubt.hitRate), percent(doubt.hitRateWithout)]);
    expect(await user.page.locator(".steps button").nth(2).isDisabled()).toBe(true);
    expect(await user.violations()).toEqual([]);
    return { user, doubt, announced: () => user.page.evaluate(() => window.trained) };
  }

  test("a doubtful column that was known beforehand is kept, with the figures shown", async () => {
    const { user, doubt, announced } = await askedAboutTag("en-US", "Train the model", "Was this known beforehand?");
    expect(await announced()).toEqual([]);
    await user.click("Yes, keep it");
    expect(await user.text("h2:focus")).toMatch(/^Contact the top 10%/);
    expect(await user.text(".verdict .value")).toBe(percent(doubt.hitRate));
    expect(await user.page.locator(".verdict .notice").count()).toBe(0);
    expect(await announced()).toEqual([["plan", "calls", "tag"]]);
    await user.click("Data");
    await user.click("Train the model");
    expect(await user.text("h2:focus")).toMatch(/^Contact the top 10%/);
  });

  test("a doubtful column that was not is left out, in Chinese", async () => {
    const { user, announced } = await askedAboutTag("zh-CN", "训练模型", "这一列事先可知吗？");
    await user.click("否，排除后重新训练");
    expect(await user.text("h2:focus")).toMatch(/^联系排名前 10%/);
    expect(await user.page.locator(".verdict .notice").count()).toBe(0);
    expect(await announced()).toEqual([["plan", "calls"]]);
    await user.click("数据");
    expect(await user.page.getByRole("checkbox", { name: "使用 tag" }).isChecked()).toBe(false);
  });
}
