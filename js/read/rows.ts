// Row objects as the text of a file.

import { invalid } from "../errors.js";

export function rowsToCsv(rows: readonly unknown[]): string {
  const found = new Set<string>();
  rows.forEach((row, at) => {
    if (typeof row !== "object" || row === null || Array.isArray(row))
      throw invalid("source", `entry ${at} is not a row object`);
    for (const name of Object.keys(row)) found.add(name);
  });
  const names = [...found];
  const quote = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const cell = (row: Record<string, unknown>, name: string) => {
    const value = Object.hasOwn(row, name) ? row[name] : null;
    if (typeof value === "string") return quote(value);
    if (value instanceof Date) return value.toJSON() ?? '""';
    if (value === null || value === undefined || (typeof value === "number" && !Number.isFinite(value))) return '""';
    if (["object", "function", "symbol"].includes(typeof value))
      throw invalid("source", `“${name}” holds a value that is not text, a number or a date`);
    return String(value);
  };
  return [names.map(quote), ...rows.map((row) => names.map((name) => cell(row as Record<string, unknown>, name)))].join(
    "\n",
  );
}
