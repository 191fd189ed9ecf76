// Cells as text for a spreadsheet, none of which it will run as a formula.

/** A signed figure such as -1,234.5 or +3% is no formula, and should arrive as a number. */
const FIGURE = /^[+-][\d.,\s]+%?$/;

function safe(cell: string, separator: string): string {
  const line = cell.replace(/\s+/g, " ").trim();
  const text = /^[=+\-@]/.test(line) && !FIGURE.test(line) ? `'${line}` : line;
  return text.includes('"') || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Tabs suit the clipboard, and commas a file. */
export function spreadsheetText(rows: string[][], separator: "\t" | "," = "\t"): string {
  return rows.map((row) => row.map((cell) => safe(cell, separator)).join(separator)).join("\r\n");
}
