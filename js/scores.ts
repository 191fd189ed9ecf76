// A table's scores.

import type { Question, ScoreData, View, ViewOptions } from "../pkg/types.js";
import { type Listing, type ListOptions, useList } from "./campaign/list.js";
import { unpack } from "./columns.js";
import { invalid, type Notice } from "./errors.js";
import { type RunOptions, separate } from "./options.js";
import { type Reason, reasonsOf } from "./reasons.js";
import { dataOf, type Table, type Value } from "./table.js";

/** The customers of a list as a screen would show them. Each array has an entry for each customer shown. */
export interface ListView extends Omit<View, "rows" | "places" | "control" | "stakes"> {
  /** Their rows in the table, for `table.pick` and the arrays of the scores. */
  rows: Uint32Array;
  /** Their places on the list, from 1. */
  places: Uint32Array;
  /** 1 for those in the control group. */
  control: Uint8Array;
  /** Probability × value; empty without the option `value`. */
  stakes: Float64Array;
}

/** The options of `toCsvRows`. */
export interface CsvRowOptions extends RunOptions {
  /** The table's columns to copy. Default: all. */
  columns?: string[];
  /** Whether to start with their names. Default true. */
  header?: boolean;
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
  /** With reasons: the log-odds of the average customer. Adding all a row's effects gives the log-odds of its `raw`. */
  declare readonly baseline?: number;
  /** What a kNN model gives in place of reasons: how many training rows voted on each row, and the share of hits among them. */
  declare readonly neighbours?: { k: Uint32Array; hitRate: Float64Array };
  /** The date to which ages were counted; null if the model uses no dates. */
  readonly asOf: string | null;
  /** What to know about this file before acting on its scores, such as how it differs from the training file. */
  readonly notices: Notice[];
  /** @internal */
  declare readonly listing: Listing;
  #reasonsOf?: (row: number) => Reason[];

  private constructor(table: Table, data: ScoreData, question: Question) {
    this.probability = unpack(Float64Array, data.probability);
    this.raw = unpack(Float64Array, data.raw);
    this.rank = unpack(Uint32Array, data.rank);
    this.asOf = data.asOf;
    this.notices = data.notices;
    if (data.baseline !== null) this.baseline = data.baseline;
    if (data.neighbours.length > 0) {
      const pairs = unpack(Uint32Array, data.neighbours);
      const k = this.rank.map((_, row) => pairs[2 * row] ?? 0);
      this.neighbours = { k, hitRate: Float64Array.from(k, (count, row) => (pairs[2 * row + 1] ?? 0) / count) };
    }
    // The list has its own copy of the order, which a caller who sorts the arrays above cannot upset.
    const { features, reasonFeatures, reasonEffects } = data;
    const scored = {
      probability: data.probability.slice(),
      rank: data.rank.slice(),
      features,
      reasonFeatures,
      reasonEffects,
    };
    const { delimiter = null, decimal = null } = table.format;
    const listing: Listing = { table: dataOf(table), scored, question: structuredClone(question), delimiter, decimal };
    Object.defineProperty(this, "listing", { value: listing });
  }

  /** @internal */
  static async from(table: Table, data: ScoreData, question: Question, run: RunOptions): Promise<Scores> {
    const scores = new Scores(table, data, question);
    if (data.reasonFeatures.length > 0) {
      scores.#reasonsOf = await reasonsOf(dataOf(table), data, run);
      let all: Reason[][] | undefined;
      // Millions of small objects are made only for a caller who looks at them.
      const get = () => (all ??= Array.from(scores.rank, (_, row) => scores.reasonsFor(row)));
      Object.defineProperty(scores, "reasons", { enumerable: true, get });
    }
    return scores;
  }

  /** One row's reasons, without making every other row's; none if they were not asked for. */
  reasonsFor(row: number): Reason[] {
    return this.#reasonsOf?.(row) ?? [];
  }

  /** The ranked list as CSV: rank, ID, probability, decile, any value, group and reasons, and the file's columns. */
  async toCsv(options?: ListOptions): Promise<string> {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await this.toCsvBytes(options));
  }

  /** The same as UTF-8, which spares a long list from being one string. */
  toCsvBytes(options?: ListOptions): Promise<Uint8Array> {
    return useList(this.listing, options, () => ["csv", {}]);
  }

  /** The ranked list as an Excel workbook. */
  toXlsx(options?: ListOptions): Promise<Uint8Array> {
    return useList(this.listing, options, () => ["xlsx", {}]);
  }

  /** The ranked list as plain objects, with the columns of `toCsv`: numbers as numbers, dates as ISO text, blanks as null. */
  async rows(options?: ListOptions): Promise<Record<string, Value>[]> {
    const [header = [], ...lines] = await useList<Value[][]>(this.listing, options, () => ["cells", {}]);
    // Unlike assignment, fromEntries makes a plain property even of "__proto__".
    return lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at] ?? null])));
  }

  /** Every row in the table's order, as comma-separated UTF-8: its cells as typed, its probability and any reasons. */
  async toCsvRows(options?: CsvRowOptions): Promise<Uint8Array> {
    const names = this.listing.table.columns.filter(({ kind }) => kind !== "sequence").map(({ name }) => name);
    const [run, { columns = names, header = true, ...rest }] = separate(options);
    for (const name of Object.keys(rest)) throw invalid(name, "there is no such option");
    const unknown = columns.find((name) => !names.includes(name));
    if (unknown !== undefined) throw invalid("columns", `the table has no column “${unknown}”`);
    return useList(this.listing, run, () => ["batch", { copied: columns, first: header }]);
  }

  /** Who is on the list, searched and sorted for a screen. */
  async list(options?: ListOptions & ViewOptions): Promise<ListView> {
    const view = await useList<View, ViewOptions>(this.listing, options, ({ search, sortBy, descending }) => [
      "view",
      { search, sortBy, descending },
    ]);
    return {
      ...view,
      rows: unpack(Uint32Array, view.rows),
      places: unpack(Uint32Array, view.places),
      stakes: unpack(Float64Array, view.stakes),
    };
  }
}
