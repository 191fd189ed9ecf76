// How to train: a study or the expert's settings, the options that they come to, and how long they would take.

import {
  estimateSeconds,
  type Notice,
  type Overview,
  PropensityError,
  type RunOptions,
  type TrainOptions,
} from "../../js/index.js";
import type { Data } from "./data.js";
import { choiceOf, type Entry } from "./learners.js";

/** With fewer cells than this, the default run is too short to be worth an estimate. */
const FEW_CELLS = 500_000;

/** What is left out is left to the core. */
export interface Method extends Pick<TrainOptions, "study" | "effort" | "calibration" | "baseRate" | "seed"> {
  learners?: Entry[];
  /** A way of testing, or the column along which the latest rows are tested on. */
  test?: "folds" | "holdout" | { time: string };
  folds?: number;
  holdout?: number;
}

/** What training would meet. */
export interface Forecast {
  seconds?: number;
  problem?: Notice;
}

export const USUAL_HOLDOUT = 0.3;

export function isUsual(method: Method): boolean {
  return Object.values(method).every((setting) => setting === undefined);
}

export function timeColumn({ test }: Method): string | undefined {
  return typeof test === "object" ? test.time : undefined;
}

const hasOutcome = ({ target, problem }: Overview) => target !== null && problem === null;

/** The overview does not know the method: a column that orders the test is no input, and so needs no date. */
export function needsDate({ overview, forecast }: Data): boolean {
  return Boolean(overview.asOf?.needed) && forecast?.seconds === undefined;
}

/** Whether nothing is left to ask before training. */
export function isReady(data?: Data): boolean {
  return data !== undefined && hasOutcome(data.overview) && !needsDate(data);
}

export function optionsOf({ choices, overview, method }: Data): TrainOptions {
  const { learners, test, folds, holdout = USUAL_HOLDOUT, ...plain } = method;
  return {
    ...choices,
    ...plain,
    target: overview.target ?? "",
    learners: learners?.length ? learners.map(choiceOf) : undefined,
    validation: test && { folds, time: timeColumn(method), ...(test === "holdout" && { holdout }) },
  };
}

export async function forecastOf(data: Data, { signal }: RunOptions): Promise<Forecast> {
  const { table } = data.file;
  if (!hasOutcome(data.overview) || (isUsual(data.method) && table.rowCount * table.columns.length < FEW_CELLS))
    return {};
  try {
    return { seconds: await estimateSeconds(table, { ...optionsOf(data), signal }) };
  } catch (thrown) {
    const problem = problemOf(thrown);
    // The date is asked for at its own field.
    return problem.code === "needs-date" ? {} : { problem };
  }
}

/** The problem to show beside the settings that caused it. A cancel or a fault is thrown on. */
export function problemOf(thrown: unknown): Notice {
  if (thrown instanceof PropensityError) return thrown.problem;
  throw thrown;
}
