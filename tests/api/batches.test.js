// A file that is scored in batches gets the scores and notices that it gets whole.

import { beforeAll, expect, test } from "vitest";
import { readTable, scoreBatches, train } from "../../dist/node/index.js";
import { isoDay, randomOf } from "../generate.js";

const RUN = { workers: 0 };
let model;

function customers(count, next, today = 500) {
  return Array.from({ length: count }, (_, at) => {
    const idle = Math.floor(90 * next() ** 2);
    const spend = Math.round(1e5 * next()) / 100;
    const vip = Number(next() < 0.3);
    const plan = ["Basic", "Plus", "Total Care"][Math.floor(3 * next())];
    const churn = next() < 1 / (1 + Math.exp(1 - idle / 25 + spend / 500 + vip)) ? "yes" : "no";
    return { id: `C${at}`, last_order: isoDay(today - idle), spend, vip, plan, churn };
  });
}

const linesOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(";"));
const sumOf = (rows) => rows.reduce((sum, { spend }) => sum + (Number(spend) || 0), 0).toFixed(2);
const rewritten = (pattern) => (row) => ({ last_order: row.last_order.replace(/(..)(..)-(..)-(..)/, pattern) });

/** Each rewrites a run of rows. */
const CHANGES = [
  rewritten("$4/$3/$1$2"),
  rewritten("$3/$4/$1$2"),
  rewritten("$2/$3/$4"),
  ({ last_order }) => ({ last_order: last_order.replace(/^\d{4}/, "2031") }),
  ({ spend }) => ({ spend: String(spend).replace(".", ",") }),
  ({ spend }) => ({ spend: `${1 + Math.floor(spend / 10)}.125` }),
  ({ spend }) => ({ spend: Math.round(100 * spend) }),
  ({ id }) => ({ spend: `ask ${id}` }),
  () => ({ spend: "" }),
  ({ vip }) => ({ vip: vip ? "yes" : "no" }),
  ({ id }) => ({ plan: `Own ${id}` }),
  () => ({ plan: '"Café\nCrème"' }),
  () => ({ plan: "Basic;extra" }),
  () => ({ id: "Total Oil" }),
];

function messyFile(count, next) {
  const { pick } = next;
  const rows = customers(count, next, pick([500, 530]));
  for (let turn = 0; turn < 3; turn++) {
    const [change, length] = [pick(CHANGES), pick([1, 20, count / 6, count / 2, count])];
    const start = Math.floor(next() * (count - length));
    for (const row of rows.slice(start, start + length)) Object.assign(row, change(row));
  }
  const lines = linesOf(rows);
  const group = Math.floor(next() * count);
  lines.splice(group + 1, 0, ...pick([[], [], [lines[0]], [`North Total;;${sumOf(rows.slice(0, group))};;;`]]));
  const footer = pick([[], [`;;${sumOf(rows)};;;`], [`Total;;${sumOf(rows)};;;`], ["", "Leads", "Acme"]]);
  return Buffer.from([...pick([[], ["Export of June", ""]]), ...lines, ...footer].join("\n"), pick(["utf8", "latin1"]));
}

async function whole(file, { read, batchBytes: _, ...options }) {
  const table = await readTable(file, { ...read, ...RUN });
  const { probability, asOf, notices } = await model.score(table, { ...options, ...RUN });
  const { rowCount: rows, format } = table;
  return { rows, format, asOf, notices: [...table.notices, ...notices], probability: [...probability] };
}

async function inBatches(file, options, starts = []) {
  const parts = [];
  const onBatch = ({ start, scores }) => starts.push(start) && parts.push([...scores.probability]);
  const summary = await scoreBatches(model, file, { ...options, ...RUN, onBatch });
  return { ...summary, probability: parts.flat() };
}

beforeAll(async () => {
  const table = await readTable(linesOf(customers(2000, randomOf(1))).join("\n"));
  ({ model } = await train(table, { target: "churn", learners: ["logistic"], ...RUN }));
});

test("however it is written, and wherever it is cut", async () => {
  const seen = new Set();
  for (let trial = 0; trial < 48; trial++) {
    const next = randomOf(100 + trial);
    // The long ones have more different values than the first pass keeps.
    const count = trial % 8 ? 3000 : 30_000;
    const file = messyFile(count, next);
    const asOf = [undefined, "latest", isoDay(560)][trial % 3];
    const options = { asOf, read: { skipBadRows: trial % 4 !== 1 }, batchBytes: Math.ceil(count * (1 + 8 * next())) };
    const starts = [];
    const [found, wanted] = await Promise.all(
      [inBatches(file, options, starts), whole(file, options)].map((result) => result.catch(({ problem }) => problem)),
    );
    expect(found, `trial ${trial}`).toEqual(wanted);
    if (wanted.rows > 2500) expect(starts.length, `trial ${trial}`).toBeGreaterThan(2);
    for (const { code } of wanted.notices ?? [wanted]) seen.add(code);
  }
  const expected = ["footer-row", "subtotal-rows", "skipped-rows", "unreadable-cells", "new-category", "ragged-row"];
  expect([...seen]).toEqual(expect.arrayContaining([...expected, "drift-shifted", "drift-blanks"]));
});

test("a short file is one batch, and a batch says where it starts", async () => {
  const text = linesOf(customers(3000, randomOf(2))).join("\n");
  for (const [batchBytes, isOne] of [
    [undefined, true],
    [20_000, false],
  ]) {
    const firsts = [];
    const onBatch = async ({ start, table }) => firsts.push([`C${start}`, (await table.rows(0, 1))[0].id]);
    expect((await scoreBatches(model, text, { batchBytes, onBatch })).rows).toBe(3000);
    expect(firsts.length === 1).toBe(isOne);
    for (const [wanted, found] of firsts) expect(found).toBe(wanted);
  }
});

test("what the caller gets wrong is named", async () => {
  const text = linesOf(customers(3000, randomOf(2))).join("\n");
  const onBatch = () => {};
  const failure = (source, options) => scoreBatches(model, source, options).catch((error) => error);
  expect(await failure(text, {})).toMatchObject({ option: "onBatch" });
  expect(await failure(text, { onBatch, batchBytes: 5 })).toMatchObject({ option: "batchBytes" });
  expect(await failure(text, { onBatch, batchBytes: 2000, reason: 2 })).toMatchObject({ code: "unknown-option" });
  expect(await failure({ size: 9, read: async () => new Uint8Array(3) }, { onBatch })).toMatchObject({
    code: "file-changed",
  });
  const full = new Error("the disk is full");
  expect(await failure(text, { onBatch: () => Promise.reject(full), batchBytes: 2000 })).toBe(full);
});
