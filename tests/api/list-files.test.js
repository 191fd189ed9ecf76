// A list as a file: in its source's dialect, with every cell still what it was.

import { readTable } from "propensity";
import { expect, test } from "vitest";
import { expectError } from "../check.js";
import { model, range } from "../lists.js";
import { partOf } from "../workbook.js";

const NOTES = ["a;=1+1;b", 'said "no", twice', "two\nlines", "-", "+1 (555) 010-9999", "_x0041_"];
const AS_LISTED = { kinds: { rank: "number" } };
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const line = (at) => [
  `00${at}`,
  `${at},25`,
  `1.${200 + at},50 €`,
  `${13 + at}.03.2024`,
  `${at},5%`,
  `+4915112${345100 + at}`,
];
const german = [
  "customer_id;risk;sales;joined;share;phone;note",
  ...range(12, (at) => [...line(at), quoted(NOTES[at % NOTES.length])].join(";")),
].join("\n");
const scores = await model.score(await readTable(german), { reasons: 1 });

/** The cells of each row, by RFC 4180. A quote counts only at the start of a cell, as in a spreadsheet. */
function parse(text, delimiter) {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\\n]*))([${delimiter}\\n])`, "gy");
  const rows = [[]];
  for (const [, inQuotes, bare, end] of text.replace("\uFEFF", "").matchAll(cell)) {
    rows.at(-1).push(inQuotes?.replaceAll('""', '"') ?? bare);
    if (end === "\n") rows.push([]);
  }
  return rows.slice(1, -1);
}

test("a semicolon file comes back as one, with its cells as typed", async () => {
  const rows = parse(await scores.toCsv(), ";").sort((a, b) => a[1] - b[1]);
  expect(rows.map(([, id, , , , ...own]) => [id, ...own])).toEqual(
    range(12, (at) => [...line(at), NOTES[at % NOTES.length]]),
  );
  for (const [, , probability, , reason] of rows)
    expect(`${probability} ${reason}`).toMatch(/^0,\d+ risk: \d+,25 \([+-]\d+,\d\d\)$/);
});

test.each([
  [{ delimiter: "," }, ",", "1.25", "1,201.50 €"],
  [{ delimiter: "\t" }, "\t", "1,25", "1.201,50 €"],
  [{ decimal: "." }, ";", "1.25", "1,201.50 €"],
  [{ delimiter: ",", decimal: "," }, ",", "1,25", "1.201,50 €"],
])("%j has one decimal mark, and the same values", async (options, delimiter, risk, sales) => {
  const text = await scores.toCsv({ ...options, reasons: false });
  const row = parse(text, delimiter).find(([, id]) => id === "001");
  expect([row[2][1], row[4], row[5], row[6]]).toEqual([risk[1], risk, sales, "14.03.2024"]);
  expect(await (await readTable(text, AS_LISTED)).rows()).toEqual(await scores.rows({ reasons: false }));
});

test("a dialect that no spreadsheet reads is refused", () =>
  expectError(scores.toCsv({ delimiter: "x" }), "invalid-option", "delimiter"));

test("no cell can run, whichever separator a spreadsheet expects", async () => {
  const notes = [
    "=A1",
    " @SUM(A1)",
    "-2+3",
    "+cmd|x!A0",
    "a;=SUM(A1);b",
    "a,-SUM(A1),b",
    "a\t=B2",
    "a\n=B2",
    'a;"=B2"',
  ];
  const hostile = await model.score(
    await readTable(notes.map((note, at) => ({ customer_id: `C${at}`, risk: at, note }))),
  );
  for (const delimiter of [",", ";", "\t"]) {
    const text = await hostile.toCsv({ delimiter });
    expect(
      parse(text, delimiter)
        .map((cells) => cells.at(-1).replace("'", ""))
        .sort(),
    ).toEqual(notes.map((note) => note.trim()).sort());
    expect(text.split(/[,;\t\n]/).filter((piece) => /^[" ]*[=+@-]/.test(piece))).toEqual([]);
  }
});

test("a workbook has real dates and percents, and text as text", async () => {
  const workbook = await scores.toXlsx({ reasons: false });
  const styles = partOf(workbook, "xl/styles.xml");
  const formatIds = [...styles.split("<cellXfs")[1].matchAll(/<xf numFmtId="(\d+)"/g)].map(([, id]) => id);
  const formatOf = (style) => new RegExp(`numFmtId="${formatIds[style]}" formatCode="([^"]*)"`).exec(styles)?.[1];
  const texts = [...partOf(workbook, "xl/sharedStrings.xml").matchAll(/<t[^>]*>([^<]*)</g)].map(([, text]) => text);
  const cellsIn = (xml) =>
    [...xml.matchAll(/<c r="\w+"(?: s="(\d+)")?( t="s")?><v>(.*?)</g)].map(([, style, isText, value]) => [
      isText ? texts[value] : Number(value),
      style && formatOf(style),
    ]);
  const rows = partOf(workbook, "xl/worksheets/sheet1.xml").split("<row").map(cellsIn);
  expect(rows.find((cells) => cells[1]?.[0] === "001").slice(4, 9)).toEqual([
    [1.25, undefined],
    [1201.5, undefined],
    [45365, "yyyy-mm-dd"],
    [0.015, "0.0#%"],
    ["+4915112345101", undefined],
  ]);
  expect(await (await readTable(workbook, AS_LISTED)).rows()).toEqual(await scores.rows({ reasons: false }));
});

test("a workbook keeps as much text as Excel can hold", async () => {
  const notes = ["汉".repeat(32_767), "汉".repeat(40_000), "😀".repeat(20_000)];
  const long = await model.score(
    await readTable(notes.map((note, at) => ({ customer_id: `C${at}`, risk: -at, note }))),
  );
  const found = await (await readTable(await long.toXlsx())).rows();
  expect(found.map(({ note }) => note.length)).toEqual([32_767, 32_767, 32_766]);
});
