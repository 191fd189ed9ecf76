// Where nothing predicts the outcome, the report must not find anything.

import { expect, test } from "vitest";
import { codes, mean } from "../check.js";
import { coinTossReports } from "../coin-tosses.js";

test("200 files of coin tosses have a mean AUC of one half, and are called no better than chance", async () => {
  const reports = await coinTossReports(200);
  expect(Math.abs(mean(reports.map(({ evaluation }) => evaluation.auc)) - 0.5)).toBeLessThan(0.005);
  expect(mean(reports.map((report) => codes(report).includes("no-better-than-chance")))).toBeGreaterThanOrEqual(0.93);
});
