// The built command, run as a scheduled job would run it.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inferSchema, initParser } from "udsv";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadModel, readTable } from "../../dist/node/index.js";
import { root } from "../../scripts/shell.js";
import { customers, toCsv } from "./tables.js";

const COMMAND = join(root, "dist/node/command.js");
const TRAIN = ["train", "known.csv", "--target", "churn"];
const SMALL_BATCHES = ["--batch", "0.01", "--workers", "0"];
const cwd = mkdtempSync(join(tmpdir(), "propensity-"));
const read = (name) => readFileSync(join(cwd, name));
const write = (name, content) => writeFileSync(join(cwd, name), content);
const partials = () => readdirSync(cwd).filter((name) => name.endsWith(".partial"));
let model, trained;

function run(args, nodeFlags = []) {
  return new Promise((resolve) =>
    execFile(process.execPath, [...nodeFlags, COMMAND, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr, json: args.includes("--json") && JSON.parse(stdout) }),
    ),
  );
}

function rowsIn(name) {
  const text = String(read(name));
  return initParser(inferSchema(text, { col: ",", row: "\n", encl: '"' })).stringObjs(text);
}

/** Scores `content` in many batches, and holds the result to the API's on the whole file. */
async function check(content, { flags = [], reading, scoring } = {}) {
  write("next.csv", content);
  const args = ["score", "model", "next.csv", "--out", "out.csv", "--json", ...SMALL_BATCHES, ...flags];
  const { json } = await run(args);
  const table = await readTable(read("next.csv"), reading).catch((error) => error);
  if (table instanceof Error) return { error: json.error, wanted: table.problem };
  expect(json.error).toBeUndefined();
  const [scores, rows] = [await model.score(table, scoring), rowsIn("out.csv")];
  expect(rows.map(({ probability }) => Number(probability))).toEqual([...scores.probability]);
  expect(rows.map((row) => row.customer_id)).toEqual((await table.rows()).map((row) => row.customer_id));
  return { rows, notices: json.notices, wanted: [...table.notices, ...scores.notices] };
}

const byCode = (notices) => notices.toSorted((a, b) => a.code.localeCompare(b.code));

beforeAll(async () => {
  write("known.csv", toCsv(customers(800, 1).map((row, at) => (at % 40 ? row : { ...row, plan: `bespoke ${at}` }))));
  trained = await run([...TRAIN, "--learner", "logistic", "--out", "model", "--json"]);
  model = await loadModel(read("model"));
});
afterAll(() => rmSync(cwd, { recursive: true }));

describe("train", () => {
  test("saves a model and prints its report", () => {
    expect(trained).toMatchObject({ status: 0, json: { report: { evaluation: { rows: 800 } } } });
    expect(model.info.columns).toEqual(expect.arrayContaining(["joined", "region"]));
    expect(trained.stderr).not.toMatch(/model-holds-rows|\r/);
  });

  test("warns of a model that holds customers", async () => {
    const { stdout, stderr } = await run([...TRAIN, "--learner", "knn", "--out", "knn"]);
    expect(stderr).toContain("model-holds-rows");
    expect(stdout).toMatch(/AUC 0\.\d+.*hit rate.*Saved the model to knn/s);
  });
});

test.each([
  [[], 2, "Name a command"],
  [["train", "known.csv", "--out", "new"], 2, "--target is required"],
  [[...TRAIN, "--out", "new", "--efort", "quick"], 2, "--efort"],
  [[...TRAIN, "--out", "new", "--effort", "slow"], 2, "thorough"],
  [[...TRAIN, "--out", "new", "--goal", "both"], 2, "See --goal"],
  [[...TRAIN, "--out", "new", "--where", "north"], 2, "--where takes a JSON object"],
  [[...TRAIN, "--out", "known.csv"], 2, "also an input"],
  [["train", "known.csv", "--target", "gone", "--out", "new"], 1, "unknown-column"],
  [["score", "model", "absent.csv", "--out", "new"], 1, "absent.csv"],
  [["score", "known.csv", "known.csv", "--out", "new"], 1, "not-a-model"],
  [["score", "model", "known.csv", "--out", "new", "--top", "5"], 2, "needs --ranked"],
])("%j exits with %i and writes nothing", async (args, status, words) => {
  expect(await run(args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(words) });
  expect([existsSync(join(cwd, "new")), partials()]).toEqual([false, []]);
});

describe("score, in batches, agrees with the whole file", () => {
  const next = (change = () => ({})) => customers(1500, 2).map((row, at) => ({ ...row, ...change(at, row) }));

  test("with a title, totals, and cells that hold quotes, line ends and long characters", async () => {
    const note = (at) => `第${at}位 said "no",\n\nthen\r\n${"😀".repeat(at % 9)} left`;
    const body = toCsv(next((at) => ({ note: note(at) })));
    const { rows, notices, wanted } = await check(`Export of June\n\n${body}Total: 1500\n`);
    expect(rows[700].note).toBe(note(700));
    expect(notices.map(({ code }) => code)).toEqual(expect.arrayContaining(["title-rows", "footer-row"]));
    expect(byCode(notices)).toEqual(byCode(wanted));
  });

  test("when every row looks like a total", async () => {
    const blanks = { plan: null, region: null, paperless: null, joined: null, churn: null };
    const rows = next((at) => (at > 300 && at < 1400 ? { ...blanks, customer_id: `Total ${at}` } : {}));
    expect((await check(toCsv(rows))).rows).toHaveLength(1500);
  });

  test("when only the end shows the date order, and ages count to the latest date", async () => {
    const joined = (at) => (at < 1490 ? `0${1 + (at % 9)}/0${1 + (at % 7)}/2025` : "10/28/2025");
    for (const flip of [(text) => text, (text) => text.replace(/(..)\/(..)/, "$2/$1")]) {
      const content = toCsv(next((at) => ({ joined: flip(joined(at)) })));
      const { notices } = await check(content);
      expect(notices.map(({ code }) => code)).not.toContain("ambiguous-date");
    }
  });

  test("when it is told the date of the data", async () => {
    const asOf = "2026-01-31";
    expect((await check(toCsv(next()), { flags: ["--as-of", asOf], scoring: { asOf } })).rows).toHaveLength(1500);
  });

  test("with subtotals among the rows", async () => {
    const lines = toCsv(next()).split("\n");
    const column = lines[0].split(",").indexOf("spend");
    for (const [start, end] of [
      [699, 1399],
      [59, 699],
      [0, 59],
    ]) {
      const sum = next()
        .slice(start, end)
        .reduce((all, { spend }) => all + spend, 0);
      lines.splice(end + 1, 0, lines[0].split(",").fill("").with(0, "Area Total").with(column, sum.toFixed(2)).join());
    }
    const { rows, notices, wanted } = await check(lines.join("\n"));
    expect(rows).toHaveLength(1500);
    expect(notices).toMatchObject([{ code: "subtotal-rows", rows: "61, 702, 1403" }]);
    expect(notices).toEqual(wanted);
  });

  const accented = () => toCsv(next((at) => ({ note: at > 900 ? "Hélène à Besançon, déjà cliente" : "none" })));
  test.each([
    ["Windows-1252 that starts as ASCII", () => Buffer.from(accented().replaceAll("\n", "\r\n"), "latin1")],
    ["UTF-16", () => Buffer.from(`\uFEFF${accented().replaceAll("none", "上\u0A41\u4E00")}`, "utf16le")],
    ["big-endian UTF-16", () => Buffer.from(`\uFEFF${accented()}`, "utf16le").swap16()],
    ["lines that end in CR", () => accented().replaceAll("\n", "\r")],
  ])("in %s", async (_, content) => {
    expect((await check(content())).rows.at(-1).note).toBe("Hélène à Besançon, déjà cliente");
  });

  test("in its notices, for a sorted file with new values and bad rows", async () => {
    const rows = next((at) => (at % 100 === 7 ? { region: "abroad" } : {})).sort((a, b) => a.usage - b.usage);
    const lines = toCsv(rows).split("\n");
    for (const at of [50, 800, 1300]) lines[at] += ",extra";
    const { notices, wanted } = await check(lines.join("\n"), {
      flags: ["--skip-bad-rows"],
      reading: { skipBadRows: true },
    });
    expect(notices.map(({ code }) => code)).toEqual(expect.arrayContaining(["skipped-rows", "new-category"]));
    expect(byCode(notices)).toEqual(byCode(wanted));
  });

  test("in keeping quiet about rare values that are only bunched together", async () => {
    const { notices, wanted } = await check(toCsv(next((at) => (at >= 800 && at < 838 ? { plan: `own ${at}` } : {}))));
    expect([notices, wanted]).toEqual([[], []]);
  });

  test("in telling of drift", async () => {
    const { notices, wanted } = await check(toCsv(next((_, { spend }) => ({ spend: Math.round(100 * spend) }))));
    expect(notices.map(({ code }) => code)).toContain("drift-units");
    expect(byCode(notices)).toEqual(byCode(wanted));
  });

  test.each([
    ["ragged-row", (line) => `${line},extra`],
    ["unending-row", (line) => `"${line}`],
  ])("in the row of a %s error, which leaves the old output", async (code, spoil) => {
    write("out.csv", "last month");
    const lines = toCsv(next()).split("\n");
    const { error, wanted } = await check(lines.with(1200, spoil(lines[1200])).join("\n"));
    expect(error).toMatchObject({ ...wanted, code, row: 1201 });
    expect([String(read("out.csv")), partials()]).toEqual(["last month", []]);
  });

  test("with reasons, and no cell that a spreadsheet would run", async () => {
    const content = toCsv(next(() => ({ note: "=1+1", usage: -1.5, probability: 7 })));
    const [row] = (await check(content, { flags: ["--reasons", "2"] })).rows;
    expect(row).toMatchObject({ note: "'=1+1", usage: "-1.5", "probability (in file)": "7" });
    expect(row["reason 2"]).toMatch(/^\w+: .+ \([+-]\d\.\d\d\)$/);
  });
});

test("--ranked writes the API's list", async () => {
  write("barred.csv", "customer_id\nC001-000003\n");
  const flags = ["--ranked", "--top", "799", "--suppress", "barred.csv"];
  await run(["score", "model", "known.csv", "--out", "list.csv", ...flags]);
  const scores = await model.score(await readTable(read("known.csv")));
  expect(String(read("list.csv"))).toBe(await scores.toCsv({ top: 799, suppress: ["C001-000003"] }));
});

describe("a long file", () => {
  const SCORE = ["score", "model", "--out", "long-out.csv", "--batch", "1"];
  beforeAll(() => {
    const [header, ...lines] = toCsv(customers(500, 3)).split(/(?<=\n)/);
    const copy = (_, turn) =>
      lines.map((line, at) => line.replace(/\n/, `,${`${turn} ${at} `.repeat(120)}\n`)).join("");
    write("long.csv", header.replace("\n", ",note\n") + Array.from({ length: 100 }, copy).join(""));
  });

  test("is scored in less memory than it takes", async () => {
    const caps = ["--wasm-max-mem-pages=320", "--max-old-space-size=40"];
    expect(read("long.csv").length).toBeGreaterThan(40e6);
    expect((await run([...SCORE, "long.csv", "--json"], caps)).json.rows).toBe(50_000);
    expect((await run([...SCORE, "long.csv", "--json", "--ranked"], caps)).json.error.code).toBe("out-of-memory");
    rmSync(join(cwd, "long-out.csv"));
  });

  test.skipIf(process.platform === "win32")("leaves nothing when it is interrupted", async () => {
    const child = spawn(process.execPath, [COMMAND, ...SCORE, "long.csv"], { cwd });
    await expect.poll(partials, { timeout: 60_000, interval: 10 }).toHaveLength(1);
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(130);
    expect([existsSync(join(cwd, "long-out.csv")), partials()]).toEqual([false, []]);
  });
});

test("a terminal gets a progress bar", async () => {
  const asTerminal = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
  const { stderr } = await run(["score", "model", "known.csv", "--out", "out.csv"], asTerminal);
  expect(stderr).toContain(`[${"#".repeat(24)}] 100%`);
});
