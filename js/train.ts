// train and fit.

import type * as core from "../pkg/types.js";
import type { Runner } from "./engine/runner.js";
import { runTask } from "./engine/schedule.js";
import { Session, sizeOf } from "./engine/session.js";
import { withColumnsOf } from "./events.js";
import { Model } from "./model.js";
import { plainObject, type RunOptions, separate, toJson } from "./options.js";
import { Scores } from "./scores.js";
import { dataOf, type Table } from "./table.js";

/** How to test. Give at most one of `holdout`, `time` and `table`. */
export interface Validation extends Omit<core.ValidationOptions, "table"> {
  /** A table to test on. The model then learns from the training table alone. */
  table?: Table;
}

/** The options of `train`. */
export interface TrainOptions extends Omit<core.TrainOptions, "validation">, RunOptions {
  /** How to test. Default: folds, or the latest rows if customers repeat over a date or the outcome drifts in time. */
  validation?: Validation;
}

/** The options of `fit`. */
export interface FitOptions extends core.FitOptions, RunOptions {}

/** What `train` gives. */
export interface Trained {
  /** Has learnt from all the rows. */
  model: Model;
  /** Estimates how the model will do on new customers. Plain JSON. */
  report: core.Report;
  /** The table's own rows, each scored by models that had not seen it. */
  scores: Scores;
}

/** `other` with every column that `table` computes from its logs. */
async function testData(table: Table, other: Table, run: RunOptions) {
  // Anything but a table is refused here, by the option's name.
  dataOf(other, "validation.table");
  return dataOf(await withColumnsOf(table.recipe ?? null, other, run));
}

async function prepare(table: Table, options: TrainOptions) {
  const [data, [run, { validation, ...rest }]] = [dataOf(table), separate(options)];
  const other = validation === undefined ? undefined : plainObject("validation", validation).table;
  const test = other === undefined ? undefined : await testData(table, other, run);
  const json = toJson({ ...rest, validation: validation && { ...validation, table: test !== undefined } });
  const send = async (session: Session, lead: Runner) =>
    [await session.stage(lead, data), test ? await session.stage(lead, test) : null, json] as const;
  return { data, run, send };
}

/** The kinds of learner and of selection, with their capabilities and defaults, and what each study does. */
export async function learners(): Promise<core.Catalogue> {
  return Session.run({}, async (session) => (await session.runner(0)).call("catalogue"));
}

/** Roughly the seconds that `train` would take with these options, to within a factor of two or three. */
export async function estimateSeconds(table: Table, options: TrainOptions): Promise<number> {
  const { data, run, send } = await prepare(table, options);
  return Session.run(run, async (session) => {
    const runner = await session.runner(sizeOf(data));
    const seconds = await runner.call("estimate", ...(await send(session, runner)));
    // A run seldom has work for more than a few workers to the end.
    return seconds / Math.max(1, Math.min(session.workersFor(sizeOf(data)), 5));
  });
}

/** Compares candidates, blends and calibrates them, and judges the result on rows that it has not seen. */
export async function train(table: Table, options: TrainOptions): Promise<Trained> {
  const { data, run, send } = await prepare(table, options);
  const trained = await Session.run(run, async (session) => {
    session.report({ fraction: 0, stage: "preparing" });
    const lead = await session.runner();
    await lead.call("startTraining", ...(await send(session, lead)));
    return runTask<core.TrainData>(session, lead, session.workersFor(sizeOf(data)));
  });
  const model = new Model(trained.model);
  return {
    model,
    report: trained.report,
    scores: await Scores.from(table, trained.scores, model.info.question, run),
  };
}

/** Fits one learner on all rows with exactly the parameters given: no validation, leak check or calibration. */
export async function fit(table: Table, options: FitOptions): Promise<Model> {
  const [data, [run, rest]] = [dataOf(table), separate(options)];
  const json = toJson(rest);
  return Session.run(run, async (session) => {
    const lead = await session.runner();
    await lead.call("startFitting", await session.stage(lead, data), json);
    return new Model(await runTask<core.ModelData>(session, lead, session.workersFor(sizeOf(data))));
  });
}
