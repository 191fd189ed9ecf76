// A trained model: a plain value that holds its own file.

import type * as core from "../pkg/types.js";
import { runTask } from "./engine/schedule.js";
import { Session, sizeOf } from "./engine/session.js";
import { applyRecipe, type Events, fromEvents, withColumnsOf } from "./events.js";
import { type RunOptions, separate, toJson } from "./options.js";
import { open } from "./read/table.js";
import { Scores } from "./scores.js";
import { dataOf, type Table } from "./table.js";

/** What can be told of a model without scoring anything. */
export interface ModelInfo extends core.ModelInfo {
  /** What training found. */
  summary: core.Summary;
}

function summaryOf(report: core.Report | null, json: string): core.Summary {
  const { validation = null, evaluation = null, importance = [], notices = [] } = report ?? JSON.parse(json || "{}");
  return { validation, evaluation, importance, notices };
}

/** Made by `train`, `fit` or `loadModel`. It never changes. */
export class Model {
  /** What it predicts, the columns that it needs, and what training found. */
  readonly info: ModelInfo;
  /** The report of `train`, less its timings and the notices that quote a cell. Null after `fit`, or from release 0.1.0. */
  readonly report: core.Report | null;
  readonly #bytes: Uint8Array;

  /** @internal */
  constructor({ bytes, info, summary, report }: core.ModelData) {
    this.report = report ? JSON.parse(report) : null;
    this.info = { ...info, summary: summaryOf(this.report, summary) };
    this.#bytes = bytes;
  }

  /** Scores every row of `table`. A row's score never depends on the other rows. */
  async score(table: Table, options?: core.ScoreOptions & RunOptions): Promise<Scores> {
    const [run, rest] = separate(options);
    const json = toJson(rest);
    const completed = await withColumnsOf(this.info.recipe, table, run);
    const data = dataOf(completed);
    const scored = await Session.run(run, async (session) => {
      const lead = await session.runner();
      await lead.call("startScoring", this.#bytes, await session.stage(lead, data), json);
      return runTask<core.ScoreData>(session, lead, session.workersFor(sizeOf(data) / 4 + this.#bytes.length));
    });
    return Scores.from(completed, scored, this.info.question, run);
  }

  /** For a model trained on event logs: makes the table of those at risk from new logs, as in training, and scores it. */
  async scoreEvents(
    events: Events,
    options?: Omit<core.ScoreOptions, "asOf"> & RunOptions,
  ): Promise<{ table: Table; scores: Scores }> {
    const table = await fromEvents({
      ...applyRecipe(this.info.recipe, events),
      signal: options?.signal,
      workers: options?.workers,
    });
    return { table, scores: await this.score(table, options) };
  }

  /** One SELECT that gives every row and column of a table in DuckDB, PostgreSQL or Spark, and then its `probability`. */
  async toSql(options: core.SqlOptions & RunOptions): Promise<string> {
    const [run, rest] = separate(options);
    const json = toJson(rest);
    return Session.run(run, async (session) =>
      (await session.runner(this.#bytes.length / 10)).call("toSql", this.#bytes, json),
    );
  }

  /** The model as a file, for `loadModel`. It holds no customer data unless `info.holdsRows` says so. */
  async save(): Promise<Uint8Array> {
    return this.#bytes.slice();
  }
}

/** Opens what `model.save()` gave, in this release or an earlier one. */
export async function loadModel(source: Blob | ArrayBuffer | ArrayBufferView, options?: RunOptions): Promise<Model> {
  const [run] = separate(options);
  const file = open(source, "model");
  return Session.run(run, async (session) => {
    const runner = await session.runner(file.size / 10);
    await runner.call("checkModelSize", file.size);
    return new Model(await runner.call("openModel", await file.chunk(0, file.size)));
  });
}
