// The workbook behind a table, kept so that a do-not-contact file or a file of outcomes is taken with all its sheets.

import type { Source } from "../read/table.js";
import type { Table } from "../table.js";

/** Registered, so that a table made by one copy of the package can be used by another. */
const WORKBOOK = Symbol.for("propensity.workbook");

/** Notes that `table` is one of several sheets in `source`, and that nobody chose it. */
export function keepWorkbook(table: Table, source: Source): void {
  // A blob of bytes is a copy, which the caller cannot change later.
  const isBytes = typeof source === "object" && "byteLength" in source;
  Object.defineProperty(table, WORKBOOK, { value: isBytes ? new Blob([source as BlobPart]) : source });
}

/** The workbook that has `table` and other sheets. */
export function workbookOf(table: Table): Source | undefined {
  return (table as { [WORKBOOK]?: Source })[WORKBOOK];
}
