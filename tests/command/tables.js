// Generated customers with a date, as the text of a file.

import * as generate from "../generate.js";

export function customers(count, seed) {
  const dated = ({ tenure, ...row }) => ({ ...row, joined: generate.isoDay(500 - 7 * tenure) });
  return generate.customers(count, { seed }).rows.map(dated);
}

export function toCsv(rows) {
  const cell = (value) => (/[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : (value ?? ""));
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.map(cell).join(",")}\n`).join("");
}
