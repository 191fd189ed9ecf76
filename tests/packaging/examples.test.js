// Runs the examples in the pages on the API, the command and embedding.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fit, readTable } from "../../dist/node/index.js";
import { serve } from "../../scripts/serve.js";
import { root } from "../../scripts/shell.js";
import { customers, toCsv } from "../command/tables.js";
import { orderedLog } from "../generate.js";
import { launchChromium } from "./projects.js";

const cwd = mkdtempSync(join(tmpdir(), "propensity-"));
const write = (name, content) => writeFileSync(join(cwd, name), content);
const read = (name) => readFileSync(join(cwd, name));
const link = (target, name) => symlinkSync(join(root, target), join(cwd, name));
const env = { ...process.env, PATH: join(cwd, "bin") + delimiter + process.env.PATH };
const run = async (program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

function examples(page, language) {
  const blocks = readFileSync(join(root, "docs", page), "utf8").matchAll(/^```(\w+)\r?\n(.*?)^```/gms);
  return [...blocks].filter(([, named]) => named === language).map(([, , code]) => code);
}

beforeAll(() => {
  write("customers.csv", toCsv(customers(400, 1)));
  write("outcomes.csv", toCsv(customers(300, 2)));
  write("next-month.csv", toCsv(customers(300, 2).map(({ churn: _, ...row }) => row)));
  write("events.csv", orderedLog(200));
  for (const folder of ["node_modules", "bin"]) mkdirSync(join(cwd, folder));
  link(".", "node_modules/propensity");
  link("dist/node/command.js", "bin/propensity");
  for (const folder of ["propensity", "assets"]) link("dist/browser", folder);
});
afterAll(() => rmSync(cwd, { recursive: true }));

test("api.md", async () => {
  write("api.mjs", examples("api.md", "js").join("\n"));
  const output = await run(process.execPath, "api.mjs");
  expect(output).toMatch(/hitRate.*Contact \d+ customers.*chrun/s);
  expect(output).not.toMatch(/undefined|NaN/);
  expect(String(read("gains.svg"))).toContain("<svg");
});

test("command.md", async () => {
  expect(await run("sh", "-ec", examples("command.md", "sh").join("\n"))).toContain("Scored 300 rows");
  expect(JSON.parse(read("report.json")).report.validation.method).toBe("holdout");
  expect(String(read("scored.csv"))).toMatch(/^customer_id,probability,reason 1,reason 2\n/);
  expect((await readTable(read("list.xlsx"))).rowCount).toBe(100);
});

test("embedding.md", async () => {
  const model = await fit(await readTable(read("customers.csv")), { target: "churn", learner: "logistic" });
  write("churn.propensity", await model.save());
  const [browser, { server, url }] = await Promise.all([launchChromium(), serve(cwd, 0)]);
  onTestFinished(() => browser.close().then(() => server.close()));
  const pages = examples("embedding.md", "html");
  expect(pages).not.toEqual([]);
  for (const html of pages) {
    write("index.html", `<!doctype html>${html}`);
    const page = await browser.newPage({ locale: "en-US" });
    await page.goto(url);
    const sign = html.includes("<output>") ? "output:has-text('300 customers')" : "propensity-app [part=drop]";
    await page.locator(sign).waitFor({ timeout: 60_000 });
    await page.close();
  }
});
