// The main job, from a file to a list, on generated and on real customers.

import { expect, test } from "vitest";
import { loadModel, readTable, train } from "../../dist/node/index.js";
import { sampleFile } from "../../www/state/sample.ts";
import { hasData, readData } from "../data.js";
import { file, LIST, toNumber } from "./driver.js";

/** The page's depth table must be the API's, to the digits that it shows. */
async function expectDepths(user, { depths }) {
  const shown = await user.cells(".depths tbody tr");
  expect(shown).toHaveLength(depths.length);
  depths.forEach(({ depth, customers, hits, hitRate, low, lift, captured }, at) => {
    const wanted = [100 * depth, customers, hits, 100 * hitRate, 100 * low, lift, 100 * captured];
    const units = [0.1, 1, 1, 0.1, 0.1, 0.01, 0.1];
    for (const [cell, text] of shown[at].entries())
      expect(Math.abs(toNumber(text) - wanted[cell]), text).toBeLessThan(0.501 * units[cell]);
  });
}

async function expectCharts(user) {
  await expect.poll(async () => (await user.ink()).map((pixels) => pixels > 300)).toEqual([true, true, true, true]);
}

const asksBeforeLeaving = ({ page }) =>
  page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));

export function month(visit) {
  test("generated customers go from the first screen to next month's list", async () => {
    const { model, report } = await train(await readTable(sampleFile("known")), { target: "Churned" });
    const user = await visit("site/", { deviceScaleFactor: 2 });
    const { page } = user;
    expect(await user.violations()).toEqual([]);

    await user.click("Try generated customers");
    expect(await user.text(".heading")).toContain("Generated sample");
    expect(await user.text(".notice")).toContain("“Cancellation reason” was left out");
    expect(await user.violations()).toEqual([]);

    await user.click("Train the model");
    expect(await user.text("h2:focus")).toMatch(/^Contact the top 10% \(500 customers\) and you reach \d+%/);
    await expectDepths(user, report.evaluation);
    await expectCharts(user);
    expect(
      await page
        .locator("canvas")
        .first()
        .evaluate(({ width, clientWidth }) => width / clientWidth),
    ).toBe(2);
    await page.getByText("Expert metrics").click();
    expect(await user.violations()).toEqual([]);
    await page.locator("canvas").first().press("ArrowRight");
    expect(await user.text(".tip")).toContain("Customers contacted");

    const point = report.evaluation.curve.find(({ customers }) => customers > 1100);
    await user.type("Customers to contact", `${point.customers}`);
    const [row] = await user.cells(".depths [aria-current=true]");
    expect(row.slice(1, 3).map(toNumber)).toEqual([point.customers, Math.round(point.hits)]);
    expect(toNumber(await user.text(".confusion .value"))).toBe(Math.round(point.hits));
    await page.getByRole("slider").press("End");
    expect((await user.cells(".depths [aria-current=true]"))[0][0]).toBe("100%");

    await user.click("Get the list");
    expect(toNumber((await user.text("[role=status]")).split(": ")[1])).toBe(5000 - report.evaluation.positives);
    await user.click("Score next month's generated customers");
    expect(await page.getByLabel("Date of this data").inputValue()).toBe("2025-06-30");
    expect(await user.violations()).toEqual([]);
    await page.getByRole("group", { name: "Ranked customers" }).press("End");
    await expect.poll(async () => (await user.cells(LIST)).at(-1)[0], { timeout: 5000 }).toBe("3,000");
    expect((await user.cells(LIST)).length).toBeLessThan(30);

    await user.click("Customer ID");
    await user.type("Search", "c2001");
    expect((await user.cells(LIST)).map(([, id]) => id)).toEqual(Array.from({ length: 10 }, (_, at) => `C2001${at}`));
    await user.type("Search", "");
    await user.click("Rank");
    const [[, first], [, second]] = await user.cells(LIST);
    await user.choose("Choose a file", file("barred.csv", `Customer ID\n${first}\n`));
    await user.type("Top customers only", "200");
    await user.select("Control group", "10%");
    await user.type("Date of this data", "2025-07-15");
    await user.type("Date of this data", "2025-06-30");
    await page.getByText("Columns to include").click();
    await user.click("None");
    await user.click("Data");
    await user.click("List");
    expect((await user.cells(LIST))[0][1]).toBe(second);
    const scores = await model.score(await readTable(sampleFile("next")), { reasons: 3 });
    const wanted = await scores.toCsv({ top: 200, control: 0.1, suppress: [first], columns: [] });
    expect(String((await user.download("Download the list")).buffer)).toBe(wanted);

    expect(await asksBeforeLeaving(user)).toBe(true);
    const saved = await user.download("Save model");
    expect((await loadModel(saved.buffer)).info).toEqual(model.info);
    expect(await asksBeforeLeaving(user)).toBe(false);
    const stored = async () => [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length];
    expect(await page.evaluate(stored)).toEqual([0, 0, 0]);

    await page.reload();
    await user.choose("Open a saved model", saved);
    await user.drop(file("short.csv", "Customer ID,Plan\nC1,Basic\nC2,Premium\n"));
    expect(await user.text("[role=alert]")).toContain("“Contract”");
    await user.drop(file("next.csv", await sampleFile("next").text()));
    expect((await user.cells(LIST))[0][1]).toBe(first);
    await user.click("Results");
    await expectDepths(user, report.evaluation);
  });

  test("it works in Chinese, in the dark, on a phone", async () => {
    const user = await visit("site/", { locale: "zh-CN", colorScheme: "dark", viewport: { width: 360, height: 740 } });
    for (const [action, outcome] of [
      ["试用生成的客户数据", "已排除“Cancellation reason”"],
      ["训练模型", "联系排名前 10% 的客户"],
      ["复盘", "活动见效了吗"],
      ["名单", "该联系谁"],
    ]) {
      await user.click(action);
      expect(await user.text(".content")).toContain(outcome);
      expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      expect(await user.violations()).toEqual([]);
    }
    await user.click("English");
    expect(await user.text("h2")).toBe("Whom to contact");
  });

  test.skipIf(!hasData)("a GBK file goes to a report and a list with reasons in Chinese", async () => {
    const user = await visit("site/", { locale: "zh-CN" });
    await user.drop(file("登录.csv", readData("messy/gbk_logindata.csv")));
    expect(await user.page.getByRole("combobox", { name: "编码" }).inputValue()).toBe("GBK");
    expect(await user.text(".columns tbody th")).toMatch(/\p{Script=Han}/u);
    await user.click("训练模型");
    expect(await user.text(".verdict h2")).toContain("随机");
    expect(String((await user.download("下载报告")).buffer)).toContain("“是否付费”预测报告");
    await user.click("获取名单");
    expect((await user.cells(LIST))[0][4]).toMatch(/^[▲▼] \p{Script=Han}/u);
    expect(String((await user.download("下载名单")).buffer)).toMatch(/^\uFEFFrank,.*reason 1.*\p{Script=Han}/u);
    expect(await user.violations()).toEqual([]);
  });
}
