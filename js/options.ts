// The options that every long call takes, and the passing of all others to the core.

import type { Epoch } from "../pkg/types.js";
import { describe, invalid } from "./errors.js";

/** How far a call is. */
export interface Progress {
  /** From 0 to 1. It never goes back. */
  fraction: number;
  /** What is being worked on: a candidate's name, or a step such as `"reading"` or `"scoring"`. */
  stage: string;
  /** Set when a neural network has ended an epoch; `job` tells apart networks that train side by side. */
  epoch?: Epoch & { job: number };
}

/** What every long call takes. */
export interface RunOptions {
  /** Aborting it stops the work and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Told how far the call is. If it throws, the call stops and rejects. */
  onProgress?: (progress: Progress) => void;
  /** The most workers to use. 0 runs on the calling thread. Default: by the cores and the size of the work. */
  workers?: number;
}

/** Checks and takes out the options that JavaScript acts on, and leaves the core's. */
export function separate<T extends RunOptions>(options: T | undefined): [RunOptions, Omit<T, keyof RunOptions>] {
  const { signal, onProgress, workers, ...rest } = plainObject("options", options === undefined ? ({} as T) : options);
  if (signal !== undefined && typeof signal?.addEventListener !== "function")
    throw invalid("signal", "expected an AbortSignal");
  if (onProgress !== undefined && typeof onProgress !== "function") throw invalid("onProgress", "expected a function");
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 0 && workers <= 256)) {
    throw invalid("workers", `got ${String(workers)}, expected a whole number from 0 to 256`);
  }
  return [{ signal, onProgress, workers }, rest];
}

/** `value`, if it is an object of options. */
export function plainObject<T>(name: string, value: T): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw invalid(name, "expected an object");
  return value;
}

/** Options as JSON. What JSON would silently drop or turn into null is refused. */
export function toJson(options: object): string {
  let refusal: Error | undefined;
  const check = (name: string, value: unknown) => {
    const isLost =
      typeof value === "number" ? !Number.isFinite(value) : ["function", "symbol", "bigint"].includes(typeof value);
    if (isLost) refusal ??= invalid(name, `got ${typeof value === "number" ? value : `a ${typeof value}`}`);
    if (ArrayBuffer.isView(value) || value instanceof Set) return Array.from(value as Iterable<unknown>);
    return isLost ? null : value;
  };
  let json: string;
  try {
    json = JSON.stringify(options, check);
  } catch (thrown) {
    throw invalid("options", describe(thrown));
  }
  if (refusal) throw refusal;
  return json;
}
