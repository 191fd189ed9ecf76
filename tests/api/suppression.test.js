// Do-not-contact files: everyone in them is left out, and nobody else.

import { readTable } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, expectError } from "../check.js";
import { isoDay, randomOf } from "../generate.js";
import { csvOf, idsOn, people, range, scoresOf, shuffled } from "../lists.js";
import { workbookOf } from "../workbook.js";

const rows = people(300, (at) => String(at + 1));
const scores = await scoresOf(rows);
const barred = rows.filter((_, at) => at % 10 === 7);
const ids = (some) => some.map((row) => row.customer_id);

async function removedBy(suppress, from = scores, all = rows) {
  const listed = new Set(await idsOn(from, { suppress }));
  return [...new Set(ids(all))].filter((id) => !listed.has(id));
}

describe("whatever the IDs, their spelling, the header and the order", () => {
  const NUMBERS = [
    (id) => `${id}.0`,
    (id) => `00${id}`,
    (id) => Number(id).toLocaleString("en"),
    (id) => `${Number(id)}`,
  ];
  const CASES = [(id) => id.toLowerCase(), (id) => id.toUpperCase()];
  const KINDS = [
    { idOf: (at) => String(at + 1), spellings: NUMBERS },
    { idOf: (at) => String(950 + 13 * at).padStart(7, "0"), spellings: NUMBERS },
    { idOf: (at) => `Cus-${at}`, spellings: CASES },
    { idOf: (at) => (1e6 + at * 7919).toString(36), spellings: CASES },
    // Every ID has a twin in the other case.
    { idOf: (at) => `${at % 2 ? "ab" : "AB"}${at >> 1}`, spellings: [] },
    { idOf: (at) => `00Qx${at >> 2}${["aa", "aA", "Aa", "AA"][at % 4]}`, spellings: [] },
  ];
  const national = (phone) => phone.replace(/^\+44(\d{4})/, "0$1 ");
  const LAYOUTS = [
    [["customer_id"], (id) => [id]],
    [null, (id) => [id]],
    [["Customer", "Email"], (id, row) => [id, row.email]],
    [["Request ID", "Customer ID"], (id, _, at) => [3 * at + 2, id]],
    [["id", "Account", "Date"], (id, _, at) => [2 * at + 5, id, isoDay(at)]],
    [["Ticket no", "Ref", "Age"], (id, _, at) => [2 * at + 1, id, 20 + at]],
    [["Ref", "Contact"], (_, row, at) => [3 * at + 1, row.email.toUpperCase()]],
    [null, (id, _, at) => [at + 1, id]],
    [null, (id, row, at) => [isoDay(at), row.email, id]],
    [["Mobile"], (_, row) => [national(row.phone)]],
    [["Who"], (id, row, at) => [[id, row.email, national(row.phone)][at % 3]]],
  ];

  test.each(range(2 * KINDS.length * LAYOUTS.length, (seed) => seed))(
    "exactly the barred are left out: seed %i",
    async (seed) => {
      const random = randomOf(seed);
      const { idOf, spellings } = KINDS[seed % KINDS.length];
      const [header, cellsOf] = LAYOUTS[seed % LAYOUTS.length];
      const everyone = people(240, idOf, seed);
      // The do-not-contact file also names people who are not in this month's file.
      const present = everyone.slice(0, 200);
      const months = range(seed < KINDS.length * LAYOUTS.length ? 1 : 3, (month) => isoDay(31 * month));
      const table = shuffled(
        months.flatMap((month) => present.map((row) => ({ ...row, month }))),
        random,
      );
      const out = shuffled(everyone, random).slice(0, 30);
      const spell = (id) => random.pick([(same) => same, (same) => ` ${same}\u00a0`, ...spellings])(id);
      const lines = [...out, ...out.slice(0, 5)].map((row, at) => cellsOf(spell(row.customer_id), row, at));
      const file = csvOf(header ? [header, ...lines] : lines);
      const listed = await idsOn(await scoresOf(table), { suppress: await readTable(file) });
      expect(listed.sort()).toEqual(ids(present.filter((row) => !out.includes(row))).sort());
    },
  );
});

test("every sheet of a workbook counts, as a file or as a table, unless one was chosen", async () => {
  const [first, second] = [barred.slice(0, 20), barred.slice(20)];
  const workbook = workbookOf({
    Post: [["Customer"], ...first.map((row) => [Number(row.customer_id)])],
    Mail: second.map((row) => [row.email]),
    Empty: [],
    Notes: [["About"], ["Kept by the service desk"], ["Updated weekly"]],
  });
  for (const suppress of [workbook, new Blob([workbook]), await readTable(workbook)])
    expect(await removedBy(suppress)).toEqual(ids(barred));
  expect(await removedBy(await readTable(workbook, { sheet: "Post" }))).toEqual(ids(first));
  const view = await scores.list({ suppress: workbook });
  expect(view.leftOut.suppressed).toBe(30);
  expect(view.suppression).toMatchObject([
    { file: 0, sheet: "Post", column: "Customer", with: "customer_id", entries: 20, customers: 20 },
    { file: 0, sheet: "Mail", with: "email", entries: 10, customers: 10 },
  ]);
  expect(view.notices).toMatchObject([{ code: "suppress-sheet-unused", value: "Notes" }]);
});

test("several files and plain entries add up", async () => {
  const [a, b, c, d] = barred;
  const suppress = [
    await readTable(`email\n${a.email}\n`),
    Buffer.from(`${b.customer_id}\n`),
    c.phone,
    Number(d.customer_id),
    null,
  ];
  expect(await removedBy(suppress)).toEqual(ids([a, b, c, d]));
  expect(await removedBy(new Set(ids(barred)).values())).toEqual(ids(barred));
  expect(await removedBy(Uint32Array.from(ids(barred)))).toEqual(ids(barred));
});

test("IDs that were taken for a title or a header still count", async () => {
  const lines = barred.map((row, at) => [row.customer_id, ...(at < 2 ? ["", ""] : ["moved away", isoDay(at)])]);
  expect(await removedBy(await readTable(csvOf(lines)))).toEqual(ids(barred));
});

test("a file that could remove nobody is an error, and one that happens not to is a notice", async () => {
  const anonymous = await scoresOf(rows.map(({ email: _, ...row }) => row));
  for (const file of [
    "Name\nAnn Lee\nBo Chen\n",
    "SKU\nAB-1\nAB-2\n",
    "Order ID\n4\n9\n",
    "1,a@x.org\n2,b@x.org\n3,c@x.org\n",
  ])
    await expectError(anonymous.toCsv({ suppress: await readTable(file) }), "suppress-unlike", "customer_id");
  await expectError(anonymous.toCsv({ suppress: barred.map((row) => row.email) }), "suppress-unlike");
  await expectError(scores.toCsv({ suppress: new Uint8Array() }), "suppress-empty");
  await expectError(scores.toCsv({ suppress: "7" }), "invalid-option", "suppress");
  for (const file of ["id\n901\n955\n", "Email\nsomeone@else.org\n", "customer_id\n"])
    expect(codes(await scores.list({ suppress: Buffer.from(file) })), file).toEqual(["suppress-none"]);
  expect(await removedBy([])).toEqual([]);
  expect(codes(await scores.list({ suppress: Buffer.from("customer_id,opted out\n4,Yes\n9,No\n") }))).toEqual([
    "suppress-flag",
  ]);
});

test("two columns that could each be the ID are asked about, and the answer is followed", async () => {
  const file = await readTable(csvOf([["Left", "Right"], ...barred.map((row, at) => [100 + 2 * at, row.customer_id])]));
  await expectError(scores.toCsv({ suppress: file }), "suppress-unclear", "“Left”, “Right”");
  for (const choice of [
    { column: "Right", with: "customer_id" },
    { column: "Left", with: null },
  ])
    expect(await removedBy({ file, match: [choice] })).toEqual(ids(barred));
  await expectError(removedBy({ file, match: [{ column: "Middle", with: null }] }), "invalid-option", "Middle");
});

test("an address that many customers share bars none of them, and an earlier address still bars its owner", async () => {
  const months = [isoDay(0), isoDay(31)];
  const table = months.flatMap((month, later) =>
    rows.map((row, at) => ({
      ...row,
      month,
      email: `${later ? "new." : ""}${row.email}`,
      adviser: `adviser${at % 3}@example.org`,
    })),
  );
  const file = csvOf([["Email", "Taken by"], ...barred.map((row) => [row.email, "adviser1@example.org"])]);
  expect(await removedBy(await readTable(file), await scoresOf(table))).toEqual(ids(barred));
});

test("an ID that could be either of two customers bars both", async () => {
  const twins = people(40, (at) => ["007", "07"][at] ?? String(100 + at));
  expect(await removedBy(["7"], await scoresOf(twins), twins)).toEqual(["007", "07"]);
  expect(await removedBy(["07"], await scoresOf(twins), twins)).toEqual(["07"]);
});
