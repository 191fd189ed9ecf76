// Turns the core's packed reasons into objects.

import type { ScoreData, TableData } from "../pkg/types.js";
import { codesOf, entriesOf, pack, unpack } from "./columns.js";
import type { RunOptions } from "./options.js";
import { cellsOf, type Value } from "./table.js";

/** One thing that moved a customer's score. */
export interface Reason {
  column: string;
  /** The customer's value in it; for a sequence, its number of steps. */
  value: Value;
  /** In log-odds, against the average customer. */
  effect: number;
}

/** Reads the distinct values of the columns that are reasons, and gives a function that makes one row's reasons. */
export async function reasonsOf(
  table: TableData,
  data: ScoreData,
  run: RunOptions,
): Promise<(row: number) => Reason[]> {
  const [positions, effects] = [unpack(Uint32Array, data.reasonColumns), unpack(Float32Array, data.reasonEffects)];
  const used = new Uint8Array(table.columns.length);
  for (const position of positions) used[position] = 1;
  const columns: { name: string; codes: ArrayLike<number>; values: Value[] }[] = [];
  for (const [position, column] of table.columns.entries()) {
    const everyCode = Uint32Array.from({ length: used[position] ? entriesOf(column) : 0 }, (_, code) => code);
    const [values = []] = used[position]
      ? await cellsOf(
          { rows: everyCode.length, columns: [{ ...column, steps: null, codes: [4, pack(everyCode)] }] },
          run,
        )
      : [];
    columns.push({ name: column.name, codes: codesOf(column), values });
  }
  const each = positions.length / table.rows;
  const reason = (row: number, at: number): Reason => {
    const { name, codes, values } = columns[positions[at] ?? 0] as (typeof columns)[number];
    return { column: name, value: values[codes[row] ?? 0] ?? null, effect: effects[at] ?? 0 };
  };
  return (row) => Array.from({ length: each }, (_, place) => reason(row, row * each + place));
}
