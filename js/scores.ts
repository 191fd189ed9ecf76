// A table's scores.

import type { Question, ScoreData, TableData, View, ViewOptions } from "../pkg/types.js";
import { type Listing, type ListOptions, useList } from "./campaign/list.js";
import { unpack } from "./columns.js";
import type { Notice } from "./errors.js";
import type { RunOptions } from "./options.js";
import { type Reason, reasonsOf } from "./reasons.js";
import { dataOf, type Table } from "./table.js";

/** The customers of a list as a screen would show them. Each array has an entry for each customer shown. */
export interface ListView extends Pick<View, "listed" | "eligible" | "id"> {
  /** Their rows in the table, for `table.pick` and the arrays of the scores. */
  rows: Uint32Array;
  /** Their places on the list, from 1. */
  places: Uint32Array;
  /** 1 for those in the control group. */
  control: Uint8Array;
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

  private constructor(table: TableData, data: ScoreData, customer: string | null, hits: Uint8Array) {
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
      hits,
      customer,
    };
    Object.defineProperty(this, "listing", { value: { table, scored } });
  }

  /** @internal */
  static from(table: Table, data: ScoreData, question: Question, run: RunOptions): Promise<Scores> {
    return Scores.of(dataOf(table), data, question.customer, run);
  }

  /** @internal */
  static async of(
    table: TableData,
    data: ScoreData,
    customer: string | null,
    run: RunOptions,
    hits: Uint8Array = new Uint8Array(),
  ): Promise<Scores> {
    const scores = new Scores(table, data, customer, hits);
    if (data.reasonFeatures.length > 0) {
      scores.#reasonsOf = await reasonsOf(table, data, run);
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

  /** The ranked list as CSV: rank, ID, probability, decile, any group and reasons, and the file's columns. */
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

  /** Who is on the list, searched and sorted for a screen. */
  async list(options?: ListOptions & ViewOptions): Promise<ListView> {
    const view = await useList<View, ViewOptions>(this.listing, options, ({ search, sortBy, descending }) => [
      "view",
      { search, sortBy, descending },
    ]);
    return { ...view, rows: unpack(Uint32Array, view.rows), places: unpack(Uint32Array, view.places) };
  }
}
