// What a file's bytes cannot settle is shown in the data step, and can be changed there.

import { afterAll, beforeAll, expect, test } from "vitest";
import { workbookOf } from "../workbook.js";
import { file, launch } from "./driver.js";

const lines = [
  ["id", "city", "churn"],
  ...Array.from({ length: 120 }, (_, at) => [`c${at}`, ["Köln", "München", "Bonn"][at % 3], at % 4 ? "No" : "Yes"]),
];

let browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser.close());

test("a guessed encoding shows its texts, and another can be chosen", async () => {
  const user = await browser.visit("site/");
  const shown = () => user.page.locator("bdi b").allInnerTexts();
  await user.drop(file("cities.csv", Buffer.from(lines.join("\n"), "latin1")));
  expect(await shown()).toEqual(["Köln", "München"]);
  await user.select("Encoding", "windows-1251");
  expect(await shown()).toEqual(["Kцln", "Mьnchen"]);
  expect(user.faults).toEqual([]);
});

test("rows that a filter hides can be left out, and brought back", async () => {
  const user = await browser.visit("site/");
  const workbook = workbookOf({ Customers: lines }, ([, city]) => city === "Bonn");
  await user.drop(file("cities.xlsx", workbook));
  expect(await user.text(".app")).toContain("120 rows, 3 columns");
  await user.click("Leave them out");
  expect(await user.text(".app")).toContain("80 rows, 3 columns");
  await user.select("Rows hidden by a filter", "Keep them");
  expect(await user.text(".app")).toContain("120 rows, 3 columns");
  expect(user.faults).toEqual([]);
});
