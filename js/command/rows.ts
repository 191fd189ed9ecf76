// Writes scored rows as CSV, in the file's order.

import { codesOf, textsOf } from "../columns.js";
import type { Reason, Scores, Table } from "../index.js";
import { dataOf } from "../table.js";

/** For each of `names`, a function from a row to its cell as typed, after `change`. */
export function cellsBy(table: Table, names: string[], change = (text: string) => text): ((row: number) => string)[] {
  const columns = new Map(dataOf(table).columns.map((column) => [column.name, column]));
  return names.map((name) => {
    const column = columns.get(name);
    // A column with no name is left out of a batch in which it is blank.
    if (!column) return () => "";
    const [texts, codes] = [textsOf(column).map(change), codesOf(column)];
    return (row) => texts[codes[row] ?? 0] ?? "";
  });
}

/** The file's columns, renamed where they have one of our names, and then ours. */
export function headerLine(names: string[], reasons: number): string {
  const ours = ["probability", ...Array.from({ length: reasons }, (_, at) => `reason ${at + 1}`)];
  const theirs = names.map((name) => (ours.includes(name.toLowerCase()) ? `${name} (in file)` : name));
  return `${[...theirs, ...ours].map(toCell).join(",")}\n`;
}

export function rowLines(table: Table, names: string[], scores: Scores): string {
  const cells = cellsBy(table, names, toCell);
  const line = (probability: number, row: number) =>
    `${[...cells.map((cell) => cell(row)), probability, ...scores.reasonsFor(row).map(reasonCell)].join(",")}\n`;
  return Array.from(scores.probability, line).join("");
}

function reasonCell({ column, value, effect }: Reason): string {
  return toCell(`${column}: ${value ?? "(blank)"} (${effect < 0 ? "" : "+"}${effect.toFixed(2)})`);
}

/** As in the ranked list, text that a spreadsheet would run as a formula goes behind an apostrophe. */
function toCell(text: string): string {
  const isFormula = /^\s*[=+\-@＝＋－＠]/.test(text) && !/^[+-][\d.,\s%\p{Sc}]+(e[+-]?\d+)?$/iu.test(text);
  const inert = isFormula ? `'${text}` : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
