// The rows of the list on screen: the downloadable list read back as a table, then searched and sorted.

import {
  type ListOptions,
  PropensityError,
  type Row,
  type RunOptions,
  readTable,
  type Scores,
  type Table,
  type Value,
} from "../../js/index.js";

/** Few enough cells to turn into objects between two frames. */
const BATCH_CELLS = 40_000;

/** How the list is looked at. It does not change the download. */
export interface ListView {
  search: string;
  sort?: { column: string; descending: boolean };
}

export interface Rows {
  /** `rank`, the ID, `probability`, `decile`, `group` if there is a control group, then the file's. */
  columns: string[];
  /** The customers on the list. */
  listed: number;
  /** Those of them who match the search. */
  count: number;
  slice(start: number, end: number): Promise<Row[]>;
  table?: Table;
}

/** `before` is the same list under another view. */
export async function rowsOf(
  source: Table,
  scores: Scores,
  options: ListOptions,
  view: ListView,
  run: RunOptions,
  before?: Rows,
): Promise<Rows> {
  const table = before
    ? before.table
    : await readList(source, await scores.toCsv({ ...options, ...run }), options, run);
  if (!table) return { columns: [], listed: 0, count: 0, slice: async () => [] };
  const order = view.search.trim() || view.sort ? await orderOf(table, view, run) : undefined;
  return {
    table,
    columns: table.columns.map(({ name }) => name),
    listed: table.rowCount,
    count: order?.length ?? table.rowCount,
    slice: (start, end) => (order ? table.pick(order.slice(start, end)) : table.rows(start, end)),
  };
}

async function readList(source: Table, csv: string, { columns }: ListOptions, { signal }: RunOptions) {
  // Left to detection, a column of ranks would pass for IDs and sort as text.
  const figures = ["rank", "probability", "decile", ...(/^\W*rank,row,/.test(csv) ? ["row"] : [])];
  const kinds = Object.fromEntries([
    ...source.columns.filter(({ name }) => columns?.includes(name)).map(({ name, kind }) => [name, kind]),
    ...figures.map((name) => [name, "number"]),
  ]);
  return readTable(new Blob([csv]), { encoding: "utf-8", delimiter: ",", header: true, kinds, signal }).catch(
    (error) => (error instanceof PropensityError && error.code === "no-rows" ? undefined : Promise.reject(error)),
  );
}

async function orderOf(table: Table, { search, sort }: ListView, run: RunOptions): Promise<number[]> {
  const wanted = search.trim().toLowerCase();
  const batch = Math.ceil(BATCH_CELLS / table.columns.length);
  const [order, keys]: [number[], Value[]] = [[], []];
  for (let start = 0; start < table.rowCount; start += batch) {
    for (const [at, row] of (await table.rows(start, start + batch)).entries()) {
      if (Object.values(row).some((cell) => `${cell ?? ""}`.toLowerCase().includes(wanted))) order.push(start + at);
      if (sort) keys.push(row[sort.column] ?? null);
    }
    await new Promise((resolve) => setTimeout(resolve));
    run.signal?.throwIfAborted();
    run.onProgress?.({ fraction: start / table.rowCount, stage: "" });
  }
  if (!sort) return order;
  const sign = sort.descending ? -1 : 1;
  return order.sort((first, second) => {
    const [a = null, b = null] = [keys[first], keys[second]];
    return a === b ? 0 : a === null ? 1 : b === null ? -1 : a < b ? -sign : sign;
  });
}
