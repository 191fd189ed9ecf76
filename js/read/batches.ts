// Scores a file of any length a batch at a time, with the results that `model.score` gives for the whole.

import type { Format, Read, ReadOptions, ScoreOptions, TableData, Verdict } from "../../pkg/types.js";
import { Session, sizeOf } from "../engine/session.js";
import { invalid, type Notice } from "../errors.js";
import type { Model } from "../model.js";
import { plainObject, type RunOptions, separate, toJson } from "../options.js";
import type { Scores } from "../scores.js";
import { dataOf, Table } from "../table.js";
import { type Source, SourceFile } from "./file.js";

/** Some rows of a file, in its order. */
export interface Batch {
  /** How many rows came before it. */
  start: number;
  /** Its rows. Its `columns`, `format` and `notices` describe the whole file. */
  table: Table;
  /** Their scores. `rank` is within the batch, and the notices come at the end. */
  scores: Scores;
}

export interface BatchOptions extends ScoreOptions, RunOptions {
  /** Takes each batch in turn. The next waits for it, and if it throws, so does the call. */
  onBatch: (batch: Batch) => unknown;
  /** How to read the file. */
  read?: ReadOptions;
  /** About how much of the file's text to hold at a time. Default: 16 MB. */
  batchBytes?: number;
}

/** What is known once a file has been scored. */
export interface BatchSummary {
  rows: number;
  format: Format;
  /** The date to which ages were counted; null if the model uses no dates. */
  asOf: string | null;
  /** Those of reading the file, and then those of scoring it. */
  notices: Notice[];
}

const BATCH_BYTES = { least: 2 ** 10, usual: 16 * 2 ** 20, most: 2 ** 29 };
/** The share of the work that each pass before the last is taken for. */
const PASS = 0.2;

/** Scores `source` in memory that does not grow with its length. It is read up to three times. */
export async function scoreBatches(model: Model, source: Source, options: BatchOptions): Promise<BatchSummary> {
  const [run, { onBatch, read = {}, batchBytes = BATCH_BYTES.usual, ...scoring }] = separate(options);
  if (typeof model?.score !== "function") throw invalid("model", "expected a model");
  if (typeof onBatch !== "function") throw invalid("onBatch", "expected a function");
  if (!(Number.isInteger(batchBytes) && batchBytes >= BATCH_BYTES.least && batchBytes <= BATCH_BYTES.most))
    throw invalid("batchBytes", `expected a whole number from ${BATCH_BYTES.least} to ${BATCH_BYTES.most}`);
  const file = new SourceFile(source, plainObject("read", read), batchBytes);
  const quiet = { signal: run.signal, workers: run.workers };
  const score = async (table: Table, start: number, asOf: ScoreOptions["asOf"]) => {
    const scores = await model.score(table, { ...scoring, asOf, ...quiet });
    const notices = scores.notices.splice(0);
    await onBatch({ start, table, scores });
    return { asOf: scores.asOf, notices };
  };

  return Session.run(run, async (session) => {
    const outline = await outlineOf(session, file, batchBytes);
    const whole = "whole" in outline ? outline.whole : outline.long;
    const { asOf, notices } = await ("whole" in outline
      ? score(new Table(whole), 0, scoring.asOf)
      : scoreLong(new LongFile(session, file, batchBytes, whole)));
    session.report({ fraction: 1, stage: "done" });
    return { rows: whole.table.rows, format: whole.format, asOf, notices: [...whole.notices, ...notices] };
  });

  async function scoreLong(long: LongFile): Promise<Pick<BatchSummary, "asOf" | "notices">> {
    const bytes = await model.save();
    const dating = new Review(bytes, scoring, quiet);
    const isUndated = model.info.question.asOf !== null && (scoring.asOf ?? "latest") === "latest";
    if (isUndated) await long.pass([PASS, 2 * PASS], "reading", (table) => dating.add(table));
    const { asOf } = isUndated ? await dating.verdict() : scoring;
    const review = new Review(bytes, { ...scoring, asOf }, quiet);
    await long.pass([isUndated ? 2 * PASS : PASS, 1], "scoring", async (table, start) => {
      await review.add(table);
      await score(table, start, asOf);
    });
    return review.verdict();
  }
}

/** The first pass, which learns how the file writes its values. */
function outlineOf(session: Session, file: SourceFile, batchBytes: number) {
  return file.read(session, async (runner) => {
    await runner.call("startOutline", ...file.opening, batchBytes);
    await file.feed((chunk, fraction) => {
      session.report({ fraction: PASS * fraction, stage: "reading" });
      return runner.call("read", chunk);
    });
    return runner.call("finishOutline");
  });
}

/** A file of several batches. */
class LongFile {
  constructor(
    private readonly session: Session,
    private readonly file: SourceFile,
    private readonly batchBytes: number,
    private readonly outline: Read,
  ) {}

  /** Hands `take` every batch, while progress goes `from` one fraction `to` another. */
  pass([from, to]: [number, number], stage: string, take: (table: Table, start: number) => Promise<void>) {
    const { session, file, outline } = this;
    let start = 0;
    const takeAll = async (batches: TableData[]) => {
      for (const table of batches.splice(0)) {
        await take(new Table({ ...outline, table }), start);
        start += table.rows;
      }
    };
    return file.read(session, async (runner) => {
      await runner.call("startBatches", ...file.opening, this.batchBytes, outline.table);
      await file.feed(async (chunk, fraction) => {
        session.report({ fraction: from + (to - from) * fraction, stage });
        await takeAll(await runner.call("read", chunk));
      });
      await takeAll(await runner.call("finishBatches"));
    });
  }
}

/** The counts of a file's rows, from which the core settles its date and its notices. */
class Review {
  #counts?: Uint8Array;
  readonly #options: string;

  constructor(
    private readonly model: Uint8Array,
    options: ScoreOptions,
    private readonly run: RunOptions,
  ) {
    this.#options = toJson(options);
  }

  async add(table: Table): Promise<void> {
    this.#counts = await Session.run(this.run, async (session) => {
      const runner = await session.runner(sizeOf(dataOf(table)));
      return runner.call("review", this.model, this.#counts, await session.stage(runner, dataOf(table)), this.#options);
    });
  }

  verdict(): Promise<Verdict> {
    return Session.run(this.run, async (session) => {
      const runner = await session.runner(this.model.length / 10);
      return runner.call("verdict", this.model, this.#counts as Uint8Array, this.#options);
    });
  }
}
