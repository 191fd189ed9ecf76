// The command's ranked list, against the API's and against counts made here.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readTable } from "propensity";
import { afterAll, expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { csvOf, model, people } from "../lists.js";
import { workbookOf } from "../workbook.js";

const cwd = mkdtempSync(join(tmpdir(), "propensity-"));
const rows = people(200, (at) => String(at + 1));
const next = csvOf([Object.keys(rows[0]), ...rows.map(Object.values)]);
for (const [name, content] of Object.entries({
  model: await model.save(),
  "next.csv": next,
  "renamed.csv": next.replace("customer_id", "ref"),
  "sheets.xlsx": workbookOf({ Post: [["Customer"], [3], [8]], Mail: [[rows[20].email], [rows[21].email]] }),
  "phones.txt": `${rows[30].phone.replace("+44", "0")}\n`,
  "two.csv": "A,B\n50,7\n61,90\n55,12\n",
  "names.csv": "Name\nAnn Lee\nBo Chen\n",
}))
  writeFileSync(join(cwd, name), content);
afterAll(() => rmSync(cwd, { recursive: true }));

function ranked(file, ...flags) {
  const out = join(cwd, "list.csv");
  rmSync(out, { force: true });
  const args = [join(root, "dist/node/command.js"), "score", "model", file, "--ranked", "--out", out, ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  return { status, stdout, stderr, list: existsSync(out) ? readFileSync(out, "utf8") : undefined };
}

function missingFrom(list) {
  const listed = list.split("\n").map((line) => line.split(",")[1]);
  return rows.map((row) => row.customer_id).filter((id) => !listed.includes(id));
}

test("every do-not-contact file and sheet counts, and the command says what each matched", () => {
  const { list, stdout } = ranked("next.csv", "--keep-hits", "--suppress", "sheets.xlsx", "--suppress", "phones.txt");
  expect(missingFrom(list)).toEqual(["3", "8", "21", "22", "31"]);
  expect(stdout).toContain("Customers listed: 195. Left out: do not contact 5.");
  expect(stdout).toContain("sheets.xlsx, sheet “Post”: “Customer” was matched with “customer_id”.");
});

test("a file that cannot be matched stops the run, until its column is named", () => {
  expect(ranked("next.csv", "--suppress", "names.csv")).toMatchObject({
    status: 1,
    list: undefined,
    stderr: expect.stringContaining("“names.csv” would remove nobody"),
  });
  expect(ranked("next.csv", "--suppress", "two.csv")).toMatchObject({ status: 1, list: undefined });
  const { list } = ranked("next.csv", "--keep-hits", "--suppress", "two.csv", "--match", "B=customer_id");
  expect(missingFrom(list)).toEqual(["7", "12", "90"]);
});

test("a missing ID column is asked for", () => {
  expect(JSON.parse(ranked("renamed.csv", "--json").stdout).error.code).toBe("needs-id");
  expect(ranked("renamed.csv", "--id", "ref").list).toMatch(/^rank,ref,/);
  expect(ranked("renamed.csv", "--row-numbers").list).toMatch(/^rank,row,/);
});

test("the flags give the API's list", async () => {
  const where = { risk: { atLeast: -0.5 } };
  const flags = ["--where", JSON.stringify(where), "--value", "risk", "--control", "0.3", "--seed", "5"];
  const { list, stdout } = ranked("next.csv", ...flags, "--out-delimiter", ";", "--json");
  const scores = await model.score(await readTable(next));
  expect(list).toBe(await scores.toCsv({ where, value: "risk", control: 0.3, seed: 5, delimiter: ";" }));
  expect(JSON.parse(stdout).listed).toBe(rows.filter(({ risk, churn }) => risk >= -0.5 && churn === "No").length);
});

test.each([[["--where", "risk>1"]], [["--omit-hits", "--keep-hits"]], [["--match", "B=customer_id"]]])(
  "%j is a usage error",
  (flags) => expect(ranked("next.csv", ...flags)).toMatchObject({ status: 2, list: undefined }),
);
