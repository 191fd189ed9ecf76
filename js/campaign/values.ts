// The values of a column, for a screen that offers a choice among them.

import { textsOf } from "../columns.js";
import { invalid } from "../errors.js";
import { dataOf, type Table } from "../table.js";

/** The different texts of a table's `column`, as typed and in the order in which it first has them, blanks aside. */
export function distinctValues(table: Table, column: string): string[] {
  const stored = dataOf(table).columns.find(({ name }) => name === column);
  if (!stored) throw invalid("column", `the table has no column “${column}”`);
  return textsOf(stored).filter((text) => text.trim() !== "");
}
