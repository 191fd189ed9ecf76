// A table: a plain value that holds its own data, with nothing to free.

import type {
  ColumnKind,
  Format,
  Overview,
  OverviewOptions,
  Provenance,
  Read,
  Recipe,
  TableData,
} from "../pkg/types.js";
import { takeRows, unpack } from "./columns.js";
import { Session, sizeOf } from "./engine/session.js";
import { invalid, type Notice } from "./errors.js";
import { type RunOptions, separate, toJson } from "./options.js";

/** What a column was found to hold. */
export interface Column {
  /** Trimmed, and unique in the table. */
  name: string;
  kind: ColumnKind;
  /** The number of blank cells. */
  missing: number;
  /** The number of different values, blanks aside. */
  distinct: number;
  /** Where it came from, unless that is the file itself. */
  provenance?: Provenance;
}

/** A number as a number, a date as ISO text, a blank as null, and all else as the text in the file. */
export type Value = number | string | null;

/** One row, by column name. A sequence is an array of steps, the oldest first, each by channel. */
export type Row = Record<string, Value | Record<string, Value>[]>;

/** Registered, so that a table made by one copy of the package can be used by another. */
const DATA = Symbol.for("propensity.table");

/** Whether `value` is a table. */
export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && DATA in value;
}

/** The stored form of a table that a caller passed as `name`. */
export function dataOf(table: unknown, name = "table"): TableData {
  const data = (table as { [DATA]?: TableData } | undefined)?.[DATA];
  if (!data)
    throw invalid(
      name,
      `expected a table from readTable${table instanceof Promise ? ", and got a promise that needs an await" : ""}`,
    );
  return data;
}

/** Every cell of a table, column by column. */
export function cellsOf(data: TableData, { signal, workers }: RunOptions = {}): Promise<Value[][]> {
  return Session.run({ signal, workers }, async (session) => {
    const runner = await session.runner(sizeOf(data));
    return runner.call("cells", await session.stage(runner, data)) as Promise<Value[][]>;
  });
}

async function rowsAt(table: TableData, positions: number[]): Promise<Row[]> {
  const cells: Row[string][][] = await cellsOf(takeRows(table, positions));
  for (const [at, { steps }] of table.columns.entries()) {
    if (!steps) continue;
    const ends = unpack(Uint32Array, steps.ends);
    const runs = positions.map((row) =>
      Array.from({ length: (ends[row] ?? 0) - (ends[row - 1] ?? 0) }, (_, step) => (ends[row - 1] ?? 0) + step),
    );
    const all = (await rowsAt(steps.table, runs.flat())).values();
    cells[at] = runs.map((run) => run.map(() => all.next().value as Record<string, Value>));
  }
  // Unlike assignment, fromEntries makes a plain property even of "__proto__".
  return positions.map((_, row) =>
    Object.fromEntries(table.columns.map(({ name }, at) => [name, cells[at]?.[row] ?? null])),
  );
}

/** Typed columns of equal length. Made by `readTable` or `fromEvents`. */
export class Table {
  /** The number of data rows. */
  readonly rowCount: number;
  /** The columns, in the file's order. */
  readonly columns: Column[];
  /** How the file was found to be written. */
  readonly format: Format;
  /** For a table from `fromEvents`, the options that made it, with the as-of date and each log's columns filled in. */
  readonly recipe?: Recipe;
  /** What was left out or assumed in reading it. */
  readonly notices: Notice[];

  /** @internal */
  constructor({ table, format, notices }: Read) {
    this.rowCount = table.rows;
    this.columns = table.columns.map(({ name, kind, missing, distinct, provenance }) => ({
      name,
      kind,
      missing,
      distinct,
      ...(provenance.from !== "file" && { provenance }),
    }));
    this.format = format;
    this.notices = notices;
    if (table.origin) this.recipe = JSON.parse((table.origin as { recipe: string }).recipe);
    Object.defineProperty(this, DATA, { value: table });
  }

  /** The rows from `start` up to but not including `end`, counted from 0. */
  async rows(start = 0, end = this.rowCount): Promise<Row[]> {
    for (const [name, value] of Object.entries({ start, end })) {
      if (!(Number.isInteger(value) || value === Infinity) || value < 0)
        throw invalid(name, `got ${value}, expected a whole number from 0`);
    }
    return this.pick(Uint32Array.from({ length: Math.min(end, this.rowCount) - start }, (_, at) => start + at));
  }

  /** The rows at these positions, in this order. */
  async pick(positions: ArrayLike<number>): Promise<Row[]> {
    const stray = Array.from(positions).find((row) => !(Number.isInteger(row) && row >= 0 && row < this.rowCount));
    if (stray !== undefined) throw invalid("positions", `got ${stray}, expected 0 to ${this.rowCount - 1}`);
    return rowsAt(dataOf(this), Array.from(positions));
  }

  /** The table as `train` would take it: the outcome, suggested if none is given, and each column's use and distribution. */
  async overview(options?: OverviewOptions & RunOptions): Promise<Overview> {
    const [run, rest] = separate(options);
    return Session.run(run, async (session) => {
      const runner = await session.runner(sizeOf(dataOf(this)));
      return runner.call("overview", await session.stage(runner, dataOf(this)), toJson(rest));
    });
  }
}
