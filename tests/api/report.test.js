// The HTML report, made in Node.

import { beforeAll, expect, test } from "vitest";
import { readTable, train } from "../../dist/node/index.js";
import { reportToHtml } from "../../dist/node/report.js";
import { sampleFile } from "../../www/state/sample.ts";

let report;
beforeAll(async () => {
  const text = (await sampleFile("known").text())
    .replace("Contract", "<script>&</svg>")
    .replaceAll(",Monthly,", ",<img src=x>,");
  ({ report } = await train(await readTable(text), { target: "Churned", effort: "quick" }));
});

test("it has the verdict, the baseline and a chart for every driver", async () => {
  const page = await reportToHtml(report);
  const { captured, lift } = report.evaluation.depths.find(({ depth }) => depth === 0.1);
  expect(page).toContain(`(500 customers) and you reach ${Math.round(100 * captured)}% of`);
  expect(page).toContain(`${lift.toFixed(1)} times chance`);
  expect(page).toContain("Best one-column rule");
  expect(page.match(/<svg /g)).toHaveLength(3 + report.drivers.length);
  expect(page).not.toMatch(/undefined|NaN|\[object/);
});

test("it holds no customer's ID and refers to no other file", async () => {
  expect(await reportToHtml(report)).not.toMatch(/C1\d{4}|<link|href=|url\(|@import/);
});

test("markup in the title, headers and cells stays text", async () => {
  const page = await reportToHtml(report, { title: "</title><b>Q3</b>" });
  expect(page).not.toMatch(/<(script|img|b)\b/);
  for (const text of ["&#60;script&#62;&#38;", "&lt;script&gt;&amp;", "&#60;img src=x", "&#60;b&#62;Q3"])
    expect(page).toContain(text);
});

test("it is written in Chinese, from a report that has been through JSON", async () => {
  const page = await reportToHtml(JSON.parse(JSON.stringify(report)), { language: "zh-CN" });
  for (const text of ['<html lang="zh-CN">', "联系排名前 10% 的客户", "随机联系\n</text>"])
    expect(page).toContain(text);
  expect(page).not.toMatch(/hit rate|customers/i);
});

test("what it cannot use is named", async () => {
  await expect(reportToHtml({ report })).rejects.toMatchObject({ code: "invalid-option", option: "report" });
  await expect(reportToHtml(report, { lang: "zh" })).rejects.toMatchObject({ option: "lang" });
  await expect(reportToHtml(report, { title: 3 })).rejects.toMatchObject({ option: "title" });
});
