// evaluate: the figures of a report, for any scores.

import type { Evaluation, MetricOptions } from "../pkg/types.js";
import { Session } from "./engine/session.js";
import { invalid } from "./errors.js";
import { type RunOptions, separate, toJson } from "./options.js";

/** The options of `evaluate`. */
export interface EvaluateOptions extends MetricOptions, RunOptions {
  /** The scores to rank by, if calibration has tied the probabilities. */
  raw?: ArrayLike<number>;
}

/** `values` as the core takes them. What is not a number becomes NaN, which the core refuses by its position. */
function toNumbers(name: string, values: ArrayLike<number | boolean>): Float64Array {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) throw invalid(name, "expected an array or a typed array");
  if (values instanceof Float64Array) return values;
  return Float64Array.from(values, (value) =>
    ["number", "boolean", "bigint"].includes(typeof value) ? Number(value) : Number.NaN,
  );
}

/** Measures `probabilities` against `labels`, which are 0 and 1 or false and true. */
export async function evaluate(
  labels: ArrayLike<number | boolean>,
  probabilities: ArrayLike<number>,
  options?: EvaluateOptions,
): Promise<Evaluation> {
  const [run, { raw, ...rest }] = separate(options);
  const given = [
    toNumbers("labels", labels),
    toNumbers("probabilities", probabilities),
    raw === undefined ? undefined : toNumbers("raw", raw),
    toJson(rest),
  ] as const;
  return Session.run(run, async (session) => (await session.runner(labels.length)).call("evaluate", ...given));
}
