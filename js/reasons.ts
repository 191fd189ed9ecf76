// Turns the core's packed reasons into objects.

import type { ColumnData, ScoreData, TableData } from "../pkg/types.js";
import { codesOf, entriesOf, pack, unpack } from "./columns.js";
import type { RunOptions } from "./options.js";
import { cellsOf, type Value } from "./table.js";

/** One thing that moved a customer's score. */
export interface Reason {
  column: string;
  /** The customer's value in it; for a sequence, its number of steps, or null if the model folded it. */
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
  const [positions, effects] = [unpack(Uint32Array, data.reasonFeatures), unpack(Float32Array, data.reasonEffects)];
  const [used, byName] = [new Set(positions), new Map(table.columns.map((column) => [column.name, column]))];
  const columns: { name: string; codes: ArrayLike<number>; values: Value[] }[] = [];
  for (const [position, name] of data.features.entries()) {
    const column = used.has(position) ? byName.get(name) : undefined;
    columns.push({ name, codes: column ? codesOf(column) : [], values: column ? await valuesOf(column, run) : [] });
  }
  const each = positions.length / table.rows;
  const reason = (row: number, at: number): Reason => {
    const { name, codes, values } = columns[positions[at] ?? 0] as (typeof columns)[number];
    return { column: name, value: values[codes[row] ?? 0] ?? null, effect: effects[at] ?? 0 };
  };
  return (row) => Array.from({ length: each }, (_, place) => reason(row, row * each + place));
}

/** A column's value for each code. */
async function valuesOf(column: ColumnData, run: RunOptions): Promise<Value[]> {
  const codes = Uint32Array.from({ length: entriesOf(column) }, (_, code) => code);
  const [values = []] = await cellsOf(
    { rows: codes.length, columns: [{ ...column, steps: null, codes: [4, pack(codes)] }] },
    run,
  );
  return values;
}
