// A table's scores, and the ranked list made from them.

import type { ListOptions as CoreListOptions, ScoreData, Scored, TableData } from "../pkg/types.js";
import { codesOf, entriesOf, pack, textsOf, unpack } from "./columns.js";
import { Session, sizeOf } from "./engine/session.js";
import { invalid, type Notice } from "./errors.js";
import { type RunOptions, separate, toJson } from "./options.js";
import { cellsOf, dataOf, type Table, type Value } from "./table.js";

/** One thing that moved a customer's score. */
export interface Reason {
  column: string;
  /** The customer's value in it. */
  value: Value;
  /** In log-odds, against the average customer. */
  effect: number;
}

/** Which customers and columns a list has. */
export interface ListOptions extends Omit<CoreListOptions, "suppress">, RunOptions {
  /** Customers who must not be contacted: their IDs, or a table that holds them. */
  suppress?: Table | Iterable<string | number>;
}

/** Scores in the table's row order. */
export class Scores {
  /** The calibrated probability of a hit. */
  readonly probability: Float64Array;
  /** The probability before calibration. */
  readonly raw: Float64Array;
  /** By `raw`: 1 is the likeliest hit, and ties go by row order. */
  readonly rank: Uint32Array;
  /** Each row's reasons, the strongest first. Present if they were asked for. */
  declare readonly reasons?: Reason[][];
  /** The date to which ages were counted; null if the model uses no dates. */
  readonly asOf: string | null;
  /** What to know about this file before acting on its scores. */
  readonly notices: Notice[];
  readonly #table: TableData;
  readonly #scored: Scored;

  private constructor(table: TableData, data: ScoreData, customer: string | null, hits: Uint8Array) {
    this.probability = unpack(Float64Array, data.probability);
    this.raw = unpack(Float64Array, data.raw);
    this.rank = unpack(Uint32Array, data.rank);
    this.asOf = data.asOf;
    this.notices = data.notices;
    this.#table = table;
    // The list has its own copy of the order, which a caller who sorts the arrays above cannot upset.
    const { reasonColumns, reasonEffects } = data;
    this.#scored = {
      probability: data.probability.slice(),
      rank: data.rank.slice(),
      reasonColumns,
      reasonEffects,
      hits,
      customer,
    };
  }

  /** @internal */
  static async of(
    table: TableData,
    data: ScoreData,
    customer: string | null,
    hits: Uint8Array = new Uint8Array(),
  ): Promise<Scores> {
    const scores = new Scores(table, data, customer, hits);
    if (data.reasonColumns.length > 0) {
      const build = await reasonsBuilder(table, data);
      let built: Reason[][] | undefined;
      // Millions of small objects are made only for a caller who looks at them.
      Object.defineProperty(scores, "reasons", { enumerable: true, get: () => (built ??= build()) });
    }
    return scores;
  }

  /** The ranked list as CSV: rank, ID, probability, decile, any reasons, and the file's columns. */
  async toCsv(options?: ListOptions): Promise<string> {
    const [run, { suppress, ...rest }] = separate(options);
    const json = toJson({ ...rest, suppress: this.#idsIn(suppress, rest.id) });
    const bytes = await Session.run(run, async (session) => {
      const runner = await session.runner(sizeOf(this.#table));
      return runner.call("listCsv", await session.stage(runner, this.#table), this.#scored, json);
    });
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  }

  #idsIn(suppress: ListOptions["suppress"], id: string | null | undefined): string[] {
    if (suppress === undefined) return [];
    if (typeof suppress !== "object" || suppress === null)
      throw invalid("suppress", "expected a table or an array of IDs");
    if (Symbol.iterator in suppress) return Array.from(suppress, String);
    const { columns } = dataOf(suppress, "suppress");
    const wanted = (id ?? this.#scored.customer)?.toLowerCase();
    const named = columns.filter(({ name }) => name.toLowerCase() === wanted);
    const ids = columns.filter(({ kind }) => kind === "id");
    // A bare list of IDs has no header, so what was taken for one may be an ID too.
    return (named.length > 0 ? named : ids.length > 0 ? ids : columns.slice(0, 1)).flatMap((column) => [
      column.name,
      ...textsOf(column),
    ]);
  }
}

/** Reads the distinct values of the columns that are reasons, and gives a function that makes every row's reasons. */
async function reasonsBuilder(table: TableData, data: ScoreData): Promise<() => Reason[][]> {
  const [positions, effects] = [unpack(Uint32Array, data.reasonColumns), unpack(Float32Array, data.reasonEffects)];
  const used = new Uint8Array(table.columns.length);
  for (const position of positions) used[position] = 1;
  const columns: { name: string; codes: ArrayLike<number>; values: Value[] }[] = [];
  for (const [position, column] of table.columns.entries()) {
    const everyCode = Uint32Array.from({ length: used[position] ? entriesOf(column) : 0 }, (_, code) => code);
    const [values = []] = used[position]
      ? await cellsOf({ rows: everyCode.length, columns: [{ ...column, codes: [4, pack(everyCode)] }] })
      : [];
    columns.push({ name: column.name, codes: codesOf(column), values });
  }
  const each = positions.length / table.rows;
  const reason = (row: number, at: number): Reason => {
    const { name, codes, values } = columns[positions[at] ?? 0] as (typeof columns)[number];
    return { column: name, value: values[codes[row] ?? 0] ?? null, effect: effects[at] ?? 0 };
  };
  return () =>
    Array.from({ length: table.rows }, (_, row) =>
      Array.from({ length: each }, (_, place) => reason(row, row * each + place)),
    );
}
