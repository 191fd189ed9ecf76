// Runs every browser suite in one Chromium, against the built site/ and dist/.

import { afterAll, afterEach, beforeAll, describe, expect } from "vitest";
import { badInput } from "./bad-input.js";
import { campaign } from "./campaign.js";
import { launch } from "./driver.js";
import { embedding } from "./embedding.js";
import { figures } from "./figures.js";
import { month } from "./month.js";
import { questions } from "./questions.js";

let browser;
const drivers = [];

async function visit(...where) {
  drivers.push(await browser.visit(...where));
  return drivers.at(-1);
}

beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());
afterEach(async () => {
  const used = drivers.splice(0);
  for (const { page } of used) await page.close();
  expect(used.flatMap(({ faults }) => faults)).toEqual([]);
});

describe("the month", () => month(visit));
describe("the question", () => questions(visit));
describe("honest figures", () => figures(visit));
describe("the campaign", () => campaign(visit));
describe("bad input", () => badInput(visit));
describe("embedding", () => embedding(visit));
