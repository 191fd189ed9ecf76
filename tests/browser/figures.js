// Every figure of the results is a count from the file, or says what it is an estimate of.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTable, train } from "../../dist/node/index.js";
import { file, toNumber } from "./driver.js";
import * as exported from "./exports.js";

const number = (count) => count.toLocaleString("en");
const hitsIn = (rows) => rows.filter(({ churn }) => churn === "Yes").length;

export function figures(visit) {
  /** The results of a model that was trained elsewhere, saved, and opened on the page. */
  async function reopened(rows, options) {
    const { model } = await train(await readTable(rows), { target: "churn", effort: "quick", ...options });
    const user = await visit("site/");
    await user.drop(file("churn.propensity", await model.save()));
    await user.click("Results");
    return user;
  }

  /** Each text is on the page and in its report, in English and then in Chinese. */
  async function expectEverywhere(user, english, chinese) {
    for (const [texts, download, next] of [
      [english, "Download the report", "中文"],
      [chinese, "下载报告", "English"],
    ]) {
      const report = String((await user.download(download)).buffer).replaceAll("&#39;", "'");
      for (const text of texts)
        for (const shown of [await user.text(".content"), report]) expect(shown).toContain(text);
      expect(await user.violations()).toEqual([]);
      await user.click(next);
    }
  }

  /** The head counts and hits of the chosen driver's bands. */
  async function bandCounts(user, column) {
    await user.click(column);
    return (await user.cells(".bands tbody tr")).map(([name, rows, hits]) => [name, toNumber(rows), toNumber(hits)]);
  }

  function planCounts(rows) {
    const on = (name) => rows.filter(({ plan }) => plan === name);
    return expect.arrayContaining(
      ["basic", "plus", "premium"].map((name) => [name, on(name).length, hitsIn(on(name))]),
    );
  }

  test("a reopened model has its drivers, groups and report, with the file's own counts", async () => {
    const rows = exported.plain();
    const user = await reopened(rows);
    expect(await bandCounts(user, "plan")).toEqual(planCounts(rows));
    expect((await user.cells(".segments tbody tr")).length).toBeGreaterThan(1);
    await expectEverywhere(
      user,
      ["(200 customers)", `${hitsIn(rows)} hits among 2,000 customers`, "Best one-column rule", "has no time limit"],
      ["（200 位客户）", "最佳单列规则", "没有时间期限"],
    );
    expect(await user.text(".content")).not.toContain("estimate");
  });

  test("a model of the first file format, which has no report, shows the figures that it has", async () => {
    const user = await visit("site/");
    await user.drop(file("churn.propensity", readFileSync(new URL("../models/default-blend.model", import.meta.url))));
    await user.click("Results");
    expect(await user.text(".verdict")).toMatch(/Contact the top 10% \(\d+ customers\).*\d+ hits among \d+ customers/s);
    expect(await user.text(".content")).not.toMatch(/estimate|NaN|undefined|Download the report/);
  });

  test("under a holdout, head counts say that they are of the test rows", async () => {
    const rows = exported.plain();
    const user = await reopened(rows, { validation: { holdout: 0.3 } });
    expect(await bandCounts(user, "plan")).toEqual(planCounts(rows));
    await expectEverywhere(
      user,
      ["(60 of the 600 customers tested)", "600 customers set aside at random", "training file has 2,000 customers"],
      ["测试的 600 位客户中的前 60 名", "随机留作测试的 600 位客户", "训练文件共有 2,000 位客户"],
    );
    await user.type("How many of the 600 customers tested", "120");
    expect((await user.cells(".depths [aria-current=true]"))[0].slice(0, 2)).toEqual(["20%", "120"]);
  });

  test("with a base rate, scaled figures say that they are estimates", async () => {
    const rows = exported.plain();
    const user = await reopened(rows, { baseRate: 0.05 });
    expect(await user.text("h2")).toMatch(/^Contact the top 10% and you reach an estimated \d+%/);
    expect(await bandCounts(user, "plan")).toEqual(planCounts(rows));
    await expectEverywhere(
      user,
      [
        `The file has ${number(hitsIn(rows))} hits among 2,000`,
        "Hits (estimated)",
        "real hit rate of 5% that you gave",
      ],
      ["估计可覆盖", "命中数（估计）", "真实命中率 5%"],
    );
  });

  test("where the outcome drifts, the headline says that it is of the latest rows", async () => {
    const rows = exported.drifting();
    const user = await reopened(rows);
    const latest = `${hitsIn(rows.slice(-1000))} hits among the 1,000 customers tested`;
    await expectEverywhere(
      user,
      ["of the latest 1,000 customers", latest, "Its hit rate drifts"],
      ["最新 1,000 位客户", "命中率前后有变化"],
    );
  });
}
